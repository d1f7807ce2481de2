"""Habits: what a boss does without being asked. All of them are our design.

A hook that picks victims only names them, so that previews and the computer can ask it too.
"""

from itertools import count
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.engine.values import bonus
from woth_tui.games.woth.rules.events import HabitActed
from woth_tui.games.woth.rules.state import (
    MOST_FIGURES,
    Figure,
    Play,
    Position,
    change,
    near,
    occupied,
    passed,
    touching,
    tribe,
)
from woth_tui.games.woth.rules.tables import HabitKey
from woth_tui.geometry.square import BIT, EVERYWHERE, TABLE, gap2
from woth_tui.text import labels


class Habit:
    key: ClassVar[HabitKey]
    name: ClassVar[str]
    about: ClassVar[str]

    def shields(self, pos: Position, who: int) -> bool:
        """Would a hit on it do nothing?"""
        return False

    def runs_down(self, pos: Position, who: int, cell: int) -> list[int]:
        """Whom it hits by Rushing to a cell."""
        return []

    def strikes(self, pos: Position, who: int) -> list[int]:
        """Who is hit as its turn ends."""
        return []

    def sways(self, pos: Position, who: int) -> list[int]:
        """Who changes sides as its turn ends."""
        return []

    def lobbed_at(self, play: Play, who: int) -> None:
        """A rock has been thrown at it, and has yet to do any harm."""

    def sees_death(self, play: Play, who: int, dead: int) -> None:
        """Another figure has died."""


class Tramples(Habit):
    key, name = "tramples", "Tramples"
    about = "every enemy that it Rushes over is hit"

    def runs_down(self, pos: Position, who: int, cell: int) -> list[int]:
        return [other for other in passed(pos, who, cell) if pos.figures[other].side != pos.figures[who].side]


class Broods(Habit):
    key, name = "broods", "Broods"
    about = "every rock Lobbed at it, hit or miss, wakes a cub"
    cub, litter = "Cub", 6

    def has_more(self, pos: Position, who: int) -> bool:
        awake = sum(pos.figures[other].beast == self.cub for other in tribe(pos, pos.figures[who].side))
        return awake < self.litter and len(pos.figures) < MOST_FIGURES

    def lobbed_at(self, play: Play, who: int) -> None:
        pos, mother = play.pos, play.pos.figures[who]
        cell = TABLE.nearest(BIT[mother.cell], EVERYWHERE & ~occupied(pos))
        if cell is None or not self.has_more(pos, who):
            return
        taken = {figure.name for figure in pos.figures}
        name = next(name for number in count(1) if (name := f"{self.cub} {number}") not in taken)
        [label] = labels([name], (figure.label for figure in pos.figures))
        cub = Figure(f"extra-{len(pos.figures) + 1}", name, mother.side, label=label, cell=cell)
        play.pos = replace(pos, figures=(*pos.figures, replace(cub, blinded=True, beast=self.cub, arrived=pos.turn)))
        play.emit(HabitActed(who, self.key, len(pos.figures)))


class Shelled(Habit):
    key, name = "shelled", "Shelled"
    about = "no hit harms it unless two enemies are touching it"

    def shields(self, pos: Position, who: int) -> bool:
        return len(touching(pos, pos.figures[who].cell, 1 - pos.figures[who].side)) < 2


class Gorges(Habit):
    key, name = "gorges", "Gorges"
    inches, most = 6, 5
    about = f'it eats whoever dies within {inches}", and gains a life, up to {most + 1}'

    def would_eat(self, pos: Position, who: int, other: int) -> bool:
        eater = pos.figures[who]
        return other != who and eater.lives < self.most and gap2(eater.cell, pos.figures[other].cell) <= self.inches**2

    def sees_death(self, play: Play, who: int, dead: int) -> None:
        if self.would_eat(play.pos, who, dead):
            change(play, who, lives=play.pos.figures[who].lives + 1, boss=True)
            play.emit(HabitActed(who, self.key, dead))


class Preaches(Habit):
    key, name = "preaches", "Preaches"
    inches = 9
    about = f'as its turn ends, the nearest enemy Grunt within {inches}" that has no Blood changes sides'

    def listens(self, figure: Figure) -> bool:
        return not (figure.blood or figure.chief or figure.boss or figure.beast)

    def sways(self, pos: Position, who: int) -> list[int]:
        enemies = near(pos, pos.figures[who].cell, self.inches, 1 - pos.figures[who].side)
        return [enemy for enemy in enemies if self.listens(pos.figures[enemy])][:1]


class Chills(Habit):
    key, name = "chills", "Chills"
    inches = 7
    about = f'as its turn ends, every enemy within {inches}" that is not touching a friend is hit'

    def strikes(self, pos: Position, who: int) -> list[int]:
        side = 1 - pos.figures[who].side
        enemies = near(pos, pos.figures[who].cell, self.inches, side)
        return [enemy for enemy in enemies if not touching(pos, pos.figures[enemy].cell, side)]


TRAMPLES, BROODS, GORGES, PREACHES, CHILLS = Tramples(), Broods(), Gorges(), Preaches(), Chills()
HABITS: dict[str, Habit] = {habit.key: habit for habit in (TRAMPLES, BROODS, Shelled(), GORGES, PREACHES, CHILLS)}


def habits_of(figure: Figure) -> list[Habit]:
    if not figure.perks:
        return []
    keys = dict.fromkeys(perk.stat for perk in figure.perks if perk.stat in HABITS)
    return [HABITS[key] for key in keys if bonus(figure.perks, key) > 0]


def on_the_table(pos: Position) -> list[tuple[int, Habit]]:
    """The habits of the living, each with its figure."""
    found = []
    for who, figure in enumerate(pos.figures):
        if figure.perks and not figure.gone:
            found += [(who, habit) for habit in habits_of(figure)]
    return found


def shielded(pos: Position, who: int) -> bool:
    """Would a hit on a figure do nothing, for a habit or a trick?"""
    figure = pos.figures[who]
    return figure.curled or (bool(figure.perks) and any(habit.shields(pos, who) for habit in habits_of(figure)))
