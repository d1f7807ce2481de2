"""How `normal` plays: it takes the best expected gain, counted in points, and looks no further than this turn."""

from collections.abc import Iterable, Mapping
from math import sqrt
from typing import TypeVar

from woth_tui.engine.questions import Answer
from woth_tui.games.woth.ai.stakes import Stakes
from woth_tui.games.woth.ai.weights import strength
from woth_tui.games.woth.rules import deployment, turn
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight
from woth_tui.games.woth.rules.odds import lob_sixths
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import Figure, Play, Position, occupied, tribe
from woth_tui.games.woth.rules.steps import Decline, Pick
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.grid import Cells, bits, cells_of
from woth_tui.geometry.square import BIT, CONTACT, SIZE, TABLE, XY, at, gap2, ray, spread
from woth_tui.scenarios.ai import tactics

Option = TypeVar("Option")
Scores = dict[Pick, float]
CANDIDATES = 6
ERRAND = 2  # points, for reaching the place that a mission hangs on
HAZARD = 3  # points, for ending a move in one
FRESH = (0, 0)  # earlier Scraps
CORNERS = [at(x, y) for x in (0, 23) for y in (0, 23)]


def best_first(scores: Mapping[Option, float]) -> list[Option]:
    return sorted(scores, key=scores.__getitem__, reverse=True)


def enrage_score(stakes: Stakes, who: int) -> float:
    figure = stakes.pos.figures[who]
    idle = 0.2 if figure.sitting_out else 0
    return stakes.token(who) - idle + 0.02 * (figure.blood + (2 if figure.chief else 0))


def lob_scores(pos: Position, rules: Rules, who: int) -> dict[int, float]:
    thrower = pos.figures[who]
    stakes = Stakes(pos, rules, thrower.side)
    return {
        other: lob_sixths(pos, rules, thrower, target) / 6 * stakes.attack(who, other)
        for other, target in enumerate(pos.figures)
        if target.side != thrower.side and not target.gone
    }


def scrap_scores(pos: Position, rules: Rules, who: int, fought: turn.Pairs) -> dict[int, float]:
    stakes = Stakes(pos, rules, pos.figures[who].side)
    scraps = [turn.scrap_between(who, other, fought) for other in turn.opponents(pos, who, fought)]
    return {scrap.target: stakes.attack(who, scrap.target, scrap.earlier) for scrap in scraps}


def mission_values(stakes: Stakes, who: int, cells: int) -> dict[int, float]:
    """What a mission adds for ending a move in each of these cells; with no mission, nothing."""
    if (orders := stakes.orders) is None:
        return {}
    stride, price = turn.rush_range(stakes.pos, stakes.rules, who), stakes.price(who)
    values = {cell: ERRAND * orders.cell_value(who, cell, stride) for cell in cells_of(cells)}
    for cell in cells_of(cells & orders.hazards):
        values[cell] -= HAZARD + 0.4 * price
    for cell in cells_of(cells & stakes.pos.terrain.everything):
        values[cell] += 0.02 * price
    return values


def destinations(pos: Position, figure: Figure, reach: int, goals: Iterable[int], stride: int) -> set[int]:
    """Cells worth weighing: its own, beside each enemy, at each piece, and toward each goal and corner."""
    cells = {figure.cell}
    for enemy in tribe(pos, 1 - figure.side):
        contact = list(cells_of(CONTACT[pos.figures[enemy].cell] & reach))
        cells.update(contact[::3] + [cell for cell in contact if raided_from(pos, figure.side, cell)][:1])
    for piece, inside in enumerate(pos.terrain.inside):
        touching = pos.terrain.touching[piece] if piece in pos.raids[figure.side] else 0
        if spots := list(cells_of(inside & reach or touching & reach)):
            cells.update((spots[0], spots[-1]))
    for goal in [*goals, *CORNERS]:
        cells.update([cell for cell in ray(figure.cell, goal)[: 2 * stride] if reach & BIT[cell]][-1:])
    return cells


def move_scores(pos: Position, rules: Rules, who: int, reach: int) -> Scores:
    """A few unlike places to go: into each fight, to each raid, into terrain, away, or nowhere."""
    figure = pos.figures[who]
    attacks = figure.side == pos.active and not figure.sitting_out
    stride = turn.rush_range(pos, rules, who) + 2
    prey = []  # an enemy's cell, and the gain of a Scrap with it
    threats = []  # an enemy's cell, its gain from a Scrap with this figure, and its reach squared
    stakes = Stakes(pos, rules, figure.side)
    for other in tribe(pos, 1 - figure.side):
        enemy = pos.figures[other]
        if (gain := stakes.attack(who, other, FRESH)) > 0:
            prey.append((enemy.cell, gain))
        if not enemy.discombobulated:
            risk = max(stakes.attack(other, who, FRESH), 0)
            threats.append((enemy.cell, risk, (turn.rush_range(pos, rules, other) + 1) ** 2))
    to_raid = [pos.terrain.pieces[piece].cells for piece in stakes.raids]
    goals = [(cells[4 % len(cells)], 0.5) for cells in to_raid]  # a cell, and how strongly it pulls
    goals += [(cell, 0.4 * gain) for cell, gain in prey]
    raid_points = rules.numbers.raid_points if stakes.scoring else 0
    errands = mission_values(stakes, who, reach | BIT[figure.cell])

    def value(cell: int) -> float:
        points = len(raided_from(pos, figure.side, cell)) * raid_points if cell != figure.cell else 0
        near = sorted((gain for where, gain in prey if CONTACT[cell] & BIT[where]), reverse=True)
        fight = sum(gain * 0.5**n for n, gain in enumerate(near)) if attacks else 0
        danger = max((risk for where, risk, span in threats if gap2(cell, where) <= span), default=0)
        closer = max((pull * stride / max(sqrt(gap2(cell, goal)), stride) for goal, pull in goals), default=0)
        shelter = 0.03 if cell in pos.terrain.piece_at else 0
        return points + fight - 0.4 * danger + closer + shelter + errands.get(cell, 0)

    cells = destinations(pos, figure, reach, [goal for goal, _ in goals], stride)
    if errands:
        fights = spread(bits(cell for cell, _ in prey)) & reach
        cells.update(best_first(errands)[:16], best_first({cell: errands[cell] for cell in cells_of(fights)})[:6])
    values = {cell: value(cell) for cell in cells}
    kept: list[int] = []
    for cell in sorted(values, key=lambda cell: (-values[cell], cell != figure.cell, cell)):
        if cell == figure.cell or not any(gap2(cell, other) <= 2 for other in kept):
            kept.append(cell)
    return {Decline.STAY if cell == figure.cell else cell: values[cell] for cell in kept}


def throw_scores(play: Play, step: Thrown) -> Scores:
    """Into another enemy if it can; failing that, away from where it could raid."""
    pos, side = play.pos, play.choice.player
    thrown = pos.figures[step.who]
    attacker, stakes = step.who if step.by is None else step.by, Stakes(pos, play.rules, side)
    aims: dict[int | None, list[tuple[float, str, int]]] = {}  # by the figure struck; a cell's name breaks ties
    for cell in cells_of(_cells(play)):
        landing, struck = flight(pos, step.who, cell)
        gain = -float(len(raided_from(pos, thrown.side, landing)))
        gain += 0.001 * sum(gap2(landing, pos.terrain.pieces[n].cells[0]) ** 0.5 for n in pos.raids[thrown.side])
        if stakes.orders and stakes.orders.hazards & BIT[landing]:
            gain += 0.3
        if thrown.side == side:
            gain = -gain
        if struck is not None:
            gain += stakes.attack(attacker, struck) if pos.figures[struck].side != side else -3
        aims.setdefault(struck, []).append((gain, TABLE.names[cell], cell))
    return {Decline.STAY: 0, **{cell: gain for gain, _, cell in map(max, aims.values())}}


def spoiling_cells(pos: Position, side: int) -> int:
    """Where one more figure placed would give the enemy another piece to raid."""
    held = deployment.touched_by(pos, side)
    return sum(cells for piece, cells in enumerate(pos.terrain.touching) if piece not in held)


def place_scores(play: Play) -> Scores:
    """In terrain, near the middle of things, and touching as few fresh pieces as it can."""
    pos = play.pos
    spoiling, crowded = spoiling_cells(pos, play.choice.player), spread(occupied(pos))
    orders = tactics.orders(pos, play.choice.player)

    def value(cell: int) -> float:
        score = 0.2 if cell in pos.terrain.piece_at else 0
        if spoiling & BIT[cell]:
            score -= 0.6
        if crowded & BIT[cell]:
            score -= 0.1
        if orders and orders.hazards & BIT[cell]:
            score -= HAZARD
        x, y = XY[cell]
        return score - 0.01 * (abs(x - 11.5) + abs(y - 11.5))

    return {cell: value(cell) for cell in cells_of(_cells(play))}


def _cells(play: Play) -> int:
    assert isinstance(play.choice.options, Cells)
    return play.choice.options.mask


def _figures(play: Play) -> dict[int, Figure]:
    return {who: play.pos.figures[who] for who in play.choice.options if isinstance(who, int)}


def scores(play: Play) -> Mapping[Answer, float]:
    """Of answers that score the same, the first here is taken."""
    pos, rules = play.pos, play.rules
    match play.step:
        case turn.Enrage():
            stakes = Stakes(pos, rules, pos.active)
            return {who: enrage_score(stakes, who) for who in _figures(play)}
        case turn.Lobs():
            return {Decline.END: 0.0} | {who: max(lob_scores(pos, rules, who).values()) for who in _figures(play)}
        case turn.Aim(who):
            return lob_scores(pos, rules, who)
        case turn.Rushes():
            return {who: strength(rules, figure) + 1 for who, figure in _figures(play).items()} | {Decline.END: 0.0}
        case turn.Rush(who) | Dodge(who):
            return move_scores(pos, rules, who, _cells(play))
        case turn.Scraps(fought):
            best = {who: max(scrap_scores(pos, rules, who, fought).values()) for who in _figures(play)}
            return {Decline.END: 0.0} | best
        case turn.PickFight(who, fought):
            return scrap_scores(pos, rules, who, fought)
        case Block():
            gains: Scores = {Decline.NEITHER: 0.0}
            stakes = Stakes(pos, rules, play.choice.player)
            for who, figure in _figures(play).items():
                gain = stakes.token(who)
                gains[who] = gain if figure.side == play.choice.player else -gain
            return gains
        case Thrown() as step:
            return throw_scores(play, step)
        case deployment.Place():
            return place_scores(play)
        case deployment.Post(_, posts):  # the first two pieces, in turn
            return {piece: float(piece == len(posts) % 2) for piece in play.choice.options}
    return dict.fromkeys(play.choice.options, 0.0)


def rank(play: Play) -> list[Answer]:
    return best_first(scores(play))[:CANDIDATES]


def candidates(play: Play) -> list[Answer]:
    """What `hard` weighs. The order in which figures act matters little, and where they go matters most."""
    pos, ranked = play.pos, rank(play)
    match play.step:
        case turn.Lobs():
            return ranked[:2] if ranked[0] is Decline.END else [ranked[0], Decline.END]
        case turn.Rush(who) | Dodge(who):
            figure = pos.figures[who]
            goals = [pos.terrain.pieces[piece].cells[0] for piece in pos.raids[figure.side]]
            goals += [other.cell for other in pos.figures if not other.gone and other is not figure]
            cells = destinations(pos, figure, _cells(play), goals, SIZE) - {figure.cell}
            return list(dict.fromkeys([*ranked, Decline.STAY, *sorted(cells)]))
        case turn.Enrage() | turn.Aim() | turn.Scraps() | turn.PickFight() | Block() | Thrown():
            return ranked
    return ranked[:1]
