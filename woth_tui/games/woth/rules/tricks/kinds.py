"""Each trick: when it is offered, at whom, and what it does."""

from typing import ClassVar

from woth_tui.engine.values import bonus
from woth_tui.games.woth.rules.blood import Gain
from woth_tui.games.woth.rules.hits import Hit, free_within, in_range
from woth_tui.games.woth.rules.lobs import HEAVE, Heave, Lob
from woth_tui.games.woth.rules.scoring import move
from woth_tui.games.woth.rules.state import Figure, Phase, Play, Position, change, near, occupied, passed, touching
from woth_tui.games.woth.rules.tables import TrickKey
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import CONTACT, between, gap2
from woth_tui.scenarios.rules.steps import drop


class Trick:
    """It takes the place of its phase's ordinary deed. Its user picks a figure, and then perhaps a cell."""

    name: ClassVar[str]
    phase: ClassVar[Phase]
    about: ClassVar[str]  # follows "Once a battle, it"
    whom: ClassVar[str] = ""  # the two questions, each after the user's name
    where: ClassVar[str] = ""  # with none, no cell is picked
    winds: ClassVar[bool] = False  # its user does nothing more this turn

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        """Those that it may be done to; with none, it is not offered. `stride` is the user's Rush."""
        return [who]

    def cells(self, pos: Position, who: int, stride: int) -> int:
        return 0

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        raise NotImplementedError


def _enemies(pos: Position, who: int, inches: int) -> list[int]:
    return near(pos, pos.figures[who].cell, inches, 1 - pos.figures[who].side)


def _friends(pos: Position, who: int, inches: int) -> list[int]:
    return [other for other in near(pos, pos.figures[who].cell, inches, pos.figures[who].side) if other != who]


class Roar(Trick):
    name, phase, winds = "Roar", "enrage", True
    inches, most = 4, 3
    about = f'Enrages the {most} nearest friends within {inches}", and misses its turn'

    def hearers(self, pos: Position, who: int) -> list[int]:
        return _friends(pos, who, self.inches)[: self.most]

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        return [who] if self.hearers(pos, who) else []

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        play.then(*(Gain(friend, "the roar") for friend in self.hearers(play.pos, who)))


class Taunt(Trick):
    name, phase, whom = "Rude gesture", "enrage", "is rude to whom?"
    about = "gives the turn's Enrage to any enemy, who may burst"

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        return _enemies(pos, who, 99)

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        play.then(Gain(target, "the insult"))


class Boulder(Trick):
    name, phase, whom, winds = "Big rock", "lob", "heaves it at whom?", True
    inches = 9
    about = f'Lobs up to {inches}" at {HEAVE.value:+} with no save, but cannot then Rush or Scrap'

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        return _enemies(pos, who, self.inches)

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        play.then(Heave(who, target))


class Gravel(Trick):
    name, phase, whom = "Gravel", "lob", "flings it around whom?"
    inches, most = 4, 2
    about = f'Lobs at an enemy and at {most} more within {inches}" of it'

    def sprayed(self, pos: Position, target: int) -> list[int]:
        return [target, *_friends(pos, target, self.inches)[: self.most]]

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        return [enemy for enemy in _enemies(pos, who, 99) if len(self.sprayed(pos, enemy)) > 1]

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        play.then(*(Lob(who, enemy) for enemy in self.sprayed(play.pos, target)))


class Lasso(Trick):
    name, phase, whom = "Vine", "lob", "drags whom?"
    inches = 12
    about = f'drags an enemy within {inches}" into contact, in place of a Lob'

    def landing(self, pos: Position, who: int, target: int) -> int | None:
        start = pos.figures[target].cell
        free = CONTACT[pos.figures[who].cell] & ~occupied(pos) & in_range(pos, start, self.inches + 2)
        return min(cells_of(free), key=lambda cell: gap2(cell, start), default=None)

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        held = touching(pos, pos.figures[who].cell, 1 - pos.figures[who].side)
        loose = (enemy for enemy in _enemies(pos, who, self.inches) if enemy not in held)
        return [enemy for enemy in loose if self.landing(pos, who, enemy) is not None]

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        landing = self.landing(play.pos, who, target)
        assert landing is not None
        move(play, target, landing, "dragged")
        drop(play, target)


class Charge(Trick):
    name, phase, where, winds = "Stampede", "rush", "stampedes to where?", True
    about = "Rushes through the enemy and hits all in its way, but cannot then Scrap"

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        return [who] if self.cells(pos, who, stride) else []

    def cells(self, pos: Position, who: int, stride: int) -> int:
        figure = pos.figures[who]
        if not (enemies := bits(pos.figures[enemy].cell for enemy in _enemies(pos, who, stride))):
            return 0
        return bits(end for end in cells_of(free_within(pos, figure, stride)) if between(figure.cell, end) & enemies)

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        play.then(*(Hit(other, who) for other in passed(play.pos, who, cell)))
        move(play, who, cell, "rush")


class Hurl(Trick):
    name, phase, whom, where = "Hurl a friend", "rush", "picks up whom?", "hurls a friend. Where?"
    arm, inches = 2, 9
    about = f'throws a friend within {arm}" up to {inches}", who hits an enemy on landing, in place of a Rush'

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        light = [friend for friend in _friends(pos, who, self.arm) if not pos.figures[friend].beast]
        return light if light and self.cells(pos, who, stride) else []

    def cells(self, pos: Position, who: int, stride: int) -> int:
        return free_within(pos, pos.figures[who], self.inches)

    def struck(self, pos: Position, who: int, cell: int) -> list[int]:
        return touching(pos, cell, 1 - pos.figures[who].side)[:1]

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        drop(play, target)
        move(play, target, cell, "thrown")
        play.then(*(Hit(enemy, target) for enemy in self.struck(play.pos, who, cell)))


class Curl(Trick):
    name, phase, winds = "Curl up", "rush", True
    about = "gives up its Rush and Scraps, and no hit harms it until its next turn"

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        change(play, who, curled=True)


class Shed(Trick):
    name, phase, whom, winds = "Nosebleed", "scrap", "bleeds on whom?", True
    about = "gives an enemy that it touches all its Blood and 1 more, in place of its Scraps"

    def figures(self, pos: Position, who: int, stride: int) -> list[int]:
        figure = pos.figures[who]
        return touching(pos, figure.cell, 1 - figure.side) if figure.blood else []

    def tokens(self, figure: Figure) -> int:
        return figure.blood + 1

    def perform(self, play: Play, who: int, target: int, cell: int) -> None:
        play.then(*[Gain(target, "the nosebleed")] * self.tokens(play.pos.figures[who]))
        change(play, who, blood=0)


ROAR, GRAVEL, LASSO, HURL, SHED = Roar(), Gravel(), Lasso(), Hurl(), Shed()
TRICKS: dict[TrickKey, Trick] = {
    "roar": ROAR,
    "taunt": Taunt(),
    "boulder": Boulder(),
    "gravel": GRAVEL,
    "lasso": LASSO,
    "charge": Charge(),
    "hurl": HURL,
    "curl": Curl(),
    "shed": SHED,
}


def unspent(figure: Figure) -> list[TrickKey]:
    stats = {perk.stat for perk in figure.perks}
    return [key for key in TRICKS if key in stats and key not in figure.spent and bonus(figure.perks, key) > 0]
