"""Starting a game, and knowing where it stands. From there on its steps are the rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from msgspec import Struct

from woth_tui.engine.play import Play
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Value
from woth_tui.game.reactions import ANY_REACTION, Reaction
from woth_tui.game.view import Status
from woth_tui.storage.content import AS_WRITTEN, Content
from woth_tui.storage.home import Home

ON_OFF = ("false", "true")


class Tables(Value, frozen=True, eq=False, kw_only=True):
    """Base of a game's content. It is hashed by identity, so it can key a cache.

    Check that tables agree with each other in `__post_init__`, raising ValueError.
    """

    evaluation: dict[str, float] = {}  # fitted weights, by the names in `Evaluator.features`
    as_written: bool = False  # only for telling the player: each difference is a value of its own in the tables


P = TypeVar("P", bound=Struct)
R = TypeVar("R", bound=Tables)


@dataclass(frozen=True)
class Option:
    """One `--option`, and one row of the new-game screen. A key starting `p1-` or `p2-` is that player's to set."""

    key: str
    label: str
    help: str
    choices: Sequence[str] = ON_OFF  # the first is the default
    about: Mapping[str, str] | None = None  # a line on each choice
    open: bool = False  # other values, such as a file's path, are passed on to `Referee.setup`
    editor: str = ""  # the screen in `ui.routes` where more choices can be made


RULES = Option(
    "rules",
    "Rules",
    "With our changes to the designer's rules, or without.",
    ("standard", AS_WRITTEN),
    {
        "standard": "The designer's rules, with our changes for balance.",
        AS_WRITTEN: "The designer's own. Of ours, only what fills a hole in them stays.",
    },
)


def as_written(options: Mapping[str, str]) -> bool:
    return options.get(RULES.key) == AS_WRITTEN


@dataclass(frozen=True)
class Request:
    """All that a new game is made from."""

    options: Mapping[str, str]  # every option, already checked
    seed: int  # for scenery and names, through `Stream`; the dice have a seed of their own
    homes: tuple[Home, Home]  # where each side's own files are found
    names: tuple[str, str] = ("", "")  # empty lets the game name the side

    def on(self, key: str) -> bool:
        return self.options[key] == "true"


class Referee(ABC, Generic[P, R]):
    packages: tuple[str, ...]  # where its steps and events are defined
    position_type: type[P]
    rules_type: type[R]
    reactions: tuple[Reaction, ...] = (ANY_REACTION,)  # for standing orders; the first that covers a question has it

    @abstractmethod
    def rules(self, content: Content) -> R:
        """The tables in force: those that ship, under any house rules."""

    def options(self, rules: R, home: Home) -> list[Option]:
        return []

    def fixed(self, home: Home, given: Mapping[str, str]) -> dict[str, str]:
        """The options that another one overrides, as a scenario does its points, with the values that will hold."""
        return {}

    @abstractmethod
    def setup(self, rules: R, request: Request) -> P:
        """The starting position. Campaigns build theirs directly, with any number of figures."""

    @abstractmethod
    def opening(self, pos: P) -> Sequence[Step]:
        """The first steps, in order."""

    def check(self, pos: P, rules: R) -> None:
        """Raise UserError if a position makes no sense: two figures in a cell, a name the tables lack."""

    @abstractmethod
    def names(self, pos: P) -> tuple[str, str]: ...

    @abstractmethod
    def status(self, pos: P, rules: R) -> Status: ...

    def contested(self, pos: P) -> bool:
        """Is there an opponent to resign to?"""
        return True

    def stage(self, play: Play[P, R]) -> str:
        """`auto` hands a player's choices to the computer for as long as this stays the same."""
        status = self.status(play.pos, play.rules)
        return f"{status.turn} {status.phase}"

    def save_result(self, home: Home, pos: P) -> str:
        """Keep whatever a finished workshop made, just once, and say where."""
        return ""


def tagged(base: type[Struct], packages: Iterable[str]) -> list[type[Struct]]:
    """The concrete steps or events of some packages and of the engine: those that were given a tag."""

    def family(kind: type[Struct]) -> Iterator[type[Struct]]:
        for child in kind.__subclasses__():
            yield child
            yield from family(child)

    ours = (*(f"{package}." for package in packages), "woth_tui.engine.")
    found = {k for k in family(base) if k.__struct_config__.tag != k.__name__ and f"{k.__module__}.".startswith(ours)}
    return sorted(found, key=lambda kind: str(kind.__struct_config__.tag))
