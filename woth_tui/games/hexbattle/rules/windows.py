"""Timing windows: offering a side its leaders' abilities in one prompt, then the targets, then the Leadership roll."""

from functools import lru_cache

from woth_tui.engine.questions import TWO_D6, Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Key, Side
from woth_tui.games.hexbattle.rules.abilities import POWERS
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Power, Scene, Use, When
from woth_tui.games.hexbattle.rules.attacks import leadership_roll
from woth_tui.games.hexbattle.rules.events import Attempted
from woth_tui.games.hexbattle.rules.state import Army, Leader, LeaderNo, Play, Position, UnitNo
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.hexes import BOARD

PASS, HUSH, ON_REQUEST = "pass", "not this turn", "only when i ask"
SET_UP: tuple[When, ...] = ("reserve", "deployment")
OCCASIONS: dict[When, str] = {
    "reserve": "Send a unit into reserve?",
    "deployment": "Use a Deployment ability?",
    "movement": "An ability before Movement?",
    "shooting": "An ability before Shooting?",
    "melee": "An ability before Melee?",
    "break": "An ability before Break Tests?",
    "hit": "{} is hit. Use an ability?",
    "destroyed": "{} is gone. Fill the gap?",
    "failed-test": "{} is breaking! Who bolsters it?",
}


def title(leader: Leader) -> str:
    """As it is typed."""
    return f"commander-{leader.rank}" if leader.rank else "warlord"


@lru_cache(maxsize=1024)
def powers(rules: Rules, bought: tuple[str, ...], when: When) -> tuple[Power, ...]:
    """Those of a leader's abilities, bought or free, that fit a moment."""
    free = (key for key, ability in rules.council.abilities.items() if ability.list is None)
    return tuple(POWERS[key] for key in dict.fromkeys((*bought, *free)) if when in POWERS[key].moments)


def wanted(army: Army) -> str:
    """Which uses its player wants to be offered: none, the useful ones, or every legal one."""
    if army.hushed or army.asked == "enough":
        return "none"
    if army.asked != "no":
        return army.asked
    return "none" if army.on_request else "useful"


def offered(pos: Position, rules: Rules, moment: Moment, number: int, power: Power) -> list[Use]:
    scene = Scene(pos, rules, moment, number, power.key)
    want = wanted(pos.armies[scene.side])
    if not power.ready(scene):
        return []
    if want == "legal" or power.insists:
        return list(power.uses(scene))
    if want == "none" or not power.timely(scene):
        return []
    return [use for use in power.uses(scene) if power.useful(scene, use)]


def success(pos: Position, rules: Rules, moment: Moment, use: Use) -> float:
    """The chance that an attempt works."""
    return leadership_roll(pos, rules, use.leader).chance if POWERS[use.ability].rolls(rules, moment) else 1.0


class Window(Step, frozen=True, tag="window"):
    """In set-up the sides alternate until both have passed; otherwise a side goes on until it passes."""

    moment: Moment
    side: Side
    alternating: bool = False

    def choices(self, pos: Position, rules: Rules) -> dict[str, list[Use]]:
        return {
            f"{power.key} {title(leader)}": uses
            for number, leader in enumerate(pos.leaders)
            if leader.side == self.side and not leader.dead
            for power in powers(rules, leader.abilities, self.moment.when)
            if (uses := offered(pos, rules, self.moment, number, power))
        }

    def ask(self, play: Play) -> Question | None:
        choices = self.choices(play.pos, play.rules)
        if not choices:
            return None
        keys = {uses[0].ability for uses in choices.values()}
        if self.moment.when == "deployment" and "ambush-reserve" in keys:  # a hidden unit must be placed
            return Choice(self.side, tuple(choices))
        quiet = self.moment.when not in SET_UP and not all(POWERS[key].insists for key in keys)
        return Choice(self.side, (*choices, PASS, HUSH, ON_REQUEST) if quiet else (*choices, PASS))

    def prompt(self, play: Play) -> str:
        unit = self.moment.unit
        return OCCASIONS[self.moment.when].format("" if unit is None else play.pos.units[unit].name)

    def run(self, play: Play) -> None:
        if self.alternating:
            play.then(Window(self.moment, 1 - self.side))

    def chosen(self, play: Play, answer: str) -> None:
        if answer == PASS:
            self.run(play)
        elif answer == HUSH:
            play.pos = play.pos.with_army(self.side, hushed=True)
        elif answer == ON_REQUEST:
            asked = play.pos.armies[self.side].asked
            play.pos = play.pos.with_army(self.side, on_request=True, asked="no" if asked == "no" else "enough")
        else:
            use = self.choices(play.pos, play.rules)[answer][0]
            if self.moment.when != "failed-test":  # one leader at most bolsters a test
                play.then(Window(self.moment, 1 - self.side, True) if self.alternating else self)
            play.then(Aim(self.moment, use.leader, use.ability))


class Aim(Step, frozen=True, tag="aim"):
    """Choose an ability's unit, and then its second target. Neither is asked when there is just one."""

    moment: Moment
    leader: LeaderNo
    ability: Key
    unit: UnitNo | None = None

    def choices(self, pos: Position, rules: Rules) -> dict[str, list[Use]]:
        found: dict[str, list[Use]] = {}
        for use in offered(pos, rules, self.moment, self.leader, POWERS[self.ability]):
            if self.unit is None:
                found.setdefault(word(pos, use.unit), []).append(use)
            elif use.unit == self.unit:
                found[use.arc or word(pos, use.unit if use.other is None else use.other)] = [use]
        return found

    def lapsed(self, play: Play) -> bool:
        return self.ability not in POWERS or not self.choices(play.pos, play.rules)

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.leaders[self.leader].side, tuple(self.choices(play.pos, play.rules)), continues=True)

    def prompt(self, play: Play) -> str:
        name = play.rules.council.abilities[self.ability].name
        return f"{name}: {POWERS[self.ability].asks[self.unit is not None]}?"

    def chosen(self, play: Play, answer: str) -> None:
        uses = self.choices(play.pos, play.rules)[answer]
        play.then(
            Attempt(self.moment, uses[0])
            if len(uses) == 1
            else Aim(self.moment, self.leader, self.ability, uses[0].unit)
        )


def word(pos: Position, number: int) -> str:
    """A unit as it is typed: its hex, or if it is in reserve, its number."""
    unit = pos.units[number]
    return f"reserve-{number + 1}" if unit.state in ("ambush", "flank") else BOARD.names[unit.hex]


class Attempt(Step, frozen=True, tag="attempt"):
    """Pass or fail, it is the leader's one attempt this turn."""

    moment: Moment
    use: Use

    def lapsed(self, play: Play) -> bool:
        """Only a damaged save could hold a use that is not legal."""
        power, use = POWERS.get(self.use.ability), self.use
        return not power or use not in power.uses(Scene(play.pos, play.rules, self.moment, use.leader, use.ability))

    def ask(self, play: Play) -> Question | None:
        return TWO_D6 if POWERS[self.use.ability].rolls(play.rules, self.moment) else None

    def prompt(self, play: Play) -> str:
        leader, name = play.pos.leaders[self.use.leader], play.rules.council.abilities[self.use.ability].name
        return f"{leader.name} attempts {name}: {leadership_roll(play.pos, play.rules, self.use.leader).needs} or less."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.leaders[self.use.leader].side

    def run(self, play: Play) -> None:
        self.rolled(play, ())

    def rolled(self, play: Play, dice: Dice) -> None:
        pos, use = play.pos, self.use
        test = leadership_roll(pos, play.rules, use.leader)
        passed = not dice or sum(dice) <= test.needs
        units = [pos.units[n] for n in (use.unit, use.other) if n is not None]
        places = [pos.leaders[use.leader].hex, *(unit.hex for unit in units if unit.state in ("field", "destroyed"))]
        cells = tuple(cell for cell in dict.fromkeys(places) if cell is not None)
        roll = (dice, test.leadership, test.modifiers) if dice else ((), 0, ())
        if not (use.ability == "ambush-reserve" and self.moment.when == "deployment"):  # counted when it was declared
            play.emit(Attempted(use.leader, use.ability, use.unit, use.other, use.arc, cells, passed, *roll))
        play.pos = pos.with_leader(use.leader, attempted=True)
        if passed:
            POWERS[use.ability].apply(play, use, self.moment)
