"""How a game ended, and its story in figures."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.engine.dice import seal
from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.match.dice_audit import audit_text
from woth_tui.match.match import Match
from woth_tui.match.replay import Replay
from woth_tui.text import cut, fit
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.passage import Passage

BOARD = "board"
LABEL, COLUMN = 26, 20


class ResultScreen(Page[Match | str]):
    """Dismisses with a rematch, with TO_MENU, with BOARD to look at the end, or with None to leave."""

    BINDINGS = [
        Binding("r", "rematch", "rematch"),
        Binding("v", "review", "replay and review"),
        Binding("d", "dice", "check the dice"),
        Binding("b,escape", f"dismiss('{BOARD}')", "board and log", key_display="b"),
        Binding("m", f"dismiss('{TO_MENU}')", "menu"),
        Binding("q", "back", "leave"),
    ]

    def __init__(self, match: Match) -> None:
        super().__init__()
        self.match = match
        self.heading = f"{match.game.title}: the result"

    def body(self) -> ComposeResult:
        yield Vertical(Passage(*self.story()), classes="centred")

    def story(self) -> list[Line]:
        match, play = self.match, self.match.play
        assert play.result is not None
        winner, status = play.result.winner, match.game.referee.status(play.pos, play.rules)
        verdict = (
            Span("A draw", "title") if winner is None else Span(f"Victory to {match.names[winner]}", SIDES[winner])
        )
        reason = play.result.reason
        lines = [line(verdict), line(f"{reason[:1].upper()}{reason[1:]}."), ()]
        names = (Span(fit(cut(name, COLUMN - 1), COLUMN), side) for name, side in zip(match.names, SIDES, strict=True))
        lines.append(line(Span(fit(f"{status.turn_word} {status.turn}", LABEL), "dim"), *names))
        for what, first, second in match.game.presenter.story(match.events, play.pos, play.rules):
            lines.append(line(Span(fit(what, LABEL), "dim"), fit(first, COLUMN - 1), " ", cut(second, COLUMN)))
        if not match.record.manual_dice:
            lines += [(), line(Span(f"Seed {match.record.seed}", "dim"))]
            lines += [line(Span(f"Hash {seal(int(match.record.seed))}", "dim"))] if match.remote else []
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != ("rematch" if self.match.remote else "dice")

    def action_rematch(self) -> None:
        with self.app.reporting():
            self.dismiss(self.match.rematch(self.app.home))

    def action_dice(self) -> None:
        self.app.push_screen(Reader("Every roll, and how to check it", audit_text(Replay(self.match))))

    def action_review(self) -> None:
        self.app.open("replay", self.match)
