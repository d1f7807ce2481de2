"""Choosing who fights, as questions. They are never saved: the roster keeps the answer."""

from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.forces import Fighter, Id
from woth_tui.aftermath.state import Play
from woth_tui.aftermath.steps import DONE, Ask, Item, distinct, fighter_item
from woth_tui.text import some


def _rankers(play: Play, benched: bool) -> list[Fighter]:
    return [f for f in play.pos.forces[0].ranked("ranker") if (f.id in play.pos.benched) == benched]


def _item(play: Play, fighter: Fighter) -> Item[Fighter]:
    item = fighter_item(play.rules, fighter, 0)
    return replace(item, details=(*item.details, ", ".join(trait.name for trait in fighter.traits)))


class Muster(Ask, frozen=True):
    topic: ClassVar[str] = "Who fights"

    def menu(self, play: Play) -> list[Item[Fighter] | Item[None]]:
        waiting = distinct(replace(_item(play, f), label=f"Field {f.name}") for f in _rankers(play, benched=True))
        squad = some([fighter.name for fighter in _rankers(play, benched=False)], 30)
        return [Item(None, DONE, "To battle", (f"With {squad}.",), worth=1), *waiting]

    def prompt(self, play: Play) -> str:
        return f"Sitting out: {some([f.name for f in _rankers(play, benched=True)], 30)}. Field one of them instead?"

    def chosen(self, play: Play, answer: Item[Fighter | None]) -> None:
        if answer.value:
            play.then(Swap(0, answer.value.id), self)


class Swap(Ask, frozen=True):
    topic: ClassVar[str] = "Who fights"
    who: Id

    def menu(self, play: Play) -> list[Item[Fighter]]:
        return distinct(_item(play, fighter) for fighter in _rankers(play, benched=False))

    def prompt(self, play: Play) -> str:
        return f"Who sits out, in place of {play.pos.fighter(0, self.who).name}?"

    def chosen(self, play: Play, answer: Item[Fighter]) -> None:
        others = (who for who in play.pos.benched if who != self.who)
        play.pos = replace(play.pos, benched=(*others, answer.value.id))
