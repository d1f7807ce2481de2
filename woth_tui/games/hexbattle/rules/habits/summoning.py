"""Units that a habit brings on in the middle of a battle."""

from itertools import count

from msgspec.structs import replace

from woth_tui.engine.values import Perk
from woth_tui.games.hexbattle.rules.events import Acted
from woth_tui.games.hexbattle.rules.habits.catalogue import MOST_UNITS, SUMMONED_STRENGTH, Summons, vacant
from woth_tui.games.hexbattle.rules.state import Play, Position, Unit
from woth_tui.games.hexbattle.rules.tables import stats_of
from woth_tui.games.hexbattle.rules.troops import People
from woth_tui.geometry.arcs import BEARING
from woth_tui.geometry.hexes import BOARD
from woth_tui.text import NAME_LIMIT


def free_name(pos: Position, side: int, title: str) -> str:
    taken = {unit.name for unit in pos.units if unit.side == side}
    names = (f"{title[: NAME_LIMIT - 4]} {number}" if number > 1 else title[:NAME_LIMIT] for number in count(1))
    return next(name for name in names if name not in taken)


def summon(play: Play, caller: int, wanted: Summons) -> None:
    """It faces the nearest enemy. With no room on the board, nobody comes."""
    pos, master = play.pos, play.pos.units[caller]
    cell = BOARD.nearest(1 << wanted.near, vacant(pos))
    if cell is None or len(pos.units) >= MOST_UNITS:
        return
    enemy = BOARD.nearest(1 << cell, pos.layout.held[1 - master.side])
    people: People | None = "human" if wanted.kind in play.rules.troops else None
    fewer = SUMMONED_STRENGTH - stats_of(play.rules, wanted.kind, people, ()).strength
    unit = Unit(
        f"summoned-{len(pos.units)}",
        free_name(pos, master.side, wanted.name),
        master.side,
        wanted.kind,
        people,
        cell,
        master.facing if enemy is None else BEARING[cell][enemy] // 2,
        SUMMONED_STRENGTH,
        perks=(Perk(wanted.name, "strength", fewer),),
        risen=wanted.corpse is not None,
    )
    if wanted.corpse is None:
        pos = pos.with_unit(caller, called=master.called + 1)
    else:
        pos = pos.with_unit(wanted.corpse, risen=True)
    play.emit(Acted(caller, master.hex, wanted.habit, (cell,)))
    play.pos = replace(pos, units=(*pos.units, unit))
