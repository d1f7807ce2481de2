"""A round: the bag, the knocked out, shrines and victory."""

from msgspec.structs import replace

from woth_tui.engine.questions import Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice
from woth_tui.games.deadwars.rules.actions import Declare
from woth_tui.games.deadwars.rules.danger import suffer_danger
from woth_tui.games.deadwars.rules.events import Died, GotUp, RoundBegan, ShrineContested, ShrineHeld, StayedDown
from woth_tui.games.deadwars.rules.knacks.habits import habits
from woth_tui.games.deadwars.rules.knacks.tricks import step_up
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import claimants, shrines, sole_side
from woth_tui.games.deadwars.rules.state import OFF, Activation, Play, Position, change, plus
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.scenarios.rules.steps import REVIEW, TurnEnds, TurnStarts

DIES, GETS_UP = 1, 6


class BeginRound(Step, frozen=True, tag="begin-round"):
    def run(self, play: Play) -> None:
        bag = tuple(who for who, figure in enumerate(play.pos.figures) if figure.cell != OFF)
        play.pos = replace(play.pos, round=play.pos.round + 1, bag=bag)
        play.emit(RoundBegan(play.pos.round))
        play.then(Draw(), EndRound())
        if play.pos.mission:
            play.then(TurnStarts(play.pos.round))


class Draw(Step, frozen=True, tag="draw"):
    def lapsed(self, play: Play) -> bool:
        return not play.pos.bag

    def ask(self, play: Play) -> Roll:
        return Roll(1, len(play.pos.bag))

    def prompt(self, play: Play) -> str:
        tokens = (f"{n} {play.pos.figures[who].name}" for n, who in enumerate(play.pos.bag, 1))
        return f"Draw from the bag: {', '.join(tokens)}."

    def rolled(self, play: Play, dice: Dice) -> None:
        bag = list(play.pos.bag)
        who = bag.pop(dice[0] - 1)
        play.pos = replace(play.pos, bag=tuple(bag), act=Activation(who))
        figure = play.pos.actor
        if figure.standing:
            step_up(play, who)
        play.then(Declare() if figure.standing else Recover(), EndActivation(), self)


class Recover(Step, frozen=True, tag="recover"):
    def lapsed(self, play: Play) -> bool:
        return play.pos.act is None

    def ask(self, play: Play) -> Roll:
        return Roll(cuts=(DIES + 1, GETS_UP))

    def prompt(self, play: Play) -> str:
        return f"{play.pos.actor.name} is knocked out: dies on a {DIES}, gets up on a {GETS_UP}."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.actor.side

    def rolled(self, play: Play, dice: Dice) -> None:
        who, figure = play.pos.acting.figure, play.pos.actor
        play.pos = replace(play.pos, act=None)
        if dice[0] == DIES:
            change(play, who, cell=OFF)
            play.emit(Died(who, figure.felled_by, figure.cell))
        elif dice[0] == GETS_UP:
            change(play, who, lives=1, felled_by=None)
            play.emit(GotUp(who, figure.cell))
        else:
            play.emit(StayedDown(who, figure.cell, dice[0]))


class EndActivation(Step, frozen=True, tag="end-activation"):
    def run(self, play: Play) -> None:
        if play.pos.act:
            who = play.pos.act.figure
            suffer_danger(play, who)
            play.pos = replace(play.pos, act=None)
            for habit in habits(play.pos.figures[who]):
                habit.ended(play, who)
        if play.pos.mission:
            play.then(REVIEW)


class EndRound(Step, frozen=True, tag="end-round"):
    def run(self, play: Play) -> None:
        for number, cell, zone in shrines(play.pos, play.rules):
            pos = play.pos
            there = claimants(pos, zone)
            if (side := sole_side(pos, there)) is not None:
                play.pos = replace(pos, gods=plus(pos.gods, side, 1), earned=plus(pos.earned, side, 1))
                play.emit(ShrineHeld(number, cell, side, there))
            elif there:
                play.emit(ShrineContested(number, cell, there))
        if play.pos.mission:
            play.then(TurnEnds((0, 1)), BeginRound())
        elif result := verdict(play.pos, play.rules):
            play.finish(*result)
        else:
            play.then(BeginRound())


def points_standing(pos: Position, rules: Rules, side: int) -> int:
    return sum(profile(rules, f).points for f in pos.figures if f.side == side and (f.standing or f.escaped))


def verdict(pos: Position, rules: Rules) -> tuple[int | None, str] | None:
    """The winner and the reason, if the game ends with this round."""
    left = [side for side in (0, 1) if pos.standing(side)]
    if not left:
        return None, "nobody is left standing"
    if len(left) == 1:
        return left[0], f"nobody in {pos.names[1 - left[0]]} is left standing"
    if pos.round < rules.battle.rounds:
        return None
    a, b = pos.earned
    if a != b:
        return int(b > a), f"more gods' dice earned, {max(a, b)} to {min(a, b)}"
    a, b = (points_standing(pos, rules, side) for side in (0, 1))
    if a != b:
        return int(b > a), f"level on gods' dice, but more points standing, {max(a, b)} to {min(a, b)}"
    return None, "level on gods' dice and on points standing"
