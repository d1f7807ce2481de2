"""A server's lobby: who is on, challenges, my games, and games to watch."""

from collections.abc import Callable, Collection
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll

from woth_tui.errors import FileError
from woth_tui.game.view import Line, Span, line
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.shared import Shared
from woth_tui.match.match import Match
from woth_tui.text import fit, fold
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.dialogs import Confirm
from woth_tui.ui.lobby.challenge import AcceptScreen, ChallengeScreen
from woth_tui.ui.lobby.rows import Row, Rows
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage

POLL = 1.0  # seconds between looks at the lobby's files
URGENT = ("for you", "abandoned?")
CLAIM = (
    "End this game, and take it as your win?",
    "End this league? You win the battle at hand, if one has begun, and the score then stands.",
)


class LobbyScreen(Page[str]):
    BINDINGS = [
        Binding("n", "challenge", "new challenge"),
        Binding("d", "decline", "decline"),
        Binding("c", "claim", "claim the game"),
        Binding("q,escape", "back", "menu"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.rows: list[Row | None] = []  # None for a heading
        self.wanted = ""  # the key of a row to move to

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.app.lobby
        return lobby

    @property
    def row(self) -> Row | None:
        return self.rows[self.menu.highlighted] if self.menu.highlighted is not None else None

    def body(self) -> ComposeResult:
        self.menu, self.who, self.note = Menu(), Passage(), Passage(classes="note")
        yield Container(self.menu, VerticalScroll(self.who, id="who", can_focus=False), id="hall")
        yield self.note

    def on_mount(self) -> None:
        self.retitle(f"Lobby: you are {self.lobby.name}")
        self.set_interval(POLL, self.look)

    def on_screen_resume(self) -> None:
        self.look()

    def on_resize(self, event: object) -> None:
        self.look()

    # Showing

    def look(self) -> None:
        if not self.is_active:
            return
        try:
            before, online = self.row, self.lobby.server_home.online()
            sections = Rows(self.lobby, online).sections()
        except FileError as error:
            self.dismiss(None)
            self.app.tell(f"The lobby cannot read {error}. Tell the host.")
            return
        self.show_players(online)
        self.show_rows(sections, self.wanted or (before.key if before else ""))
        self.wanted, now = "", self.row
        self.explain()
        waited = before and isinstance(before.subject, Challenge) and before.subject.by == self.lobby.name
        if before and now and waited and now.key == before.key and isinstance(now.subject, Shared):
            self.app.ring()
            self.open_game(now.key)

    def show_players(self, online: Collection[str]) -> None:
        names = sorted({*online} - {self.lobby.name}, key=fold)
        heading = line(Span(f"On now ({len(names) + 1})", "title"))
        self.who.show(heading, line(self.lobby.name, Span(" (you)", "dim")), *map(line, names))

    def show_rows(self, sections: dict[str, list[Row]], key: str) -> None:
        lines: list[Line] = []
        self.rows = []
        for title, rows in sections.items():
            if rows:
                gap: list[Line] = [()] if lines else []
                lines += [*gap, line(Span(title, "title")), *map(self.row_line, rows)]
                self.rows += [None] * (len(gap) + 1) + [*rows]
        places = {row.key: n for n, row in enumerate(self.rows) if row}
        place = places.get(key, min(places.values()))
        if lines != self.menu.rows:
            self.menu.fill(lines, place)
            for n in set(range(len(lines))) - set(places.values()):
                self.menu.disable_option_at_index(n)
        self.menu.highlighted = place

    def row_line(self, row: Row) -> Line:
        what, who, state = row.cells
        width = max(min(self.app.size.width * 3 // 4 - 43, 46), 8)
        tone = "key" if row.subject is None else ""
        return line(
            "  ", Span(fit(what, 23), tone), fit(who, width), " ", Span(state, "warn" if state in URGENT else "dim")
        )

    def explain(self) -> None:
        if row := self.row:
            self.note.show(line(Span(row.note, "dim")))
            self.query_one(KeyLine).keys = (("enter", row.enter),)
            self.refresh_bindings()
            if self.menu.highlighted == 1:  # so that the first heading shows
                self.menu.scroll_home(animate=False)

    def on_option_list_option_highlighted(self) -> None:
        self.explain()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        subject = self.row.subject if self.rows and self.row else None
        if action == "decline":
            return isinstance(subject, Challenge) and subject.to == self.lobby.name
        if action == "claim":
            return isinstance(subject, Shared) and self.lobby.claim_in(subject) == 0
        return True

    # Doing

    def on_option_list_option_selected(self) -> None:
        if (row := self.row) is None or not self.is_active:
            return
        match row.subject:
            case Shared():
                self.open_game(row.key)
            case Challenge(by=self.lobby.name):
                self.confirm("Withdraw your challenge?", partial(self.lobby.withdraw, row.key))
            case Challenge() as challenge:
                self.app.ask(AcceptScreen(row.key, challenge), self.open_game)
            case None:
                self.action_challenge()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        def agreed(_: object) -> None:
            act()
            self.look()

        self.app.ask(Confirm(question), agreed)

    def open_game(self, key: str) -> None:
        lobby = self.lobby
        self.app.clear_notifications()  # they would lie over the board's keys
        with self.app.reporting():
            game, lobby.visiting = lobby.open(key), key
            if isinstance(game, Match):
                self.app.open("battle", game, None, lobby.sides(game.record.seats), lobby.name, then=self.game_left)
            else:
                mine = lobby.sides(game.roster.seats)
                self.app.open("campaign", game, mine, lobby.name, then=self.game_left)

    def game_left(self, outcome: object) -> None:
        self.lobby.visiting = ""
        if outcome == TO_MENU:
            self.action_back()

    def action_challenge(self) -> None:
        def offered(key: str) -> None:
            self.wanted = key
            self.look()

        self.app.ask(ChallengeScreen(), offered)

    def action_decline(self) -> None:
        if row := self.row:
            self.confirm("Decline this challenge?", partial(self.lobby.withdraw, row.key))

    def action_claim(self) -> None:
        if (row := self.row) and isinstance(row.subject, Shared):
            self.confirm(CLAIM[row.subject.league], partial(self.lobby.claim, row.key))

    def action_back(self) -> None:
        self.dismiss(TO_MENU)
