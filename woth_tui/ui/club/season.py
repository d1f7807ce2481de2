"""One season: its table or bracket, its fixtures a round at a time, and what an organiser can do to them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import get_args

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical

from woth_tui.club.seasons import Due, organising
from woth_tui.club.seasons.due import offer_of
from woth_tui.club.seasons.season import Verdict, load, season_path
from woth_tui.club.seasons.state import Fixture, State
from woth_tui.errors import FileError
from woth_tui.game.view import Line, Span, line
from woth_tui.lobby.lobby import Lobby
from woth_tui.text import fit, plural, shortened
from woth_tui.ui.app import WothApp
from woth_tui.ui.club import season_words as words
from woth_tui.ui.club.season_chart import Chart
from woth_tui.ui.club.season_pictures import draw
from woth_tui.ui.dialogs import Confirm, Pick
from woth_tui.ui.lobby.challenge import AcceptScreen, FixtureScreen
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap, wrap_all
from woth_tui.ui.watching import Watch
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import KeyLine, Passage

EXTENSIONS = (1, 2, 3, 7, 14, 30)  # days
FIXTURES_WIDTH = 58  # beside the chart, in a roomy window
FRAME, ROUND_FRAME = 4, 4  # rows: of the title, status and keys; of the rule, heading and note round the fixtures


def play_fixture(app: WothApp, due: Due, then: Callable[[str], object]) -> None:
    """Offer it, or accept the rival's offer, or withdraw one's own. `then` is given its id, unless the player stops."""
    lobby: Lobby = app.lobby

    def withdraw(_: object) -> None:
        lobby.withdraw(due.key)
        then(due.key)

    with app.reporting():
        if lobby.server_home.games.holds(due.key):
            then(due.key)
        elif (offer := offer_of(lobby.server_home, due.key)) is None:
            app.ask(FixtureScreen(due.key, due.challenge(lobby.name)), then)
        elif offer.by == lobby.name:
            app.ask(Confirm("Withdraw your offer? If none stands at the deadline, you both forfeit."), withdraw)
        else:
            app.ask(AcceptScreen(due.key, offer), then)


class SeasonScreen(Page[str]):
    """Dismisses with the id of a game to open."""

    DEFAULT_CSS = f"""
    SeasonScreen > Passage, SeasonScreen #standing > Passage, SeasonScreen #round > Passage {{ padding: 0 1; }}
    SeasonScreen #status, SeasonScreen #rounds {{ height: 1; text-wrap: nowrap; text-overflow: ellipsis; }}
    SeasonScreen #parts, SeasonScreen #round {{ height: 1fr; }}
    SeasonScreen #standing {{ height: auto; }}
    SeasonScreen #round {{ border-top: solid $rule; }}
    SeasonScreen #round > Menu {{ height: 1fr; max-height: 100%; }}
    SeasonScreen #fixture {{ height: 2; }}
    SeasonScreen.roomy #parts {{ layout: horizontal; margin-top: 1; }}
    SeasonScreen.roomy #standing {{ width: 1fr; }}
    SeasonScreen.roomy #standing > Passage {{ margin-top: 1; }}
    SeasonScreen.roomy #round {{ width: {FIXTURES_WIDTH}; border-top: none; border-left: solid $rule; }}
    SeasonScreen.roomy #round > Menu {{ height: auto; max-height: 70%; margin: 1 0; }}
    SeasonScreen.roomy #fixture {{ height: auto; }}
    SeasonScreen.whole #round {{ display: none; }}
    """
    BINDINGS = [
        Binding("right,l", "turn(1)", "round", key_display="left/right"),
        Binding("left,h", "turn(-1)", show=False),
        Binding("t", "whole", "full view"),
        Binding("c", "correct", "correct"),
        Binding("e", "extend", "extend"),
        Binding("x", "cancel", "cancel season"),
        Binding("question_mark", "rules", "rules and log"),
    ]

    def __init__(self, state: State) -> None:
        super().__init__()
        self.state, self.round = state, words.current_round(state)
        self.heading = f"{state.terms.name}: {words.summary(state)}"
        self.listed: list[Fixture] = []
        self.awaited = ""  # the id of a fixture that I have offered
        self.organiser = False

    @property
    def lobby(self) -> Lobby:
        lobby: Lobby = self.app.lobby
        return lobby

    @property
    def fixture(self) -> Fixture | None:
        at = self.menu.highlighted
        return self.listed[at] if at is not None and at < len(self.listed) and not self.has_class("whole") else None

    def body(self) -> ComposeResult:
        self.chart, self.menu, self.note = Chart(), Menu(), Passage(id="fixture")
        self.status, self.rounds, self.small_print = Passage(id="status"), Passage(id="rounds"), Passage()
        standing = Vertical(self.chart, self.small_print, id="standing")
        yield self.status
        yield Container(standing, Vertical(self.rounds, self.menu, self.note, id="round"), id="parts")

    def on_mount(self) -> None:
        server_home = self.lobby.server_home
        followed = [season_path(server_home, self.state.id), server_home.results.path]
        Watch(self, self.look, gap=0.3).follow(followed, [server_home.root / "challenges"])

    def on_screen_resume(self) -> None:
        self.look()

    def on_resize(self, event: object) -> None:
        self.call_after_refresh(self.look)

    # Showing

    def look(self) -> None:
        if not self.is_active:
            return
        server_home, before = self.lobby.server_home, self.fixture
        with suppress(FileError):  # it goes on showing what it last read
            self.state = State(self.state.id, load(server_home, self.state.id), server_home.results)
            self.organiser = server_home.organisers.include(self.lobby.name)
        if self.awaited and server_home.games.holds(self.awaited):
            self.app.ring()
            self.dismiss(self.awaited)
            return
        standing, acts = words.status(self.state, server_home.uptime.now()), self.state.season.acts
        latest = line("   ", words.act_line(acts[-1])) if len(acts) > 1 else line()
        self.status.show(line(Span(standing.text[:1].upper() + standing.text[1:], standing.tone), latest))
        self.show_round(before.key if before else "")

    def show_round(self, key: str = "") -> None:
        """With the highlight on this fixture, or else on mine."""
        state, me = self.state, self.lobby.name
        self.listed = state.rounds[self.round]
        of = "" if state.knockout else f" of {len(state.rounds)}"
        title = line(
            Span("< ", "dim"), Span(state.round_name(self.round).capitalize() + of, "title"), Span(" >", "dim")
        )
        if len(state.names) % 2 and not state.knockout:
            (resting,) = set(range(len(state.names))) - {player for f in self.listed for player in f.players}
            title = line(title, Span(f"   {state.names[resting]} has a bye", "dim"))
        self.rounds.show(title)

        def likelier(n: int) -> tuple[bool, ...]:
            fixture = self.listed[n]
            return fixture.key == key, me in state.named(fixture), me in state.named(fixture) and fixture.open

        at, rows = max(range(len(self.listed)), key=likelier, default=0), [*map(self.row, self.listed)]
        if rows != self.menu.rows:
            self.menu.fill(rows, at)
        self.explain()

    def row(self, fixture: Fixture) -> Line:
        room = FIXTURES_WIDTH if self.has_class("roomy") else self.app.size.width
        width = min(max(map(cell_len, self.state.names)), (room - 26) // 2 - 4)
        first, second = (shortened(name, width) for name in self.state.named(fixture))
        tones = ["key" if name == self.lobby.name else "" for name in self.state.named(fixture)]
        parts = max(len(other.part) for other in self.listed)
        return line(
            Span(fit(fixture.part, parts + 2) if parts else "", "dim"),
            Span(" " * (width - cell_len(first)) + first, tones[0]),
            Span(" v ", "dim"),
            Span(fit(second, width + 2), tones[1]),
            words.tell(self.lobby, self.state, fixture).state,
        )

    def explain(self) -> None:
        fixture = self.fixture
        told = words.tell(self.lobby, self.state, fixture) if fixture else None
        empty = "No game is set for this round." if self.state.over else "Its players are not known yet."
        self.note.show(line(Span(told.note if told else empty, "dim")))
        self.query_one(KeyLine).keys = (("enter", told.enter),) if told and told.enter else ()
        self.refresh_bindings()
        self.show_chart(fixture)

    def show_chart(self, fixture: Fixture | None) -> None:
        """Over the fixtures it takes what room they can spare, and follows the one that is pointed at."""
        (width, height), whole, roomy = self.app.size, self.has_class("whole"), self.has_class("roomy")
        cramped, small_print = height < 20 and not whole, line(Span(words.tie_breaks(self.state), "dim"))
        self.small_print.display = not cramped
        width -= 2 + (FIXTURES_WIDTH if roomy and not whole else 0)
        height -= FRAME + (0 if cramped else len(wrap(small_print, width)))
        if roomy:
            height -= 2  # margins
        elif not whole:
            height -= ROUND_FRAME + min(max(map(len, self.state.rounds)), 2 if cramped else 4)
        picture = draw(self.state, self.lobby.name, (width, height), fixture.players if fixture else (), self.round)
        self.chart.show(picture)
        self.chart.styles.height = min(len(picture.rows) + 1 + (self.chart.virtual_size.width > width), height)
        below = [small_print]
        for section in words.rules(self.state) if roomy else ():  # as many as there is room for
            if len(picture.rows) + len(wrap_all([*below, *section], width)) < height:
                below += section
        self.small_print.show(*below)
        if fixture:
            mine = (player for player in fixture.players if self.state.names[player] == self.lobby.name)
            self.chart.bring(picture.spots[self.round, next(mine, fixture.players[0])])

    def on_option_list_option_highlighted(self) -> None:
        self.explain()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "turn":
            return not self.has_class("whole")
        if action not in ("correct", "extend", "cancel"):
            return True
        if not self.organiser or self.state.season.cancelled:
            return False
        return {"correct": bool(self.fixture), "extend": bool(self.extendable()), "cancel": not self.state.over}[action]

    # Anyone

    def action_turn(self, step: int) -> None:
        self.round = (self.round + step) % len(self.state.rounds)
        self.show_round()

    def action_whole(self) -> None:
        self.toggle_class("whole")
        self.chart.can_focus = self.has_class("whole")
        self.set_focus(self.chart if self.chart.can_focus else self.menu)
        self.explain()

    def action_back(self) -> None:
        if self.has_class("whole"):
            self.action_whole()
        else:
            self.dismiss(None)

    def action_rules(self) -> None:
        self.app.push_screen(Reader(self.state.terms.name, [*chain(*words.rules(self.state))]))

    def on_option_list_option_selected(self) -> None:
        if not (fixture := self.fixture) or not self.is_active:
            return
        told = words.tell(self.lobby, self.state, fixture)
        if told.due:
            play_fixture(self.app, told.due, self.played)
        elif told.enter:
            self.dismiss(fixture.key)

    def played(self, key: str) -> None:
        if self.lobby.server_home.games.holds(key):
            self.dismiss(key)
        else:
            self.awaited = key
            self.look()

    # An organiser

    def confirm(self, question: str, act: Callable[..., None], *arguments: object) -> None:
        def agreed(_: object) -> None:
            act(self.lobby.server_home, self.lobby.name, self.state.id, *arguments)
            self.look()

        self.app.ask(Confirm(f"{question}\n\nEveryone will see that you did."), agreed)

    def warning(self, fixture: Fixture, verdict: Verdict | None) -> str:
        gone = organising.set_aside(self.state, fixture, verdict)
        listed = ", ".join(dict.fromkeys(" v ".join(sorted(self.state.named(other))) for other in gone))
        return f"\n\nThis sets aside what followed from it, played or not: {listed}." if gone else ""

    def action_correct(self) -> None:
        if not (fixture := self.fixture):
            return
        called = organising.called(self.state, fixture)
        verdicts = [v for v in get_args(Verdict) if not (fixture.outcome and fixture.outcome.verdict == v)]
        rows = [organising.in_words(self.state, fixture, verdict) for verdict in verdicts]

        def picked(n: int) -> None:
            question = f"{called}: {rows[n]}?{self.warning(fixture, verdicts[n])}"
            self.confirm(question, organising.correct, fixture.key, verdicts[n])

        self.app.ask(Pick(f"{'Correct' if fixture.outcome else 'Award'} {called}", rows), picked)

    def extendable(self) -> dict[str, Fixture | None]:
        """What can be given more time, by the words for it. None stands for every open fixture."""
        found: dict[str, Fixture | None] = {"every open fixture": None} if self.state.open else {}
        if (fixture := self.fixture) and organising.can_extend(self.state, fixture):
            found[organising.called(self.state, fixture)] = fixture
        return found

    def action_extend(self) -> None:
        choices = list(self.extendable().items())

        def lengthen(what: str, fixture: Fixture | None, n: int) -> None:
            question = f"Give {what} {plural(EXTENSIONS[n], 'more day')}?"
            if fixture and fixture.outcome:
                question += f" It opens again, without its result.{self.warning(fixture, None)}"
            self.confirm(question, organising.extend, EXTENSIONS[n], fixture.key if fixture else None)

        def chosen(n: int) -> None:
            self.app.ask(Pick("By how long?", [plural(d, "day") for d in EXTENSIONS]), partial(lengthen, *choices[n]))

        self.app.ask(Pick("Extend the deadline of", [what for what, _ in choices]), chosen)

    def action_cancel(self) -> None:
        question = f"Cancel {self.state.terms.name}? This cannot be undone. Games that were played stay in the record."
        self.confirm(question, organising.cancel)
