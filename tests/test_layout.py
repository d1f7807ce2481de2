"""What import-linter cannot say about the layout."""

import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

import woth_tui

SOURCE = Path(woth_tui.__file__).parent
MODULES = [path for path in SOURCE.rglob("*.py") if path.stem != "__init__"]
COMMON = {
    "": ["game", "campaign"],
    "rules": ["state", "tables", "events", "deployment"],
    "view": ["presenter", "board", "panels", "sentences", "protocol", "log", "offers", "previews"],
    "ai": ["evaluator", "policy", "features", "weights"],
    "forces": ["muster"],
}


def test_no_files_import_each_other_in_a_ring():
    graph = grimp.build_graph("woth_tui", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) - {module} for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) == len(imports)


def test_no_folder_holds_more_than_15_modules():
    assert [folder for folder, count in Counter(path.parent for path in MODULES).items() if count > 15] == []


def test_nothing_is_imported_by_string_but_for_the_fork_servers_warm_up():
    by_string = [path.name for path in MODULES if re.search("resolve_name|import_module|__import__", path.read_text())]
    assert by_string == ["fork_server.py"]


@pytest.mark.parametrize("game", ["woth", "deadwars", "hexbattle"])
def test_each_game_has_the_same_files(game):
    wanted = [SOURCE / "games" / game / folder / f"{name}.py" for folder, names in COMMON.items() for name in names]
    assert [path for path in wanted if not path.exists()] == []
