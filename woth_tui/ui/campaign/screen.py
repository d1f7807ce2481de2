"""One campaign, between battles: its briefing, map, rosters, chronicle and graveyard."""

from collections.abc import Collection
from functools import partial
from typing import Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, VerticalScroll

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Fighter, Force
from woth_tui.aftermath.steps import DONE
from woth_tui.campaign import pages, store
from woth_tui.campaign.chart.drawing import Drawing, width_for
from woth_tui.campaign.chart.survey import Survey
from woth_tui.campaign.journey import chronicle, roads, squad
from woth_tui.campaign.route import route
from woth_tui.campaign.store import Campaign
from woth_tui.errors import FileError
from woth_tui.game.view import SIDES, Line, Span, heading, line
from woth_tui.match.match import Match
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.battle.result import BOARD, ResultScreen
from woth_tui.ui.campaign.aftermath import BUILDER, AftermathScreen
from woth_tui.ui.campaign.atlas import Atlas
from woth_tui.ui.campaign.chores import Chores, lasting
from woth_tui.ui.campaign.muster import MusterScreen
from woth_tui.ui.campaign.trim import header, headstones, tab_row
from woth_tui.ui.dialogs import AskText, Confirm, Notice
from woth_tui.ui.page import Page
from woth_tui.ui.typeset import wrap_all
from woth_tui.ui.watching import Watch
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage
from woth_tui.ui.widgets.sheet import Sheet

TABS = ("Briefing", "Map", "Roster", "Chronicle", "Graveyard")
BRIEFING, MAP = 0, 1
FIRST_TABS = {"over": "Ending", "road": "Journey", "stop": "Journey"}
UNDER_WAY = {"battle": "This battle is under way.", "aftermath": "This battle is over, and its aftermath is waiting."}
SMALL_MAP = 12, 22  # the least and most rows of one under a briefing
POLL = 2  # seconds between looks at a roster on this machine, which the player's other programs may write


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
        Binding("enter", "go('stop')", "go on", priority=True),
        Binding("enter", "to_fork", "to the fork", priority=True),
        Binding("s", "muster", "who fights"),
        Binding("tab", "turn(1)", "page", priority=True),
        Binding("shift+tab", "turn(-1)", show=False, priority=True),
        Binding("right,l", "slide(1)", show=False, priority=True),
        Binding("left,h", "slide(-1)", show=False, priority=True),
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
        self.wants_builder = False  # it opens at the next briefing, which may lie beyond forks and stops

    def body(self) -> ComposeResult:
        self.tabs, self.menu, self.text, self.aside = Sheet(id="tabs"), Menu(id="fighters"), Passage(), Passage()
        self.atlas, self.inset, self.lineup = Atlas(bool(self.mine), id="atlas"), Sheet(), Passage(id="lineup")
        self.page = VerticalScroll(self.text, self.inset, id="page")
        yield self.tabs
        yield self.atlas
        yield Container(self.menu, self.page, VerticalScroll(self.aside, id="aside", can_focus=False), classes="split")
        yield self.lineup

    def on_mount(self) -> None:
        if self.app.home.remote:
            Watch(self, self.poll).follow([self.campaign.path])
        else:
            self.set_interval(POLL, self.poll)
        self.open_page()
        self.app.tell_skipped()

    def open_page(self) -> None:
        """At a fork the map is the page, once the prologue has been told."""
        roster = self.campaign.roster
        self.action_tab(MAP if roster.stage == "road" and not pages.story(roster) else BRIEFING)
        if self.wants_builder and self.check_action("build", ()):
            self.wants_builder = False
            self.action_build()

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
        if roads.fork_of(before) != roads.fork_of(self.campaign.roster) and before.definition.travels:
            self.app.new_question(after_playback=True)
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

    @property
    def on_map(self) -> bool:
        return self.tab == MAP and not self.campaign.roster.definition.league

    def draw(self, _: object = None) -> None:
        roster, rules = self.campaign.roster, self.campaign.rules
        self.retitle(f"{roster.name} - {roster.progress}")
        if roster.definition.travels and roster.stage != "over":
            self.query_one("#title", Passage).show(header(rules, roster, self.size.width - 2))
        names = (FIRST_TABS.get(roster.stage, TABS[0]), *TABS[1:])
        self.tabs.show([tab_row(names, self.tab)])
        sides = roster.sides[:1] if roster.stage in ("road", "stop") else squad.sides(roster)
        self.aside.show(*(spans for n, force in enumerate(sides) for spans in cards.roll_call(rules, force, n, 44)))
        self.lineup.show(*(pages.lineup(roster) if self.tab == BRIEFING else ()))
        self.lineup.display, self.inset.display = bool(self.lineup.lines), False
        match TABS[self.tab]:
            case "Briefing":
                self.draw_briefing()
            case "Map" if self.on_map:
                self.atlas.follow(rules, roster)
            case "Map":
                self.text.show(*route(roster))
            case "Roster":
                self.list_fighters()
            case "Chronicle":
                self.text.show(*chronicle.chronicle(roster))
            case _:
                self.text.show(*headstones(chronicle.epitaphs(rules, roster), self.width))
        self.refresh_bindings()

    def draw_briefing(self) -> None:
        """With room to spare, the map shows where it leads."""
        roster, rules = self.campaign.roster, self.campaign.rules
        title = line(Span(pages.title(roster), "title"))
        lines = [title, *self.leaders(), *self.notice(), *pages.briefing(rules, roster)]
        spare = self.size.height - 8 - len(wrap_all([*lines, *self.lineup.lines], self.width))
        ahead = [(), heading("The road", self.width)]
        if self.has_class("roomy") and roster.definition.league:
            lines += [*ahead, *route(roster)] if len(wrap_all(route(roster), self.width)) <= spare else []
        elif self.has_class("roomy") and spare >= SMALL_MAP[0]:
            lines += ahead
            survey, height, painted = Survey(roster), min(spare, SMALL_MAP[1]), self.app.palette.painted
            room = self.size.width - 54
            drawing = Drawing(survey, width_for(survey, room), height, painted, not self.app.ascii_only)
            self.inset.show(drawing.rows(left=drawing.left_for(survey.here, room), room=room))
            self.inset.display, self.inset.styles.height = True, height
        self.text.show(*lines)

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
        if roster.stage == "stop":
            return [line(Span(f"You have come to {roster.definition.stops[roster.at].name}.", "warn")), ()]
        if roster.stage in UNDER_WAY:
            return [line(Span(UNDER_WAY[roster.stage], "warn"))]
        if roster.stage != "briefing" or not any(roster.ready):
            return [()]
        ready, other = (roster.seats[side].player for side in (roster.ready[1], roster.ready[0]))
        return [line(Span(f"{ready} is ready. The battle starts when {other} is.", "warn"))]

    def list_fighters(self) -> None:
        roster, rules = self.campaign.roster, self.campaign.rules
        forces = sorted(lasting(roster), key=lambda force: not self.owns(force))
        self.listed = [(force, fighter) for force in forces for fighter in (None, *force.fighters)]
        width = 46 if self.has_class("roomy") else 32
        rows: list[Line] = []
        for force in forces:
            side = self.side_of(force)
            rows += [heading(force.name, width, SIDES[side]), *cards.rows(rules, force, width, side)]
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
            about = roster.definition.forces[force.key].about
            self.text.show(cards.banner(rules, force, self.side_of(force)), line(about))

    def on_option_list_option_highlighted(self) -> None:
        if TABS[self.tab] == "Roster":
            self.show_card()
            self.page.scroll_home(animate=False)
            self.refresh_bindings()

    def action_tab(self, tab: int) -> None:
        self.tab = tab
        self.menu.display = listing = TABS[tab] == "Roster"
        self.set_class(listing, "roster")
        self.set_class(self.on_map, "mapped")
        self.draw()
        self.page.scroll_home(animate=False)
        self.set_focus(self.atlas if self.on_map else self.menu if listing else self.page)

    def action_turn(self, step: int) -> None:
        self.action_tab((self.tab + step) % len(TABS))

    action_slide = action_turn  # by the arrows, which on the map look along it

    def action_scroll(self, rows: int) -> None:
        self.page.scroll_relative(y=rows, animate=False)

    def action_leaf(self, pages: int) -> None:
        if self.on_map:
            self.atlas.turn_leaf(pages)
        else:
            self.action_scroll(pages * (self.page.size.height - 2))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        roster = self.campaign.roster
        match action:
            case "go":
                idle = roster.stage == "briefing" and (self.ready(roster.ready) or not self.mine)
                return parameters == (roster.stage,) and not idle
            case "to_fork":
                return roster.stage == "road" and not self.on_map
            case "turn":
                return not (self.on_map and roster.stage == "road")
            case "slide":
                return not self.on_map
            case "muster":
                return roster.stage == "briefing" and bool(roster.benched and self.mine)
            case "rename":
                chosen = self.listed[self.menu.highlighted or 0] if self.listed else None
                return TABS[self.tab] == "Roster" and chosen is not None and self.owns(chosen[0])
            case "build":
                buys = self.campaign.rules.builder and not roster.definition.company
                return bool(buys and self.mine) and roster.stage == "briefing"
        return True

    # The map

    def on_sheet_clicked(self, clicked: Sheet.Clicked) -> None:
        """On the map under a briefing."""
        self.action_tab(MAP)
        self.atlas.look_at(clicked.value)

    def action_to_fork(self) -> None:
        self.action_tab(MAP)
        self.atlas.action_far(to_the_end=False)
        self.app.spend_key()

    def on_atlas_taken(self, taken: Atlas.Taken) -> None:
        with self.app.reporting():
            self.campaign.go(taken.road, taken.fork)
        self.open_page()
        self.app.spend_key()
        self.app.new_question()
        if self.campaign.roster.stage == "stop":
            self.resume()

    def action_muster(self) -> None:
        self.action_tab(BRIEFING)
        self.app.ask(MusterScreen(self.campaign), lambda _: self.action_go("briefing"))

    # Battle and aftermath

    def action_go(self, stage: str) -> None:
        """From another page, Enter first shows the briefing, so that nobody marches by accident."""
        if stage == "briefing" and self.tab:
            self.action_tab(BRIEFING)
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
        self.wants_builder = self.wants_builder or outcome == BUILDER
        self.open_page()

    # Chores

    @property
    def chores(self) -> Chores:
        return Chores(self.app, self.campaign, self.mine, self.open_page)

    def action_rename(self) -> None:
        force, fighter = self.listed[self.menu.highlighted or 0]

        def rename(name: str) -> None:
            self.campaign.rename(force.key, fighter.id if fighter else None, name)
            self.draw()

        old = (fighter or force).name
        self.app.ask(AskText(f"A new name for {old}:", old), rename)

    def action_build(self) -> None:
        self.chores.for_my_side(
            "Whose?", lambda side: self.app.open(self.campaign.rules.builder, self.campaign, side, then=self.draw)
        )

    def action_export(self) -> None:
        self.chores.export()

    def action_more(self) -> None:
        self.chores.offer()

    def action_rules(self) -> None:
        self.app.open("help", "campaign")
