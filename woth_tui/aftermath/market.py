"""Spending the purse: first a section of the market, then what to buy there."""

from functools import lru_cache
from typing import ClassVar

from woth_tui.aftermath.forces import Force, Id
from woth_tui.aftermath.progression import Progression, Purchase
from woth_tui.aftermath.state import Play, record_change, set_force
from woth_tui.aftermath.steps import DONE, Ask, Item, distinct, fighter_item


@lru_cache(maxsize=4)
def _affordable(rules: Progression, force: Force, other: Force) -> list[Purchase]:
    return [purchase for purchase in rules.purchases(force, other) if purchase.cost <= force.purse]


def for_sale(play: Play, side: int, bought: tuple[str, ...], section: str) -> list[Purchase]:
    """Nothing is sold twice to one fighter in a visit, so trading back and forth comes to an end."""
    purchases = _affordable(play.rules, play.pos.forces[side], play.pos.name_holders(side))
    return [purchase for purchase in purchases if purchase.section == section and purchase.receipt not in bought]


def priced(rules: Progression, purchase: Purchase) -> str:
    return f"{purchase.label} ({rules.coins(abs(purchase.cost))}{' back' if purchase.cost < 0 else ''})"


class Market(Ask, frozen=True, tag="market"):
    topic: ClassVar[str] = "Spending"
    bought: tuple[str, ...] = ()  # receipts

    def menu(self, play: Play) -> list[Item["Buy | None"]]:
        """A section's only purchase is made without a further question, so it is named here."""
        rules, force = play.rules, self.force(play)
        items: list[Item[Buy | None]] = []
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

    def chosen(self, play: Play, answer: Item["Buy | None"]) -> None:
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
