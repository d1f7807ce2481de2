"""Habits: what a boss does on the table without being asked. All of this is our design."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.engine.steps import Step
from woth_tui.games.deadwars.rules.events import Devoured, Raised, Swapped
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import holder, zones
from woth_tui.games.deadwars.rules.state import OFF, Figure, Play, Position, Who, change, placed
from woth_tui.games.deadwars.rules.tables import HabitKey, Rules
from woth_tui.geometry.square import gap2
from woth_tui.scenarios.rules.steps import REVIEW


class Habit:
    """Each hook is called only for a standing figure that has the habit."""

    key: ClassVar[HabitKey]
    name: ClassVar[str]
    text: ClassVar[str]

    def shelters(self, pos: Position, rules: Rules, who: int, start: int) -> bool:
        """Is it safe from whatever an enemy in that cell might do?"""
        return False

    def sends_back(self, blocked: tuple[int | None, ...]) -> Iterable[int]:
        """Who takes a danger, when it blocks those that these figures put on it."""
        return ()

    def drawn(self, play: Play, who: int) -> None:
        """As its activation begins."""

    def ended(self, play: Play, who: int) -> None:
        """As its activation ends, after its danger has told."""

    def wounded(self, play: Play, who: int) -> None:
        """After a Deadly attack, or its danger, has cost it lives."""


def fallen(pos: Position, cell: int) -> list[int]:
    """The knocked out of both sides, the nearest to a cell first."""
    down = [who for who, figure in enumerate(pos.figures) if not figure.lives and not figure.dead]
    return sorted(down, key=lambda who: gap2(cell, pos.figures[who].cell))


def raise_up(play: Play, who: int, by: int, lives: int) -> None:
    figure = play.pos.figures[who]
    lives = min(lives, profile(play.rules, figure).lives)
    change(play, who, lives=lives, felled_by=None)
    play.emit(Raised(who, by, figure.cell, lives))


class Feeds(Habit):
    key = "feeds"
    name = "Feeds"
    reach, gain = 3, 3
    text = f'as its activation ends, it eats anyone knocked out within {reach}" and regains {gain} lives'

    def meal(self, pos: Position, cell: int) -> int | None:
        return next((who for who in fallen(pos, cell) if gap2(cell, pos.figures[who].cell) <= self.reach**2), None)

    def ended(self, play: Play, who: int) -> None:
        eater = play.pos.figures[who]
        if (meal := self.meal(play.pos, eater.cell)) is None:
            return
        cell, lives = play.pos.figures[meal].cell, min(eater.lives + self.gain, profile(play.rules, eater).lives)
        change(play, meal, cell=OFF)
        change(play, who, lives=lives)
        play.pos = replace(play.pos, bag=tuple(other for other in play.pos.bag if other != meal))
        play.emit(Devoured(meal, who, cell, lives))


class Vanishes(Habit):
    key = "vanishes"
    name = "Vanishes"
    text = "when wounded, it changes places with its farthest standing friend"

    def wounded(self, play: Play, who: int) -> None:
        pos, here = play.pos, play.pos.figures[who].cell
        if friends := [other for other in pos.standing(pos.figures[who].side) if other != who]:
            double = max(friends, key=lambda other: gap2(here, pos.figures[other].cell))
            there = pos.figures[double].cell
            change(play, who, cell=there)
            change(play, double, cell=here)
            play.emit(Swapped(who, double, (here, there)))


class Shrouded(Habit):
    key = "shrouded"
    name = "Shrouded"
    reach = 5
    text = f'it can be attacked only from within {reach}"'

    def shelters(self, pos: Position, rules: Rules, who: int, start: int) -> bool:
        return gap2(start, pos.figures[who].cell) > self.reach**2


class Warded(Habit):
    key = "warded"
    name = "Warded"
    text = "it cannot be attacked while its side is alone at any shrine"

    def shelters(self, pos: Position, rules: Rules, who: int, start: int) -> bool:
        if pos.act and pos.at(start) is None:  # a move is being weighed, which may win or give up a shrine
            pos = placed(pos, pos.act.figure, start)
        return any(holder(pos, zone) == pos.figures[who].side for zone in zones(pos, rules))


class Raises(Habit):
    key = "raises"
    name = "Raises"
    lives = 3
    text = f"if drawn with no danger waiting, it raises a knocked-out friend with {lives} lives"

    def next_up(self, pos: Position, who: int) -> int | None:
        me = pos.figures[who]
        friends = (other for other in fallen(pos, me.cell) if pos.figures[other].side == me.side)
        return None if me.danger else next(friends, None)

    def drawn(self, play: Play, who: int) -> None:
        if (friend := self.next_up(play.pos, who)) is not None:
            raise_up(play, friend, who, self.lives)


class Repays(Habit):
    key = "repays"
    name = "Repays"
    text = "each danger that it blocks goes back on whoever sent it, with no saves"

    def sends_back(self, blocked: tuple[int | None, ...]) -> Iterable[int]:
        return (sender for sender in blocked if sender is not None)


FEEDS, VANISHES, SHROUDED, WARDED, RAISES, REPAYS = Feeds(), Vanishes(), Shrouded(), Warded(), Raises(), Repays()
HABITS: dict[HabitKey, Habit] = {each.key: each for each in (FEEDS, VANISHES, SHROUDED, WARDED, RAISES, REPAYS)}


def habits(figure: Figure) -> list[Habit]:
    """Those that are at work: the knocked out have none."""
    if not figure.perks or not figure.standing:
        return []
    stats = {perk.stat for perk in figure.perks if perk.value > 0}
    return [habit for key, habit in HABITS.items() if key in stats]


def shelter(pos: Position, rules: Rules, who: int, start: int) -> Habit | None:
    """The habit that keeps a figure safe from an enemy in that cell, if any does."""
    if not pos.figures[who].perks:
        return None
    return next((habit for habit in habits(pos.figures[who]) if habit.shelters(pos, rules, who, start)), None)


class Stung(Step, frozen=True, tag="stung"):
    """A figure with habits has lost lives, and the attack that took them is over."""

    figure: Who

    def run(self, play: Play) -> None:
        for habit in habits(play.pos.figures[self.figure]):
            habit.wounded(play, self.figure)
        if play.pos.mission:
            play.then(REVIEW)


def sting(play: Play, who: int) -> None:
    if habits(play.pos.figures[who]):
        play.then(Stung(who))
