"""What a game must provide. Screens, line play, saves and the computer's seats know a game only through this."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, TypeVar

from msgspec import Struct

from woth_tui.engine.events import Ended, Event, RolledOff
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Value
from woth_tui.game.view import SIDES, Line, Offer, Panel, Preview, Span, Status, Tile, Told, dice, line, plain
from woth_tui.geometry.grid import Grid
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick

ON_OFF = ("false", "true")


class Tables(Value, frozen=True, eq=False, kw_only=True):
    """Base of a game's content. It is hashed by identity, so it can key a cache.

    Check that tables agree with each other in `__post_init__`, raising ValueError.
    """

    evaluation: dict[str, float] = {}  # fitted weights, by the names in `Game.outlook`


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
    open: bool = False  # other values, such as a file's path, are passed on to `Game.setup`
    editor: str = ""  # the screen in `ui.routes` where more choices can be made


@dataclass(frozen=True)
class Request:
    """All that a new game is made from."""

    options: Mapping[str, str]  # every option, already checked
    seed: int  # for scenery and names, through `Stream`; the dice have a seed of their own
    homes: tuple[Home, Home]  # where each side's own files are found
    names: tuple[str, str] = ("", "")  # empty lets the game name the side

    def on(self, key: str) -> bool:
        return self.options[key] == "true"


class Game(ABC, Generic[P, R]):
    """Holds no state. All that is drawn comes from the position alone, so that playback and replay can draw it."""

    id: ClassVar[str]
    title: ClassVar[str]
    folder: ClassVar[str]  # in content/: its tables and rulebook.md
    package: ClassVar[str]  # where its steps and events are defined
    grid: ClassVar[Grid | None]
    lines: ClassVar[int] = 30  # the ways for the dice to fall that a search follows after each answer
    position_type: type[P]
    rules_type: type[R]

    # Starting

    def rules(self, content: Content) -> R:
        return content.tables(self.folder, self.rules_type)

    @abstractmethod
    def options(self, rules: R, home: Home) -> list[Option]: ...

    def settle(self, rules: R, homes: tuple[Home, Home], given: Mapping[str, str]) -> dict[str, str]:
        """Every option's value: those given, checked, and the defaults of the rest."""
        known = {option.key: option for option in self.options(rules, homes[0])}
        settled = {key: option.choices[0] for key, option in known.items()}
        for typed, value in given.items():
            option = known[pick(typed, known, f"{self.title} option")]
            listed = any(fold(value) == fold(choice) for choice in option.choices)
            settled[option.key] = value if option.open and not listed else pick(value, option.choices, option.key)
        return settled

    def fixed(self, home: Home, given: Mapping[str, str]) -> dict[str, str]:
        """The options that another one overrides, as a scenario does its points, with the values that will hold."""
        return {}

    @abstractmethod
    def setup(self, rules: R, request: Request) -> P:
        """The starting position. Campaigns build theirs directly, with any number of figures."""

    @abstractmethod
    def opening(self, pos: P) -> Sequence[Step]:
        """The first steps, in order."""

    def start(self, rules: R, pos: P) -> Play[P, R]:
        return Play(rules, pos, self.opening(pos))

    @abstractmethod
    def check(self, pos: P, rules: R) -> None:
        """Raise UserError if a position makes no sense: two figures in a cell, a name the tables lack."""

    # The position

    @abstractmethod
    def names(self, pos: P) -> tuple[str, str]: ...

    @abstractmethod
    def status(self, pos: P, rules: R) -> Status: ...

    @abstractmethod
    def tiles(self, pos: P, rules: R, large: bool) -> dict[int, Tile]:
        """A tile for every cell."""

    @abstractmethod
    def summary(self, pos: P, rules: R, width: int) -> list[Line]:
        """The panel beside the board at 80x24: at most 10 lines, in as little as 24 columns."""

    @abstractmethod
    def panels(self, pos: P, rules: R) -> list[Panel]:
        """Full cards, for a large terminal and the info key. Lines of up to 40 columns do not wrap."""

    @abstractmethod
    def describe(self, pos: P, rules: R, cell: int) -> list[str]:
        """What is in a cell: first in a few words, then in sentences that explain it."""

    @abstractmethod
    def look(self, pos: P, rules: R) -> list[str]:
        """The whole position in sentences, with distances and directions, for a screen reader."""

    @abstractmethod
    def public(self, pos: P, rules: R) -> dict[str, Any]:
        """The `position` object of the line protocol. Its keys are a promise: add, but never change."""

    # The question

    @abstractmethod
    def offers(self, play: Play[P, R]) -> list[Offer]:
        """One for each option of the pending choice."""

    def offer(self, play: Play[P, R], answer: str) -> Offer:
        return next(offer for offer in self.offers(play) if offer.answer == answer)

    @abstractmethod
    def preview(self, play: Play[P, R], answer: str) -> Preview: ...

    @abstractmethod
    def topic(self, play: Play[P, R]) -> str:
        """The heading in rulebook.md that explains the pending question."""

    def refusal(self, play: Play[P, R], answer: str) -> str:
        """Why a cell's name, or some folded words, are not an option; empty if there is no more to say."""
        return ""

    def stage(self, play: Play[P, R]) -> str:
        """`auto` hands a player's choices to the computer for as long as this stays the same."""
        status = self.status(play.pos, play.rules)
        return f"{status.turn} {status.phase}"

    def auto_label(self, play: Play[P, R]) -> str:
        """What `auto` would do now, in two or three words."""
        return "auto phase" if self.status(play.pos, play.rules).turn else "set up for me"

    # Events

    @abstractmethod
    def words(self, event: Event, pos: P, rules: R) -> Told:
        """Tell one of the game's own events. `pos` may be any later position, so read only names from it."""

    def tell(self, event: Event, pos: P, rules: R) -> Told:
        names = [Span(name, tone) for name, tone in zip(self.names(pos), SIDES, strict=True)]
        match event:
            case RolledOff(prize, (a, b)):
                outcome = "A tie." if a == b else line(names[b > a], " wins it.")
                rolls = line(names[0], " ", dice([a]), ", ", names[1], " ", dice([b]))
                return Told(line(f"Roll-off for {prize}: ", rolls, ". ", outcome))
            case Ended(winner, reason):
                verdict = "No winner" if winner is None else f"Victory to {names[winner].text}"
                return Told(line(Span(f"{verdict}: {reason}.", "title")))
        return self.words(event, pos, rules)

    @abstractmethod
    def story(self, events: Sequence[Event], pos: P, rules: R) -> list[tuple[str, str, str]]:
        """The game in at most ten figures, for the result screen: what, p1's, p2's."""

    def keepsake(self, home: Home, pos: P) -> str:
        """Keep whatever a finished workshop made, just once, and say where."""
        return ""

    # The computer

    @abstractmethod
    def rank(self, play: Play[P, R]) -> list[str]:
        """A few plausible and unlike answers to the pending choice, best first, with no randomness.

        `normal` takes the first, `easy` strays down the list, `hard` searches it, and the cursor starts on it.
        """

    def best(self, play: Play[P, R]) -> str:
        """`rank(play)[0]`; override it where that can be found faster."""
        return self.rank(play)[0]

    def hunch(self, play: Play[P, R]) -> str:
        """`hard`'s answer before any search, and the one that a search presumes further on."""
        return self.best(play)

    def candidates(self, play: Play[P, R]) -> list[str]:
        """The answers that `hard` weighs, beginning with its hunch."""
        return self.rank(play)

    def margin(self, play: Play[P, R]) -> float:
        """How much better than its hunch an answer must seem, in an even game, before `hard` trusts the search."""
        return 0.002

    def outlook(self, play: Play[P, R]) -> dict[str, float]:
        """What the evaluation weighs: measures of how p1 stands, each changing sign if the sides are swapped."""
        return {}

    def quiet(self, play: Play[P, R]) -> bool:
        """Can `outlook` judge the game as it stands? The search plays on until it can."""
        return isinstance(play.question, Choice) and not play.question.continues

    def merits(self, play: Play[P, R], answer: str) -> list[str]:
        """What there is to say for an answer, in a phrase or two."""
        return [plain(spans) for spans in self.preview(play, answer).lines[:2]]

    def reason(self, play: Play[P, R], answer: str) -> str:
        """For a hint. The first half of a split choice is spoken for by its best second half."""
        trial, lead = play.copy(), ""
        trial.choose(answer)
        if not play.choice.continues and trial.continues(play.choice.player):
            play, answer = trial, self.best(trial)
            lead = f"{self.offer(play, answer).label}: "
        parts = [*self.merits(play, answer), self.preview(play, answer).warning]
        said = "; ".join(" ".join(part.split()).rstrip(".:") for part in parts if part)
        return lead + (said or "a sound choice")


AnyGame = Game[Any, Any]
AnyPlay = Play[Any, Any]


def tagged(base: type[Struct], package: str) -> list[type[Struct]]:
    """The concrete steps or events of a package and of the engine: those that were given a tag."""

    def family(kind: type[Struct]) -> Iterator[type[Struct]]:
        for child in kind.__subclasses__():
            yield child
            yield from family(child)

    ours = (f"{package}.", "woth_tui.engine.")
    found = {k for k in family(base) if k.__struct_config__.tag != k.__name__ and f"{k.__module__}.".startswith(ours)}
    return sorted(found, key=lambda kind: str(kind.__struct_config__.tag))
