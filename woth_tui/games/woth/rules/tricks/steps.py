"""Offering a trick, aiming it and doing it.

A trick is one more option on a question that is asked anyway. Only a player who takes it is asked anything further.
"""

from collections.abc import Iterable

from woth_tui.engine.questions import Choice
from woth_tui.games.woth.rules.events import Tricked
from woth_tui.games.woth.rules.hits import rush_range
from woth_tui.games.woth.rules.scoring import VERDICT
from woth_tui.games.woth.rules.state import Phase, Play, Who, change
from woth_tui.games.woth.rules.steps import FigureStep, PicksCell, PicksFigure, Use
from woth_tui.games.woth.rules.tables import TrickKey
from woth_tui.games.woth.rules.tricks.kinds import TRICKS, unspent
from woth_tui.geometry.grid import Cells


def targets(play: Play, use: Use) -> list[int]:
    return TRICKS[use.trick].figures(play.pos, use.who, rush_range(play.pos, play.rules, use.who))


def cells(play: Play, use: Use) -> int:
    return TRICKS[use.trick].cells(play.pos, use.who, rush_range(play.pos, play.rules, use.who))


def uses(play: Play, figures: Iterable[int], phase: Phase) -> list[Use]:
    """The tricks of a phase that these figures could do now."""
    found = []
    for who in figures:
        figure = play.pos.figures[who]
        if figure.perks and not figure.sitting_out:
            known = (Use(who, key) for key in unspent(figure) if TRICKS[key].phase == phase)
            found += [use for use in known if targets(play, use)]
    return found


def offered(choice: Choice) -> list[Use]:
    options = choice.options
    return [use for use in (options.others if isinstance(options, Cells) else options) if type(use) is Use]


def or_tricks(choice: Choice) -> str:
    """To follow a prompt, since a small screen may not list every option."""
    names = " or ".join(TRICKS[use.trick].name for use in offered(choice))
    return f" Or {names}?" if names else ""


class TrickStep(FigureStep, frozen=True):
    trick: TrickKey

    @property
    def use(self) -> Use:
        return Use(self.who, self.trick)

    def perform(self, play: Play, target: int, cell: int) -> None:
        trick = TRICKS[self.trick]
        change(play, self.who, spent=(*play.pos.figures[self.who].spent, self.trick))
        if trick.winds:
            change(play, self.who, sitting_out=True, winded=True)
        play.emit(Tricked(self.who, self.trick, target))
        play.then(VERDICT)
        trick.perform(play, self.who, target, cell)


class TrickAt(TrickStep, PicksFigure, frozen=True, tag="trick-at"):
    def ask(self, play: Play) -> Choice | None:
        able = sorted(targets(play, self.use))
        return Choice(play.pos.active, able, continues=True) if able else None

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} {TRICKS[self.trick].whom}"

    def chosen(self, play: Play, target: int) -> None:
        if TRICKS[self.trick].where:
            play.then(TrickTo(self.who, self.trick, target))
        else:
            self.perform(play, target, play.pos.figures[target].cell)


class TrickTo(TrickStep, PicksCell, frozen=True, tag="trick-to"):
    target: Who  # the figure that will move

    def ask(self, play: Play) -> Choice | None:
        free = cells(play, self.use)
        return Choice(play.pos.active, Cells(free), continues=True) if free else None

    def prompt(self, play: Play) -> str:
        return f"{self.name(play)} {TRICKS[self.trick].where}"

    def chosen(self, play: Play, cell: int) -> None:
        self.perform(play, self.target, cell)
