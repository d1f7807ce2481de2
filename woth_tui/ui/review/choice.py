"""A costly choice beside the better one, on the board and in words."""

from typing import Any

from woth_tui.game import AnyGame
from woth_tui.game.view import Line, Mark, Span, line
from woth_tui.match import report
from woth_tui.match.alternative import Deed, deeds
from woth_tui.match.judge import Swing
from woth_tui.match.replay import Replay
from woth_tui.match.review import Review

PLAYED, BETTER, BOTH = Mark("danger", "x"), Mark("target", "!"), Mark("actor", "=")
VIEWS = ("both", "played", "better")  # the position as it was asked, and after each deed
FEW = 6  # a preview that marks more cells than this shows an area, and not what an answer does


def _cells(game: AnyGame, deed: Deed) -> list[int]:
    """Where a deed is done. One that names no cell, such as a facing, is where its preview points."""
    if cells := [offer.cell for _, offer in deed.parts if offer.cell is not None]:
        return cells
    play, offer = deed.parts[-1]
    marked = game.presenter.preview(play, offer.answer).marks
    return list(marked) if len(marked) <= FEW else []


def _trails(game: AnyGame, deed: Deed) -> dict[int, Mark]:
    """Who acts, and the way there."""
    found: dict[int, Mark] = {}
    for play, offer in deed.parts:
        marks = game.presenter.preview(play, offer.answer).marks
        actors = {cell: mark for cell, mark in marks.items() if mark.tone == "actor" and not mark.glyph}
        found |= {cell: mark for cell, mark in marks.items() if mark.tone == "path"}
        found |= actors if len(actors) <= FEW else {}
    return found


class Comparison:
    def __init__(self, replay: Replay, swing: Swing) -> None:
        self.replay, self.swing, self.view = replay, swing, VIEWS[0]
        self.played, self.better = deeds(replay, swing)
        self.reason = ""  # worked out on another thread

    def flip(self, way: int) -> None:
        self.view = VIEWS[(VIEWS.index(self.view) + way) % len(VIEWS)]

    @property
    def pos(self) -> Any:
        asked = self.replay.plays[self.swing.entry - 1]
        return {"both": asked, "played": self.played.then, "better": self.better.then}[self.view].pos

    def marks(self) -> dict[int, Mark]:
        game = self.replay.game
        played = dict.fromkeys(_cells(game, self.played), PLAYED)
        better = dict.fromkeys(_cells(game, self.better), BETTER)
        if self.view != "both":
            return played if self.view == "played" else better
        shared = dict.fromkeys(played.keys() & better.keys(), BOTH)
        return _trails(game, self.played) | _trails(game, self.better) | played | better | shared

    def words(self) -> list[Line]:
        def told(view: str, mark: Span, deed: Deed) -> Line:
            return line(mark, Span(deed.label, "chosen" if view == self.view else "bold"))

        return [
            line(Span(report.asked(self.replay, self.swing), "dim")),
            told("played", Span("x Played: ", "bad"), self.played),
            told("better", Span("! Better: ", "good"), self.better),
            line(Span("Why: ", "dim"), f"{self.reason}." if self.reason else Span("thinking...", "dim")),
        ]

    def title(self, review: Review) -> Line:
        entries, swing = [each.entry for each in review.costly()], self.swing
        place = f" {entries.index(swing.entry) + 1} of {len(entries)}" if swing.entry in entries else ""
        own = swing.side == review.pupil
        cost = line(Span(report.points(-swing.cost), "bad")) if own else report.costly(self.replay, swing)
        return line(Span(f"Choice{place}: ", "title"), cost)
