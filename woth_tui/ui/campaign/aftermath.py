"""An aftermath or a stop, a scene at a time. The match has already thrown its dice; this only shows them landing."""

from collections import deque
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from itertools import takewhile

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container, Vertical, VerticalScroll
from textual.geometry import Region, Size
from textual.timer import Timer

from woth_tui.aftermath import cards
from woth_tui.aftermath.events import Headed, Learned, Narrated, Noted
from woth_tui.aftermath.market import Buy, Market
from woth_tui.aftermath.phases import HEADINGS
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath
from woth_tui.aftermath.steps import DONE, Item
from woth_tui.aftermath.stops.encounters import Decide
from woth_tui.engine.events import Event
from woth_tui.errors import StaleAnswer
from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.match.follow import Follower
from woth_tui.match.match import Match
from woth_tui.ui.campaign.aside import Card, Log
from woth_tui.ui.campaign.choices import Choices, details, wares
from woth_tui.ui.campaign.scenes import (
    Scene,
    experience_line,
    fate_lines,
    log_line,
    of_note,
    roll_lines,
    scenes,
    together,
    toll,
)
from woth_tui.ui.dialogs import Confirm
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.settings import BEAT_SECONDS
from woth_tui.ui.watching import Watch
from woth_tui.ui.widgets.passage import Passage

BUILDER = "builder"
WIDE = 150  # columns in which a stop has room for a whole card


class AftermathScreen(Page[str]):
    """Dismisses with DONE or BUILDER once the aftermath is over and seen, or with None if it is left before."""

    CSS_PATH = "campaign.tcss"
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding("enter,space", "next", "next", priority=True),
        Binding("enter,space", "choose", "choose", priority=True),
        Binding("s", "skip", "skip ahead"),
        Binding("tab", "cycle(1)", show=False),
        Binding("shift+tab", "cycle(-1)", show=False),
        Binding("down,j,pagedown", "scroll(1)", show=False),
        Binding("up,k,pageup", "scroll(-1)", show=False),
        Binding("b", "builder", "builder"),
        Binding("a", "auto", "auto"),
        Binding("u,backspace", "undo", "undo"),
        Binding("i", "rosters", "rosters"),
        Binding("L", "log", "log"),
        Binding("question_mark", "rules", "rules"),
        Binding("left,h", "shelve", "back to the market", key_display="left"),
        Binding("q,escape", "back", "leave"),
    ]

    def __init__(self, match: Match, mine: Collection[int], again: bool = False) -> None:
        super().__init__()
        self.match, self.mine, self.outcome = match, list(mine), DONE
        self.rules: Progression = match.play.rules
        self.at_stop = match.play.pos.visit is not None
        again = again or (self.at_stop and match.play.result is not None)  # it may have been left before it was read
        self.set_class(self.at_stop, "stop")
        self.seen = 0 if again else max((match.record.seen[side] for side in self.mine), default=0)
        self.follower = Follower(match, self.seen)
        self.past: list[Event] = self.follower.seen  # what has left the stage for the log
        self.pos: Aftermath = self.follower.pos
        self.waiting: deque[Scene] = deque()
        self.scene: Scene | None = None
        self.landed = 0  # how many of the scene's dice are showing
        self.items: list[Item[object]] = []
        self.timer: Timer | None = None
        self.room = Size()  # for which the page was last set out

    def body(self) -> ComposeResult:
        self.stage, self.menu, self.details, self.ranks = Passage(), Choices(), Passage(), Passage()
        self.card, self.small_card, self.told = Card(id="card"), Passage(id="small-card"), Log(id="log")
        self.standing = Passage(id="standing")
        self.standing.display = self.pos.company
        self.page = VerticalScroll(self.stage, self.menu, self.details, id="stage", can_focus=False)
        ranks, aside = (
            VerticalScroll(self.ranks, id="ranks", can_focus=False),
            Vertical(self.card, self.told, id="aside"),
        )
        yield from (self.standing, Container(ranks, self.page, aside, classes="split"), self.small_card)

    def on_resize(self, event: events.Resize) -> None:
        self.set_class(event.size.width >= WIDE, "wide")

    def refit(self) -> None:
        """The page changes size with the window, and as a card comes and goes under it."""
        before, self.room = self.room, self.page.size
        if before == self.room:
            return
        if self.items:
            if before.width != self.room.width:
                self.offer(self.menu.item)
            self.call_after_refresh(self.follow_cursor)
        elif self.at_stop and self.scene:
            self.draw()

    def offer(self, at: Item[object]) -> None:
        self.menu.offer(self.match.play, self.items, at, self.width)

    @property
    def width(self) -> int:
        return self.page.size.width or self.app.size.width - 2

    def on_mount(self) -> None:
        self.screen_layout_refresh_signal.subscribe(self, lambda _: self.refit())
        if self.match.remote and self.match.file:
            Watch(self, self.poll).follow([self.match.file.path])
        self.gather(from_the_start=not self.seen)
        self.advance()

    def on_screen_resume(self) -> None:
        if self.match.remote:
            self.poll()

    def poll(self) -> None:
        with self.app.reporting():
            if self.is_active and self.match.refresh():
                idle = not self.waiting and not self.timer and not self.items
                self.gather()
                if idle:
                    self.advance()
                    if self.items or self.match.play.result:
                        self.app.ring()

    @property
    def busy(self) -> bool:
        return self.timer is not None

    @property
    def asked(self) -> bool:
        match = self.match
        return not self.waiting and not self.timer and match.play.question is not None and match.player in self.mine

    # Scenes

    def gather(self, from_the_start: bool = False, handed: Collection[int] = ()) -> None:
        """Queue whatever is new in the match."""
        self.match.run_computer()
        if (news := self.follower.news()) is None:
            self.past, self.scene = self.follower.seen, None
            self.waiting.clear()
        self.waiting += scenes(news or (), self.mine or (0, 1), from_the_start, handed)

    def throw(self) -> bool:
        """Let the next die land after a pause, unless the pace is instant."""
        seconds = BEAT_SECONDS[self.app.settings.pace]
        self.timer = self.set_timer(seconds, self.tumble) if seconds else None
        return bool(seconds)

    def stop(self) -> None:
        if self.timer:
            self.timer.stop()
        self.timer = None

    def take_scene(self) -> Scene | None:
        if self.scene:
            self.past += self.scene.events
            self.pos = self.scene.pos
        self.scene, self.landed = self.waiting.popleft() if self.waiting else None, 0
        return self.scene

    def advance(self) -> None:
        """On to the next scene that is worth stopping for."""
        self.stop()
        while scene := self.take_scene():
            if scene.roll and self.throw():
                break
            self.landed = len(scene.roll.dice) + 1 if scene.roll else 0
            if scene.matters or (scene.echo and self.asked):
                break
        self.page.scroll_home(animate=False)
        self.draw()

    def tumble(self) -> None:
        """The dice land one by one, and then the table says what they mean."""
        assert self.scene is not None and self.scene.roll is not None
        self.landed, self.timer = self.landed + 1, None
        if self.landed > len(self.scene.roll.dice) or not self.throw():
            self.landed = len(self.scene.roll.dice) + 1
        self.draw()
        if self.items and self.is_active:
            self.app.new_question(after_playback=True)

    # Drawing

    def words(self, event: Event) -> Line:
        return self.match.game.tell(event, self.pos, self.rules).line

    def scene_lines(self, scene: Scene) -> list[Line]:
        if scene.digest:
            return [line(Span(scene.digest, "title")), *map(self.words, scene.news)] if scene.news else []
        if scene.fate and isinstance(scene.lead, Noted):
            return fate_lines(scene.lead, scene.pos)
        lines: list[Line] = []
        for event in together(scene.events):
            if event is scene.roll and scene.roll:
                lines += roll_lines(self.rules, scene.roll, self.landed, with_table=not self.items)
                if self.landed <= len(scene.roll.dice):
                    break
            elif isinstance(event, Headed):
                if scene.opening and not self.at_stop:
                    lines += [line(Span(event.text, "title")), ()]
                elif lines and lines[-1]:
                    lines.append(())
            elif isinstance(event, Narrated):
                if event.text:
                    lines += [*([()] if lines and lines[-1] else []), self.words(event), ()]
            else:
                lines.append(experience_line(event) if isinstance(event, Learned) else self.words(event))
        if scene.opening and not self.at_stop:
            lines += [*([()] if lines[-1] else []), *toll(scene.pos)]
        return lines if lines and lines[-1] else lines[:-1]

    def arrival(self) -> list[Line]:
        """A stop's own words, with no room between its paragraphs, since its choices need that."""
        told = self.match.record.history[0].events
        return [self.words(event) for event in told if isinstance(event, Narrated) and event.text]

    def draw(self) -> None:
        match, scene = self.match, self.scene
        if not self.waiting and not self.timer:
            self.pos = match.play.pos
        items = list(match.play.choice.options) if self.asked else []
        if scene and items and self.stands_alone(scene):
            items = []  # Enter clears it
        fresh, self.items = items != self.items, items
        deciding = bool(items) and isinstance(match.play.step, Decide)
        lines = self.scene_lines(scene) if scene else []
        if deciding or (self.at_stop and items and scene and scene.opening):
            lines = self.arrival()
        elif scene and scene.opening and self.pos.visit and self.pos.visit.wares and match.play.result:
            stall = (row.spans for row in wares(match.play, (), [], self.width - 2))
            lines = [*self.arrival(), (), *stall, (), line(Span("There is nothing here that you can buy.", "key"))]
        if items:
            asker = Span(f"{match.names[match.player]}: " if len(self.mine) > 1 else "", SIDES[match.player])
            if lines:
                lines.append(())
            lines.append(line(asker, Span(match.prompt, "key")))
        elif not scene and match.play.result:
            lines += self.reckoning()
        elif not self.waiting and not self.timer and match.play.question and match.player not in self.mine:
            lines += [(), line(Span(f"Waiting for {match.names[match.player]}...", "dim"))]
        if self.outcome == BUILDER:
            lines = [line(Span("The builder opens at the next briefing.", "dim")), *lines]
        self.stage.show(*lines)
        self.menu.display = self.details.display = bool(items)
        if fresh and items:
            self.offer(items[0] if deciding else match.game.evaluator.best(match.play))  # a dilemma gets no hint
            self.menu.focus(scroll_visible=False)
            if self.is_active:
                self.app.new_question()
        self.draw_frame()
        self.explain()
        self.refresh_bindings()
        if match.trouble:
            self.app.exit_message = match.trouble

    def stands_alone(self, scene: Scene) -> bool:
        """Is it too much to read beside a question?"""
        if scene.tale:
            return not scene.opening and any(isinstance(event, Narrated) for event in scene.events)
        return scene.fate or scene.brief or (not scene.roll and len(scene.events) > 3)

    @property
    def sides(self) -> tuple[int, ...]:
        """Those whose fighters are worth listing."""
        return (0,) if self.pos.company else self.pos.sides

    def draw_frame(self) -> None:
        pos, scene = self.pos, self.scene
        shown = [*self.past, *(scene.events if scene else ())]
        headings = [event.text for event in shown if isinstance(event, Headed) and event.text in HEADINGS.values()]
        phase = f": {headings[-1].lower()}" if headings and (scene or self.items) else ""
        self.retitle(pos.name if self.at_stop else f"After {pos.name}{phase}")
        self.standing.show(cards.standing(self.rules, pos))
        self.told.tell([spans for event in self.past if of_note(event, pos) and (spans := log_line(event))])
        self.ranks.show(
            *(row for side in self.sides for row in cards.roll_call(self.rules, pos.forces[side], side, 42))
        )

    def reckoning(self) -> list[Line]:
        """The last scene: the forces of those who are playing as they now stand, and the dead."""
        camp, lines = self.match.play.pos, [line(Span("Onward" if self.at_stop else "The reckoning", "title"))]
        for side in () if self.at_stop and not camp.graves else self.sides:
            force = camp.forces[side]
            dead = ", ".join(grave.fighter.name for grave in camp.graves if grave.force == force.key)
            lines.append(line(Span(force.name, SIDES[side]), Span(f" bury {dead or 'nobody'}.", "bad" if dead else "")))
        rolls = (cards.roll_call(self.rules, camp.forces[side], side, 42) for side in self.mine or self.sides)
        return [*lines, (), *(spans for roll in rolls for spans in roll)][:-1]

    def explain(self) -> None:
        """Show the card of whoever the highlighted choice or the scene is about."""
        scene, pos = self.scene, self.pos
        side, who = 0, pos.visit.who if pos.visit and scene else None
        if self.items:
            side, who = self.match.player, self.menu.item.who
            lines = details(self.match.play, self.menu.item)
            self.details.show((), *lines)
            self.details.display = bool(lines)
        elif scene and scene.roll:
            side, who = scene.roll.side, scene.roll.who
        elif scene and scene.fate and isinstance(scene.lead, Noted):
            side, who, pos = scene.lead.side, scene.lead.who, scene.pos
        fighter = pos.anyone(who or "")
        self.card.tell(cards.card(self.rules, fighter, side) if fighter else [])
        self.small_card.set_class(fighter is not None, "filled")
        self.small_card.show(*(cards.small_card(self.rules, fighter, side) if fighter else ()))

    def on_option_list_option_highlighted(self) -> None:
        if self.items:
            self.explain()
            self.call_after_refresh(self.follow_cursor)

    def follow_cursor(self) -> None:
        """A stop's list is as long as it needs to be, so it is the page that scrolls."""
        if self.at_stop and self.items:
            at, rows = self.menu.highlighted or 0, self.menu.listed
            under = len(list(takewhile(lambda row: row.item is None, rows[at + 1 :])))
            if self.menu.item == self.items[0]:
                self.page.scroll_home(animate=False, immediate=True)
            self.page.scroll_to_region(Region(0, self.menu.virtual_region.y + at, 1, under + 1), animate=False)

    # Keys

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "next":
                return not self.items and bool(self.scene or self.match.play.result)
            case "skip":
                return bool(self.waiting or self.scene) and not self.items
            case "choose" | "auto" | "cycle":
                return bool(self.items)
            case "undo":
                return not self.waiting and not self.timer and any(map(self.match.can_undo, self.mine))
            case "shelve":
                return bool(self.items) and isinstance(self.match.play.step, Buy) and self.check_action("undo", ())
            case "builder":
                free = self.rules.builder and not self.pos.company and not self.at_stop
                return bool(self.items and free) and isinstance(self.match.play.step, Market)
        return True

    def answers(self, key: str) -> bool:
        return bool(self.items) and super().answers(key)

    def action_next(self) -> None:
        self.app.spend_key()
        roll = self.scene.roll if self.scene else None
        if roll and self.landed <= len(roll.dice):
            self.stop()
            self.landed = len(roll.dice) + 1
            self.draw()
        elif self.scene:
            self.advance()
            if self.pos.company or self.at_stop:  # the map shows how things now stand
                self.leave_if_over()
        else:
            self.leave_if_over()

    def leave_if_over(self) -> None:
        if self.match.play.result and not self.scene:
            self.app.exit_message = ""
            self.dismiss(self.outcome)

    def action_skip(self) -> None:
        self.app.spend_key()
        self.stop()
        while self.take_scene():
            pass
        self.draw()

    def action_scroll(self, direction: int) -> None:
        self.page.scroll_relative(y=direction * 5, animate=False)

    def action_cycle(self, step: int) -> None:
        if step > 0:
            self.menu.action_cursor_down()
        else:
            self.menu.action_cursor_up()

    def send(self, change: Callable[[int], object], handed: Collection[int] = ()) -> None:
        with self.app.reporting(), suppress(StaleAnswer):
            change(self.match.number)
        self.items = []
        self.take_scene()
        self.gather(handed=handed)
        if self.waiting and not ((first := self.waiting[0]).headed or first.roll or first.digest):
            first.echo = not (self.at_stop and self.match.play.result)
        self.advance()
        if self.at_stop:
            self.leave_if_over()

    def on_option_list_option_selected(self) -> None:
        self.action_choose()

    def action_choose(self) -> None:
        if self.items:
            self.send(partial(self.match.choose, self.menu.item))

    def action_builder(self) -> None:
        self.outcome = BUILDER
        self.send(partial(self.match.answer, DONE))

    def action_auto(self) -> None:
        self.send(self.match.hand_over, handed=[self.match.player])

    def action_undo(self) -> None:
        self.outcome = DONE
        self.action_shelve()
        self.app.tell("Your last choice is taken back.")

    def action_shelve(self) -> None:
        self.send(partial(self.match.undo, player=self.mine[0] if len(self.mine) == 1 else None))

    def action_rosters(self) -> None:
        lines = [
            spans
            for side in self.pos.sides
            for fighter in self.pos.forces[side].fighters
            for spans in (*cards.card(self.rules, fighter, side), ())
        ]
        self.app.push_screen(Reader(" v ".join(self.match.names[side] for side in self.pos.sides), lines))

    def action_log(self) -> None:
        title = self.pos.name if self.at_stop else "The aftermath so far"
        self.app.push_screen(Reader(title, [self.words(event) for event in self.past], at_end=True))

    def action_rules(self) -> None:
        topic = Decide.topic if self.at_stop else "The aftermath"
        self.app.open("help", "campaign", self.match.game.presenter.topic(self.match.play) if self.items else topic)

    def action_back(self) -> None:
        if self.match.trouble:
            self.match.retry_save()
        if self.match.trouble:
            question = (
                f"{self.app.home.without_paths(self.match.trouble)}\n\nLeave, and make these choices again later?"
            )
            self.app.ask(Confirm(question), lambda _: self.dismiss(None))
        else:
            self.dismiss(None)
