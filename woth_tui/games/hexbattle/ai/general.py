"""`hard`'s rules of thumb. Set-up and abilities are left to `normal`'s."""

from woth_tui.engine.questions import Answer
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.manoeuvre import Manoeuvres
from woth_tui.games.hexbattle.ai.outlook import KEEN, Outlook
from woth_tui.games.hexbattle.ai.weights import appraise
from woth_tui.games.hexbattle.rules.combat import Blow, Shoot, Strike
from woth_tui.games.hexbattle.rules.moves import Face, Move, destinations
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import (
    AdvanceLine,
    MoveLeader,
    Order,
    Orders,
    advances,
    free_leaders,
    lines,
    ordered,
)
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.hexes import spread

WEIGHED = {Orders: 4, Move: 6, Face: 2}  # the search tries each unit in each hex with each facing, so lists are short
USUALLY_WEIGHED = 4
CLOSE = 0.2  # victory points behind the best, beyond which an answer is not weighed


def best(play: Play) -> Answer:
    found = scores(play)
    return max(found, key=found.__getitem__)


def candidates(play: Play) -> list[Answer]:
    """The evaluation has blind spots of its own, so it chooses only among answers that the rules of thumb like too."""
    found = scores(play)
    ranked = sorted(found, key=lambda answer: -found[answer])[: WEIGHED.get(type(play.step), USUALLY_WEIGHED)]
    return [answer for answer in ranked if found[answer] >= found[ranked[0]] - CLOSE]


def charge_at_stake(play: Play) -> bool:
    """Does this choice settle who gets a charge? It does if the likely answers differ on whether to close."""
    pos, rules = play.pos, play.rules
    match play.step:
        case Move(unit, "order"):
            field = policy.scorer_of(Manoeuvres, pos, rules, unit)
            return len({field.stance(cell) for cell in candidates(play)}) > 1
        case AdvanceLine():
            field = policy.scorer(Manoeuvres, pos, rules, pos.active)
            return len({frozenset(map(field.stance, advance.ends)) for advance in candidates(play)}) > 1
        case Orders() if not pos.layout.foes:  # hold, or come within reach?
            field, likely = policy.scorer(Manoeuvres, pos, rules, pos.active), candidates(play)
            return Word.END in likely[1:] and bool(spread(field.menaced) & pos.layout.held[pos.active])
    return False


def scores(play: Play) -> dict[Answer, float]:
    pos, rules = play.pos, play.rules
    if not pos.round or play.choice.player != pos.active:
        return policy.scores(play)
    match play.step:
        case Orders():
            return _orders(pos, rules)
        case Move(unit, how):
            return policy.scorer_of(Manoeuvres, pos, rules, unit).best(unit, destinations(pos, rules, unit, how))
        case Face(unit) if unit not in pos.layout.foes or pos.phase == "movement":
            return _facings(pos, rules, unit)
        case AdvanceLine():
            return policy.scorer(Manoeuvres, pos, rules, pos.active).line_gains(play.choice.options)
        case MoveLeader(leader):
            here, by_hex = _walks(pos, rules, leader)
            return {cell: score for cell, score in by_hex.items() if cell != here}
        case Shoot() | Strike():
            return _blows(play)
    return policy.scores(play)


def _facings(pos: Position, rules: Rules, number: int) -> dict[int, float]:
    """Judged as if it had not yet arrived, so that the enemies that it happens to face count as free."""
    unit = pos.units[number]
    scorer = Manoeuvres(pos.with_unit(number, state="unplaced"), rules, unit.side)
    toward = scorer.facings[unit.hex]
    return {way: scorer.score(number, unit.hex, way) + (KEEN.toward if way in toward else 0) for way in range(6)}


def _orders(pos: Position, rules: Rules) -> dict[Order, float]:
    """Units first, and leaders once they can see where the fighting is."""
    scorer = policy.scorer(Manoeuvres, pos, rules, pos.active)
    found: dict[Order, float] = {Word.END: KEEN.order}
    for number in ordered(pos):
        found[number] = scorer.gain(number)
    for line in lines(pos):
        found[line] = KEEN.line * max(scorer.line_gains(advances(pos, line.row)).values())
    if max(found.values()) <= KEEN.order:
        for order in free_leaders(pos, rules):
            here, by_hex = _walks(pos, rules, order.leader)
            found[order] = max(by_hex.values()) - by_hex[here]
    return found


def _walks(pos: Position, rules: Rules, leader: int) -> tuple[int, dict[int, float]]:
    here, usual = policy.walks(pos, rules, leader)
    posts = policy.scorer(Manoeuvres, pos, rules, pos.active).posts(leader, usual)
    return here, {cell: KEEN.custom * usual[cell] + added for cell, added in posts.items()}


def _blows(play: Play) -> dict[Answer, float]:
    """Each blow is worth what it adds to the target's losses so far."""
    pos, rules, usual = play.pos, play.rules, policy.scores(play)
    outlook = Outlook(pos, rules, pos.active)
    found = dict(usual)
    for blow in usual:
        if isinstance(blow, Blow) and usual[blow] > 0:  # or else a habit makes it do more harm than good
            mean = appraise(pos, rules, pos.stand(blow.unit), pos.stand(blow.target), blow.shooting)[1]
            found[blow] = outlook.fate(blow.target).added(0, mean) + mean / 1000
    return found
