"""The kinds of step that an aftermath is made of, and the items of their menus."""

from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from woth_tui.aftermath.forces import Fighter, Force, Id
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Play
from woth_tui.engine.questions import COMMANDS, Choice
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Side
from woth_tui.text import fold

T = TypeVar("T")
DONE = "done"


class FighterStep(Step, frozen=True):
    """A step about one fighter, which is dropped if that fighter is gone."""

    side: Side
    who: Id

    def lapsed(self, play: Play) -> bool:
        return play.pos.forces[self.side].find(self.who) is None

    def roller(self, play: Play, die: int) -> int:
        return self.side

    def fighter(self, play: Play) -> Fighter:
        return play.pos.fighter(self.side, self.who)


class Item(Struct, Generic[T], frozen=True):
    """One option of a choice, with all that is needed to show it and to weigh it."""

    value: T
    text: str  # as it is typed and saved
    label: str
    details: tuple[str, ...] = ()
    worth: float = 0
    who: str = ""  # the fighter it is about


class Ask(Step, frozen=True):
    """A choice from a menu. With nothing on the menu it is dropped."""

    topic: ClassVar[str]  # in the rulebook
    side: Side

    def force(self, play: Play) -> Force:
        return play.pos.forces[self.side]

    def menu(self, play: Play) -> Sequence[Item[Any]]:
        raise NotImplementedError

    def ask(self, play: Play) -> Choice | None:
        items = self.menu(play)
        return Choice(self.side, items) if items else None

    def text(self, play: Play, answer: Item[Any]) -> str:
        return answer.text


def distinct(items: Iterable[Item[T]]) -> list[Item[T]]:
    """The same items, each with a text that is easy to type, and like no other or any command."""
    used = {*COMMANDS, DONE, "?", ""}
    result = []
    for item in items:
        text = fold(item.text).strip("-")
        while text in used or text.split("-")[0] in COMMANDS:
            text = f"the-{text}".strip("-")
        used.add(text)
        result.append(replace(item, text=text))
    return result


def fighter_item(rules: Progression, fighter: Fighter, worth: float) -> Item[Fighter]:
    details = (f"{rules.title(fighter)}, level {fighter.level}", rules.profile(fighter))
    return Item(fighter, fighter.name, fighter.name, details, worth, fighter.id)
