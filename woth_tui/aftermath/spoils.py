"""Rewards, and the choice of how to rest."""

from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.forces import MOST, Fighter, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.rolls import RollOn, can_take, gain
from woth_tui.aftermath.state import Play, announce, record_change, set_force
from woth_tui.aftermath.steps import Ask, Item, distinct, fighter_item
from woth_tui.aftermath.tables import MOST_FIGHTERS, Enlistment, Reward, Trait
from woth_tui.engine.dice import Stream
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Key
from woth_tui.text import plural

RESTS_OFFERED = 4


def reward_words(rules: Progression, reward: Reward) -> list[str]:
    traits, words = rules.growth.traits, []
    if reward.purse:
        words.append(rules.coins(reward.purse))
    if reward.experience:
        words.append(f"{reward.experience} experience each")
    words += [f"{rules.explain(traits[key])} for all" for key in reward.everyone]
    words += [f"{rules.explain(traits[key])} for one fighter" for key in reward.gifts]
    if reward.heal:
        words.append(f"{plural(reward.heal, 'injury', 'injuries')} healed")
    if reward.roll:
        words.append(f"one fighter rolls on {rules.growth.rolls[reward.roll].name}")
    return words + [
        f"{each.name} joins you" if each.name else plural(each.count, "recruit") for each in reward.recruits
    ]


def join(play: Play, side: int, wanted: Enlistment) -> Fighter:
    force, fighter = play.rules.enlist(play.pos.forces[side], wanted, [play.pos.name_holders(side)])
    set_force(play, side, force)
    text = f"joins the ranks: {play.rules.title(fighter)}. {wanted.about}".strip()
    record_change(play, side, fighter, text, headline=bool(wanted.name))
    return fighter


def grant(play: Play, side: int, reward: Reward, told: bool = False) -> None:
    rules = play.rules
    for wanted in reward.recruits:
        for _ in range(min(wanted.count, MOST_FIGHTERS - len(play.pos.forces[side].fighters))):
            join(play, side, wanted)
    force = rules.given(play.pos.forces[side].paid(reward.purse), reward.everyone)
    fighters = (replace(f, experience=min(f.experience + reward.experience, MOST)) for f in force.fighters)
    set_force(play, side, force.having(fighters))
    shared = Reward(purse=reward.purse, experience=reward.experience, everyone=reward.everyone)
    if not told and (words := reward_words(rules, shared)):
        announce(play, side, f"gain {'; '.join(words)}.", "good")
    if reward.roll:  # pushed first, so played last
        play.then(Volunteer(side, reward.roll))
    play.then(*(Gift(side, key) for key in reward.gifts), *[Heal(side)] * reward.heal)


class Spoils(Step, frozen=True, tag="spoils"):
    """What the definition gives the player for this result, and for a bonus objective."""

    def run(self, play: Play) -> None:
        grant(play, 0, play.pos.reward)
        if words := reward_words(play.rules, play.pos.bonus):
            announce(play, 0, f"are paid for the bonus objective: {'; '.join(words)}.", "good")
            grant(play, 0, play.pos.bonus, told=True)


class Gift(Ask, frozen=True, tag="gift"):
    topic: ClassVar[str] = "Spoils and rest"
    trait: Key

    def menu(self, play: Play) -> list[Item[Fighter]]:
        rules, trait = play.rules, play.rules.growth.traits[self.trait]
        able = (f for f in self.force(play).fighters if can_take(rules, f, trait))
        return distinct(fighter_item(rules, f, rules.worth_to(f, trait) + f.level / 20) for f in able)

    def prompt(self, play: Play) -> str:
        return f"Who gets {play.rules.explain(play.rules.growth.traits[self.trait])}?"

    def chosen(self, play: Play, answer: Item[Fighter]) -> None:
        gain(play, self.side, answer.value, play.rules.growth.traits[self.trait])


def injuries(force: Force) -> list[tuple[Fighter, Trait]]:
    return [(fighter, trait) for fighter in force.fighters for trait in fighter.traits if trait.injury]


class Heal(Ask, frozen=True, tag="heal"):
    topic: ClassVar[str] = "Spoils and rest"

    def menu(self, play: Play) -> list[Item[tuple[Fighter, Trait]]]:
        return distinct(
            Item((f, t), f"{f.name} {t.name}", f"{f.name}: {t.name}", (play.rules.effects(t),), -t.worth, f.id)
            for f, t in injuries(self.force(play))
        )

    def prompt(self, play: Play) -> str:
        return "Which injury is healed?"

    def chosen(self, play: Play, answer: Item[tuple[Fighter, Trait]]) -> None:
        fighter, trait = answer.value
        healed = replace(fighter, traits=tuple(other for other in fighter.traits if other is not trait))
        record_change(play, self.side, healed, f"is healed of {trait.name}.", "good")


class Volunteer(Ask, frozen=True, tag="volunteer"):
    topic: ClassVar[str] = "Spoils and rest"
    table: Key

    def menu(self, play: Play) -> list[Item[Fighter]]:
        """The computer sends whoever has least to lose."""
        rules = play.rules
        traits = [rules.growth.traits[key] for row in rules.growth.rolls[self.table].rows.values() for key in row.gives]
        able = (f for f in self.force(play).fighters if any(rules.suits(f, t) for t in traits) or not traits)
        return distinct(fighter_item(rules, f, -f.experience - (0 if f.rank == "ranker" else MOST)) for f in able)

    def prompt(self, play: Play) -> str:
        return f"Who rolls on {play.rules.growth.rolls[self.table].name}?"

    def chosen(self, play: Play, answer: Item[Fighter]) -> None:
        play.then(RollOn(self.side, answer.value.id, self.table, "volunteers"))


class TakeRest(Ask, frozen=True, tag="rest"):
    """The side that lost takes a second, different one."""

    topic: ClassVar[str] = "Spoils and rest"
    taken: Key | None = None

    def menu(self, play: Play) -> list[Item[str]]:
        worst = max((-trait.worth for _, trait in injuries(self.force(play))), default=0)
        rests, items = play.rules.growth.rests, []
        order = Stream(self.force(play).salt, "rests", play.pos.number).shuffled(rests)
        drawn = [key for key in order if worst or not rests[key].heal][:RESTS_OFFERED]
        for key, rest in rests.items():
            if key != self.taken and key in drawn:
                details = ("; ".join(reward_words(play.rules, rest)), rest.text)
                items.append(Item(key, key, rest.name, details, rest.worth * worst if rest.heal else rest.worth))
        return distinct(items)

    def prompt(self, play: Play) -> str:
        if self.taken:
            return "The beaten try harder. What else?"
        return f"How does the {play.rules.noun} spend the time until the next battle?"

    def chosen(self, play: Play, answer: Item[str]) -> None:
        rest = play.rules.growth.rests[answer.value]
        if self.taken is None and play.pos.report.winner == 1 - self.side:
            play.then(TakeRest(self.side, answer.value))
        announce(play, self.side, f"choose: {rest.name}.")
        grant(play, self.side, rest)
