"""A battle between people on a server: the clocks, who is there, a draw offer, and what was missed."""

from collections import Counter
from contextlib import ExitStack
from math import ceil
from typing import Any

from textual.timer import Timer

from woth_tui.errors import UserError
from woth_tui.game.view import SIDES, Card, Line, Span, line
from woth_tui.lobby.limits import HOUR
from woth_tui.ui.battle import clocks
from woth_tui.ui.battle.log import spoken
from woth_tui.ui.battle.match_view import MatchView
from woth_tui.ui.keymap import keys_for
from woth_tui.ui.watching import Watch

COMPANY_GAP = 2.0  # seconds between looks at who is on, as every connection to the server asks for one
LATE = 0.05  # a timer is set for this long after the moment that it is meant to find past


class AtTable(MatchView):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        record = self.match.record
        self._seat = ExitStack()
        self._tick: Timer | None = None
        self._gone = [False, False]
        self._back = [0, 0]  # the question at which each came back
        # Where the history that is news to a returning player begins.
        self._missed = record.seen[self.you] if record.timing.by_turns and self.you is not None else None
        # How things stood when they were last drawn.
        self._offer, self._started = record.draw_offer, bool(record.clock and record.clock.started)
        self._low, self._ended = False, self.match.play.result is not None

    def on_mount(self) -> None:
        match, lobby, you = self.match, self.app.lobby, self.you
        if lobby and match.remote and not match.play.result:
            if you is not None:
                self.attempt(lambda: self._seat.enter_context(lobby.server_home.games.seated(match, you)))
            self._gone = self._absent()
            Watch(self, self._look_around, COMPANY_GAP).follow(folders=[lobby.server_home.root / "online"])

    def on_unmount(self) -> None:
        self._seat.close()

    def draw(self) -> None:
        if self.match.remote:
            self._notice_changes()
            self.field.tag((self._tag(0), self._tag(1)))
            self._show_clocks()
        super().draw()

    def _notice_changes(self) -> None:
        record = self.match.record
        offer, started = record.draw_offer, bool(record.clock and record.clock.started)
        if self.offered_a_draw and offer != self._offer:
            self.app.ring()
            if self.is_active:
                self.app.new_question(after_playback=True)  # a key already on its way must not decline it
        if started and not self._started and self.mine:
            self.note = "The clocks have started."
            self.app.ring()
        if self.match.play.result and not self._ended and self.mine and record.gallery:
            self.note = "The spectators' talk is now in the log."
        low = self._mine_is_low()
        if low and not self._low:
            self.app.ring()
            if not self.is_active:
                self.app.tell("Your time is running out.")
        self._offer, self._started, self._low = offer, started, low
        self._ended = self.match.play.result is not None

    def notes(self) -> list[Line]:
        """What stands beside the question for as long as it is so."""
        match, you, notes = self.match, self.you, []
        if not match.remote or match.play.result:
            return []
        clock, offer, menu = match.record.clock, match.record.draw_offer, keys_for(self.app.settings.keys)["menu"][0]
        if self._low:
            notes.append(line(Span("! Your time is running out.", "bad")))
        if offer is not None:
            words = "You have offered a draw." if offer == you else f"{match.record.seats[offer].player} offers a draw."
            how = line(" ", Span(menu, f"key @key={menu}"), " answers; playing on declines.")
            notes.append(line(Span(words, "dim" if offer == you else "warn"), how if self.offered_a_draw else ()))
        if clock and clock.due and not clock.started and match.uptime:
            hours = max(ceil((clock.due - match.uptime()) / HOUR), 1)
            notes.append(line(Span(f"Clocks start when both are here. A no-show loses in {hours}h.", "dim")))
        reacts = match.record.timing.by_turns and any(not each.set_up for each in self.game.referee.reactions)
        if reacts and you is not None and not self.follower.has_fought([you]):
            notes.append(line(Span("Standing orders answer for you out of turn: ", "dim"), Span(menu, "key")))
        return notes

    # Clocks

    def _mine_is_low(self) -> bool:
        match, clock = self.match, self.match.record.clock
        if not (clock and match.uptime and clock.started and clock.side is not None and self.you is not None):
            return False
        return clock.reading(self.you, match.uptime()) <= clocks.low_mark(match.record.timing)

    def _show_clocks(self) -> None:
        """And wake when there is next something to show, which under another screen is only a warning or the end."""
        match, clock, timing = self.match, self.match.record.clock, self.match.record.timing
        if clock is None or match.uptime is None:
            return
        now = match.uptime()
        self.field.show_clocks(clocks.clock_row(clock, timing, match.names, now, self.field.side_size.columns))
        if self._tick:
            self._tick.stop()
        if clock.side is None or clock.due is None:
            return
        wait, left = clock.due - now, clock.reading(clock.side, now)
        if not clock.started:
            wait = min(wait, wait % HOUR or HOUR)
        elif self.is_current:
            size = clocks.step(left, bool(timing.minutes))
            wait -= left - (left % size or size)
        elif left > clocks.low_mark(timing):
            wait -= clocks.low_mark(timing)
        self._tick = self.set_timer(max(wait, 0) + LATE, self._ticked)

    def _ticked(self) -> None:
        match, number = self.match, self.match.number
        try:
            match.keep_time()
        except UserError:  # the save is held by another program, which will look at the clock itself
            return
        if match.number != number:
            self.catch_up()
        elif self._mine_is_low() != self._low or not self._started:
            self.draw()
        else:
            self._show_clocks()

    # Who is there

    def _absent(self) -> list[bool]:
        is_on, seats = self.app.lobby.server_home.is_on, self.match.record.seats
        return [side not in self.mine and not is_on(seat.player) for side, seat in enumerate(seats)]

    def _look_around(self) -> None:
        if not self.match.play.result and (gone := self._absent()) != self._gone:
            for side in (0, 1):
                if self._gone[side] and not gone[side]:
                    self._back[side] = self.match.number
            self._gone = gone
            self.draw()

    def _tag(self, side: int) -> str:
        if self.match.play.result:
            return ""
        if self._gone[side]:
            return "away" if self.match.record.timing.by_turns else "gone"
        return "back" if self._back[side] == self.match.number else ""

    # Coming back to a game by turns

    def report(self) -> Card | None:
        since, self._missed = self._missed, None
        if since is None or self.you is None or self.match.play.result:
            return None
        mine = (seen for seen in self.follower.entries[since:] if seen.entry.by == SIDES[self.you] and seen.turn)
        orders = Counter(seen.order for seen in mine if seen.order)
        said = [spoken(each) for each in self.match.record.chat if each.at >= since and each.who != self.viewer]
        if not orders and not (said and self.recap.fresh):  # the recap beside the board says all that there is
            return None
        lines = [*self.recap.lines, ()] if self.recap.fresh else []
        lines += [line(Span("Your standing orders:", "title"))] if orders else []
        for order, times in orders.items():
            lines.append(line(Span(f"{order.question} ", "dim"), order.answer, f" (x{times})" if times > 1 else ""))
        lines += [(), *said] if said else []
        return Card("While you were away", lines, self.recap.marks if self.recap.fresh else {})
