"""Choosing who fights, as questions. They are never saved: the roster keeps the answer."""

from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Fighter, Id
from woth_tui.aftermath.state import Play
from woth_tui.aftermath.steps import DONE, Ask, Item, distinct, fighter_item
from woth_tui.text import some


def _rankers(play: Play, benched: bool) -> list[Fighter]:
    return [f for f in play.pos.forces[0].ranked("ranker") if (f.id in play.pos.benched) == benched]


def _item(play: Play, fighter: Fighter) -> Item[Fighter]:
    item = fighter_item(play.rules, fighter, 0)
    about = ", ".join((item.details[0], *(tag.text for tag in cards.tags(play.rules, fighter))))
    return replace(item, details=(about, *item.details[1:], ", ".join(trait.name for trait in fighter.traits)))


class Muster(Ask, frozen=True):
    topic: ClassVar[str] = "Who fights"

    def menu(self, play: Play) -> list[Item[Fighter] | Item[None]]:
        waiting = distinct(_item(play, f) for f in _rankers(play, benched=True))
        fielded = (f for f in play.pos.forces[0].fighters if f.id not in play.pos.benched)
        squad = some([f"{f.name} (hurt)" if cards.is_hurt(f) else f.name for f in fielded], 30)
        return [Item(None, DONE, "To battle", (f"With {squad}.",), worth=1), *waiting]

    def prompt(self, play: Play) -> str:
        waiting = some([fighter.name for fighter in _rankers(play, benched=True)], 30)
        return f"Sitting out, and so resting: {waiting}. Name one to fight after all, or go to battle."

    def chosen(self, play: Play, answer: Item[Fighter | None]) -> None:
        if answer.value:
            play.then(Swap(0, answer.value.id))


class Swap(Ask, frozen=True):
    """It ends the muster's match, so that each change is saved before the next is asked for."""

    topic: ClassVar[str] = "Who fights"
    who: Id

    def menu(self, play: Play) -> list[Item[Fighter]]:
        return distinct(_item(play, fighter) for fighter in _rankers(play, benched=False))

    def prompt(self, play: Play) -> str:
        return f"Who sits out, in place of {play.pos.fighter(0, self.who).name}?"

    def chosen(self, play: Play, answer: Item[Fighter]) -> None:
        others = (who for who in play.pos.benched if who != self.who)
        play.pos = replace(play.pos, benched=(*others, answer.value.id))
        play.finish(None, f"{play.pos.fighter(0, self.who).name} fights, and {answer.value.name} sits out.")
