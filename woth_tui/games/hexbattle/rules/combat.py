"""Shooting, Melee and Break Tests, and the dice and losses they share."""

from functools import lru_cache

from woth_tui.engine.questions import D6, TWO_D6, Choice, Question, Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Dice, Value
from woth_tui.games.hexbattle.rules.abilities.base import Moment
from woth_tui.games.hexbattle.rules.abilities.universal import BreakTest
from woth_tui.games.hexbattle.rules.attacks import (
    MOST_DICE,
    Attack,
    attack,
    break_test,
    melee_targets,
    save_needed,
    shooting_targets,
    steadied_by,
)
from woth_tui.games.hexbattle.rules.events import Acted, Attacked, Cause, Destroyed, Hurt, Risked, Saved, Tested
from woth_tui.games.hexbattle.rules.habits.catalogue import HAZARD_HITS, called, trampled
from woth_tui.games.hexbattle.rules.habits.summoning import summon
from woth_tui.games.hexbattle.rules.options import Word, unit_text
from woth_tui.games.hexbattle.rules.state import LeaderNo, Play, Position, UnitNo, review, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Window


class Blow(Value, frozen=True):
    """One unit's strike or shot at another."""

    unit: UnitNo
    target: UnitNo
    shooting: bool = False

    def attack(self, pos: Position, rules: Rules) -> Attack:
        return _attack(pos, rules, self)

    def text(self, pos: Position) -> str:
        return f"{unit_text(pos, self.unit)} at {unit_text(pos, self.target)}"


@lru_cache(maxsize=4)
def _attack(pos: Position, rules: Rules, blow: Blow) -> Attack:
    """Remembered, since each of a blow's rolls needs it to ask and again to read the dice."""
    return attack(pos, rules, pos.stand(blow.unit), pos.stand(blow.target), blow.shooting)


class Shoot(Step, frozen=True, tag="shoot"):
    done: tuple[UnitNo, ...] = ()

    def ask(self, play: Play) -> Question:
        pos = play.pos
        waiting = (n for n in pos.layout.fielded[pos.active] if n not in self.done)
        shots = (Blow(n, target, True) for n in waiting for target in shooting_targets(pos, play.rules, n))
        return Choice(pos.active, (*shots, Word.END))

    def prompt(self, play: Play) -> str:
        return "Who shoots at whom?"

    def text(self, play: Play, answer: Blow | Word) -> str:
        return answer.text(play.pos) if isinstance(answer, Blow) else answer.value

    def chosen(self, play: Play, answer: Blow | Word) -> None:
        if isinstance(answer, Blow):
            play.then(ToHit(answer), *review(play.pos), Shoot((*self.done, answer.unit)))


class Strike(Step, frozen=True, tag="strike"):
    """Units with only one enemy to strike go first, so that a choice is made knowing how they did."""

    done: tuple[UnitNo, ...] = ()

    def ask(self, play: Play) -> Question | None:
        pos = play.pos
        blows = []
        for number in pos.layout.fielded[pos.active]:
            if number in pos.layout.foes and number not in self.done:
                own = [Blow(number, target) for target in melee_targets(pos, number)]
                if len(own) == 1:
                    return Choice(pos.active, own)
                blows += own
        return Choice(pos.active, blows) if blows else None

    def prompt(self, play: Play) -> str:
        return "Who strikes whom?"

    def text(self, play: Play, answer: Blow) -> str:
        return answer.text(play.pos)

    def chosen(self, play: Play, answer: Blow) -> None:
        play.then(ToHit(answer), *review(play.pos), Strike((*self.done, answer.unit)))


class ToHit(Step, frozen=True, tag="to-hit"):
    blow: Blow
    hits: Count | None = None  # of the first throw, when this is the reroll of its misses

    def ask(self, play: Play) -> Question:
        numbers = self.blow.attack(play.pos, play.rules)
        return Roll(max(0, numbers.dice - (self.hits or 0)), cuts=(numbers.hit,))

    def prompt(self, play: Play) -> str:
        verb = "shoots" if self.blow.shooting else "strikes"
        if self.hits is not None:
            verb = "rerolls its misses"
        return f"{play.pos.units[self.blow.unit].name} {verb}: {self.blow.attack(play.pos, play.rules).hit}+ hits."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.units[self.blow.unit].side

    def rolled(self, play: Play, dice: Dice) -> None:
        pos, blow = play.pos, self.blow
        numbers, unit = blow.attack(pos, play.rules), pos.units[blow.unit]
        hits = (self.hits or 0) + sum(die >= numbers.hit for die in dice)
        throw = (blow.unit, blow.target, (unit.hex, pos.units[blow.target].hex), blow.shooting, dice, numbers.hit, hits)
        if self.hits is None:
            play.emit(Attacked(*throw, numbers.base, numbers.modifiers, numbers.advantage))
        else:
            play.emit(Attacked(*throw, reroll=numbers.reroll_misses))
        if self.hits is None and numbers.reroll_misses and hits < numbers.dice:
            play.then(ToHit(blow, hits))
            return
        if unit.effects:
            play.pos = pos.with_unit(blow.unit, effects=tuple(e for e in unit.effects if e.until != "attack"))
        if hits:
            play.then(ToSave(blow, hits))


class ToSave(Step, frozen=True, tag="to-save"):
    blow: Blow
    hits: Count
    saves: Count | None = None  # of the first throw, when this is the reroll

    def again(self, numbers: Attack, saves: int) -> int:
        """How many dice of the first throw are rerolled."""
        if numbers.reroll_failed_saves:
            return self.hits - saves
        return saves if numbers.reroll_made_saves else 0

    def ask(self, play: Play) -> Question:
        numbers = self.blow.attack(play.pos, play.rules)
        count = self.hits if self.saves is None else self.again(numbers, self.saves)
        return Roll(max(0, min(count, MOST_DICE)) if numbers.save <= 6 else 0, cuts=(numbers.save,))

    def prompt(self, play: Play) -> str:
        verb = "saves" if self.saves is None else "rerolls saves"
        return f"{play.pos.units[self.blow.target].name} {verb}: {self.blow.attack(play.pos, play.rules).save}+."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.units[self.blow.target].side

    def rolled(self, play: Play, dice: Dice) -> None:
        numbers, target = self.blow.attack(play.pos, play.rules), self.blow.target
        saves, cell = sum(die >= numbers.save for die in dice), play.pos.units[target].hex
        if self.saves is not None:
            if numbers.reroll_failed_saves:
                saves += self.saves
            reason = numbers.reroll_failed_saves or numbers.reroll_made_saves
            play.emit(Saved(target, cell, dice, numbers.save, saves, reroll=reason))
        elif dice:
            play.emit(Saved(target, cell, dice, numbers.save, saves, numbers.save_modifiers))
            if self.again(numbers, saves):
                play.then(ToSave(self.blow, self.hits, saves))
                return
        hurt(play, self.blow, max(0, self.hits - saves))


def hurt(play: Play, blow: Blow, unsaved: int) -> None:
    """Each hit not saved costs 1 Strength."""
    pos, target = play.pos, play.pos.units[blow.target]
    if unsaved < target.strength:
        play.then(Window(Moment("hit", blow.target, target.hex), target.side))
    if not unsaved:
        return
    _wound(play, blow, unsaved)
    if not blow.shooting and (others := trampled(pos, blow.unit, pos.stand(blow.target))):
        play.emit(Acted(blow.unit, pos.units[blow.unit].hex, "trample", tuple(pos.units[n].hex for n in others)))
        for number, losses in others.items():
            _wound(play, Blow(blow.unit, number), losses)
    if unsaved < target.strength:
        for wanted in called(play.pos, pos.stand(blow.target)):
            summon(play, blow.target, wanted)


def _wound(play: Play, blow: Blow, most: int) -> None:
    unit, leader = play.pos.units[blow.target], play.pos.leader_of(blow.target)
    losses = min(most, unit.strength)
    left = unit.strength - losses
    play.emit(Hurt(blow.target, blow.unit, unit.hex, losses, left))
    play.pos = play.pos.with_unit(blow.target, strength=left, lost=unit.lost + losses, hurt_by=blow.unit)
    if not left:
        destroy(play, blow.target, "shooting" if blow.shooting else "melee")
    elif leader is not None:
        play.then(Risk(leader, blow.unit))


def destroy(play: Play, number: int, cause: Cause) -> None:
    unit, leader = play.pos.units[number], play.pos.leader_of(number)
    play.emit(Destroyed(number, unit.hurt_by, unit.hex, cause))
    play.pos = play.pos.with_unit(number, state="destroyed", strength=0, effects=(), wavering=False)
    play.then(Window(Moment("destroyed", number, unit.hex), unit.side))
    if leader is not None:
        play.then(Risk(leader, unit.hurt_by, unit_destroyed=True))


class Endure(Step, frozen=True, tag="endure"):
    """The hits of a hazard, or of Breath. They call for no Break Test."""

    unit: UnitNo

    def needs(self, play: Play) -> int:
        own = stats(play.rules, play.pos.units[self.unit])
        return save_needed(own, own.save)

    def lapsed(self, play: Play) -> bool:
        return play.pos.units[self.unit].state != "field"

    def ask(self, play: Play) -> Question:
        return Roll(HAZARD_HITS if self.needs(play) <= 6 else 0, cuts=(self.needs(play),))

    def prompt(self, play: Play) -> str:
        return f"{play.pos.units[self.unit].name} saves: {self.needs(play)}+."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.units[self.unit].side

    def rolled(self, play: Play, dice: Dice) -> None:
        unit, leader, needs = play.pos.units[self.unit], play.pos.leader_of(self.unit), self.needs(play)
        saves = sum(die >= needs for die in dice)
        if dice:
            play.emit(Saved(self.unit, unit.hex, dice, needs, saves, stats(play.rules, unit).save))
        if losses := min(HAZARD_HITS - saves, unit.strength):
            play.emit(Hurt(self.unit, None, unit.hex, losses, unit.strength - losses))
            play.pos = play.pos.with_unit(self.unit, strength=unit.strength - losses, hurt_by=None)
            if losses == unit.strength:
                destroy(play, self.unit, "hazard")
            elif leader is not None:
                play.then(Risk(leader, None))


class Risk(Step, frozen=True, tag="risk"):
    """A joined leader shares his unit's danger."""

    leader: LeaderNo
    by: UnitNo | None
    unit_destroyed: bool = False

    def needs(self, rules: Rules) -> int:
        return rules.battle.leader_falls if self.unit_destroyed else rules.battle.leader_struck

    def lapsed(self, play: Play) -> bool:
        return play.pos.leaders[self.leader].hex is None

    def ask(self, play: Play) -> Question:
        return D6 if self.unit_destroyed else TWO_D6

    def prompt(self, play: Play) -> str:
        return f"{play.pos.leaders[self.leader].name} is in danger, and dies on {self.needs(play.rules)} or less."

    def roller(self, play: Play, die: int) -> int:
        return play.pos.leaders[self.leader].side

    def rolled(self, play: Play, dice: Dice) -> None:
        cell, needs = play.pos.leaders[self.leader].hex, self.needs(play.rules)
        assert cell is not None
        play.emit(Risked(self.leader, self.by, cell, dice, needs, sum(dice) <= needs))
        if sum(dice) <= needs:
            play.pos = play.pos.with_leader(self.leader, hex=None, dead=True)


def must_test(pos: Position, rules: Rules, number: int) -> bool:
    unit = pos.units[number]
    return unit.lost >= rules.battle.test_after and unit.state == "field" and break_test(pos, rules, number) is not None


class BreakTests(Step, frozen=True, tag="break-tests"):
    def run(self, play: Play) -> None:
        pos = play.pos
        for number in reversed([n for n, unit in enumerate(pos.units) if unit.lost and must_test(pos, play.rules, n)]):
            unit = pos.units[number]
            if (leader := steadied_by(unit)) is not None:
                play.emit(Tested(number, unit.hex, True, leader=leader))
            else:
                play.then(BreakTest(number), Window(Moment("failed-test", number), unit.side), Break(number))


class Break(Step, frozen=True, tag="break"):
    unit: UnitNo

    def lapsed(self, play: Play) -> bool:
        return not play.pos.units[self.unit].wavering

    def run(self, play: Play) -> None:
        destroy(play, self.unit, "break")
