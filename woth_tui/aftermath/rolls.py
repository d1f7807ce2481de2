"""Rolling on the tables: the fallen, injuries, advances and mutations all go through these two steps."""

from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.events import Rolled, Tone
from woth_tui.aftermath.forces import Fighter, Grave, Id
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Play, announce, record_change, set_fighter, set_force
from woth_tui.aftermath.steps import Ask, FighterStep, Item, distinct
from woth_tui.aftermath.tables import Row, Trait
from woth_tui.engine.questions import Roll
from woth_tui.engine.values import Dice, Key, Modifier, total

REMARKABLE = 1.5  # the worth of an advance that the chronicle mentions


def can_take(rules: Progression, fighter: Fighter, trait: Trait) -> bool:
    return not fighter.has(trait) and rules.suits(fighter, trait)


def row_tone(rules: Progression, row: Row) -> Tone:
    growth = rules.growth
    rows = [row, *growth.rolls[row.then].rows.values()] if row.then else [row]
    harms = [growth.traits[key].injury for each in rows for key in each.gives]
    if row.dead:
        return "bad"
    if row.losses or any(harms):
        return "warn"
    return "good" if harms else ""


def gain(play: Play, side: int, fighter: Fighter, trait: Trait) -> None:
    text = f"{'suffers' if trait.injury else 'gains'} {play.rules.explain(trait)}."
    headline = not trait.fleeting and (trait.injury or trait.worth >= REMARKABLE)
    record_change(play, side, fighter.given(trait), text, "warn" if trait.injury else "good", headline)


def bury(play: Play, side: int, fighter: Fighter, epitaph: str, both: bool = False) -> None:
    record_change(play, side, fighter, "is gone for good.", "bad", both=both)
    pos, left = play.pos, play.rules.salvage(fighter)
    force = pos.forces[side]
    grave = Grave(pos.fighter(side, fighter.id), force.key, pos.number, epitaph, pos.name if pos.visit else "")
    play.pos = replace(pos, graves=(*pos.graves, grave))
    set_force(play, side, force.without(fighter.id).paid(left))
    if left:
        announce(play, side, f"salvage {play.rules.coins(left)} from what {fighter.name} carried.", "dim")


class RollOn(FighterStep, frozen=True, tag="roll-on"):
    table: Key
    why: str = ""
    luck: tuple[Modifier, ...] = ()

    def ask(self, play: Play) -> Roll:
        return Roll(play.rules.growth.rolls[self.table].dice, 6, "sum")

    def prompt(self, play: Play) -> str:
        return f"{play.rules.growth.rolls[self.table].name}: roll for {self.fighter(play).name}."

    def rolled(self, play: Play, dice: Dice) -> None:
        side, fighter, table = self.side, self.fighter(play), play.rules.growth.rolls[self.table]
        score = sum(dice) + total(self.luck)
        row = table.row(score)
        text = row.words(play.pos.number * 5 + play.pos.rolls)
        play.pos = replace(play.pos, rolls=play.pos.rolls + 1)
        told = (self.why or f"rolls on {table.name}", dice, self.luck, row.name, text, row_tone(play.rules, row))
        play.emit(Rolled(side, fighter.name, fighter.id, *told, self.table, table.start(score)))
        if row.dead:
            cause = f"{self.why[0].upper()}{self.why[1:]}. " if self.why else ""
            bury(play, side, fighter, cause + (text or f"{row.name}."))
            return
        if row.losses:
            set_fighter(play, side, replace(fighter, losses=row.losses))
        if row.then:  # pushed first, so played last
            play.then(RollOn(side, self.who, row.then))
        if row.gives:
            play.then(TakeTrait(side, self.who, self.offered(play, row)))

    def offered(self, play: Play, row: Row) -> tuple[str, ...]:
        """An advance is never wasted: one who can use nothing in the row may take anything in the table."""
        rules, fighter = play.rules, self.fighter(play)
        traits = rules.growth.traits
        if any(can_take(rules, fighter, traits[key]) or traits[key].injury for key in row.gives):
            return row.gives
        everything = (key for each in rules.growth.rolls[self.table].rows.values() for key in each.gives)
        return tuple(key for key in dict.fromkeys(everything) if not traits[key].injury)


class RivalFalls(FighterStep, frozen=True, tag="rival-falls"):
    """No table can kill a named rival. Slain on the board, it dies if the battle was to the death, or is scarred."""

    def run(self, play: Play) -> None:
        pos, rules, fighter = play.pos, play.rules, self.fighter(play)
        performance = next(each for each in pos.report.showings if each.id == self.who)
        if pos.mortal and rules.killed(performance):
            epitaph = f"{performance.fell[0].upper()}{performance.fell[1:]}, and this time stayed down."
            bury(play, self.side, fighter, epitaph, both=True)
        elif not pos.strangers:
            lasting = (trait for trait in rules.growth.traits.values() if trait.injury and not trait.how_long)
            scars = [trait for trait in lasting if trait.worth > -1 and can_take(rules, fighter, trait)]
            scars = scars[pos.number % len(scars) :][:1] if scars else []
            text = "".join(["is carried off alive", *(f", with {rules.explain(scar)}" for scar in scars), "."])
            record_change(play, self.side, fighter.given(*scars), text, "warn", both=True)


class TakeTrait(Ask, frozen=True, tag="take-trait"):
    topic: ClassVar[str] = "Experience and advances"
    who: Id
    among: tuple[Key, ...]

    def menu(self, play: Play) -> list[Item[Trait]]:
        rules, fighter = play.rules, play.pos.fighter(self.side, self.who)
        traits = {key: rules.growth.traits[key] for key in self.among}
        return distinct(
            Item(trait, key, trait.name, (rules.effects(trait), trait.text), rules.worth_to(fighter, trait), self.who)
            for key, trait in traits.items()
            if can_take(rules, fighter, trait)
        )

    def run(self, play: Play) -> None:
        record_change(
            play, self.side, play.pos.fighter(self.side, self.who), "is no different for it.", "dim", headline=False
        )

    def prompt(self, play: Play) -> str:
        return f"Which does {play.pos.fighter(self.side, self.who).name} take?"

    def chosen(self, play: Play, answer: Item[Trait]) -> None:
        gain(play, self.side, play.pos.fighter(self.side, self.who), answer.value)


class Advance(FighterStep, frozen=True, tag="advance"):
    """One level, earned or given."""

    def run(self, play: Play) -> None:
        fighter = self.fighter(play)
        if (needed := play.rules.next_level(fighter)) is not None:
            fighter = replace(fighter, level=fighter.level + 1, experience=max(fighter.experience, needed))
            set_fighter(play, self.side, fighter)
            roll = RollOn(self.side, self.who, "advances", f"reaches level {fighter.level}")
            play.then(play.rules.advance(self.side, fighter) or roll)
