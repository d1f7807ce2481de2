"""The table as tiles."""

from functools import lru_cache

from msgspec.structs import replace

from woth_tui.game.view import SIDES, Line, Span, Tile, line
from woth_tui.games.deadwars.rules.ground import HARD, OPEN, SOFT, WALL
from woth_tui.games.deadwars.rules.shrines import claimants, holder, surroundings, zones
from woth_tui.games.deadwars.rules.state import OFF, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view import counters
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import SIZE

_GROUND = {WALL: ("#", "wall"), HARD: ("=", "cover"), SOFT: ('"', "forest"), OPEN: ("", "open")}
_TOP, _BOTTOM, _CONTESTED = "/\\", "\\/", "}{"


@lru_cache(maxsize=8)
def _scenery(terrain: tuple[str, ...], near_shrines: tuple[int, ...]) -> dict[int, Tile]:
    tiles = {}
    for cell, kind in enumerate("".join(terrain)):
        text, tone = _GROUND[kind]
        if kind == OPEN and any(zone >> cell & 1 for zone in near_shrines):
            text, tone = ":", "zone"
        tiles[cell] = Tile(tone, text)
    return tiles


def shrine_sign(pos: Position, zone: int, sign: str = _TOP) -> Line:
    """In its holder's colour, or cracked when it is contested."""
    if (side := holder(pos, zone)) is not None:
        return line(Span(sign, f"{SIDES[side]}-counter"))
    return line(Span(_CONTESTED, "site") if claimants(pos, zone) else Span(sign, "site"))


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    found = dict(_scenery(pos.terrain, zones(pos, rules)))
    indent = " " * ((counter.columns - 2) // 2)
    for site, zone in zip(surroundings(pos, 0), zones(pos, rules), strict=True):
        for cell in cells_of(site):
            lower_half = counter.rows == 1 and site << SIZE >> cell & 1
            signs = (_BOTTOM,) if lower_half else (_TOP, _BOTTOM)[: counter.rows]
            found[cell] = Tile("site", "", tuple(line(indent, shrine_sign(pos, zone, sign)) for sign in signs))
    for who, figure in enumerate(pos.figures):
        if figure.cell != OFF:
            found[figure.cell] = replace(
                found[figure.cell], rows=counters.counter(pos, rules, who, counter), solid=True
            )
    return found
