"""The table as tiles."""

from functools import lru_cache

from woth_tui.game.view import SIDES, Span, Tile, line
from woth_tui.games.deadwars.rules.ground import CENTRE, HARD, OPEN, SOFT, WALL
from woth_tui.games.deadwars.rules.shrines import surroundings
from woth_tui.games.deadwars.rules.state import OFF, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view.log import label
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.layout import Size

_GROUND = {WALL: ("#", "wall"), HARD: ("=", "cover"), SOFT: ('"', "forest"), OPEN: ("", "open")}


@lru_cache(maxsize=8)
def _scenery(terrain: tuple[str, ...], placed: tuple[int, ...], reach: int) -> dict[int, Tile]:
    tiles = {}
    for cell, kind in enumerate("".join(terrain)):
        text, tone = _GROUND[kind]
        if kind == OPEN and any(zone >> cell & 1 for zone in surroundings(placed, reach)):
            text, tone = ":", "zone"
        tiles[cell] = Tile(tone, text)
    for cell, text in (*zip(cells_of(CENTRE), (" /", "\\ ", " \\", "/ "), strict=True), *((c, "<>") for c in placed)):
        tiles[cell] = Tile("site", "", (line(Span(text, "site")),))
    return tiles


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    found = dict(_scenery(pos.terrain, pos.shrines, rules.battle.shrine_reach))
    for who, figure in enumerate(pos.figures):
        if figure.cell != OFF:
            found[figure.cell] = Tile(
                found[figure.cell].ground,
                "",
                (line(Span(_badge(pos, who).text.ljust(counter.columns), f"{SIDES[figure.side]}-counter")),)
                * counter.rows,
                True,
            )
    return found


def _badge(pos: Position, who: int) -> Span:
    """The label; of a figure that is knocked out, its first letter lying down."""
    figure = pos.figures[who]
    if not figure.lives:
        return Span(f"{label(figure)[0]}_", "dim")
    return Span(label(figure), f"{SIDES[figure.side]} bold")
