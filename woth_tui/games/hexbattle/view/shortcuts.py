"""Less clerking: what the screen answers for the player, and the keys that give several answers."""

from operator import attrgetter

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Ask, Shortcut
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.leading import use_value
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Use
from woth_tui.games.hexbattle.rules.abilities.universal import BreakTest
from woth_tui.games.hexbattle.rules.combat import Blow, Shoot, Strike
from woth_tui.games.hexbattle.rules.moves import Face, Move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.games.hexbattle.rules.state import SURPRISE, Play, Position
from woth_tui.games.hexbattle.rules.windows import Aim, LeaderAbility, Window, abilities_for
from woth_tui.games.hexbattle.view.replies import expected, legal_uses
from woth_tui.scenarios.rules.steps import REVIEW


def leads(play: Play) -> bool:
    return isinstance(play.step, Orders)


def routine(play: Play) -> Answer | None:
    match play.step:
        case Face() if _follows_an_order(play):  # an ability's facing is asked
            return policy.best(play)
        case Shoot() | Strike():
            return _obvious_blow(play)
        case Window(side=side) if Word.NOT_THIS_TURN in play.choice.options and play.asking[side].asked == "no":
            return Word.PASS if policy.best(play) is Word.PASS else None
        case Window(moment=Moment(when="failed-test")):
            best = policy.best(play)
            return None if best is Word.PASS or _has_another_use(play, best.leader) else best
        case Aim(unit=None) if aims_itself(play):
            return policy.best(play)
    return None


def _follows_an_order(play: Play) -> bool:
    waiting = (step for step in reversed(play.stack[:-1]) if step != REVIEW)
    return isinstance(next(waiting, None), Orders)


def _has_another_use(play: Play, number: int) -> bool:
    """Might a leader want his attempt for a Break Test that is still to come, or for the gap that one leaves?"""
    pos, leader = play.pos, play.pos.leaders[number]
    for step in play.stack:
        if isinstance(step, BreakTest):
            failed, moment = pos.with_unit(step.unit, wavering=True), Moment("failed-test", step.unit)
            ours = pos.units[step.unit].side == leader.side
            if ours and any(use.leader == number for use in legal_uses(failed, play.rules, moment, leader.side)):
                return True
    return bool(abilities_for(play.rules, leader.abilities, "destroyed"))


def aims_itself(play: Play) -> bool:
    """An ability goes to the suggested unit, but for one in set-up or one that the player has asked for."""
    return play.pos.round > 0 and play.asking[play.choice.player].asked == "no"


def best_use(play: Play, moment: Moment, uses: list[Use]) -> Use:
    if len(uses) == 1:
        return uses[0]
    return max(uses, key=lambda use: use_value(play.pos, play.rules, moment, use, policy.best))


def has_choice_of_unit(uses: list[Use]) -> bool:
    return len({use.unit for use in uses}) > 1


def _obvious_blow(play: Play) -> Blow | None:
    """That of a unit with one sensible target. A shooter that has Surprise may prefer to keep it, and so is asked."""
    pos = play.pos
    blows = [option for option in play.choice.options if isinstance(option, Blow)]
    for blow in blows:
        if blow.shooting and pos.units[blow.unit].effect(SURPRISE):
            continue
        others = (other for other in blows if other.unit == blow.unit and other != blow)
        if all(_outdoes(play, blow, other) for other in others):
            return blow
    return None


def _outdoes(play: Play, blow: Blow, other: Blow) -> bool:
    """Is it better by one measure and worse by none? A leader, or a friend's attack, speaks for the other."""
    pos, side = play.pos, play.pos.units[other.target].side
    if pos.leader_of(other.target) is not None or len(_blows_at(play, other.target)) > 1:
        return False
    this, that = (expected(pos, play.rules, each, side) for each in (blow, other))
    weaker = pos.units[other.target].strength - pos.units[blow.target].strength
    gains = round(this.losses - that.losses, 9), round(this.routs - that.routs, 9), weaker
    return min(gains) >= 0 and max(gains) > 0


def arrived(play: Play, cell: int) -> Position:
    """The position after the pending move, with the unit facing as the screen would have it."""
    step, trial = play.step, Play(play.rules, play.pos, ())
    assert isinstance(step, Move)
    step.chosen(trial, cell)
    scores = policy.facing_scores(trial.pos, play.rules, step.unit)
    return trial.pos.with_unit(step.unit, facing=scores.index(max(scores)))


def shortcuts(play: Play, selected: Answer | None) -> list[Shortcut]:
    match play.step, selected:
        case Move(how="order") as move, int(cell):
            return [_move_and_face(move, cell)]
        case Shoot() | Strike(), Blow(target=target) if len(_blows_at(play, target)) > 1:
            return [_all_at(play.pos, target)]
        case Window() as window, LeaderAbility() as ability:
            if aims_itself(play) and has_choice_of_unit(window.choices(play)[ability]):
                return [_use_and_aim(play, ability)]
    return []


def _use_and_aim(start: Play, ability: LeaderAbility) -> Shortcut:
    window, pos = start.step, start.pos

    def plan(play: Play) -> Answer | Ask | None:
        if play.pos != pos:  # the attempt has been made
            return None
        return ability if play.step == window else Ask.THE_PLAYER

    return Shortcut("f", "other unit", plan, "Use this ability, and choose its unit yourself.")


def _move_and_face(move: Move, cell: int) -> Shortcut:
    def plan(play: Play) -> Answer | Ask | None:
        if play.step == move:
            return cell
        return Ask.THE_PLAYER if play.step == Face(move.unit) else None

    return Shortcut("f", "facing", plan, "Move to this hex, and choose the facing yourself.")


def _blows_at(play: Play, target: int) -> list[Blow]:
    return [option for option in play.choice.options if isinstance(option, Blow) and option.target == target]


def _all_at(start: Position, target: int) -> Shortcut:
    when = attrgetter("round", "active", "phase")

    def plan(play: Play) -> Answer | None:
        if isinstance(play.step, Shoot | Strike) and when(play.pos) == when(start):
            return next(iter(_blows_at(play, target)), None)
        return None

    return Shortcut("v", "all at this one", plan, "Every unit that can attack this target does.")
