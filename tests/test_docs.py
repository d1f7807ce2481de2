"""The manual's examples work, and its links lead somewhere."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from woth_tui.cli.main import run
from woth_tui.games.catalogue import GAMES
from woth_tui.ui.keymap import KEYMAP

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, languages):
    return re.findall(rf"^```({languages})\n(.*?)^```", page.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL)


def examples(page):
    """One that begins with a battle's table is an addition to the page's first."""
    found = blocks(page, "toml|json")
    added = [(suffix, found[0][1] + text if text.startswith("[battles.") else text) for suffix, text in found]
    return [(suffix, text) for suffix, text in added if not text.startswith("[stops.")]  # test_definitions plays it


FILES = [
    pytest.param(*block, id=f"{page.stem}-{number}") for page in PAGES for number, block in enumerate(examples(page))
]


@pytest.mark.parametrize(("suffix", "text"), FILES)
def test_each_example_file_is_valid(home, tmp_path, suffix, text):
    (path := tmp_path / f"example.{suffix}").write_text(text, encoding="utf-8")
    assert run(["check", str(path)], home) == 0


@pytest.mark.parametrize("game", GAMES)
def test_the_example_bot_finishes_a_game(tmp_path, game):
    [(_, source)] = blocks(ROOT / "docs" / "bots.md", "python")
    (command := tmp_path / "woth").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m woth_tui "$@"\n')
    command.chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    said = subprocess.check_output([sys.executable, "-c", source, game], cwd=ROOT, env=environment, text=True)
    assert re.fullmatch(r"The winner is (p1|p2|None)\n", said)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\(([^)#]+)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        assert (target := page.parent / name).exists()
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text(encoding="utf-8").lower()


def test_every_key_is_in_the_manual():
    text = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    assert [name for name in KEYMAP if f"`{name}`" not in text] == []
