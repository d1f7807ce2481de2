"""Less clerking: what the screen answers for the player, and the keys that give several answers."""

from collections import Counter

from woth_tui.engine.questions import Answer
from woth_tui.game.view import Ask, Shortcut
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.rules.combat import Blow, Shoot
from woth_tui.games.hexbattle.rules.moves import Face, Move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.games.hexbattle.rules.state import SURPRISE, Play, Position
from woth_tui.games.hexbattle.rules.windows import Window


def leads(play: Play) -> bool:
    return isinstance(play.step, Orders)


def routine(play: Play) -> Answer | None:
    match play.step:
        case Face() if len(play.stack) > 1 and isinstance(play.stack[-2], Orders):  # an ability's facing is asked
            return policy.best(play)
        case Shoot():
            return _only_shot(play)
        case Window(side=side) if Word.NOT_THIS_TURN in play.choice.options and play.asking[side].asked == "no":
            return Word.PASS if policy.best(play) is Word.PASS else None
    return None


def _only_shot(play: Play) -> Blow | None:
    """That of a unit with one target. One that has Surprise may prefer to keep it, and so is asked."""
    shots: list[Blow] = [option for option in play.choice.options if isinstance(option, Blow)]
    targets = Counter(shot.unit for shot in shots)
    plain = (shot for shot in shots if targets[shot.unit] == 1 and not play.pos.units[shot.unit].effect(SURPRISE))
    return next(plain, None)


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
        case Shoot(), Blow(target=target) if len(_shots_at(play, target)) > 1:
            return [_volley(play.pos, target)]
    return []


def _move_and_face(move: Move, cell: int) -> Shortcut:
    def plan(play: Play) -> Answer | Ask | None:
        if play.step == move:
            return cell
        return Ask.THE_PLAYER if play.step == Face(move.unit) else None

    return Shortcut("f", "facing", plan, "Move to this hex, and choose the facing yourself.")


def _shots_at(play: Play, target: int) -> list[Blow]:
    return [option for option in play.choice.options if isinstance(option, Blow) and option.target == target]


def _volley(start: Position, target: int) -> Shortcut:
    def plan(play: Play) -> Answer | None:
        if isinstance(play.step, Shoot) and (play.pos.round, play.pos.active) == (start.round, start.active):
            return next(iter(_shots_at(play, target)), None)
        return None

    return Shortcut("v", "all at this one", plan, "Every unit that can shoot at this target does.")
