"""Timing windows: offering a side its leaders' abilities in one prompt, then the targets, then the Leadership roll."""

from functools import lru_cache

from woth_tui.engine.asking import Asking
from woth_tui.engine.questions import TWO_D6, Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Key, Side, Value
from woth_tui.games.hexbattle.rules.abilities.base import AbilityRule, Moment, Occasion, Use, When
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.attacks import leadership_roll
from woth_tui.games.hexbattle.rules.events import Attempted
from woth_tui.games.hexbattle.rules.options import Word, leader_text, unit_text
from woth_tui.games.hexbattle.rules.state import LeaderNo, Play, Position, UnitNo
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import Arc

SET_UP: tuple[When, ...] = ("reserve", "deployment")
PROMPTS: dict[When, str] = {
    "reserve": "Send a unit into reserve?",
    "deployment": "Use a Deployment ability?",
    "movement": "Ability before Movement?",
    "shooting": "Ability before Shooting?",
    "melee": "Ability before Melee?",
    "break": "Ability before Break Tests?",
    "hit": "{} is hit. Use an ability?",
    "destroyed": "{} is gone. Fill the gap?",
    "failed-test": "{} is breaking! Who bolsters it?",
}


@lru_cache(maxsize=1024)
def abilities_for(rules: Rules, bought: tuple[str, ...], when: When) -> tuple[AbilityRule, ...]:
    """Those of a leader's abilities, bought or free, that fit a moment."""
    free = (key for key, ability in rules.council.abilities.items() if ability.list is None)
    return tuple(ABILITIES[key] for key in dict.fromkeys((*bought, *free)) if when in ABILITIES[key].moments)


def wanted(asking: Asking) -> str:
    """Which uses a player wants to be offered: none, the useful ones, or every legal one."""
    if asking.hushed or asking.asked == "enough":
        return "none"
    if asking.asked != "no":
        return asking.asked
    return "none" if asking.on_request else "useful"


def offered(play: Play, moment: Moment, number: int, rule: AbilityRule) -> list[Use]:
    occasion = Occasion(play.pos, play.rules, moment, number, rule.key)
    if not rule.ready(occasion):
        return []
    want = wanted(play.asking[occasion.side])
    if want == "legal" or rule.always_offered:
        return list(rule.uses(occasion))
    if want == "none" or not rule.timely(occasion):
        return []
    return [use for use in rule.uses(occasion) if rule.useful(occasion, use)]


def success(pos: Position, rules: Rules, moment: Moment, use: Use) -> float:
    """The chance that an attempt works."""
    return leadership_roll(pos, rules, use.leader).chance if ABILITIES[use.ability].rolls(rules, moment) else 1.0


class LeaderAbility(Value, frozen=True):
    """An option of a window."""

    leader: int
    ability: str


class Window(Step, frozen=True, tag="window"):
    """In set-up the sides alternate until both have passed; otherwise a side goes on until it passes."""

    moment: Moment
    side: Side
    alternating: bool = False

    def choices(self, play: Play) -> dict[LeaderAbility, list[Use]]:
        found, side, moment = {}, self.side, self.moment
        for number, leader in enumerate(play.pos.leaders):
            if leader.side == side and not leader.dead:
                for rule in abilities_for(play.rules, leader.abilities, moment.when):
                    if uses := offered(play, moment, number, rule):
                        found[LeaderAbility(number, rule.key)] = uses
        return found

    def ask(self, play: Play) -> Question | None:
        choices = self.choices(play)
        if not choices:
            return None
        abilities = [ABILITIES[option.ability] for option in choices]
        if any(rule.owed(self.moment) for rule in abilities):
            return Choice(self.side, tuple(choices))
        if self.moment.when in SET_UP or all(rule.always_offered for rule in abilities):
            return Choice(self.side, (*choices, Word.PASS))
        return Choice(self.side, (*choices, Word.PASS, Word.NOT_THIS_TURN, Word.ON_REQUEST))

    def text(self, play: Play, answer: LeaderAbility | Word) -> str:
        if isinstance(answer, Word):
            return answer.value
        return f"{answer.ability} {leader_text(play.pos.leaders[answer.leader])}"

    def prompt(self, play: Play) -> str:
        unit = self.moment.unit
        return PROMPTS[self.moment.when].format("" if unit is None else play.pos.units[unit].name)

    def run(self, play: Play) -> None:
        if self.alternating:
            play.then(Window(self.moment, 1 - self.side))

    def chosen(self, play: Play, answer: LeaderAbility | Word) -> None:
        if isinstance(answer, LeaderAbility):
            if self.moment.when != "failed-test":  # one leader at most bolsters a test
                play.then(Window(self.moment, 1 - self.side, True) if self.alternating else self)
            play.then(Aim(self.moment, answer.leader, answer.ability))
        elif answer is Word.PASS:
            self.run(play)
        elif answer is Word.NOT_THIS_TURN:
            play.ask_differently(self.side, hushed=True)
        else:
            asked = "no" if play.asking[self.side].asked == "no" else "enough"
            play.ask_differently(self.side, on_request=True, asked=asked)


class Aim(Step, frozen=True, tag="aim"):
    """Choose an ability's unit, and then its second target. Neither is asked when there is just one."""

    moment: Moment
    leader: LeaderNo
    ability: Key
    unit: UnitNo | None = None

    def choices(self, play: Play) -> dict[int | Arc, list[Use]]:
        """By a unit's number, or an arc."""
        found: dict[int | Arc, list[Use]] = {}
        for use in offered(play, self.moment, self.leader, ABILITIES[self.ability]):
            if self.unit is None:
                found.setdefault(use.unit, []).append(use)
            elif use.unit == self.unit:
                found[use.arc or (use.unit if use.other is None else use.other)] = [use]
        return found

    def lapsed(self, play: Play) -> bool:
        return self.ability not in ABILITIES or not self.choices(play)

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.leaders[self.leader].side, tuple(self.choices(play)), continues=True)

    def text(self, play: Play, answer: int | Arc) -> str:
        return unit_text(play.pos, answer) if isinstance(answer, int) else answer

    def prompt(self, play: Play) -> str:
        name = play.rules.council.abilities[self.ability].name
        first, second = ABILITIES[self.ability].asks
        return f"{name}: {first if self.unit is None else second}?"

    def chosen(self, play: Play, answer: int | Arc) -> None:
        uses = self.choices(play)[answer]
        if len(uses) == 1:
            play.then(Attempt(self.moment, uses[0]))
        else:
            play.then(Aim(self.moment, self.leader, self.ability, uses[0].unit))


class Attempt(Step, frozen=True, tag="attempt"):
    """Pass or fail, it is the leader's one attempt this turn."""

    moment: Moment
    use: Use

    def lapsed(self, play: Play) -> bool:
        """Only a damaged save could hold a use that is not legal."""
        rule, use = ABILITIES.get(self.use.ability), self.use
        return not rule or use not in rule.uses(Occasion(play.pos, play.rules, self.moment, use.leader, use.ability))

    def ask(self, play: Play) -> Question | None:
        return TWO_D6 if ABILITIES[self.use.ability].rolls(play.rules, self.moment) else None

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
        if not ABILITIES[use.ability].owed(self.moment):  # counted when it was declared
            play.emit(Attempted(use.leader, use.ability, use.unit, use.other, use.arc, cells, passed, *roll))
        play.pos = pos.with_leader(use.leader, attempted=True)
        if passed:
            ABILITIES[use.ability].apply(play, use, self.moment)
