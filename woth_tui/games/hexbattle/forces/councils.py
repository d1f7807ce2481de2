"""Where war councils are kept: the doctrines in the tables, and the player's own."""

from pathlib import Path

from woth_tui.engine.values import Value
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.rules.council import EMPTY, Council, CouncilTables, problems
from woth_tui.storage.formats import Format
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library
from woth_tui.text import fold

NONE, OWN = "none", "scenario"  # as options: the empty council, and the one that a scenario stores
FORMAT = Format("woth-council", Council)


class _Folder(Value, frozen=True):
    council: CouncilTables


def council_tables(home: Home) -> CouncilTables:
    return home.content.tables("hex", _Folder).council


def library(home: Home) -> Library[Council]:
    """The player's own councils."""

    def check(council: Council) -> None:
        if found := problems(council, council_tables(home)):
            raise UserError(found[0])

    return Library(home, "councils", FORMAT, check)


class CouncilLibrary(Library[Council]):
    """The player's own councils, and after them the doctrines and the empty council, as ready-made items."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "councils", FORMAT, library(home).check)

    def items(self) -> list[Item[Council]]:
        ready = {**council_tables(self.home).doctrines, NONE: EMPTY}
        return super().items() + [Item(each.name, self.ready_made / key, True, each) for key, each in ready.items()]

    def free_name(self, name: str, but: Path | None = None) -> str:
        return super().free_name(f"{name} council" if fold(name) in (NONE, OWN) else name, but)


def names(home: Home) -> list[str]:
    """What to offer: the doctrines' keys, the names of the player's own councils, and `none`."""
    return list(dict.fromkeys([*council_tables(home).doctrines, *library(home).names(), NONE]))


def find(home: Home, name: str) -> Council:
    """One of the player's own councils, a doctrine by its key or name, `none`, or a file."""
    return CouncilLibrary(home).get(name)
