"""Tricks: what a veteran may do once a battle, before an action is declared. All of this is our design."""

from collections.abc import Iterable
from typing import ClassVar, NamedTuple

from msgspec.structs import replace

from woth_tui.games.deadwars.rules.danger import Receive, endanger, lose_lives
from woth_tui.games.deadwars.rules.events import Dragged, Drawn, TrickUsed
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.habits import fallen, habits, raise_up, shelter
from woth_tui.games.deadwars.rules.movement import occupied
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.state import Activation, Figure, Play, Position, change, change_act
from woth_tui.games.deadwars.rules.tables import Rules, TrickKey
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import CONTACT, gap2

NEVER = 7  # on a D6


class Use(NamedTuple):
    """One way to use a trick. With nobody else concerned, its target is the active figure."""

    trick: TrickKey
    target: int


class Trick:
    key: ClassVar[TrickKey]
    name: ClassVar[str]
    text: ClassVar[str]
    reach: ClassVar[int] = 0  # in inches, straight
    instead: ClassVar[bool] = False  # it takes the place of the action
    dice: ClassVar[int] = 0  # added to the action that follows
    deadly_on: ClassVar[int] = NEVER  # for that action's dice

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        """On whom it could be used now."""
        return [pos.acting.figure]

    def owner(self, pos: Position, target: int) -> int:
        """Who must have the trick."""
        return pos.acting.figure

    def use(self, play: Play, target: int) -> None:
        """What happens at once."""

    def near(self, pos: Position, figures: Iterable[int]) -> list[int]:
        """Those of them within its reach, but for the active figure."""
        others = (who for who in figures if who != pos.acting.figure)
        return [who for who in others if gap2(pos.actor.cell, pos.figures[who].cell) <= self.reach**2]

    def foes(self, pos: Position, rules: Rules) -> list[int]:
        near = self.near(pos, pos.standing(1 - pos.actor.side))
        return [who for who in near if not shelter(pos, rules, who, pos.actor.cell)]


def in_sight(pos: Position, figures: Iterable[int]) -> list[int]:
    return [who for who in figures if ground(pos.terrain).sees(pos.actor.cell, pos.figures[who].cell)]


def step_up(play: Play, who: int) -> None:
    """A standing figure's activation begins, whether it was drawn or pushed in."""
    figure = play.pos.figures[who]
    play.emit(Drawn(who, figure.cell, len(figure.danger)))
    if figure.watching:
        change(play, who, watching=False)
    for habit in habits(figure):
        habit.drawn(play, who)


class Overwatch(Trick):
    key = "overwatch"
    name = "Overwatch"
    instead = True
    text = "give up an action, and fire on the first enemy that ends a move in sight"

    def use(self, play: Play, target: int) -> None:
        change(play, target, watching=True)


class QuickDraw(Trick):
    key = "quick-draw"
    name = "Quick draw"
    dice = 2
    text = f"act in place of a friend who is drawn, with {dice} more dice"

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        return (who for who in pos.standing(pos.actor.side) if who in pos.bag)

    def owner(self, pos: Position, target: int) -> int:
        return target

    def use(self, play: Play, target: int) -> None:
        bag = sorted({*play.pos.bag, play.pos.acting.figure} - {target})
        play.pos = replace(play.pos, bag=tuple(bag))
        change_act(play, figure=target)
        step_up(play, target)


class Grenade(Trick):
    key = "grenade"
    name = "Grenade"
    reach, danger = 8, 3
    text = f'lob {danger} danger on an enemy within {reach}" and all near it, over walls and cover'

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        return self.foes(pos, rules)

    def victims(self, pos: Position, rules: Rules, target: int) -> list[int]:
        aim, me = pos.figures[target].cell, pos.actor
        return [
            who
            for who, figure in enumerate(pos.figures)
            if figure.standing
            and gap2(aim, figure.cell) <= rules.battle.blast**2
            and (figure.side == me.side or not shelter(pos, rules, who, me.cell))
        ]

    def use(self, play: Play, target: int) -> None:
        victims, by = self.victims(play.pos, play.rules, target), play.pos.acting.figure
        play.then(*(Receive(who, by, "blast", self.danger, no_cover=True) for who in victims))


class Bodyguard(Trick):
    key = "bodyguard"
    name = "Bodyguard"
    reach = 8
    text = f'take all the danger off a friend within {reach}", and suffer only half of it'

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        return (who for who in self.near(pos, pos.standing(pos.actor.side)) if pos.figures[who].danger)

    def taken(self, friend: Figure) -> tuple[int | None, ...]:
        return friend.danger[::2]

    def use(self, play: Play, target: int) -> None:
        pos = play.pos
        change(play, pos.acting.figure, danger=pos.actor.danger + self.taken(pos.figures[target]))
        change(play, target, danger=())


class PassTheBuck(Trick):
    key = "pass-the-buck"
    name = "Pass the buck"
    reach, most = 6, 4
    text = f'shed up to {most} danger on anyone in sight within {reach}"'

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        if not pos.actor.danger:
            return ()
        return in_sight(pos, (*self.foes(pos, rules), *self.near(pos, pos.standing(pos.actor.side))))

    def shed(self, figure: Figure) -> int:
        return min(len(figure.danger), self.most)

    def use(self, play: Play, target: int) -> None:
        who, count = play.pos.acting.figure, self.shed(play.pos.actor)
        change(play, who, danger=play.pos.actor.danger[count:])
        endanger(play, target, who, "passed", count)


class Transfusion(Trick):
    key = "transfusion"
    name = "Transfusion"
    reach, lives = 8, 2
    instead = True
    text = f'give up an action and a life, and raise a knocked-out friend within {reach}" with {lives}'

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        friends = (who for who in fallen(pos, pos.actor.cell) if pos.figures[who].side == pos.actor.side)
        return self.near(pos, friends) if pos.actor.lives > 1 else ()

    def use(self, play: Play, target: int) -> None:
        lose_lives(play, play.pos.acting.figure, 1, "trick", None)
        raise_up(play, target, play.pos.acting.figure, self.lives)


class MeatHook(Trick):
    key = "meat-hook"
    name = "Meat hook"
    reach = 8
    text = f'drag an enemy in sight within {reach}" into contact'

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        apart = (who for who in self.foes(pos, rules) if not CONTACT[pos.actor.cell] >> pos.figures[who].cell & 1)
        return in_sight(pos, apart) if self.room(pos) else ()

    def room(self, pos: Position) -> int:
        return CONTACT[pos.actor.cell] & ground(pos.terrain).open & ~occupied(pos)

    def landing(self, pos: Position, target: int) -> int:
        return min(cells_of(self.room(pos)), key=lambda cell: gap2(cell, pos.figures[target].cell))

    def use(self, play: Play, target: int) -> None:
        start, end = play.pos.figures[target].cell, self.landing(play.pos, target)
        change(play, target, cell=end)
        play.emit(Dragged(target, start, end))


class BothEnds(Trick):
    key = "both-ends"
    name = "Both ends"
    dice = 6
    text = f"pay a life for {dice} more dice"

    def targets(self, pos: Position, rules: Rules) -> Iterable[int]:
        return [pos.acting.figure] if pos.actor.lives > 1 else ()

    def use(self, play: Play, target: int) -> None:
        lose_lives(play, target, 1, "trick", None)


class SilverBullet(Trick):
    key = "silver-bullet"
    name = "Silver bullet"
    deadly_on = 5
    text = "make an action's 5s and 6s Deadly, with any weapon"


GRENADE, BODYGUARD, PASS_THE_BUCK = Grenade(), Bodyguard(), PassTheBuck()
TRANSFUSION, MEAT_HOOK = Transfusion(), MeatHook()
_ALL = (Overwatch(), QuickDraw(), GRENADE, BODYGUARD, PASS_THE_BUCK, TRANSFUSION, MEAT_HOOK, BothEnds(), SilverBullet())
TRICKS: dict[TrickKey, Trick] = {trick.key: trick for trick in _ALL}


def unspent(rules: Rules, figure: Figure) -> list[TrickKey]:
    return [key for key in profile(rules, figure).tricks if key not in figure.used] if figure.perks else []


def uses(pos: Position, rules: Rules) -> list[Use]:
    """What the active figure's side may do before its action is declared. An activation has one trick at most."""
    if pos.acting.trick:
        return []
    veterans = [figure for figure in pos.figures if figure.perks and figure.side == pos.actor.side]
    if not veterans:
        return []
    held = {key for figure in veterans for key in unspent(rules, figure)}
    return [
        Use(key, target)
        for key, trick in TRICKS.items()
        if key in held
        for target in trick.targets(pos, rules)
        if key in unspent(rules, pos.figures[trick.owner(pos, target)])
    ]


def perform(play: Play, use: Use) -> None:
    trick, pos = TRICKS[use.trick], play.pos
    owner = trick.owner(pos, use.target)
    other = pos.acting.figure if owner == use.target else use.target
    change(play, owner, used=(*pos.figures[owner].used, use.trick))
    change_act(play, trick=use.trick)
    play.emit(TrickUsed(owner, use.trick, other, (pos.figures[owner].cell, pos.figures[other].cell)))
    trick.use(play, use.target)


def pool(rules: Rules, act: Activation) -> int:
    """How many dice an action rolls."""
    return rules.battle.dice + act.gods + (TRICKS[act.trick].dice if act.trick else 0)
