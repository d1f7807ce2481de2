"""One campaign, between battles: its briefing, map, rosters, chronicle and graveyard."""

from collections.abc import Callable, Collection
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Fighter, Force
from woth_tui.aftermath.steps import DONE
from woth_tui.campaign import export, pages, store
from woth_tui.campaign.journey import chronicle
from woth_tui.campaign.route import route
from woth_tui.campaign.store import Campaign
from woth_tui.errors import FileError
from woth_tui.game.view import SIDES, Line, Span, heading, line
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.storage import files
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.result import BOARD, ResultScreen
from woth_tui.ui.campaign.aftermath import BUILDER, AftermathScreen
from woth_tui.ui.dialogs import AskText, Confirm, Notice, Pick
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap, wrap_all
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage
from woth_tui.ui.widgets.sheet import Sheet

TABS = ("Briefing", "Map", "Roster", "Chronicle", "Graveyard")
UNDER_WAY = {"battle": "This battle is under way.", "aftermath": "This battle is over, and its aftermath is waiting."}
POLL = 0.2  # seconds between looks at a roster that another player may write
POLL_ALONE = 2  # and at one that only this player's other programs may
HEADSTONE = (" .---. ", " |RIP| ", "_|___|_")


def headstones(epitaphs: list[tuple[Line, Line]], width: int) -> list[Line]:
    lines: list[Line] = []
    for name, obituary in epitaphs:
        words = [name, *wrap(obituary, width - 9)]
        lines += [line(Span(f"{stone or '':9}", "dim"), row or ()) for stone, row in zip_longest(HEADSTONE, words)]
        lines.append(())
    return lines or [line(chronicle.NO_GRAVES)]


class BattleResult(ResultScreen):
    BINDINGS = [Binding("enter,space", f"dismiss('{DONE}')", "the aftermath")]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "rematch" and super().check_action(action, parameters)


class CampaignScreen(Page[str]):
    """`mine` are the sides played here: by default every person's, and none for a spectator."""

    CSS_PATH = "campaign.tcss"
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter", "go('briefing')", "to battle", priority=True),
        Binding("enter", "go('battle')", "rejoin the battle", priority=True),
        Binding("enter", "go('aftermath')", "the aftermath", priority=True),
        Binding("tab,right,l", "turn(1)", "page", key_display="tab", priority=True),
        Binding("left,h,shift+tab", "turn(-1)", show=False, priority=True),
        *(Binding(str(n + 1), f"tab({n})", show=False) for n in range(len(TABS))),
        Binding("j", "scroll(1)", show=False),
        Binding("k", "scroll(-1)", show=False),
        Binding("space,pagedown", "leaf(1)", show=False, priority=True),
        Binding("pageup", "leaf(-1)", show=False, priority=True),
        Binding("r", "rename", "rename"),
        Binding("b", "build", "builder"),
        Binding("e", "export", show=False),
        Binding("m", "more", "more"),
        Binding("question_mark", "rules", "rules"),
    ]

    def __init__(self, campaign: Campaign, mine: Collection[int] | None = None, viewer: str = "") -> None:
        super().__init__()
        self.campaign, self.viewer, self.tab = campaign, viewer, 0
        self.mine = list(campaign.roster.people if mine is None else mine)
        self.shared = any(seat.player for seat in campaign.roster.seats)
        self.listed: list[tuple[Force, Fighter | None]] = []

    def body(self) -> ComposeResult:
        self.tabs, self.menu, self.text, self.aside = Sheet(id="tabs"), Menu(id="fighters"), Passage(), Passage()
        self.page = VerticalScroll(self.text, id="page")
        yield self.tabs
        yield Container(self.menu, self.page, VerticalScroll(self.aside, id="aside", can_focus=False), classes="split")

    def on_mount(self) -> None:
        self.set_interval(POLL if self.shared else POLL_ALONE, self.poll)
        self.action_tab(0)
        self.app.tell_skipped()

    def on_screen_resume(self) -> None:
        self.poll()
        self.draw()

    def on_resize(self, event: events.Resize) -> None:
        super().on_resize(event)  # which Textual would call only afterwards
        self.draw()

    def poll(self) -> None:
        before = self.campaign.roster
        try:
            if not (self.is_active and self.campaign.refresh()):
                return
        except FileError as error:
            self.dismiss(None)
            self.app.tell(str(error))
            return
        self.draw()
        if (before.stage, self.campaign.roster.stage) == ("briefing", "battle") and self.ready(before.ready):
            self.app.ring()
            self.resume()

    def ready(self, flags: tuple[bool, bool]) -> bool:
        return bool(self.mine) and all(flags[side] for side in self.mine)

    # Drawing

    @property
    def width(self) -> int:
        """Of a page's text, leaving room for a scrollbar."""
        return min(self.size.width - 54, 92) if self.has_class("roomy") else max(self.size.width - 4, 20)

    def draw(self, _: object = None) -> None:
        roster, rules = self.campaign.roster, self.campaign.rules
        self.retitle(f"{roster.name} - {roster.progress}")
        names = ("Ending" if roster.stage == "over" else TABS[0], *TABS[1:])
        tabs = [
            Span(f"[{n + 1} {name}]", f"title @key={n + 1}")
            if n == self.tab
            else Span(f" {n + 1} {name} ", f"dim @key={n + 1}")
            for n, name in enumerate(names)
        ]
        self.tabs.show([line(*tabs)])
        self.aside.show(
            *(spans for side, force in enumerate(roster.sides) for spans in cards.roll_call(rules, force, side, 44))
        )
        match TABS[self.tab]:
            case "Briefing":
                title = line(Span(pages.title(roster), "title"))
                lines = [title, *self.leaders(), *self.notice(), *pages.briefing(rules, roster)]
                if self.has_class("roomy"):  # with room to spare, the map shows where this battle leads
                    ahead = [(), heading("The road", self.width), *route(roster)]
                    fits = len(wrap_all(lines + ahead, self.width)) <= self.size.height - 6
                    lines += ahead if fits else []
                self.text.show(*lines)
            case "Map":
                self.text.show(*route(roster))
            case "Roster":
                self.list_fighters()
            case "Chronicle":
                self.text.show(*chronicle.chronicle(roster))
            case _:
                self.text.show(*headstones(chronicle.epitaphs(rules, roster), self.width))
        self.refresh_bindings()

    def leaders(self) -> list[Line]:
        """On a server, whose force is whose."""
        roster = self.campaign.roster
        return [
            line("You lead " if side in self.mine else f"{seat.player} leads ", Span(force.name, SIDES[side]), ".")
            for side, (seat, force) in enumerate(zip(roster.seats, roster.sides, strict=True))
            if seat.player
        ]

    def notice(self) -> list[Line]:
        roster = self.campaign.roster
        if roster.stage in UNDER_WAY:
            return [line(Span(UNDER_WAY[roster.stage], "warn"))]
        if roster.stage != "briefing" or not any(roster.ready):
            return [()]
        ready, other = (roster.seats[side].player for side in (roster.ready[1], roster.ready[0]))
        return [line(Span(f"{ready} is ready. The battle starts when {other} is.", "warn"))]

    def list_fighters(self) -> None:
        roster, rules = self.campaign.roster, self.campaign.rules
        forces = sorted(roster.met, key=lambda force: not self.owns(force))
        self.listed = [(force, fighter) for force in forces for fighter in (None, *force.fighters)]
        width = 46 if self.has_class("roomy") else 32
        rows: list[Line] = []
        for force in forces:
            rows += [heading(force.name, width, SIDES[self.side_of(force)]), *cards.rows(rules, force, width)]
        self.menu.fill(rows, None if self.menu.rows else 1)
        self.show_card()

    def side_of(self, force: Force) -> int:
        return int(force.key != self.campaign.roster.definition.player)

    def owns(self, force: Force) -> bool:
        return self.side_of(force) in self.mine

    def show_card(self) -> None:
        roster, rules = self.campaign.roster, self.campaign.rules
        force, fighter = self.listed[self.menu.highlighted or 0]
        if fighter:
            self.text.show(*cards.card(rules, fighter, self.side_of(force)), (), *cards.history(fighter))
        else:
            about, key = roster.definition.forces[force.key].about, "+2 is two advances, and !1 is one injury."
            self.text.show(cards.banner(rules, force, self.side_of(force)), line(about), (), line(Span(key, "dim")))

    def on_option_list_option_highlighted(self) -> None:
        if TABS[self.tab] == "Roster":
            self.show_card()
            self.page.scroll_home(animate=False)
            self.refresh_bindings()

    def action_tab(self, tab: int) -> None:
        self.tab = tab
        self.menu.display = listing = TABS[tab] == "Roster"
        self.set_class(listing, "roster")
        self.draw()
        self.page.scroll_home(animate=False)
        (self.menu if listing else self.page).focus()

    def action_turn(self, step: int) -> None:
        self.action_tab((self.tab + step) % len(TABS))

    def action_scroll(self, rows: int) -> None:
        self.page.scroll_relative(y=rows, animate=False)

    def action_leaf(self, pages: int) -> None:
        self.action_scroll(pages * (self.page.size.height - 2))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        roster = self.campaign.roster
        match action:
            case "go":
                idle = roster.stage == "briefing" and (self.ready(roster.ready) or not self.mine)
                return parameters == (roster.stage,) and not idle
            case "rename":
                chosen = self.listed[self.menu.highlighted or 0] if self.listed else None
                return TABS[self.tab] == "Roster" and chosen is not None and self.owns(chosen[0])
            case "build":
                return bool(self.campaign.rules.builder and self.mine) and roster.stage == "briefing"
        return True

    # Battle and aftermath

    def action_go(self, stage: str) -> None:
        """From another page, Enter first shows the briefing, so that nobody marches by accident."""
        if stage == "briefing" and self.tab:
            self.action_tab(0)
            return
        with self.app.reporting():
            if stage == "briefing":
                self.campaign.fight(self.mine)
            self.resume()
        self.draw()

    def resume(self, restart: bool = False) -> None:
        campaign = self.campaign
        with self.app.reporting():
            try:
                match = campaign.match(restart)
            except store.MustRestart as error:
                if not self.mine:
                    raise
                self.app.ask(Confirm(f"{error}\n\n{store.RESTART}"), self.resume)
                return
            if match is None:
                return
            if campaign.roster.stage == "battle":
                ended = partial(self.battle_ended, match)
                self.app.open("battle", match, ended, self.mine, self.viewer, then=self.battle_left)
            else:
                self.app.ask(AftermathScreen(match, self.mine), partial(self.aftermath_left, match))
            if notice := campaign.notice:
                campaign.notice = ""
                self.app.push_screen(Notice(notice))

    def battle_ended(self, match: Match, screen: Page[Any]) -> None:
        def left(outcome: object) -> None:
            if outcome != BOARD:
                screen.dismiss(outcome)

        with self.app.reporting():
            self.campaign.finish(match)
            self.app.open("campaign-result", match, then=left)

    def battle_left(self, outcome: object) -> None:
        if outcome == TO_MENU:
            self.dismiss(TO_MENU)
        elif outcome == DONE:
            self.resume()

    def aftermath_left(self, match: Match, outcome: str) -> None:
        self.campaign.finish(match)
        self.action_tab(0)
        if outcome == BUILDER and self.check_action("build", ()):
            self.action_build()

    # Chores

    def for_my_side(self, question: str, then: Callable[[int], object]) -> None:
        if len(self.mine) > 1:
            self.app.ask(Pick(question, [force.name for force in self.campaign.roster.sides]), then)
        else:
            then(self.mine[0])

    def action_rename(self) -> None:
        force, fighter = self.listed[self.menu.highlighted or 0]

        def rename(name: str) -> None:
            self.campaign.rename(force.key, fighter.id if fighter else None, name)
            self.draw()

        old = (fighter or force).name
        self.app.ask(AskText(f"A new name for {old}:", old), rename)

    def action_build(self) -> None:
        self.for_my_side(
            "Whose?", lambda side: self.app.open(self.campaign.rules.builder, self.campaign, side, then=self.draw)
        )

    def action_export(self) -> None:
        """A remote player's files are out of reach, so for them it is only shown, to be copied."""
        roster, home = self.campaign.roster, self.app.home
        text = export.markdown(self.campaign.rules, roster)
        self.app.push_screen(Reader(f"{roster.name}, as Markdown", text))
        if not home.remote:
            with self.app.reporting():
                path = files.unused(home.root / "exports", roster.name, ".md")
                files.write_atomic(path, text.encode())
                self.app.tell(f"Written to {path}")

    def action_rules(self) -> None:
        self.app.open("help", "campaign")

    def action_more(self) -> None:
        campaign, roster = self.campaign, self.campaign.roster
        entries: dict[str, Callable[[], object]] = {}
        if self.mine:
            entries[f"Field your {campaign.rules.noun} in a one-off battle"] = partial(
                self.for_my_side, "Which?", self.field
            )
        entries["Export the chronicle as Markdown"] = self.action_export
        if (last := campaign.save_of("aftermath", len(roster.log))).exists():
            entries["Watch the last aftermath again"] = partial(self.watch_aftermath, last)
        for number in range(len(roster.log), 0, -1):
            if (path := campaign.save_of("battle", number)).exists():
                name = roster.definition.battles[roster.log[number - 1].battle].name
                entries[f"Replay battle {number}: {name}"] = partial(self.replay, path)
        if self.mine and roster.definition.league and roster.stage == "briefing":
            entries["Retire the league"] = partial(self.app.ask, Confirm("End the league here, for good?"), self.retire)
        entries["Settings: pace, theme and keys"] = partial(self.app.open, "settings")
        actions = list(entries.values())
        self.app.ask(Pick(roster.name, list(entries)), lambda n: actions[n]())

    def watch_aftermath(self, path: Path) -> None:
        self.app.push_screen(AftermathScreen(Match.open(path), self.mine, again=True))

    def replay(self, path: Path) -> None:
        self.app.open("replay", Match.open(path))

    def retire(self, _: bool) -> None:
        self.campaign.retire()
        self.action_tab(0)

    def field(self, side: int) -> None:
        campaign, roster = self.campaign, self.campaign.roster
        rivals: list[tuple[str, Force | None]] = [("Strangers, helped to match you", None)]
        rivals += [(force.name, force) for force in roster.met if force.key != roster.sides[side].key]
        for other in (each.campaign for each in store.list_campaigns(self.app.home)):
            if other and other.folder != campaign.folder and other.rules.game == campaign.rules.game:
                rivals.append((f"{other.roster.sides[0].name}, of {other.roster.name}", other.roster.sides[0]))
        seats = (Seat("normal"), Seat("easy"), Seat("hard"), Seat("human"))

        def start(rival: int, seat: int) -> None:
            self.app.open_match(campaign.skirmish(side, (Seat("human"), seats[seat]), rivals[rival][1]))

        def seat_them(rival: int) -> None:
            self.app.ask(Pick("Who plays them?", [seat.kind for seat in seats]), partial(start, rival))

        self.app.ask(Pick("Against whom? No roster will be changed.", [label for label, _ in rivals]), seat_them)
