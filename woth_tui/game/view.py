"""The plain data in which a game describes itself to the battle screen and to line play.

Text is never markup. A *tone* names a meaning, which the theme turns into colour; several may be joined by spaces.
"""

from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from typing import Any, Literal, NamedTuple

from msgspec import Struct
from rich.cells import cell_len

from woth_tui.engine.events import Event
from woth_tui.engine.questions import Answer
from woth_tui.engine.values import Modifier
from woth_tui.text import fit

SIDES = ("p1", "p2")  # also the sides' tones
TEXT_TONES = (
    *SIDES, "dim", "bold", "title", "chosen", "good", "bad", "warn", "blood", "magic", "green", "blue", "red",
    "die", "dull-die", "magic-die", "bar", "place", "hazard", "omen", "prop", "quarry", "label",
)  # fmt: skip
# A counter's own colour; `counter` is nobody's. The rest are patches on a counter, but for `hurt`, which is only ink.
COUNTER_TONES = (
    "p1-counter", "p2-counter", "counter", "down-counter",
    "hurt", "alarm", "p1-engaged", "p2-engaged", "leader", "green-banner", "blue-banner", "red-banner",
)  # fmt: skip
GROUND_TONES = ("open", "forest", "hill", "water", "ford", "bridge", "rock", "wall", "rampart", "cover", "zone", "site")
WASHES = {"place": ",", "omen": "`", "hazard": ";"}  # over any ground; an omen is a hazard to come
MARK_TONES = ("reach", "target", "path", "danger", "actor", "beacon")


class Span(NamedTuple):
    text: str
    tone: str = ""


Line = tuple[Span, ...]


def line(*parts: str | Span | Line) -> Line:
    """Join strings, spans and lines into one line."""
    spans: list[Span] = []
    for part in parts:
        if isinstance(part, str):
            spans.append(Span(part))
        elif isinstance(part, Span):
            spans.append(part)
        else:
            spans += part
    return tuple([span for span in spans if span.text])


def plain(spans: Line) -> str:
    return "".join(span.text for span in spans)


def fitted(spans: Line, width: int) -> Line:
    """Pad or cut a line to exactly `width` columns."""
    result = []
    for span in spans:
        length = len(span.text) if span.text.isascii() else cell_len(span.text)
        result.append(span if length <= width else Span(fit(span.text, width), span.tone))
        width -= length if length <= width else cell_len(result[-1].text)
    return line(*result, " " * width)


def side_by_side(left: list[Line], right: list[Line], width: int) -> list[Line]:
    half = (width + 1) // 2
    rows = max(len(left), len(right))
    left, right = (column + [()] * (rows - len(column)) for column in (left, right))
    return [line(fitted(a, half - 1), " ", fitted(b, width - half)) for a, b in zip(left, right, strict=True)]


def dice(faces: Iterable[int], tone: str = "die") -> Span:
    """Dice as every log has them, `[3][5]`. A screen draws them as dice; a `dull-die` is one that failed."""
    return Span("".join(f"[{face}]" for face in faces), tone)


def pips(left: int, most: int, tone: str) -> Line:
    """Things that are spent, such as lives: `***..`."""
    return line(Span("*" * left, tone), Span("." * (most - left), "dim"))


def terms(modifiers: Iterable[Modifier]) -> str:
    """Modifiers as every log and preview shows them: ` +2 Blood +1 Chief`."""
    return "".join(f" {modifier.value:+} {modifier.reason}" for modifier in modifiers)


def heading(title: str, width: int, tone: str = "title") -> Line:
    return fitted(line(Span("─ ", "dim"), Span(title, tone), Span(" " + "─" * width, "dim")), width)


class Tile(Struct, frozen=True):
    """One cell of the board. On it may stand ASCII `rows`, no larger than the counter size that was asked for.

    In those, a blank with no tone lets the ground show, and a tone that is not a counter's is ink on the ground.
    """

    ground: str = "open"
    glyph: str = ""  # the ground's texture, which is all that shows of it without colour
    rows: tuple[Line, ...] = ()
    solid: bool = False  # the rows are a figure's counter, and not a sign on the ground
    wash: str = ""  # one of WASHES
    badge: Span | None = None  # two characters, drawn on either side of the counter
    labels: tuple[Span, ...] = ()  # names, written on the nearest bare ground


class Mark(Struct, frozen=True):
    """A highlight on a cell. The picture knows how to show each tone; give a `glyph` only to say something more."""

    tone: str
    glyph: str = ""
    trace: str = ""  # the tone of what the last turn left there, which shows through it


class Status(Struct, frozen=True):
    turn: int  # 0 during set-up
    phases: tuple[str, ...]
    phase: str
    active: int | None  # whose turn it is
    score: tuple[int, int] | None
    turn_word: str = "Turn"
    turns: int = 0  # the last turn, where that is fixed
    goal: str = ""  # how it is won, in three words or so

    @property
    def when(self) -> str:
        return f"{self.turn_word} {self.turn}" + (f" of {self.turns}" if self.turns else "")


class Panel(Struct, frozen=True):
    title: str
    lines: list[Line]
    tone: str = "title"


class Card(Struct, frozen=True):
    """Something to read beside the board, with what it speaks of lit there."""

    title: str
    lines: list[Line]
    marks: Mapping[int, Mark] = {}


class Offer(Struct, frozen=True):
    """How one option of a choice is shown. Several offers may share a cell; the cursor takes the first."""

    answer: Answer
    label: str
    cell: int | None = None
    key: str = ""  # a one-key shortcut; of offers that share a key, the one under the cursor is taken
    key_label: str = ""  # the shortcut's words in the key line, if not the label
    mark: Mark = Mark("target")
    minor: bool = False  # one of a mass of cells, which Tab and option lists pass over
    ends: tuple[int, int] | None = None  # it can also be picked by pointing at these two cells, in either order


class Preview(Struct, frozen=True):
    """What an answer would do: odds and modifiers in words, and marks on the board."""

    lines: list[Line] = []
    marks: Mapping[int, Mark] = {}
    warning: str = ""  # shown in alarm, as when the choice may kill the player's own figure
    confirm: str = ""  # a yes-or-no question that the screen asks before it takes the answer
    brief: str = ""  # its odds or its point in about 18 columns, to compare it with others in a list
    chance: float | None = None  # the one of those odds to draw as a bar
    threats: list[Line] = []  # who could attack a figure that goes there, and the likely harm; the worst first


class Threat(Struct, frozen=True):
    """What one enemy figure could do next."""

    cell: int  # where it stands
    reach: int  # the cells in which it could attack, as a set of bits
    line: Line  # whom it could attack as things stand, and the likely harm; or that it can reach nobody
    harm: float = 0  # to put the worst first; 0 if it can reach nobody


class Told(Struct, frozen=True):
    """An event in words, and how to play it out on the board.

    A `move` or a `shot` goes along `cells`, from the first to the last. A `blast` spreads from the first to the rest.
    A `hit` or a `fall` befalls whoever is in them. With no motion, they are only lit.
    """

    line: Line
    cells: tuple[int, ...] = ()
    minor: bool = False  # playback need not pause for it
    motion: Literal["", "move", "shot", "blast", "hit", "fall"] = ""
    side: int | None = None  # whose trail a move leaves
    notice: bool = False  # play stops until it has been read, at any pace

    @property
    def marks(self) -> dict[int, Mark]:
        """How it looks once it has happened."""
        if not self.cells:
            return {}
        first, last = self.cells[0], self.cells[-1]
        match self.motion:
            case "move":
                trail = Mark("path" if self.side is None else SIDES[self.side])
                return {last: Mark("actor")} | {cell: trail for cell in self.cells if cell != last}
            case "shot":
                return {last: Mark("danger"), first: Mark("actor")} | dict.fromkeys(self.cells[1:-1], Mark("path"))
            case "blast" | "hit":
                return dict.fromkeys(self.cells, Mark("danger"))
            case "fall":
                return dict.fromkeys(self.cells, Mark("fallen"))
        return dict.fromkeys(self.cells, Mark("actor"))


class Beat(NamedTuple):
    """One event, with the positions before and after the answer that caused it."""

    event: Event
    before: Any
    pos: Any


class Ask(Enum):
    THE_PLAYER = auto()


# Is given each of its player's choices in turn. It answers one, leaves it to the player, or with None is finished.
Plan = Callable[[Any], Answer | Ask | None]


class Shortcut(Struct, frozen=True):
    """One key that gives several answers, beginning with the pending choice."""

    key: str
    label: str
    plan: Plan
    about: str = ""  # a sentence for the list of keys
