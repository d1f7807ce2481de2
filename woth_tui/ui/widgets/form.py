"""Rows of settings: left and right change a value, and Enter lists the choices or asks for text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalGroup
from textual.message import Message

from woth_tui.game.referee import Option
from woth_tui.game.view import Line, Span, line
from woth_tui.text import fit, one_line
from woth_tui.ui.dialogs import AskText, Pick
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

_SHOWN = {"true": "on", "false": "off"}


@dataclass
class Field:
    """With `choices` a value is picked; with `button` the row is pressed; otherwise text is typed."""

    key: str
    label: str
    help: str = ""
    value: str = ""
    choices: Sequence[str] = ()
    about: Mapping[str, str] | None = None
    blank: str = ""  # what an empty value means
    editor: str = ""  # a route, and any arguments, that dismisses with a further choice
    button: bool = False
    opens: bool = False  # it shows a value, but is pressed like a button


def option_fields(options: Sequence[Option], values: Mapping[str, str]) -> list[Field]:
    """A game's options as rows."""
    return [
        Field(
            option.key,
            f"{option.key[:2].upper()} {option.label.lower()}" if _bare(option) else option.label,
            option.help,
            values.get(option.key, option.choices[0]),
            option.choices,
            option.about,
            editor=option.editor,
        )
        for option in options
    ]


def _bare(option: Option) -> bool:
    """Is it one side's option, with a label that does not say whose?"""
    sided = ("p1", "p2", "north", "south", "player")
    return option.key.startswith(("p1-", "p2-")) and not option.label.lower().startswith(sided)


class Form(VerticalGroup):
    BINDINGS = [
        Binding("right,l", "turn(1)", "change", key_display="left/right"),
        Binding("left,h", "turn(-1)", show=False),
    ]

    class Changed(Message):
        """A value has changed, or a button was pressed."""

        def __init__(self, field: Field) -> None:
            super().__init__()
            self.field = field

    def __init__(self, fields: Sequence[Field], id: str | None = None) -> None:
        super().__init__(id=id)
        self.fields = list(fields)
        self.menu, self.note = Menu(self._rows()), Passage(classes="note")

    def compose(self) -> ComposeResult:
        yield self.menu
        yield self.note

    @property
    def values(self) -> dict[str, str]:
        return {field.key: field.value for field in self.fields if not field.button}

    @property
    def field(self) -> Field:
        return self.fields[self.menu.highlighted or 0]

    def fill(self, fields: Sequence[Field]) -> None:
        self.fields = list(fields)
        self.menu.fill(self._rows())

    def _rows(self) -> list[Line]:
        width = max(len(field.label) for field in self.fields if not field.button) + 2
        rows = []
        for field in self.fields:
            value = Span(_SHOWN.get(field.value, field.value), "key") if field.value else Span(field.blank, "dim")
            arrows = [Span(arrow, "dim") for arrow in (("< ", " >") if field.choices else ("  ", ""))]
            row = line(fit(field.label, width), arrows[0], value, arrows[1])
            rows.append(line(Span(field.label, "title")) if field.button else row)
        return rows

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        event.stop()
        about = (self.field.about or {}).get(self.field.value, "")
        self.note.show(*(line(Span(text, tone)) for text, tone in ((about, ""), (self.field.help, "dim")) if text))

    def action_turn(self, step: int) -> None:
        field = self.field
        if field.choices:
            at = field.choices.index(field.value) if field.value in field.choices else 0
            self._set(field, field.choices[(at + step) % len(field.choices)])

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        event.stop()
        field, app = self.field, self.menu.app
        if field.button or field.opens:
            self.post_message(self.Changed(field))
        elif not field.choices:
            app.push_screen(AskText(field.help or field.label, field.value), lambda text: self._set(field, text))
        elif len(field.choices) == 2 and not field.editor:
            self.action_turn(1)
        else:
            rows = list(field.choices)
            if field.editor:
                rows.append("Browse, build or edit...")
            at = field.choices.index(field.value) if field.value in field.choices else 0
            notes = [(field.about or {}).get(row, "") for row in rows]
            app.push_screen(Pick(field.label, rows, at, notes), lambda index: self._picked(field, index))

    def _picked(self, field: Field, index: int | None) -> None:
        if index == len(field.choices):
            self.menu.app.open(*field.editor.split(), then=lambda name: self._set(field, name))
        elif index is not None:
            self._set(field, field.choices[index])

    def _set(self, field: Field, value: str | None) -> None:
        if value is not None:
            field.value = one_line(value)
            self.fill(self.fields)
            self.post_message(self.Changed(field))
