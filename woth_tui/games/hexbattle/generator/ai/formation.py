"""How the computer draws up an army: foot in a line, shooters where they can see, cavalry on the wings."""

from collections.abc import Callable
from functools import lru_cache

from woth_tui.engine.dice import Stream
from woth_tui.games.hexbattle.generator.deployment import STRIPS
from woth_tui.games.hexbattle.generator.model import Terrain
from woth_tui.games.hexbattle.generator.trade import row_beside
from woth_tui.games.hexbattle.rules.troops import TROOPS, WATER
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, BACK_ROWS, HEXES, XY

DEPTH = tuple(tuple(abs(XY[cell][1] - edge) for cell in HEXES) for edge in (0, 8))  # rows from a side's own edge
LINE = 2  # the depth of a battle line: two such lines are just far enough apart
OFF_CENTRE = tuple(abs(x - 12) / 2 for x, _ in XY)
_AHEAD = tuple(tuple(bits(row_beside(cell, side, forward=True)) for cell in HEXES) for side in (0, 1))
_OWN = STRIPS[::2]  # the hexes that lie in one section only
_WEIGHT = {"red": 0, "blue": 1, "green": 2}


def field_of_fire(cell: int, side: int, blocking: int) -> int:
    """How many of the five hexes in the two rows ahead are open and in plain view."""
    near = _AHEAD[side][cell] & ~blocking
    far = 0
    for other in cells_of(near):
        far |= _AHEAD[side][other]
    return (near | far & ~blocking).bit_count()


def _shares(size: int, cavalry: int, least: int, stream: Stream) -> tuple[list[int], list[int]]:
    """The units of each section, and how many of those are cavalry."""
    strong = stream.pick((0, 2))
    units, horse = [0, 0, 0], [0, 0, 0]
    even = (1, 1, strong, 2 - strong, 1, 1, strong, 2 - strong, 1)
    heavy = (1, 1, strong, strong, 1, 1, strong, 2 - strong, 1)
    order = [1, strong, 2 - strong] * least + [*stream.pick((even, even, heavy))] * 5
    for section in order[:size]:
        units[section] += 1
    massed = stream.random() < 0.3
    for _ in range(cavalry):
        wings = [wing for wing in (strong, 2 - strong) if horse[wing] < units[wing]] or [1]
        horse[wings[0] if massed and horse[strong] < 3 else min(wings, key=horse.__getitem__)] += 1
    return units, horse


@lru_cache(maxsize=16)
def formation(
    seed: int, side: int, army: tuple[str, ...], terrain: tuple[Terrain, ...], least: int, deep: bool
) -> dict[int, str]:
    """A hex for each unit, in the order to place them. It takes no notice of the enemy.

    A `deep` one has a unit standing behind another.
    """
    stream = Stream(seed, "formation", side)
    ground = {t.cell: t.kind for t in terrain}
    blocking = bits(cell for cell, kind in ground.items() if kind in ("hill", "forest"))
    rivers = bits(cell for cell, kind in ground.items() if kind == "river")
    free = BACK_ROWS[side] & ~bits(cell for cell, kind in ground.items() if kind in WATER)
    shooters = [key for key in army if TROOPS[key].ranged]
    riders = sorted((key for key in army if TROOPS[key].arm == "cavalry"), key=lambda key: _WEIGHT[TROOPS[key].banner])
    foot = sorted((key for key in army if key not in shooters + riders), key=lambda key: _WEIGHT[TROOPS[key].banner])
    units, horse = _shares(len(army), len(riders), least, stream)
    room = [total - mounted for total, mounted in zip(units, horse, strict=True)]

    # How good each hex is for anyone: in the line, and not facing water. One wing may be held back a row.
    refused = stream.pick((0, 2)) if stream.random() < 0.25 else None
    section_of, base_score, tips = {}, {}, []
    for section, hexes in enumerate(_OWN):
        line = LINE - 1 if section == refused and units[section] <= 3 else LINE
        front = sorted(OFF_CENTRE[cell] for cell in cells_of(hexes & free) if DEPTH[side][cell] == line)
        tips.append(max(front[: units[section]], default=6))  # where the section's front rank will end
        for cell in cells_of(hexes & free):
            depth = DEPTH[side][cell]
            section_of[cell] = section
            out_of_line = line - depth if depth <= line else 3 * (depth - line)
            base_score[cell] = -4.0 * out_of_line + stream.random() * 0.3
            if not _AHEAD[side][cell] & ~rivers:
                base_score[cell] -= 1.5

    plan: dict[int, str] = {}

    def post(keys: list[str], quota: list[int], liking: Callable[[int], float], apart: float = 0) -> None:
        vacant = [cell for cell in base_score if cell not in plan and quota[section_of[cell]]]
        scores = {cell: base_score[cell] + liking(cell) for cell in vacant}
        for key in keys:
            if cells := [cell for cell in scores if quota[section_of[cell]]]:
                best = max(cells, key=scores.__getitem__)
                plan[best] = key
                quota[section_of[best]] -= 1
                del scores[best]
                for cell in cells_of(AROUND[best] if apart else 0):
                    if cell in scores:
                        scores[cell] -= apart

    def cover(cell: int) -> float:
        return {"hill": 1.5, "rampart": 3.0}.get(ground.get(cell, ""), 0.0)

    def to_shoot(cell: int) -> float:
        sight = field_of_fire(cell, side, blocking)
        return (0.6 * sight if sight else -3) + cover(cell) / 2 - max(0.0, OFF_CENTRE[cell] - 4) + stream.random()

    def to_ride(cell: int) -> float:
        tip = tips[section_of[cell]]
        beyond = 1 if OFF_CENTRE[cell] > tip else 0
        wooded = 1 if ground.get(cell) == "forest" else 0
        return -0.8 * abs(OFF_CENTRE[cell] - tip) - beyond - wooded - cover(cell) / 3

    post(riders, horse, to_ride)
    post(shooters, room, to_shoot, apart=1.0)
    second_rank = [foot.pop()] if deep and foot else []
    post(foot, room, lambda cell: cover(cell) - 0.4 * OFF_CENTRE[cell])
    post(second_rank, room, lambda cell: (6 if _AHEAD[side][cell] & bits(plan) else 0) - 0.4 * OFF_CENTRE[cell])
    return dict(sorted(plan.items(), key=lambda item: (-DEPTH[side][item[0]], OFF_CENTRE[item[0]])))
