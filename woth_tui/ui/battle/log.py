"""A battle's log: its events, with what was said and what standing orders answered, each in its place."""

from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.match.follow import Follower
from woth_tui.match.record import Remark


def spoken(remark: Remark, watching: bool = False) -> Line:
    if not remark.who:
        return line(Span(remark.text, "warn"))
    return line(Span(f"<{remark.who}, watching> ", "dim") if watching else Span(f"<{remark.who}> ", "key"), remark.text)


class Log:
    def __init__(self, follower: Follower, spectator: bool) -> None:
        self.follower, self.match, self.spectator = follower, follower.match, spectator
        self.lines: list[Line] = []
        self._entries = self._owed = 0  # history entries begun, and the events that the latest has yet to tell
        self._heard = {False: 0, True: 0}  # the last remark taken from the players, and from the spectators
        self._unread = False

    def retell(self) -> None:
        """Begin again, with all that the follower has seen."""
        play = self.match.play
        self.lines.clear()
        self._entries, self._owed, self._heard = 0, 0, {False: 0, True: 0}
        for event in self.follower.seen:
            self.add(self.match.game.tell(event, play.pos, play.rules).line)
        self.finish_entries()
        self._hear(before=self._entries)
        self._unread = False

    def add(self, told: Line) -> None:
        """The words for the next event."""
        while not self._owed and self._entries < len(self.follower.entries):
            self._begin_entry()
        self._owed = max(self._owed - 1, 0)
        self.lines.append(told)

    def finish_entries(self) -> None:
        """Once every event is told, the answers that have caused none."""
        while self._entries < len(self.follower.entries):
            self._begin_entry()

    def overhear(self) -> bool:
        """Take in all that has been said. Was any of it new since this was last asked?"""
        self._hear()
        unread, self._unread = self._unread, False
        return unread

    def _begin_entry(self) -> None:
        seen = self.follower.entries[self._entries]
        self._entries, self._owed = self._entries + 1, len(seen.entry.events)
        self._hear(before=self._entries)
        if seen.order and seen.turn:
            name = self.match.names[SIDES.index(seen.entry.by)]
            self.lines.append(line(Span(f"{name}'s standing order: {seen.order.answer}", "dim")))

    def _hear(self, before: int | None = None) -> None:
        """What was said while the history was shorter than `before`, or everything."""
        record = self.match.record
        gallery = record.gallery if self.spectator or self.match.play.result else []
        for watching, said in ((False, record.chat), (True, gallery)):
            if not said or said[-1].number <= self._heard[watching]:
                continue
            for remark in (remark for remark in said if remark.number > self._heard[watching]):
                if before is not None and not 0 < remark.at < before:
                    break
                self.lines.append(spoken(remark, watching))
                self._heard[watching] = remark.number
                self._unread |= bool(remark.who) or record.draw_offer is None  # one that stands is shown anyway
