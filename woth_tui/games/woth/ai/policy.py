"""How `normal` plays: it takes the best expected gain, counted in points, and looks no further than this turn."""

from collections.abc import Mapping

from woth_tui.engine.questions import Answer
from woth_tui.games.woth.ai import tricks
from woth_tui.games.woth.ai.habits import enrage_value
from woth_tui.games.woth.ai.moves import HAZARD, Scores, best_first, move_scores
from woth_tui.games.woth.ai.stakes import Stakes
from woth_tui.games.woth.ai.weights import strength
from woth_tui.games.woth.rules import deployment, turn
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import Figure, Phase, Play, Position, occupied
from woth_tui.games.woth.rules.steps import Decline, Use
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.tricks.steps import TrickAt, TrickTo, offered, uses
from woth_tui.geometry.grid import Cells, cells_of
from woth_tui.geometry.square import BIT, TABLE, XY, gap2, spread
from woth_tui.scenarios.ai import tactics

CANDIDATES = 6
TEMPTING = 0.1  # a trick that is no further than this behind the best answer is worth a look


def enrage_score(stakes: Stakes, who: int) -> float:
    figure = stakes.pos.figures[who]
    idle = 0.2 if figure.sitting_out else 0
    if stakes.habits:
        idle -= enrage_value(stakes, who)
    return stakes.token(who) - idle + 0.02 * (figure.blood + (2 if figure.chief else 0))


def lob_scores(pos: Position, rules: Rules, who: int) -> dict[int, float]:
    return Stakes(pos, rules, pos.figures[who].side).lobs(who)


def scrap_scores(pos: Position, rules: Rules, who: int, fought: turn.Pairs) -> dict[int, float]:
    stakes = Stakes(pos, rules, pos.figures[who].side)
    scraps = [turn.scrap_between(who, other, fought) for other in turn.opponents(pos, who, fought)]
    return {scrap.target: stakes.blow(who, scrap.target, scrap.earlier) for scrap in scraps}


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
            gain += stakes.blow(attacker, struck) if pos.figures[struck].side != side else -3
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


def _best_use(play: Play, use: Use) -> float:
    return max(tricks.gains(play, use).values())


def _or_trick(play: Play, who: int, phase: Phase, usual: Mapping[int, float]) -> float:
    """The best that a figure could do if it were picked. With only one target, it would be offered no trick."""
    best = max(usual.values())
    if play.pos.figures[who].perks and len(usual) > 1:
        return max([best, *(_best_use(play, use) for use in uses(play, (who,), phase))])
    return best


def scores(play: Play) -> Mapping[Answer, float]:
    """Of answers that score the same, the first here is taken. Tricks that are better kept are left out."""
    usual = _usual_scores(play)
    if not (known := offered(play.choice)):
        return usual
    good_enough = max(usual.values()) - TEMPTING
    return {**usual, **{use: gain for use in known if (gain := _best_use(play, use)) > good_enough}}


def _usual_scores(play: Play) -> Mapping[Answer, float]:
    pos, rules = play.pos, play.rules
    match play.step:
        case turn.Enrage():
            stakes = Stakes(pos, rules, pos.active)
            return {who: enrage_score(stakes, who) for who in _figures(play)}
        case turn.Lobs():
            stakes = Stakes(pos, rules, pos.active)
            return {Decline.END: 0.0} | {who: _or_trick(play, who, "lob", stakes.lobs(who)) for who in _figures(play)}
        case turn.Aim(who):
            return lob_scores(pos, rules, who)
        case turn.Rushes():
            return {who: strength(rules, figure) + 1 for who, figure in _figures(play).items()} | {Decline.END: 0.0}
        case turn.Rush(who) | Dodge(who):
            return move_scores(play, who, _cells(play))
        case turn.Scraps(fought):
            best = {who: _or_trick(play, who, "scrap", scrap_scores(pos, rules, who, fought)) for who in _figures(play)}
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
        case TrickAt() as step:
            aims = sorted(tricks.gains(play, step.use).items(), key=lambda aim: aim[1])
            return {target: gain for (target, _), gain in aims}  # the best for each comes last, and stays
        case TrickTo() as step:
            return {cell: gain for (who, cell), gain in tricks.gains(play, step.use).items() if who == step.target}
        case deployment.Place():
            return place_scores(play)
        case deployment.Post(_, posts):  # the first two pieces, in turn
            return {piece: float(piece == len(posts) % 2) for piece in play.choice.options}
    return dict.fromkeys(play.choice.options, 0.0)


def rank(play: Play) -> list[Answer]:
    return best_first(scores(play))[:CANDIDATES]
