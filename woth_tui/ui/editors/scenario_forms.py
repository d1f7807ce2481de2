"""A form for any part of a scenario, made from that part's own type, so that a new kind of objective needs none."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.engine.values import Value
from woth_tui.errors import UserError
from woth_tui.game.referee import ON_OFF
from woth_tui.game.view import Span, line
from woth_tui.scenarios import edits
from woth_tui.scenarios.edits import ENTRIES, NAMING, SPOTS, Path
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.rules.mission import Goals, Mission, Trigger
from woth_tui.text import fold, one_line
from woth_tui.ui.dialogs import AskText, Pick
from woth_tui.ui.editors.scenario_words import NOUNS, WHEN, about, label, summary
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form
from woth_tui.ui.widgets.passage import Passage

NONE = "(none)"
HIDDEN = ("seed", "mission")
FIRST = ("name", "briefing", "turns", "at_limit", "p1", "p2", "triggers")  # of a mission's rows


@dataclass(frozen=True)
class Subject:
    """What a form and the forms under it work on. Each change goes straight to the editor."""

    get: Callable[[], Any]
    set: Callable[[Any], None]  # raises UserError, changing nothing
    offers: Callable[[], Mapping[str, Sequence[str]]]  # the names that exist, by what they name or by field
    mistake: Callable[[], str]
    here: str  # the cursor's cell


def _bare(kind: inspect.Type) -> list[inspect.Type]:
    """The types that a field may hold."""
    if isinstance(kind, inspect.Metadata):
        return _bare(kind.type)
    return [each for one in kind.types for each in _bare(one)] if isinstance(kind, inspect.UnionType) else [kind]


@dataclass(frozen=True)
class Slot:
    """A field of a struct. If it is a list, `kinds` are those of its items."""

    key: str
    kinds: list[inspect.Type]
    required: bool
    optional: bool
    most: int = 0  # items, if it is a list

    @property
    def structs(self) -> list[Any]:
        return [kind.cls for kind in self.kinds if isinstance(kind, inspect.StructType)]


def slots(struct: type[Value]) -> dict[str, Slot]:
    info, found = inspect.type_info(struct), {}
    assert isinstance(info, inspect.StructType)
    for field in info.fields:
        every = _bare(field.type)
        kinds, most = [kind for kind in every if not isinstance(kind, inspect.NoneType)], 0
        first, optional = kinds[0], len(kinds) < len(every)
        if field.name in HIDDEN or (isinstance(first, inspect.DictType) and field.name not in ENTRIES):
            continue
        if isinstance(first, inspect.DictType):
            kinds, most = [inspect.type_info(ENTRIES[field.name])], first.max_length or 99
        elif isinstance(first, inspect.VarTupleType) and field.name not in SPOTS:
            kinds, most = _bare(first.item_type), first.max_length or 99
        found[field.name] = Slot(field.name, kinds, field.required, optional, most)
    return found


class PartScreen(Page[None]):
    BINDINGS = [Binding("x,delete", "remove", "remove"), Binding("q,escape", "back", "done")]

    def __init__(self, heading: str, subject: Subject, path: Path = ()) -> None:
        super().__init__()
        self.heading, self.subject, self.path = heading, subject, path
        self.presses: dict[str, Callable[[str], object]] = {}  # by row: what its new value, or Enter, does
        self.removable: dict[str, Path] = {}

    @property
    def value(self) -> Any:
        return edits.part(self.subject.get(), self.path)

    def body(self) -> ComposeResult:
        self.form, self.warning = Form(self.fields()), Passage(classes="mistake")
        yield Vertical(self.form, self.warning, classes="centred")

    def on_screen_resume(self) -> None:
        self.refill()

    def refill(self) -> None:
        self.form.fill(self.fields())
        self.warning.show(line(Span(self.subject.mistake(), "warn")))

    # The rows

    def fields(self) -> list[Field]:
        value, self.offers = self.value, self.subject.offers()
        self.presses, self.removable = {}, {}
        lacking = {key for key in ("kit", "facing") if not self.offers.get(key)}
        shown = [slot for slot in slots(type(value)).values() if slot.key not in lacking]
        rows = []
        if isinstance(value, Mission):
            shown.sort(key=lambda slot: FIRST.index(slot.key) if slot.key in FIRST else len(FIRST))
        if isinstance(value, Trigger):
            when = next(key for key in WHEN if getattr(value, key) is not None)
            unused = {*WHEN, *(["by"] if when in ("turn", "falls") else [])} - {when}
            shown = [slot for slot in shown if slot.key not in unused]
            rows.append(Field("when", "When", "It fires only once.", WHEN[when], opens=True))
            self.presses["when"] = lambda _: self._ask_when(self._set_when)
        for slot in shown:
            rows += self._items(slot) if slot.most else [self._row(slot, (slot.key,), label(value, slot.key))]
        if isinstance(value, Mission):
            rows.append(
                Field("classic", "Remove the mission", "It is then won as the game's own rules say.", button=True)
            )
            self.presses["classic"] = lambda _: self._remove_all()
        return rows

    def _items(self, slot: Slot) -> Iterator[Field]:
        items, noun = edits.part(self.value, (slot.key,)), NOUNS.get(slot.key, slot.key)
        for number in range(len(items)):
            yield self._row(slot, (slot.key, number), noun.capitalize())
        if len(items) < slot.most:
            self.presses[slot.key] = lambda _: self._make(slot, partial(self._append, slot))
            yield Field(slot.key, f"+ Add {noun}", about(self.value, slot.key), button=True)

    def _row(self, slot: Slot, path: Path, title: str) -> Field:
        key, value, text = str(path), edits.part(self.value, path), about(self.value, slot.key)
        optional = slot.optional and slot.key not in WHEN
        if slot.most or optional:
            self.removable[key] = path
        if slot.structs or slot.key in SPOTS:
            self.presses[key] = lambda _: self._open(slot, path, title)
            return Field(key, title, text, summary(value), blank=NONE, opens=True)
        shown = "" if value is None else ON_OFF[value] if isinstance(value, bool) else one_line(str(value))

        def answered(typed: str) -> None:
            if typed != shown:  # a briefing that is only looked at keeps its paragraphs
                self._put(path, _read(slot, typed))

        self.presses[key] = answered
        if choices := self._choices(slot):
            return Field(key, title, text, shown or NONE, [NONE, *choices] if optional else choices)
        return Field(key, title, text, shown, blank=NONE)

    def _choices(self, slot: Slot) -> Sequence[str]:
        match slot.kinds[0]:
            case inspect.BoolType():
                return ON_OFF
            case inspect.IntType(ge=int(least), le=int(most)):
                return [str(number) for number in range(least, most + 1)]
            case inspect.LiteralType(values=values):
                usual = ("p1", "p2", *values)
                return [str(each) for each in sorted(values, key=usual.index)]
        return self.offers.get(NAMING.get(slot.key, slot.key), ())

    # Changes

    def on_form_changed(self, event: Form.Changed) -> None:
        with self.app.reporting():
            if press := self.presses.get(event.field.key):
                press(event.field.value)
        self.refill()

    def _put(self, path: Path, new: Any) -> None:
        self.subject.set(edits.with_part(self.subject.get(), (*self.path, *path), new))
        self.refill()

    def _remove_all(self) -> None:
        self.subject.set(None)
        self.dismiss()

    def action_remove(self) -> None:
        with self.app.reporting():
            if self.form.field.key not in self.removable:
                raise UserError("That row cannot be removed.")
            path = (*self.path, *self.removable[self.form.field.key])
            self.subject.set(edits.without_part(self.subject.get(), path))
            self.refill()

    def _descend(self, path: Path, title: str) -> None:
        heading = f"{self.heading.rpartition(' > ')[2]} > {title}"
        self.app.push_screen(PartScreen(heading, self.subject, (*self.path, *path)))

    def _open(self, slot: Slot, path: Path, title: str) -> None:
        def made(new: Any) -> None:
            self._put(path, new)
            self._descend(path, title)

        if slot.key in SPOTS:
            self._ask_where(slot, path)
        elif edits.part(self.value, path) is None:
            self._make(slot, made)
        else:
            self._descend(path, title)

    def _append(self, slot: Slot, new: Any) -> None:
        items = edits.part(self.value, (slot.key,))
        self._put((slot.key,), (*items, new))
        if slot.structs:
            self._descend((slot.key, len(items)), NOUNS.get(slot.key, slot.key).capitalize())

    def _ask_where(self, slot: Slot, path: Path) -> None:
        many = isinstance(slot.kinds[0], inspect.VarTupleType)

        def put(text: str) -> None:
            spots = tuple(spot.strip() for spot in text.split(",") if spot.strip())
            if spots:
                self._put(path, spots if many else text)

        def picked(row: int) -> None:
            if row:
                self._put(path, (spots[row - 1],) if many else spots[row - 1])
            else:
                question = "A cell such as C3, or a block such as C3-F5." + (" Commas part several." if many else "")
                self.app.ask(AskText(question, summary(edits.part(self.value, path))), put)

        places = () if isinstance(self.value, edits.Place) or slot.optional else self.offers["marked"]
        spots = [self.subject.here, *places, *(edge for (edge,) in edits.EDGES.values())]
        rows = ["Type it...", f"{spots[0]}, where the cursor is", *spots[1:]]
        self.app.ask(Pick("Where?", rows), picked)

    def _ask_when(self, then: Callable[[dict[str, Any]], object]) -> None:
        def picked(row: int) -> None:
            key = list(WHEN)[row]
            then({key: 2 if key == "turn" else self._first(slots(Trigger)[key], "")})

        self.app.ask(Pick("When?", list(WHEN.values())), picked)

    def _set_when(self, when: dict[str, Any]) -> None:
        self._put((), replace(self.value, **dict.fromkeys(WHEN) | when, by=None))

    # New things

    def _make(self, slot: Slot, then: Callable[[Any], object]) -> None:
        noun, structs, choices = NOUNS.get(slot.key, slot.key), slot.structs, self._choices(slot)
        if structs == [Trigger]:
            self._ask_when(lambda when: then(Trigger(**when)))
        elif structs == [Goals]:
            then(Goals())
        elif len(structs) > 1:
            tags = [str(struct.__struct_config__.tag) for struct in structs]
            dialog = Pick("What kind of objective?", tags, notes=[KINDS.get(tag, "") for tag in tags])
            self.app.ask(dialog, lambda row: then(self._blank(structs[row], slot)))
        elif structs:
            then(self._blank(structs[0], slot))
        elif choices:
            self.app.ask(Pick(f"Which {noun}?", choices), lambda row: then(choices[row]))
        else:
            raise UserError(f"This game has no {noun}.")

    def _blank(self, struct: type[Value], within: Slot) -> Value:
        noun = NOUNS.get(within.key, within.key)
        return struct(**{slot.key: self._first(slot, noun) for slot in slots(struct).values() if slot.required})

    def _first(self, slot: Slot, noun: str) -> Any:
        """Something to fill a field that cannot be empty, and is not in use if it is the key of a table."""
        if slot.key in SPOTS:
            return (self.subject.here,) if isinstance(slot.kinds[0], inspect.VarTupleType) else self.subject.here
        if slot.key == "name":
            taken = {fold(name) for name in self.offers.get(noun, ())}
            return next(name for n in range(1, 999) if fold(name := f"{noun.capitalize()} {n}") not in taken)
        if isinstance(slot.kinds[0], inspect.IntType):
            return max(slot.kinds[0].ge or 0, 1)
        used = {key for field in ("ground", "traits") for key in getattr(self.value, field, ())}
        if free := [choice for choice in self._choices(slot) if slot.key in NAMING or choice not in used]:
            return free[0]
        if slot.key in NAMING:
            raise UserError(f"There is no {NAMING[slot.key]} yet. Put one on the map first, with enter.")
        raise UserError(f"There is no other {noun} to add.")


def _read(slot: Slot, typed: str) -> Any:
    if slot.optional and typed in ("", NONE):
        return None
    match slot.kinds[0]:
        case inspect.BoolType():
            return typed == "true"
        case inspect.IntType() if not typed.removeprefix("-").isdecimal():
            raise UserError("It needs a whole number.")
        case inspect.IntType():
            return int(typed)
        case inspect.StrType(min_length=1) if not typed:
            raise UserError("It needs a name.")
        case inspect.StrType(max_length=int(most)) if len(typed) > most:
            raise UserError(f"That can be {most} characters long, and this is {len(typed)}.")
    return typed
