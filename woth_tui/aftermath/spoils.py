"""Rewards, the choice of how to rest, and spending the purse."""

from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.camp import DONE, Ask, Item, Play, announce, befall, distinct, fighter_items, set_force
from woth_tui.aftermath.fates import RollOn, can_take, gain
from woth_tui.aftermath.progression import Progression, Ware
from woth_tui.aftermath.tables import MOST_FIGHTERS, Enlistment, Rest, Reward, Trait
from woth_tui.campaign.roster import MOST, Fighter, Force, Id
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Key, Side
from woth_tui.text import plural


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
    force, fighter = play.rules.enlist(play.pos.forces[side], wanted, [play.pos.namesakes(side)])
    set_force(play, side, force)
    befall(
        play,
        side,
        fighter,
        f"joins the ranks: {play.rules.title(fighter)}. {wanted.about}".strip(),
        "",
        bool(wanted.name),
    )
    return fighter


def grant(play: Play, side: int, reward: Reward) -> None:
    rules = play.rules
    for wanted in reward.recruits:
        for _ in range(min(wanted.count, MOST_FIGHTERS - len(play.pos.forces[side].fighters))):
            join(play, side, wanted)
    force = play.pos.forces[side].paid(reward.purse)
    traits = [rules.growth.traits[key] for key in reward.everyone]
    fighters = (f.given(*(trait for trait in traits if rules.suits(f, trait))) for f in force.fighters)
    set_force(
        play, side, force.having(replace(f, experience=min(f.experience + reward.experience, MOST)) for f in fighters)
    )
    shared = Reward(purse=reward.purse, experience=reward.experience, everyone=reward.everyone)
    if words := reward_words(rules, shared):
        announce(play, side, f"gain {'; '.join(words)}.", "good")
    steps: list[Step] = [*(Gift(side, key) for key in reward.gifts), *[Heal(side)] * reward.heal]
    play.then(*steps, *([Volunteer(side, reward.roll)] if reward.roll else []))


class Spoils(Step, frozen=True, tag="spoils"):
    """What the definition gives the player for this result."""

    def run(self, play: Play) -> None:
        grant(play, 0, play.pos.reward)


class Gift(Ask, frozen=True, tag="gift"):
    topic: ClassVar[str] = "Spoils and rest"
    trait: Key

    def menu(self, play: Play) -> list[Item]:
        rules, trait = play.rules, play.rules.growth.traits[self.trait]
        able = (f for f in play.pos.forces[self.side].fighters if can_take(rules, f, trait))
        return fighter_items(rules, ((f, rules.liking(f, trait) + f.level / 20) for f in able))

    def prompt(self, play: Play) -> str:
        return f"Who gets {play.rules.explain(play.rules.growth.traits[self.trait])}?"

    def take(self, play: Play, item: Item) -> None:
        gain(play, self.side, play.pos.fighter(self.side, item.who), play.rules.growth.traits[self.trait])


def injuries(force: Force) -> list[tuple[Fighter, Trait]]:
    return [(fighter, trait) for fighter in force.fighters for trait in fighter.traits if trait.injury]


class Heal(Ask, frozen=True, tag="heal"):
    topic: ClassVar[str] = "Spoils and rest"

    def wounds(self, play: Play) -> dict[str, tuple[Fighter, Trait]]:
        found = injuries(play.pos.forces[self.side])
        return dict(zip(distinct(f"{fighter.name} {trait.name}" for fighter, trait in found), found, strict=True))

    def menu(self, play: Play) -> list[Item]:
        return [
            Item(answer, f"{fighter.name}: {trait.name}", (play.rules.effects(trait),), -trait.worth, fighter.id)
            for answer, (fighter, trait) in self.wounds(play).items()
        ]

    def prompt(self, play: Play) -> str:
        return "Which injury is healed?"

    def take(self, play: Play, item: Item) -> None:
        fighter, trait = self.wounds(play)[item.answer]
        healed = replace(fighter, traits=tuple(other for other in fighter.traits if other is not trait))
        befall(play, self.side, healed, f"is healed of {trait.name}.", "good")


class Volunteer(Ask, frozen=True, tag="volunteer"):
    topic: ClassVar[str] = "Spoils and rest"
    table: Key

    def menu(self, play: Play) -> list[Item]:
        """The computer sends whoever has least to lose."""
        rules = play.rules
        traits = [rules.growth.traits[key] for row in rules.growth.rolls[self.table].rows.values() for key in row.gives]
        able = (f for f in play.pos.forces[self.side].fighters if any(rules.suits(f, t) for t in traits) or not traits)
        return fighter_items(rules, ((f, -f.experience - MOST * (f.rank != "ranker")) for f in able))

    def prompt(self, play: Play) -> str:
        return f"Who rolls on {play.rules.growth.rolls[self.table].name}?"

    def take(self, play: Play, item: Item) -> None:
        play.then(RollOn(self.side, item.who, self.table, "volunteers"))


class TakeRest(Ask, frozen=True, tag="rest"):
    """The side that lost takes a second, different one."""

    topic: ClassVar[str] = "Spoils and rest"
    taken: Key | None = None

    def rests(self, play: Play) -> dict[str, tuple[str, Rest]]:
        hurt = bool(injuries(play.pos.forces[self.side]))
        rests = [(key, r) for key, r in play.rules.growth.rests.items() if key != self.taken and (hurt or not r.heal)]
        return dict(zip(distinct(key for key, _ in rests), rests, strict=True))

    def menu(self, play: Play) -> list[Item]:
        worst = max((-trait.worth for _, trait in injuries(play.pos.forces[self.side])), default=0)
        return [
            Item(answer, r.name, ("; ".join(reward_words(play.rules, r)), r.text), r.worth * (worst if r.heal else 1))
            for answer, (_, r) in self.rests(play).items()
        ]

    def prompt(self, play: Play) -> str:
        if self.taken:
            return "The beaten try harder. What else?"
        return f"How does the {play.rules.noun} spend the time until the next battle?"

    def take(self, play: Play, item: Item) -> None:
        key, rest = self.rests(play)[item.answer]
        if self.taken is None and play.pos.report.winner == 1 - self.side:
            play.then(TakeRest(self.side, key))
        announce(play, self.side, f"choose: {rest.name}.")
        grant(play, self.side, rest)


@lru_cache(maxsize=4)
def _stock(rules: Progression, force: Force, other: Force) -> list[Ware]:
    return [ware for ware in rules.wares(force, other) if ware.cost <= force.purse]


def for_sale(play: Play, side: Side, bought: tuple[str, ...]) -> list[Ware]:
    """Nothing is sold twice to one fighter in a visit, so trading back and forth comes to an end."""
    wares = _stock(play.rules, play.pos.forces[side], play.pos.namesakes(side))
    return [ware for ware in wares if f"{ware.fighter} {ware.answer}" not in bought]


def priced(rules: Progression, ware: Ware) -> str:
    return f"{ware.label} ({rules.coins(abs(ware.cost))}{' back' * (ware.cost < 0)})"


class Market(Ask, frozen=True, tag="market"):
    topic: ClassVar[str] = "Spending"
    bought: tuple[str, ...] = ()

    def menu(self, play: Play) -> list[Item]:
        force, aisles = play.pos.forces[self.side], dict[str, list[Ware]]()
        for ware in for_sale(play, self.side, self.bought):
            aisles.setdefault(ware.aisle, []).append(ware)
        best = {aisle: max(ware.worth for ware in wares) for aisle, wares in aisles.items()}
        items = [Item(aisle, label, (), best[aisle]) for aisle, label in play.rules.aisles.items() if aisle in aisles]
        worths = ((fighter, best[fighter.id]) for fighter in force.fighters if fighter.id in best)
        items += fighter_items(play.rules, worths, [item.answer for item in items])
        shelves = (self.signed(play.rules, item, aisles[item.who or item.answer]) for item in items)
        return [*shelves, Item(DONE, "Done", ("Keep the rest for later.",))]

    @staticmethod
    def signed(rules: Progression, item: Item, wares: list[Ware]) -> Item:
        """A lone ware is bought without a further question, so it is named here."""
        label = f"Equip {item.label}" if item.who else item.label
        if len(wares) == 1:
            return Item(item.answer, f"{label}: {priced(rules, wares[0])}", (wares[0].text,), item.worth, item.who)
        return Item(item.answer, label, (f"{len(wares)} choices", *item.details), item.worth, item.who)

    def prompt(self, play: Play) -> str:
        return f"The purse holds {play.rules.coins(play.pos.forces[self.side].purse)}. Spend it on what?"

    def take(self, play: Play, item: Item) -> None:
        if item.answer != DONE:
            play.then(Buy(self.side, item.who or item.answer, self.bought))


class Buy(Ask, frozen=True, tag="buy"):
    topic: ClassVar[str] = "Spending"
    aisle: Id
    bought: tuple[str, ...]

    def wares(self, play: Play) -> dict[str, Ware]:
        wares = [ware for ware in for_sale(play, self.side, self.bought) if ware.aisle == self.aisle]
        return dict(zip(distinct(ware.answer for ware in wares), wares, strict=True))

    def menu(self, play: Play) -> list[Item]:
        return [
            Item(answer, priced(play.rules, ware), (ware.text,), ware.worth, ware.fighter)
            for answer, ware in self.wares(play).items()
        ]

    def prompt(self, play: Play) -> str:
        force = play.pos.forces[self.side]
        fighter = force.find(self.aisle)
        what = f"Buy what for {fighter.name}" if fighter else f"{self.aisle.capitalize()} which"
        return f"{what}, with {play.rules.coins(force.purse)}?"

    def take(self, play: Play, item: Item) -> None:
        ware = self.wares(play)[item.answer]
        set_force(play, self.side, ware.force.paid(-ware.cost))
        befall(play, self.side, play.pos.fighter(self.side, ware.fighter), ware.deed, headline=False)
        play.then(Market(self.side, (*self.bought, f"{ware.fighter} {ware.answer}")))
