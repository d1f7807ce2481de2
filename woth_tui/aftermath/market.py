"""Spending the purse: first a section of the market, then what to buy there."""

from collections.abc import Iterator
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.forces import Force, Id
from woth_tui.aftermath.progression import Progression, Purchase
from woth_tui.aftermath.spoils import grant, reward_words
from woth_tui.aftermath.state import Play, announce, record_change, set_force
from woth_tui.aftermath.steps import DONE, Ask, Item, distinct, fighter_item
from woth_tui.aftermath.stops import worth
from woth_tui.aftermath.stops.tables import Ware
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Small


@lru_cache(maxsize=4)
def _affordable(rules: Progression, force: Force, other: Force) -> list[Purchase]:
    return [purchase for purchase in rules.purchases(force, other) if purchase.cost <= force.purse]


def for_sale(play: Play, side: int, bought: tuple[str, ...], section: str) -> list[Purchase]:
    """Nothing is sold twice to one fighter in a visit, so trading back and forth comes to an end."""
    purchases = _affordable(play.rules, play.pos.forces[side], play.pos.name_holders(side))
    if visit := play.pos.visit:
        purchases = [each for each in purchases if each.key in visit.stock or each.section in visit.stock]
    return [purchase for purchase in purchases if purchase.section == section and purchase.receipt not in bought]


def priced(rules: Progression, purchase: Purchase) -> str:
    return f"{purchase.label} ({rules.coins(abs(purchase.cost))}{' back' if purchase.cost < 0 else ''})"


def ware_words(rules: Progression, ware: Ware) -> str:
    hires = [rules.enlist(rules.nobody(), wanted)[1] for wanted in ware.recruits]
    about = [f"{rules.title(f)}: {', '.join((rules.profile(f), *(trait.name for trait in f.traits)))}" for f in hires]
    return "; ".join(reward_words(rules, replace(ware, recruits=())) + about)


def ware_items(play: Play, bought: tuple[str, ...]) -> Iterator[Item["Buy | BuyWare | None"]]:
    """Those of a stop's own wares that the force can pay for and use."""
    rules, force, trek = play.rules, play.pos.forces[0], play.pos.trek
    for number, ware in enumerate(play.pos.visit.wares if play.pos.visit else ()):
        gained = worth.of_reward(rules, force, trek, ware)
        if ware.cost <= force.purse and str(number) not in bought and gained > 0:
            label, details = f"{ware.name} ({rules.coins(ware.cost)})", (ware_words(rules, ware), ware.text)
            yield Item(BuyWare(number, bought), ware.name, label, details, gained / (ware.cost + 1))


class BuyWare(Step, frozen=True, tag="buy-ware"):
    number: Small
    bought: tuple[str, ...]

    def run(self, play: Play) -> None:
        assert play.pos.visit is not None
        ware = play.pos.visit.wares[self.number]
        set_force(play, 0, play.pos.forces[0].paid(-ware.cost))
        announce(play, 0, f"pay {play.rules.coins(ware.cost)} for {ware.name}.")
        play.then(Market(0, (*self.bought, str(self.number))))  # pushed first, so played last
        grant(play, 0, ware)


class Market(Ask, frozen=True, tag="market"):
    topic: ClassVar[str] = "Spending"
    bought: tuple[str, ...] = ()  # receipts

    def menu(self, play: Play) -> list[Item["Buy | BuyWare | None"]]:
        """A section's only purchase is made without a further question, so it is named here."""
        rules, force = play.rules, self.force(play)
        items = list(ware_items(play, self.bought))
        for section in (*rules.sections, *(fighter.id for fighter in force.fighters)):
            if not (purchases := for_sale(play, self.side, self.bought, section)):
                continue
            details: tuple[str, ...] = (f"{len(purchases)} choices",)
            if fighter := force.find(section):
                text, label = fighter.name, f"Equip {fighter.name}"
                details += fighter_item(rules, fighter, 0).details
            else:
                text, label = section, rules.sections[section]
            if len(purchases) == 1:
                label, details = f"{label}: {priced(rules, purchases[0])}", (purchases[0].text,)
            step, best = Buy(self.side, section, self.bought), max(purchase.worth for purchase in purchases)
            items.append(Item(step, text, label, details, best, section if fighter else ""))
        return [*distinct(items), Item(None, DONE, "Done", ("Keep the rest for later.",))]

    def prompt(self, play: Play) -> str:
        return f"The purse holds {play.rules.coins(self.force(play).purse)}. Spend it on what?"

    def chosen(self, play: Play, answer: Item["Buy | BuyWare | None"]) -> None:
        if answer.value:
            play.then(answer.value)


class Buy(Ask, frozen=True, tag="buy"):
    topic: ClassVar[str] = "Spending"
    aisle: Id  # the section
    bought: tuple[str, ...]

    def menu(self, play: Play) -> list[Item[Purchase]]:
        return distinct(
            Item(
                purchase, purchase.key, priced(play.rules, purchase), (purchase.text,), purchase.worth, purchase.fighter
            )
            for purchase in for_sale(play, self.side, self.bought, self.aisle)
        )

    def prompt(self, play: Play) -> str:
        fighter = self.force(play).find(self.aisle)
        what = f"Buy what for {fighter.name}" if fighter else f"{self.aisle.capitalize()} which"
        return f"{what}, with {play.rules.coins(self.force(play).purse)}?"

    def chosen(self, play: Play, answer: Item[Purchase]) -> None:
        purchase = answer.value
        set_force(play, self.side, purchase.force.paid(-purchase.cost))
        record_change(play, self.side, play.pos.fighter(self.side, purchase.fighter), purchase.deed, headline=False)
        play.then(Market(self.side, (*self.bought, purchase.receipt)))
