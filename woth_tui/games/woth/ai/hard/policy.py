"""`hard`'s answer before any search, and the others that are worth a search. Set-up and tricks are left to `normal`."""

from collections.abc import Mapping
from math import sqrt

from woth_tui.engine.questions import Answer
from woth_tui.games.woth.ai import policy as normal
from woth_tui.games.woth.ai.forecast import striking_range
from woth_tui.games.woth.ai.habits import enrage_value
from woth_tui.games.woth.ai.hard.moves import Move
from woth_tui.games.woth.ai.hard.outlook import Outlook, moves_to, outlook
from woth_tui.games.woth.ai.moves import Scores, best_first, yet_to_rush
from woth_tui.games.woth.rules import turn
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight, rush_range
from woth_tui.games.woth.rules.state import Play
from woth_tui.games.woth.rules.steps import Decline, Use
from woth_tui.games.woth.rules.tricks.kinds import unspent
from woth_tui.games.woth.rules.tricks.steps import TrickAt, offered
from woth_tui.geometry.grid import Cells, cells_of
from woth_tui.geometry.square import BIT, gap2

PLACES = 6  # that the search is offered for a move
FIGURES = 4  # and figures, to Enrage or to attack


def _enrage(view: Outlook, who: int) -> float:
    pos, weights, figure = view.pos, view.weights, view.pos.figures[who]
    inches = rush_range(pos, view.rules, who)
    score = view.token(who) + weights.rage_blood * figure.blood + weights.rage_guarded * view.guarded(who)
    if figure.chief:
        score += weights.rage_chief
    if figure.sitting_out:
        score -= weights.rage_idle
    reach = striking_range(figure.cell, inches + 1)
    if any(reach & BIT[pos.figures[enemy].cell] for enemy in view.enemies):
        score += weights.rage_engaged
    errand = view.errands.get(who)
    if errand and moves_to(errand.cells, figure.cell, inches + 1) < moves_to(errand.cells, figure.cell, inches):
        score += weights.rage_quick * errand.weight
    return score + enrage_value(view, who) if view.habits else score


def _first_to_lob(view: Outlook, throwers: list[int]) -> list[Answer]:
    """Those with a Lob worth throwing come before the end of the phase."""
    figures, order = view.pos.figures, view.weights.lob_order
    gains = {who: max(view.lobs(who).values()) for who in throwers}
    useful = {who: gain + order * figures[who].blood for who, gain in gains.items() if gain > 0}
    return [*best_first(useful)[:1], Decline.END, *best_first(gains)[:1]]


def _haste(view: Outlook, who: int) -> float:
    """Who Rushes first has the pick of the places, and the rest fit in around it."""
    weights, figure = view.weights, view.pos.figures[who]
    strength = weights.rush_order * (figure.blood + figure.chief)
    return strength + weights.order_guarded * view.guarded(who) + weights.order_near * view.nearness[who]


def _scraps(view: Outlook, who: int, fought: turn.Pairs) -> dict[int, float]:
    scraps = [turn.scrap_between(who, other, fought) for other in turn.opponents(view.pos, who, fought)]
    return {scrap.target: view.blow(who, scrap.target, scrap.earlier) for scrap in scraps}


def _throws(play: Play, view: Outlook, step: Thrown, aims: int) -> Scores:
    """As `normal` would, or away from the figure's errand."""
    scores, thrown = normal.throw_scores(play, step), view.pos.figures[step.who]
    if thrown.side == view.side or (errand := view.errands.get(step.who)) is None:
        return scores
    stride, goal = rush_range(view.pos, view.rules, step.who), list(cells_of(errand.cells))

    def far(cell: int) -> float:
        return moves_to(errand.cells, cell, stride) + 0.01 * sqrt(min(gap2(cell, each) for each in goal))

    for aim in cells_of(aims):
        landing, struck = flight(view.pos, step.who, aim)
        if view.orders and view.orders.hazards & BIT[landing]:
            scores.setdefault(aim, 0.3)
        if struck is None or aim in scores:
            scores[aim] = scores.get(aim, 0) + errand.weight * (far(landing) - far(thrown.cell))
    return scores


def _ranked(play: Play, places: int) -> list[Answer]:
    """The answers other than tricks, best first; none where `normal` knows as much."""
    step, options = play.step, play.choice.options
    if not play.pos.turn:
        return []
    view = outlook(play.pos, play.rules, play.choice.player)
    if isinstance(options, Cells):
        match step:
            case turn.Rush(who) | Dodge(who):
                rushing = type(step) is turn.Rush
                cells = Move(view, who, rushing, yet_to_rush(play) if rushing else ()).best(options.mask, places)
                return [Decline.STAY if cell == play.pos.figures[who].cell else cell for cell in cells]
            case Thrown():
                return best_first(_throws(play, view, step, options.mask))[:places]
        return []
    figures = [who for who in options if type(who) is int]
    scores: Mapping[Answer, float]
    match step:
        case turn.Lobs():
            return _first_to_lob(view, figures)
        case turn.Rushes():
            return [max(figures, key=lambda who: _haste(view, who))]
        case turn.Aim(who):
            scores = view.lobs(who)
        case turn.Scraps(fought):
            scores = {Decline.END: 0.0, **{who: max(_scraps(view, who, fought).values()) for who in figures}}
        case turn.PickFight(who, fought):
            scores = _scraps(view, who, fought)
        case turn.Enrage():
            scores = {who: _enrage(view, who) for who in figures}
        case Block():
            gains = {who: view.token(who) if who in view.friends else -view.token(who) for who in figures}
            scores = {Decline.NEITHER: 0.0, **gains}
        case _:
            return []
    return best_first(scores)[:FIGURES]


def _for_a_trick(play: Play) -> list[Answer]:
    """`normal`'s answer, if it is a trick or may lead to one."""
    figures, choice = play.pos.figures, play.choice
    picking = type(play.step) in (turn.Lobs, turn.Scraps)
    tricksters = [who for who in choice.options if type(who) is int and unspent(figures[who])] if picking else []
    if not tricksters and not offered(choice):
        return []
    answer = normal.rank(play)[0]
    return [answer] if type(answer) is Use or answer in tricksters else []


def default_policy(play: Play) -> Answer:
    return (_for_a_trick(play) or _ranked(play, places=1) or normal.rank(play))[0]


def candidates(play: Play) -> list[Answer]:
    """The order in which figures act matters little, and where they go matters most.

    The search cannot see what a trick is worth later, and so would spend it for the least gain: none is offered unless
    it is the default.
    """
    if not (ranked := _ranked(play, PLACES)):
        return normal.rank(play)[: None if type(play.step) is TrickAt else 1]
    if type(play.step) in (turn.Rush, Dodge):
        ranked += [*(answer for answer in normal.rank(play) if type(answer) is not Use), Decline.STAY]
    return list(dict.fromkeys(_for_a_trick(play) + ranked))
