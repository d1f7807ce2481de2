"""Finding definitions: those that ship in campaigns/, and the player's own."""

from pathlib import Path

from woth_tui.campaign.checks import problems
from woth_tui.campaign.definition import DEFINITION, Definition
from woth_tui.campaign.expedition import checks as expeditions
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.missions import with_files_beside
from woth_tui.errors import FileError
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.content import shipped
from woth_tui.storage.formats import blaming
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item
from woth_tui.text import fold, pick, plural, tidy_name

PROBLEMS_TOLD = 8


def folder(home: Home) -> Path:
    return home.root / "campaigns"


def read(home: Home, path: Path) -> Definition:
    definition = DEFINITION.load(path)
    with blaming(f"{path}: at game"):
        rules = rules_for(home.content, definition)
    definition = with_files_beside(home, definition, path)
    found = expeditions.own_problems(rules, definition) if definition.unrolled else problems(rules, definition, home)
    if found:
        more = f"; and {len(found) - PROBLEMS_TOLD} more" if len(found) > PROBLEMS_TOLD else ""
        raise FileError(f"{path}: " + "; ".join(problem.rstrip(".") for problem in found[:PROBLEMS_TOLD]) + more)
    return definition


def check_definition(home: Home, path: Path) -> str:
    definition = read(home, path)
    if definition.unrolled:
        expeditions.check_content(home, definition)
    return f"campaign, {definition.name}: {extent(definition)}"


def extent(definition: Definition) -> str:
    if definition.expedition:
        return "a new land each time"
    battles = plural(len(definition.battles), "battle")
    return "open-ended league" if definition.league else f"{battles}, {plural(len(definition.endings), 'ending')}"


def _item(home: Home, path: Path) -> Item[Definition]:
    ready_made = path.parent == shipped("campaigns")
    try:
        definition = DEFINITION.load(path) if ready_made else read(home, path)  # `find` checks the one that is used
    except FileError as error:
        return Item(tidy_name(path.stem), path, ready_made, None, str(error))
    return Item(definition.name, path, ready_made, definition)


def items(home: Home) -> list[Item[Definition]]:
    """The player's own first; then stories, expeditions and leagues, each in the order of the games."""

    def order(item: Item[Definition]) -> tuple[bool, bool, bool, int]:
        if item.value is None:
            return item.shipped, True, True, len(GAMES)
        return item.shipped, item.value.league, item.value.expedition, list(GAMES).index(item.value.game)

    paths = (path for place in (folder(home), shipped("campaigns")) for path in home.content.listing(place, ".toml"))
    return sorted((_item(home, path) for path in paths), key=order)


def find(home: Home, typed: str) -> Definition:
    """By path, by a file's name or the name inside it, or by a game's id for the story that ships with that game."""
    if path := home.typed_path(typed):
        return read(home, path)
    found = items(home)
    for item in found:
        if fold(typed) in (fold(item.name), fold(item.path.stem), fold(item.path.name)):
            return read(home, item.path)
    paths = {item.path.stem: item.path for item in found}
    shipped_ones = [(item.value, item.path) for item in found if item.shipped and item.value]
    stories = {each.game: path for each, path in shipped_ones if not each.league and not each.expedition}
    return read(home, stories.get(fold(typed)) or paths[pick(typed, paths, "campaign definition")])
