"""The computer's choices. Its taste follows from the draft's seed, so one position always gets one answer."""

from collections.abc import Callable
from functools import lru_cache
from math import sqrt

from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Answer
from woth_tui.games.hexbattle.generator.ai.formation import DEPTH, LINE, OFF_CENTRE, formation
from woth_tui.games.hexbattle.generator.sectors import AREA, area_of
from woth_tui.games.hexbattle.generator.state import Play
from woth_tui.games.hexbattle.generator.steps.base import PickHex, Word
from woth_tui.games.hexbattle.generator.steps.muster import ChooseCouncil, PlaceTraded, Recruit, Trade
from woth_tui.games.hexbattle.generator.steps.placing import PickUnit, PlaceCreature, PlaceUnit
from woth_tui.games.hexbattle.generator.steps.terrain import LayRiver, PlaceCrossing, PlaceTerrain, SplitTerrain
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.rules.troops import CROSSINGS, TROOPS, WATER, People, Troop
from woth_tui.geometry.grid import Cells, bits, cells_of
from woth_tui.geometry.hexes import AROUND, DISTANCE, EDGE, HEXES, XY, spread

Liking = Callable[[int], float]
TRADE_CHANCE, HIRE_CHANCE = 0.15, 0.5
OFFERED = 4  # how many answers `rank` gives


@lru_cache(maxsize=32)
def _noise(seed: int, purpose: str) -> list[float]:
    """A number from 0 to 1 for each hex."""
    draw = Stream(seed, purpose).random
    return [draw() for _ in HEXES]


def _apart(a: int, b: int) -> float:
    """As the crow flies, in hexes."""
    (ax, ay), (bx, by) = XY[a], XY[b]
    return sqrt((ax - bx) ** 2 + 3 * (ay - by) ** 2) / 2


def rank(play: Play) -> list[Answer]:
    step, options = play.step, play.choice.options
    if isinstance(step, PickHex) and isinstance(options, Cells):
        liking = _river(play, step) if isinstance(step, LayRiver) else _liking(play, step)
        answers: list[Answer] = sorted(cells_of(options.mask), key=liking, reverse=True)[:OFFERED]
        if isinstance(step, LayRiver) and Word.DONE in options:
            answers.insert(1 if _flows_on(play, step, answers[0]) else 0, Word.DONE)
        return answers
    best = _best(play)
    return [best, *[option for option in options[:OFFERED] if option != best]]


def _best(play: Play) -> Answer:
    step, options, pos = play.step, play.choice.options, play.pos
    match step:
        case Recruit(side):
            force = pos.forces[side]
            wishes = list(_wish_list(play.rules, pos.seed, side, pos.allowance or 0, force.hires))
            for key in force.waiting:
                if TROOPS[key] in wishes:
                    wishes.remove(TROOPS[key])
            return next((wish for wish in (*wishes, Word.DONE, TROOPS["foot"]) if wish in options), options[0])
        case PickUnit(side):
            return next((TROOPS[key] for key in _unfilled(play, side).values() if TROOPS[key] in options), options[0])
    stream = Stream(pos.seed, type(step).__name__, play.choice.player, len(pos.terrain))
    match step:
        case Trade():
            return stream.pick(options[1:]) if stream.random() < TRADE_CHANCE else Word.NO_TRADE
        case ChooseCouncil(side):
            doctrines = [option for option in options if option.key in play.rules.council.doctrines]
            unlike = [option for option in doctrines if option.council != pos.forces[1 - side].council]
            return stream.pick(unlike or options)
        case SplitTerrain() if stream.random() < 0.5:  # one clump looks better than two scraps
            return stream.pick((options[0], options[-1]))
    return stream.pick(options)


# Rivers


def _goal(play: Play, step: LayRiver) -> int:
    """The hex that this leg of a river makes for: one inside the next sector, or else the far edge or a spring."""
    noise, later = _noise(play.pos.seed, "goals"), step.route[step.leg + 1 :]
    if later and not later[0].fork:
        inland = cells_of(AREA[later[0].sector] & ~EDGE & ~AREA[step.sector])
        return max(inland, key=lambda cell: noise[cell] - 0.3 * abs(XY[cell][1] - 4))
    mouth = step.laid[0]
    if len(step.route) == 1 and (step.sector % 3 == 1 or noise[step.sector] < 0.3):
        return max(cells_of(AREA[step.sector] & ~EDGE), key=lambda cell: _apart(mouth, cell) + 1.5 * noise[cell])
    ends = [cell for cell in cells_of(AREA[step.sector] & EDGE) if AROUND[cell] & ~EDGE]
    return max(ends, key=lambda cell: _apart(mouth, cell) + 1.5 * noise[cell])


def _river(play: Play, step: LayRiver) -> Liking:
    noise = _noise(play.pos.seed, "rivers")
    if step.laid:
        goal = _goal(play, step)
        # It meanders, but not along a battle line, nor off the board before it has come near its goal.
        return lambda cell: (
            1.2 * noise[cell]
            - _apart(cell, goal)
            - (0.5 if XY[cell][1] in (LINE, 8 - LINE) else 0)
            - (2 if EDGE >> cell & 1 and DISTANCE[cell][goal] > 1 else 0)
        )
    if len(step.route) == 1:
        return lambda cell: noise[cell] - (1 if XY[cell][1] in (1, 7) else 0)
    goal = _goal(play, step)
    return lambda cell: _apart(cell, goal) + 2.5 * noise[cell]


def _flows_on(play: Play, step: LayRiver, cell: int) -> bool:
    """Is the best hex better than stopping?"""
    later = step.route[step.leg + 1 :]
    if later and not later[0].fork:
        return False
    goal = _goal(play, step)
    return bool(EDGE >> goal & 1) or _apart(cell, goal) < _apart(step.laid[-1], goal)


# Other hexes


def _liking(play: Play, step: PickHex) -> Liking:
    pos, depth = play.pos, DEPTH[step.side]
    match step:
        case PlaceUnit(side, troop):
            spots = [cell for cell, key in _unfilled(play, side).items() if key == troop]
            if spots and spots[0] in play.choice.options:
                steps = DISTANCE[spots[0]]
                return lambda cell: -steps[cell]
            near = spots[0] if spots else next(c for c in HEXES if depth[c] == LINE and not OFF_CENTRE[c])
            return lambda cell: -_apart(cell, near) - (2 if depth[cell] > LINE else 0)
        case PlaceCreature(side):
            noise, friends = _noise(pos.seed, "creatures"), bits(unit.cell for unit in pos.forces[side].units)
            return lambda cell: 2 * noise[cell] + (1 if AROUND[cell] & friends else 0) - 2 * abs(depth[cell] - LINE)
        case PlaceCrossing(_, sectors):
            later = spread(area_of(sectors[1:]))  # leave the next sector's crossing some elbow room
            water, others = pos.hexes(*WATER), list(cells_of(pos.hexes(*CROSSINGS)))
            noise = _noise(pos.seed, "rivers")
            return lambda cell: (
                (3 if (AROUND[cell] & water).bit_count() == 2 else 0)
                + min([3, *(DISTANCE[cell][other] for other in others)])
                - 0.3 * abs(XY[cell][1] - 4)
                - (2 if later >> cell & 1 else 0)
                + noise[cell]
            )
        case PlaceTerrain(_, sector, kind):
            clump = _clump(play, kind, AREA[sector])
            return lambda cell: clump(cell) - 0.35 * abs(abs(XY[cell][1] - 4) - 1) - (0.8 if EDGE >> cell & 1 else 0)
        case PlaceTraded(side, kind):
            own = bits(t.cell for t in pos.terrain if t.traded and depth[t.cell] < 4)
            clump = _clump(play, kind, own)
            nudge, reach = (0.2, 6) if kind == "forest" else (0, 3)
            return lambda cell: clump(cell) - 3 * abs(depth[cell] - LINE + nudge) - max(0, OFF_CENTRE[cell] - reach)
    return lambda cell: -depth[cell] - 0.1 * OFF_CENTRE[cell]  # the victory marker, as far back as it can be


def _clump(play: Play, kind: str, area: int) -> Liking:
    """Forests grow in lumps, and hills and ramparts in lines. Growing an area's own counts for more than meeting
    a neighbour's."""
    noise, alike = _noise(play.pos.seed, kind), play.pos.hexes(kind)
    own = alike & area

    def liking(cell: int) -> float:
        touching = (AROUND[cell] & own).bit_count()
        if not touching:
            return 1.5 * noise[cell] + (0.4 if AROUND[cell] & alike else 0)
        if kind == "forest":
            return 1.5 * noise[cell] + 3 + 0.5 * touching
        in_a_row = AROUND[cell] & own & (0b101 << cell >> 1)  # the hexes to its west and east
        return 1.5 * noise[cell] + 3 + (1 if touching == 1 else 0) + (0.5 if in_a_row else 0)

    return liking


# Armies


@lru_cache(maxsize=16)
def _wish_list(rules: ScenarioRules, seed: int, side: int, size: int, hires: People) -> tuple[Troop, ...]:
    """The units it would like, the most particular first. Any that the limits refuse give way to foot."""
    stream, table = Stream(seed, "army", side), rules.generator
    style = stream.pick(list(table.styles.values()))
    wishes = [kind for kind, share in style.items() for _ in range(int(share * size / 12 + stream.random()))]
    wishes += ["foot"] * (size - len(wishes))
    if hires != "human" and stream.random() < HIRE_CHANCE:
        places = [i for kind in table.hires[hires] for i, wish in enumerate(wishes) if wish == kind]
        for place in places[: stream.between(2, max(2, size // table.limits.mercenaries_one_in))]:
            if (key := f"{hires}-{wishes[place]}") in TROOPS:
                wishes[place] = key
    return tuple(TROOPS[key] for key in wishes)


def _unfilled(play: Play, side: int) -> dict[int, str]:
    """The places in its formation that have no unit yet."""
    pos, force = play.pos, play.pos.forces[side]
    placed = {unit.cell: unit.troop.key for unit in force.units}
    army = tuple(sorted([*force.waiting, *placed.values()]))
    deep = force.council is not None and "rear-deployment-swap" in force.council.abilities
    plan = formation(pos.seed, side, army, pos.terrain, play.rules.generator.units_per_section, deep)
    return {cell: key for cell, key in plan.items() if cell not in placed}
