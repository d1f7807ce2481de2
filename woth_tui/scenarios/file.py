"""The scenario file, for any game, and a game's part in making and changing one."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Generic, TypeVar

from msgspec import Meta

from woth_tui.engine.values import Name, Value
from woth_tui.game.referee import Request
from woth_tui.game.view import Panel
from woth_tui.scenarios.rules.mission import Mission, Recruit
from woth_tui.scenarios.rules.state import Facts
from woth_tui.storage.home import Home

NOTES_LIMIT = 400
SEED_LIMIT = 2**63 - 1
Seed = Annotated[int, Meta(ge=-SEED_LIMIT, le=SEED_LIMIT)]


class Scenario(Value, frozen=True, kw_only=True, tag_field="game"):
    """Each game's subclass is tagged with its id, and adds the map and the two forces."""

    name: Name
    seed: Seed = 0
    notes: Annotated[str, Meta(max_length=NOTES_LIMIT)] = ""
    mission: Mission | None = None  # with none, the battle is won as the game's designer wrote

    @property
    def game_id(self) -> str:
        return str(self.__struct_config__.tag)

    @classmethod
    def longhand(cls, raw: dict[str, Any]) -> dict[str, Any]:
        """A file's data, with any shorthand of the game's own written out."""
        return raw

    def as_version_1(self) -> dict[str, Any] | None:
        """Its data as version 1 of the format had it, if that can hold it."""
        return None


S = TypeVar("S", bound=Scenario)


class Director(ABC, Generic[S]):
    """Everything shows a scenario by drawing its starting position, so a game says only how to make and change one.

    The changes raise UserError for what could not be played.
    """

    scenario_type: type[S]
    facts: Facts[Any, Any]

    @abstractmethod
    def generate(self, rules: Any, request: Request) -> S:
        """A table and two forces, as a classic battle with these options would have."""

    def blank(self, name: str) -> S:
        """As empty as can be played."""
        return self.scenario_type(name=name)

    def choices(self, home: Home, rules: Any) -> dict[str, list[str]]:
        """What the editor offers for a recruit's `kit`, `facing` and each `trait`, and for a force's `origin`."""
        return {}

    def terms(self, scenario: S) -> dict[str, str]:
        """The game's options that a scenario has settled, with their values."""
        return {}

    @abstractmethod
    def position(self, rules: Any, scenario: S, request: Request) -> Any:
        """Its starting position, without the mission. Raises UserError if it names something that the tables lack."""

    @abstractmethod
    def arranged(self, rules: Any, scenario: S, side: int, cells: Sequence[int], extra: int) -> S:
        """For a generated mission: with a side `extra` figures larger or smaller, and drawn up on the first of these
        open cells, unless the game has its own way of doing that."""

    @abstractmethod
    def recruits(self, scenario: S, side: int) -> list[Recruit]:
        """A side's own force. Each that is on the map has a cell's name as its `at`."""

    @abstractmethod
    def with_recruits(self, home: Home, scenario: S, side: int, recruits: Iterable[Recruit]) -> S: ...

    @abstractmethod
    def painted(self, home: Home, scenario: S, kind: str, cells: int) -> S:
        """With one of `facts.grounds` in these cells."""

    @abstractmethod
    def sheet(self, pos: Any, rules: Any) -> list[Panel]:
        """What a printed sheet needs besides the map and the mission: a card for each figure, with `[ ]` for each box
        to cross off; the abilities and kit in use; and the turn's sequence."""

    def record(self, home: Home, scenario: S) -> list[Panel]:
        """What else a printed sheet says of the scenario itself, such as who goes first."""
        return []
