"""Starting a season: its terms, and its players."""

from collections.abc import Sequence
from typing import cast

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.club.seasons import organising
from woth_tui.club.seasons.pairings import bracket, round_robin
from woth_tui.club.seasons.season import FEWEST, MOST, Kind, Terms
from woth_tui.game.view import Span, line
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.lobby.lobby import Lobby
from woth_tui.match.table.timing import TIMINGS
from woth_tui.text import fold, plural, some
from woth_tui.ui.dialogs import LineInput
from woth_tui.ui.lobby.challenge import ABOUT_TIMINGS
from woth_tui.ui.menus.new_game import TITLES, held
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form, option_fields
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage

KINDS = {
    "round robin": "Everyone plays everyone, and a table ranks them.",
    "knockout": "Lots are drawn for a bracket, and whoever loses a tie is out.",
}
MEETINGS = {"once": "Sides are shared out as evenly as they can be.", "twice": "The second time with sides swapped."}
DAYS = [str(days) for days in (1, 2, 3, 4, 5, 7, 10, 14, 21, 30, 60)]


class NameInput(LineInput):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """No name has a space, so that key is left to tick with."""
        return key != "space" and super().check_consume_key(key, character)


class PlayersScreen(Page[list[str]]):
    """Dismisses with the names that are ticked, however it is left."""

    DEFAULT_CSS = """
    PlayersScreen > Input { margin: 1 0; }
    PlayersScreen > Menu { height: 1fr; max-height: 100%; }
    PlayersScreen > #ticked { padding: 0 1; max-height: 4; margin-top: 1; }
    """
    BINDINGS = [
        Binding("enter,space", "tick", "tick", key_display="enter", priority=True),
        Binding("ctrl+a", "tick_all", "tick all shown", priority=True),
        Binding("tab,escape", "back", "done", key_display="tab", priority=True),
        *(Binding(key, f"move('cursor_{key}')", show=False, priority=True) for key in ("up", "down")),
        *(Binding(f"page{way}", f"move('page_{way}')", show=False, priority=True) for way in ("up", "down")),
    ]

    def __init__(self, names: Sequence[str], ticked: Sequence[str]) -> None:
        super().__init__()
        self.names, self.ticked = sorted(names, key=fold), set(ticked)
        self.shown = self.names

    def body(self) -> ComposeResult:
        self.search, self.menu = NameInput(placeholder="Type to find a name"), Menu()
        self.note, self.menu.can_focus = Passage(id="ticked"), False
        yield from (self.search, self.menu, self.note)

    def on_mount(self) -> None:
        self.show(0)

    def show(self, at: int | None = None) -> None:
        ticked = self.ticked
        self.menu.fill([line(Span(f"[x] {n}", "key") if n in ticked else f"[ ] {n}") for n in self.shown], at)
        self.retitle(f"Players: {len(ticked)} ticked, of {FEWEST} to {MOST}")
        listed = ", ".join(sorted(ticked, key=fold)) if self.shown else "No name has those letters."
        self.note.show(line(Span(listed, "dim")))

    def on_input_changed(self) -> None:
        sought = fold(self.search.value)
        self.shown = sorted((n for n in self.names if sought in fold(n)), key=lambda n: not fold(n).startswith(sought))
        self.show(0)

    def on_option_list_option_selected(self) -> None:
        self.action_tick()

    def action_move(self, how: str) -> None:
        getattr(self.menu, f"action_{how}")()

    def action_tick(self) -> None:
        if (at := self.menu.highlighted) is not None:
            self.set_ticked(self.ticked ^ {self.shown[at]}, at + 1)

    def action_tick_all(self) -> None:
        shown = set(self.shown)
        self.set_ticked(self.ticked - shown if shown <= self.ticked else self.ticked | shown)

    def set_ticked(self, ticked: set[str], at: int | None = None) -> None:
        if len(ticked) > MOST:
            self.app.tell(f"That would be {len(ticked)} players, and a season is for {MOST} at most.")
            return
        self.ticked, self.search.value = ticked, ""
        self.show(at)

    def action_back(self) -> None:
        self.dismiss(sorted(self.ticked, key=fold))


class NewSeasonScreen(Page[str]):
    """Dismisses with the season's id."""

    heading = "New season"
    BINDINGS = [Binding("s", "start", "start")]

    def __init__(self) -> None:
        super().__init__()
        self.players: list[str] = []
        self.values = {"name": "", "days": "7"}

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.app.lobby
        return lobby

    def choice(self, key: str, label: str, about: dict[str, str]) -> Field:
        return Field(key, label, "", self.values.setdefault(key, next(iter(about))), list(about), about)

    def fields(self) -> list[Field]:
        server_home, values = self.lobby.server_home, self.values
        game = self.choice("game", "Game", {listing.title: listing.blurb for listing in GAMES.values()})
        self.options = organising.shared_options(server_home, TITLES[game.value])
        self.fixed = find_game(TITLES[game.value]).referee.fixed(organising.common_home(server_home), values)
        options = held(option_fields(self.options, values), self.fixed)
        for option in options:
            option.editor = ""  # the library there has the organiser's own scenarios, which nobody else can play
        players = f"{len(self.players)}: {some(self.players, 4)}" if self.players else ""
        rows = [
            Field("name", "Name", "What is the season called?", values["name"], blank="(Enter to name it)"),
            Field("players", "Players", "Enter lists everyone.", players, blank="(Enter to tick them)", opens=True),
            self.choice("kind", "Kind", KINDS),
            self.choice("meetings", "Rivals meet", MEETINGS),
            Field("days", "Days a round", "A fixture that has not begun by then is forfeited.", values["days"], DAYS),
            self.choice("timing", "Clock", ABOUT_TIMINGS),
        ]
        return [Field("start", "Start", self.forecast(), button=True), *rows, game, *options]

    def forecast(self) -> str:
        count, twice = len(self.players), self.values["meetings"] == "twice"
        if count < FEWEST:
            return f"It needs a name, and {FEWEST} to {MOST} players."
        rounds, games = len(bracket(count)).bit_length() - 1, (count - 1) * (2 if twice else 1)
        if self.values["kind"] != "knockout":
            pairs = round_robin(count, twice)
            rounds, games = len(pairs), sum(map(len, pairs))
        days = plural(rounds * int(self.values["days"]), "day")
        return f"{games} games in {rounds} rounds, which have {days} in all. The first opens at once."

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(self.form, classes="centred")

    def on_mount(self) -> None:
        self.form.menu.highlighted = 1

    def on_form_changed(self, event: Form.Changed) -> None:
        field = event.field
        if field.button:
            self.action_start()
        elif field.opens:
            self.app.ask(PlayersScreen(self.lobby.server_home.players.names(), self.players), self.ticked)
        else:
            if field.key not in self.fixed:
                self.values[field.key] = field.value
            if field.key == "game":  # a scenario is for one game
                self.values.pop("scenario", None)
            self.refill()

    def ticked(self, names: list[str]) -> None:
        self.players = names
        self.refill()

    def refill(self) -> None:
        with self.app.reporting():
            self.form.fill(self.fields())

    def action_start(self) -> None:
        values = self.form.values
        changed = (o.key for o in self.options if o.key not in self.fixed and values[o.key] != o.choices[0])
        terms = Terms(
            values["name"],
            TITLES[values["game"]],
            cast(Kind, values["kind"]),
            {key: values[key] for key in changed},
            TIMINGS[values["timing"]],
            int(values["days"]),
            values["meetings"] == "twice",
        )
        with self.app.reporting():
            if self.is_active:
                self.dismiss(organising.start(self.lobby.server_home, self.lobby.name, terms, self.players))
