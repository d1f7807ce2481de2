"""What a battle costs a company that picks who fights: stragglers, hurts, and the price of defeat."""

from woth_tui.aftermath.events import Noted, Rolled
from woth_tui.aftermath.rolls import RollOn, can_take
from woth_tui.aftermath.state import Play, announce, set_fighter
from woth_tui.aftermath.steps import FighterStep
from woth_tui.aftermath.stops.encounters import charge
from woth_tui.aftermath.tables import HURT
from woth_tui.engine.questions import D6, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Small
from woth_tui.text import some


class Straggle(FighterStep, frozen=True, tag="straggle"):
    """One who was far from its own edge when its side withdrew."""

    caught_on: Small  # or less

    def ask(self, play: Play) -> Roll:
        return D6

    def prompt(self, play: Play) -> str:
        return f"{self.fighter(play).name} runs for it, and needs {self.caught_on + 1} or more."

    def rolled(self, play: Play, dice: Dice) -> None:
        told = (self.side, self.fighter(play).name, self.who, f"runs, needing {self.caught_on + 1}", dice, ())
        if dice[0] > self.caught_on:
            play.emit(Rolled(*told, "Gets away", tone="good"))
        else:
            play.emit(Rolled(*told, "Caught", tone="bad"))
            play.then(RollOn(self.side, self.who, play.rules.tables[0], "was caught running"), Hurt(0, self.who))


class Hurt(FighterStep, frozen=True, tag="hurt"):
    def run(self, play: Play) -> None:
        fighter, trait = self.fighter(play), play.rules.growth.traits.get(HURT)
        if trait and can_take(play.rules, fighter, trait):
            set_fighter(play, self.side, fighter.given(trait))
            text = f"is {play.rules.explain(trait)}."
            play.emit(Noted(self.side, fighter.name, text, "warn", fighter.id, minor=True))


class SitOut(Step, frozen=True, tag="sit-out"):
    """Those who stayed out of the battle are rested."""

    def run(self, play: Play) -> None:
        fought = {performance.id for performance in play.pos.report.showings}
        mended = [f for f in play.pos.forces[0].fighters if f.id not in fought and f.rested() != f]
        for fighter in mended:
            set_fighter(play, 0, fighter.rested())
        if mended:
            announce(play, 0, f"have rested {some([fighter.name for fighter in mended], 6)}.", "good")


class Toll(Step, frozen=True, tag="toll"):
    """A defeat costs heart and half the purse. A withdrawal costs only a day."""

    def run(self, play: Play) -> None:
        if play.pos.report.withdrew:
            charge(play, 0, 0, -1)
        elif play.pos.report.winner == 1:
            charge(play, play.pos.forces[0].purse // 2, -1, 0, lowest_heart=0)
