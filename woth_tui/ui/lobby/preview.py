"""A challenge as it would begin: the board, and beside it the forces, the mission and the terms."""

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal, Vertical
from textual.message import Message

from woth_tui.errors import UserError
from woth_tui.game.referee import Option, as_written
from woth_tui.game.view import Line, Span, Tile, line
from woth_tui.games.catalogue import find_game
from woth_tui.geometry.grid import Grid
from woth_tui.lobby.challenges import Challenge, Setup, belongs_to
from woth_tui.lobby.lobby import Lobby
from woth_tui.text import one_line
from woth_tui.ui.battle.battlefield import CARD, panel_rows
from woth_tui.ui.lobby.preview_words import SIDE_NAMES, described, labelled
from woth_tui.ui.menus.new_game import held
from woth_tui.ui.menus.reader import Reader, Scroll
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.board import BoardView
from woth_tui.ui.widgets.form import Field, Form


class Map(BoardView, can_focus=True):
    """With the focus it has a cursor, to ask what is in a cell, and to scroll a board that is too large."""

    BINDINGS = [
        Binding("left,h", "step(-1, 0)", "look around", key_display="arrows"),
        Binding("right,l", "step(1, 0)", show=False),
        Binding("up,k", "step(0, -1)", show=False),
        Binding("down,j", "step(0, 1)", show=False),
    ]

    class Pointed(Message):
        """The cursor has moved, come or gone."""

    def __init__(self, grid: Grid) -> None:
        super().__init__(grid)
        self.cell = len(grid.names) // 2

    @property
    def cursor(self) -> int | None:
        return self.cell if self.screen.focused is self else None

    def action_step(self, dx: int, dy: int) -> None:
        self.cell = self.grid.step(self.cell, dx, dy)
        self.post_message(self.Pointed())

    def on_focus(self) -> None:
        self.post_message(self.Pointed())

    def on_blur(self) -> None:
        self.post_message(self.Pointed())

    def on_board_view_clicked(self, event: BoardView.Clicked) -> None:
        self.cell = event.cell
        self.post_message(self.Pointed())


class PreviewScreen(Page[str]):
    """By itself it shows a challenge that I have yet to make. With a `button`, I choose my force and `agree`."""

    DEFAULT_CSS = """
    PreviewScreen #room { height: 1fr; }
    PreviewScreen #side { width: 1fr; height: 1fr; border-left: solid $rule; }
    PreviewScreen.no-map #side { border-left: none; margin-top: 1; }
    PreviewScreen Scroll { height: 1fr; }
    PreviewScreen #side > Form { border-bottom: solid $rule; }
    """
    AUTO_FOCUS = "Menu"
    BINDINGS = [
        Binding("space,pagedown", "page(1)", "more", key_display="space", priority=True),
        Binding("pageup", "page(-1)", show=False, priority=True),
        Binding("down,j", "scroll(1)", show=False),
        Binding("up,k", "scroll(-1)", show=False),
        Binding("tab", "map", "map", priority=True),
        Binding("i", "info", "forces"),
        Binding("question_mark", "rules", "rules"),
    ]
    button: Field | None = None

    def __init__(self, key: str, challenge: Challenge) -> None:
        super().__init__()
        self.key, self.challenge, self.game = key, challenge, find_game(challenge.game)
        self.heading = self.game.title
        self.values: dict[str, str] = {}  # my own side's options
        self.options: list[Option] = []
        self.setup: Setup | None = None
        self.trouble = ""  # why there is none
        self.columns = 0  # beside the map

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.app.lobby
        return lobby

    @property
    def mine(self) -> bool:
        return self.challenge.by == self.lobby.name

    @property
    def side(self) -> int:
        return self.challenge.side if self.mine else 1 - self.challenge.side

    def set_up(self) -> Setup:
        return self.lobby.draft(self.key, self.challenge)

    def agree(self) -> None:
        raise NotImplementedError

    # Showing

    def body(self) -> ComposeResult:
        self._think()
        self.map = Map(self.game.grid) if self.game.grid and not self.challenge.league else None
        self.form = Form(self._fields()) if self.button else None
        self.words = Scroll([], self.app.palette, at_end=False)
        self.words.can_focus = False
        self.set_class(self.map is None, "no-map")
        side = Vertical(*([self.form] if self.form else []), self.words, id="side")
        yield Horizontal(*([self.map] if self.map else []), side, id="room")

    def on_mount(self) -> None:
        if self.app.notifier:  # news of this very challenge would only hide the button
            self.app.notifier.banner.drop(self.key)
        if self.form:  # the app's own style sheet would outrank a rule here
            self.form.menu.styles.padding = 0
            self.form.note.styles.margin, self.form.note.styles.min_height = 0, 0
            self.form.note.styles.max_height = 4
        self._lay_out()  # so that the first frame is already right

    def _think(self) -> None:
        try:
            self.options = self.lobby.options(self.game.id, self.challenge.league)
            self.setup, self.trouble = self.set_up(), ""
        except UserError as error:
            self.setup, self.trouble = None, one_line(self.app.home.without_paths(str(error)))

    def _fields(self) -> list[Field]:
        assert self.button is not None
        mine = [option for option in self.options if belongs_to(self.side, option.key)]
        fields = labelled(mine, self.values, "Your" if self.columns >= CARD else "")
        side = Field("side", "Side", "", SIDE_NAMES[self.side], [SIDE_NAMES[self.side]])
        return [self.button, *(held(fields, self.setup.fixed if self.setup else {}) or [side])]

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out()

    def look_again(self) -> None:
        self._think()
        self._lay_out()

    def _lay_out(self) -> None:
        from woth_tui.ui.editors.scenario_map import fit_map  # slow to import, and the lobby does not need it

        self.columns = (fit_map(self, self.map) if self.map else self.size.width - 1) - 2
        if self.form:
            self.form.fill(self._fields())
        if self.map:
            tiles = dict.fromkeys(range(len(self.map.grid.names)), Tile())
            if self.setup and (play := self.setup.play):
                tiles = self.game.presenter.tiles(play.pos, play.rules, self.map.scale.counter)
            self.map.show(tiles, cursor=self.map.cursor)
        self.words.lines = self._description()
        if self.words.size.width:  # or else it wraps them when it is given its room
            self.words.on_resize()
            self.words.refresh()

    def _description(self) -> list[Line]:
        if self.setup is None:
            return [line(Span(self.trouble, "bad"))]
        play, challenge = self.setup.play, self.setup.challenge
        if play and self.map and (cell := self.map.cursor) is not None:
            short, *long = self.game.presenter.describe(play.pos, play.rules, cell)
            return [line(Span(f"{self.map.grid.names[cell]}: ", "key"), " ".join(long) or short)]
        players = challenge.players((challenge.to or "Anyone") if self.mine else self.lobby.name)
        rows = described(self.setup, self.options, players, self.side, self.columns)
        if challenge.league:
            rows += [(), line(self.lobby.leagues(self.game.id).get(challenge.league, ""))]
            rows += [line(Span("Each battle's map is made as the league goes on.", "dim"))]
        elif self.mine:
            rows.insert(0, line(Span("Until they choose, their force is the usual one.", "dim")))
        return rows

    def on_map_pointed(self) -> None:
        if self.columns:
            self._lay_out()

    # Doing

    def on_form_changed(self, event: Form.Changed) -> None:
        if event.field.button:
            with self.app.reporting():
                try:
                    self.agree()
                except UserError:
                    self.look_again()
                    raise
        elif belongs_to(self.side, event.field.key) and not (self.setup and event.field.key in self.setup.fixed):
            self.values[event.field.key] = event.field.value
            self.look_again()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action not in ("map", "info") or not self.challenge.league

    def action_page(self, way: int) -> None:
        """Round and round, so that one key reads it all."""
        words = self.words
        at_end = way > 0 and words.scroll_y >= words.max_scroll_y
        words.scroll_to(y=0 if at_end else words.scroll_y + way * max(words.size.height - 1, 1), animate=False)

    def action_scroll(self, way: int) -> None:
        self.words.scroll_relative(y=way, animate=False)

    def action_map(self) -> None:
        self.set_focus(self.map if self.focused is not self.map else self.form.menu if self.form else None)

    def action_info(self) -> None:
        if self.setup and (play := self.setup.play):
            rows = panel_rows(self.game.presenter.panels(play.pos, play.rules), self.size.width - 4)
            self.app.push_screen(Reader(f"{self.game.title}: the forces", rows))

    def action_rules(self) -> None:
        book = self.game.folder
        self.app.open("help", book, "", None, book if as_written(self.challenge.options) else "")
