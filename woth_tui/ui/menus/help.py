"""The keys and the rulebooks, a section at a time, with a search across them all."""

import re
from typing import NamedTuple

from rich.markdown import Markdown
from rich.theme import Theme
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll
from textual.widgets import Input, Static

from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.rulebook import MISSIONS, books, split
from woth_tui.ui.dialogs import LineInput
from woth_tui.ui.keymap import KEYMAP, keys_for
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

BASICS = """The screen always says whose decision it is, what is asked, and which keys answer it. The cursor starts on a
sensible answer, so Enter alone plays a fair game. Click a cell or an option to select it, and again to choose it. Any
key skips the playback of moves. The game is saved after every answer, so leave whenever you like; ctrl+q quits from
anywhere. Each question may add keys of its own, which it shows."""
STYLES = {"markdown.code": "bold", "markdown.table.header": "bold", "markdown.table.border": "none"}


class Section(NamedTuple):
    book: str
    heading: str
    text: str
    first: bool


class HelpScreen(Page[None]):
    """Opens at a book's heading, under some lines that explain what the player was looking at.

    `as_written` names the book of a game that is being played by its designer's own rules.
    """

    heading = "Help"
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("slash", "search", "search"),
        Binding("pagedown,space", "scroll(1)", "read on", key_display="space"),
        Binding("pageup,b", "scroll(-1)", "read back", key_display="b"),
        Binding("q,escape,question_mark", "back", "back"),
    ]

    def __init__(
        self, book: str = "", topic: str = "", context: list[Line] | None = None, as_written: str = ""
    ) -> None:
        super().__init__()
        self.as_written = as_written
        self.wanted, self.context = (book, topic), context or []

    def body(self) -> ComposeResult:
        keys = keys_for(self.app.settings.keys)
        table = "".join(
            f"| {' '.join(f'`{k}`' for k in (*a.also, *keys[n]))} | {a.label} |\n" for n, a in KEYMAP.items()
        )
        self.sections = [Section("", "Keys", f"{BASICS}\n\n| Key | In a battle |\n|---|---|\n{table}", True)]
        for book, text in books(self.app.home.content, GAMES, self.as_written).items():
            self.sections += [Section(book, *part, n == 0) for n, part in enumerate(split(text).items())]
        self.search, self.menu, self.text = LineInput(placeholder="/ searches every rulebook"), Menu(), Static()
        self.above = Passage()
        self.page = VerticalScroll(self.above, self.text, classes="beside")
        yield self.search
        yield Container(self.menu, self.page, classes="split")

    def on_mount(self) -> None:
        self.app.console.push_theme(Theme(STYLES))
        book = [n for n, section in enumerate(self.sections) if section.book == self.wanted[0]] or [0]
        shared = [n for n, section in enumerate(self.sections) if section.book == MISSIONS]
        named = (self.sections[n] for n in (*book, *shared) if self.sections[n].heading == self.wanted[1])
        self.start = next(named, self.sections[book[0]])
        self.narrow("", self.sections.index(self.start))

    def on_unmount(self) -> None:
        self.app.console.pop_theme()

    def narrow(self, query: str, at: int = 0) -> None:
        self.words = query.casefold().split()
        self.shown = [
            s for s in self.sections if all(word in f"{s.heading} {s.text}".casefold() for word in self.words)
        ]
        if self.words:  # the book in hand first, and in it the sections named for what is sought
            self.shown.sort(key=lambda s: (s.book != self.wanted[0], self.words[0] not in s.heading.casefold()))
        rows = [line(Span(s.heading, "key")) if s.first else line(" ", s.heading) for s in self.shown]
        self.menu.fill(rows, at)
        if not self.shown:
            self.above.show(line("Nothing in the rulebooks has those words."))
            self.text.update("")

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if event.option_index >= len(self.shown):
            return
        section = self.shown[event.option_index]
        book = next(s.heading for s in self.sections if s.book == section.book)
        title = line(Span(section.heading, "title"), Span("" if section.first else f"  ({book})", "dim"))
        self.above.show(*([*self.context, ()] if self.context and section is self.start else []), title, ())
        text = section.text or "See the sections below this one."
        if self.words:
            text = re.sub(rf"(?i)(?<![\w*`])({'|'.join(map(re.escape, self.words))})(\w*)(?![\w*`])", r"**\1\2**", text)
        self.text.update(Markdown(text, hyperlinks=False))
        self.page.scroll_home(animate=False)

    def on_input_changed(self, event: Input.Changed) -> None:
        if event.value.casefold().split() != self.words:
            self.narrow(event.value)

    def on_input_submitted(self) -> None:
        self.menu.focus()

    def action_search(self) -> None:
        self.search.focus()

    def action_scroll(self, pages: int) -> None:
        self.page.scroll_relative(y=pages * (self.page.size.height - 2), animate=False)
