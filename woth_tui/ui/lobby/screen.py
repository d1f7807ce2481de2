"""A server's lobby: the notice, my games, fixtures and challenges, games to watch, who is on, and the chat."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container
from textual.widgets import Input

from woth_tui.club.hall import sources
from woth_tui.club.seasons import Due
from woth_tui.errors import FileError, UserError
from woth_tui.game.view import Line, Span, heading, line
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.shared import Shared
from woth_tui.match.match import Match
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.dialogs import AskText, Confirm, Pick
from woth_tui.ui.lobby.notifier import Notifier
from woth_tui.ui.lobby.panels import Talk, Who, named
from woth_tui.ui.lobby.row_list import RowList
from woth_tui.ui.lobby.rows import Row, Rows, tabled
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import flow, key_item, wrap
from woth_tui.ui.watching import Watch
from woth_tui.ui.widgets.passage import KeyLine, Passage
from woth_tui.ui.widgets.sheet import Sheet

# The least seconds between two looks: at what is mine, at the chat and who is on, and at others' games.
MINE_GAP, ROOM_GAP, OTHERS_GAP = 0.2, 0.25, 5.0
CROWD = 8  # players; with more, each line of chat wakes so many that the gap grows with them
CLAIM = (
    "End this game, and take it as your win?",
    "End this league? You win the battle at hand, if one has begun, and the score then stands.",
)
ASK_NOTICE = "The notice that heads everyone's lobby. An empty one takes it down."
WHILE_TALKING = ("hush", "earlier")


class LobbyScreen(Page[str]):
    DEFAULT_CSS = """
    LobbyScreen > #notice { padding: 0 1; max-height: 3; }
    LobbyScreen > #hall { height: 1fr; }
    LobbyScreen #list { height: 1fr; }
    LobbyScreen #list > Menu { height: 1fr; max-height: 100%; }
    LobbyScreen #about { height: 2; padding: 0 1; }
    LobbyScreen #room { height: 35%; min-height: 4; padding: 0 1; }
    LobbyScreen Who { dock: right; width: 30%; height: 100%; padding-left: 2; }
    LobbyScreen.roomy > #notice { margin-top: 1; }
    LobbyScreen.roomy > #hall { layout: horizontal; margin: 1 0; }
    LobbyScreen.roomy #about { height: 3; margin-top: 1; }
    LobbyScreen.roomy #room { width: 35%; max-width: 70; height: 100%; border-left: solid $rule; }
    LobbyScreen.roomy Who { dock: top; width: 100%; height: auto; max-height: 35%; padding: 0 0 1 0; }
    """
    BINDINGS = [
        Binding("n", "challenge", "challenge"),
        Binding("s", "seasons", "seasons"),
        Binding("r", "open('standings')", "standings"),
        Binding("l", "open('club-library')", "library"),
        Binding("p", "players", "players"),
        Binding("o", "notice", "notice"),
        Binding("q,escape", "back", "menu"),
        # These are shown beside what they act on.
        Binding("d", "decline", show=False),
        Binding("c", "claim", show=False),
        Binding("t,C", "talk", show=False),
        Binding("m", "mute", show=False),
        Binding("escape", "hush", "stop talking", priority=True),
        Binding("up", "earlier(1)", "earlier lines", priority=True),
        Binding("down", "earlier(-1)", show=False, priority=True),
        Binding("pageup", "earlier(4)", show=False, priority=True),
        Binding("pagedown", "earlier(-4)", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.lobby: Lobby = self.app.lobby
        self.notifier: Notifier = self.app.notifier
        self.hall = self.notifier.hall
        self.rows: list[Row | None] = []  # None for a heading
        self.wanted = ""  # the key of a row to move to
        self.accepted = ""  # the id of a game to open once the player stops talking
        self.organiser = False
        self._followed: tuple[list[Path], list[Path]] | None = None
        self._drawn: object = None  # all that the list's lines were made from
        self._offered: dict[str, Challenge] = {}
        self._playing = ExitStack()
        self.set_class(self.app.size.width >= 120 and self.app.size.height >= 34, "roomy")  # to be drawn only once

    @property
    def row(self) -> Row | None:
        return self.rows[self.menu.highlighted] if self.rows and self.menu.highlighted is not None else None

    def body(self) -> ComposeResult:
        self.notice, self.menu, self.about = Passage(id="notice"), RowList(), Sheet(id="about")
        self.who, self.talk = Who(self.lobby.name), Talk(self.lobby.name)
        yield self.notice
        yield Container(
            Container(self.menu, self.about, id="list"), Container(self.who, self.talk, id="room"), id="hall"
        )

    def on_mount(self) -> None:
        self.retitle(f"Lobby: you are {self.lobby.name}")
        # Each also looks twice a minute unasked, which keeps the times in the rows true.
        self.mine, self.others = Watch(self, self.look, MINE_GAP), Watch(self, self.look, OTHERS_GAP)
        self.room, self.offers = Watch(self, self.look_around, ROOM_GAP), Watch(self, self.look_at_offers, MINE_GAP)

    def on_screen_resume(self) -> None:
        if self.is_active:
            hall = self.hall
            self.notifier.in_lobby(True)
            self.room.follow(
                [hall.chat.path, self.lobby.server_home.organisers.path], [hall.online_folder, hall.playing_folder]
            )
            self.look_around()
            self.look()

    def on_screen_suspend(self) -> None:
        """Whatever lies over the lobby, nothing here is worth waking for."""
        self._followed = None
        for watch in (self.mine, self.room, self.offers, self.others):
            watch.follow()
        self.notifier.in_lobby(False)

    def on_unmount(self) -> None:
        self._playing.close()

    def on_resize(self, event: events.Resize) -> None:
        self.call_after_refresh(self.look)

    # Showing

    @contextmanager
    def reading(self) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            self.dismiss(None)
            self.app.tell(f"The lobby cannot read {error}. Tell the host.")

    def look_around(self) -> None:
        """At the chat and who is on, which needs no list of games."""
        if not self.is_active:
            return
        with self.reading():
            people = self.hall.people()
            self.talk.show_lines(self.hall.said(), self.notifier.muted)
            if people != self.who.people:
                self.who.show_people(people)
                self.organiser, self.room.gap = people[0].organiser, ROOM_GAP * max(len(people) / CROWD, 1)
                self.refresh_bindings()

    def look_at_offers(self) -> None:
        """Most are between other people, and eighty lobbies need not be drawn again for those."""
        with suppress(FileError):  # the next look says what is wrong
            if self.hall.challenges() != self._offered:
                self.look()

    def look(self) -> None:
        if not self.is_active:
            return
        with self.reading():
            self._offered = self.hall.challenges()
            before, sections = self.row, Rows(self.hall).sections()
            self.show_notice()
            self.show_rows(sections, self.wanted or (before.key if before else ""))
            self.wanted, now = "", self.row
            self.explain()
            self.follow()
            if before and before.awaited and now and now.key == before.key and isinstance(now.subject, Shared):
                self.accepted = now.key
                self.open_accepted()

    def follow(self) -> None:
        """A move is heard of at once in my own games, and now and then in others'."""
        hall, games = self.hall, [row.subject for row in self.rows if row and isinstance(row.subject, Shared)]
        mine = sorted(sources(game for game in games if self.lobby.name in game.players))
        leagues = sorted(sources(game for game in games if game.league))
        if (mine, leagues) != self._followed:
            self._followed = mine, leagues
            self.mine.follow([hall.board.path, *mine], [hall.seasons_folder])
            self.offers.follow(folders=[hall.challenges_folder])
            self.others.follow([hall.board.path, *leagues], [*hall.games_folders, hall.online_folder])
            self.call_later(self.look)  # a move may have been made just before

    def show_notice(self) -> None:
        notice = self.hall.notice()
        self.notice.display = notice is not None
        if notice:
            self.notice.show(line(Span("Notice: ", "magic"), Span(notice.text, "warn"), Span(f" ({notice.by})", "dim")))

    def show_rows(self, sections: dict[str, list[Row]], key: str) -> None:
        width, roomy = self.app.size.width, self.has_class("roomy")
        width -= 5 + (min(width * 35 // 100, 70) if roomy else 0)  # the cursor, padding and scrollbar, and the chat
        sections = {title: rows for title, rows in sections.items() if rows}
        gap = [None] if roomy else []
        self.rows = [row for rows in sections.values() for row in (*gap, None, *rows)][len(gap) :]
        place = next((n for n, row in enumerate(self.rows) if row and row.key == key), 1)
        drawn = width, list(sections), [row and (row.cells, row.terms, row.pressing) for row in self.rows]
        if drawn != self._drawn:
            self._drawn = drawn
            lines: list[Line] = []
            for title, cells in tabled(sections, width).items():
                lines += [(), heading(title, width), *cells] if lines and roomy else [heading(title, width), *cells]
            self.menu.show(lines, [row is not None for row in self.rows], place)
        self.menu.highlighted = place

    def explain(self) -> None:
        """The keys for the row under the cursor, and a few words on it."""
        if row := self.row:
            keys = [("enter", row.enter)]
            keys += [("d", "withdraw" if row.awaited else "decline")] if self.check_action("decline", ()) else []
            keys += [("c", "claim the game")] if self.check_action("claim", ()) else []
            lead = () if self.talk.is_open else line(*flow((key_item(*key) for key in keys), 99), Span(" │ ", "seam"))
            self.about.show(wrap(line(lead, Span(row.note, "dim")), max(self.about.size.width, 20)))
            if self.menu.highlighted == 1:  # so that the first heading shows
                self.menu.scroll_home(animate=False)

    def on_option_list_option_highlighted(self) -> None:
        self.explain()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if not self.rows or self.talk.is_open != (action in WHILE_TALKING):
            return action == "back" and not self.rows
        subject = self.row.subject if self.row else None
        if action == "decline" and isinstance(subject, Challenge):
            return subject.by == self.lobby.name or (subject.to == self.lobby.name and not subject.fixture)
        if action == "decline":
            return False
        if action == "claim":
            return isinstance(subject, Shared) and self.lobby.claim_in(subject) == 0
        return self.organiser or action != "notice"

    # Games and challenges

    def on_option_list_option_selected(self) -> None:
        if (row := self.row) is None or not self.is_active:
            return
        match row.subject:
            case Shared():
                self.open_game(row.key)
            case Due() as due:
                from woth_tui.ui.club.season import play_fixture

                play_fixture(self.app, due, self.go_to)
            case Challenge(by=self.lobby.name) as challenge:
                self.app.open("own-challenge", row.key, challenge, then=lambda _: self.notifier.seen(row.key))
            case Challenge() as challenge:
                self.app.open("accept", row.key, challenge, then=self.go_to)
            case None:
                self.action_challenge()

    def confirm(self, question: str, act: Callable[[], object]) -> None:
        def agreed(_: object) -> None:
            act()
            self.look()

        self.app.ask(Confirm(question), agreed)

    def withdraw(self, key: str) -> None:
        self.lobby.withdraw(key)
        self.notifier.seen(key)

    def go_to(self, key: str | None) -> None:
        """Open a game that has begun, or else wait on the row of its challenge."""
        if not key:
            return
        self.wanted = key
        if self.lobby.server_home.folder_of(key).holds(key):
            self.open_game(key)
        else:
            self.notifier.seen(key)
            self.look()

    def open_accepted(self) -> None:
        """Not while the player talks, or their next letters would be moves."""
        if self.accepted and not self.talk.is_open:
            self.app.ring()
            self.open_game(self.accepted)

    def open_game(self, key: str) -> None:
        lobby, left, self.accepted = self.lobby, partial(self.game_left, key), ""
        self.app.clear_notifications()  # they would lie over the board's keys
        with self.app.reporting():
            game = lobby.open(key)
            mine = lobby.sides(game.record.seats if isinstance(game, Match) else game.roster.seats)
            mine = [side for side in mine if side not in lobby.server_home.vacated(key)]
            self.notifier.visit(key)
            if mine and (not isinstance(game, Match) or not game.play.result):
                with suppress(OSError):  # a full disk must keep nobody from a game
                    self._playing.enter_context(self.hall.playing())
            if isinstance(game, Match):
                self.app.open("battle", game, None, mine, lobby.name, then=left)
            else:
                self.app.open("campaign", game, mine, lobby.name, then=left)

    def game_left(self, key: str, outcome: object) -> None:
        from woth_tui.ui.battle.result import REMATCH

        self._playing.close()
        self.notifier.visit("")
        if outcome == TO_MENU:
            self.action_back()
        elif outcome == REMATCH:
            self.go_to(self.lobby.rematch(key))

    def action_challenge(self) -> None:
        self.app.open("challenge", then=self.go_to)

    def action_decline(self) -> None:
        if row := self.row:
            question = "Withdraw your challenge?" if row.awaited else "Decline this challenge?"
            self.confirm(question, partial(self.withdraw, row.key))

    def action_claim(self) -> None:
        if (row := self.row) and isinstance(row.subject, Shared):
            self.confirm(CLAIM[row.subject.league], partial(self.lobby.claim, row.key))

    # The rest of the club

    def action_open(self, route: str) -> None:
        self.app.open(route)

    def action_seasons(self) -> None:
        self.app.open("seasons", then=self.go_to)

    def action_players(self) -> None:
        people = self.who.people
        rows = [named(person, self.lobby.name) for person in people]
        self.app.ask(Pick("On now. Whose page?", rows), lambda n: self.app.open("player", people[n].name))

    def on_sheet_clicked(self, event: Sheet.Clicked) -> None:
        if event.name == "player" and self.is_active:
            self.app.open("player", event.value)

    def action_notice(self) -> None:
        notice = self.hall.notice()
        self.ask_notice(ASK_NOTICE, notice.text if notice else "")

    def ask_notice(self, question: str, text: str) -> None:
        def post(text: str) -> None:
            try:
                self.hall.board.post(self.lobby.name, text)
            except UserError as error:
                self.ask_notice(self.app.home.without_paths(str(error)), text)
            self.look()

        self.app.ask(AskText(question, text), post)

    def action_back(self) -> None:
        self.dismiss(TO_MENU)

    # Chat

    def action_talk(self) -> None:
        self.set_talking(True)

    def action_hush(self) -> None:
        self.set_talking(False)
        self.open_accepted()

    def set_talking(self, wanted: bool) -> None:
        self.talk.set_open(wanted)
        self.menu.can_focus = not wanted
        self.query_one(KeyLine).keys = (("enter", "say it"),) if wanted else ()
        self.set_focus(self.talk.box if wanted else self.menu)
        self.refresh_bindings()
        self.explain()

    def action_earlier(self, lines: int) -> None:
        self.talk.turn_back(lines)

    def on_input_submitted(self, event: Input.Submitted) -> None:
        """The box stays open for the next line. An empty line closes it, since Escape is slow in tmux."""
        talk = self.talk
        if not event.value.strip():
            self.action_hush()
            return
        try:
            self.hall.chat.say(self.lobby.name, event.value)
            talk.box.value, talk.trouble, talk.back = "", "", 0
        except UserError as error:
            talk.trouble = self.app.home.without_paths(str(error))
        self.look_around()
        talk.draw()

    def action_mute(self) -> None:
        with self.app.reporting():
            self.notifier.toggle_mute()
        self.look_around()
