"""How a game ended, and its story in figures."""

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.match.dice_audit import audit_text
from woth_tui.match.match import Match
from woth_tui.match.replay import Replay
from woth_tui.text import shortened
from woth_tui.ui.app import TO_MENU
from woth_tui.ui.menus.reader import Reader
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.passage import Passage

BOARD, REMATCH = "board", "rematch"
WIDEST = 72


def _centred(text: str, width: int) -> str:
    text = shortened(text, width)
    spare = width - cell_len(text)
    return " " * (spare // 2) + text + " " * (spare - spare // 2)


class ResultScreen(Page[Match | str]):
    """Dismisses with a rematch, with TO_MENU, with BOARD to look at the end, or with None to leave.

    On a server the opponent must agree to a rematch, so there it dismisses with REMATCH, for the lobby to offer one.
    """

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
        self.table = Passage(id="story")
        yield Vertical(Passage(*self.verdict(), id="verdict"), self.table, classes="centred")

    def on_resize(self, event: events.Resize) -> None:
        self.table.show(*self.story(min(event.size.width, WIDEST)))

    def verdict(self) -> list[Line]:
        result = self.match.play.result
        assert result is not None
        words, tone = "A draw", "counter"
        if result.winner is not None:
            words, tone = f"Victory to {self.match.names[result.winner]}", f"{SIDES[result.winner]}-counter"
        reason = line(f"{result.reason[:1].upper()}{result.reason[1:]}.")
        ending = self.match.game.presenter.ending(self.match.play.pos, self.match.play.rules)
        return [line(Span(f"   {words}   ", tone)), (), reason, *ending]

    def story(self, width: int) -> list[Line]:
        """Each side's figures under its chip, with what they count between them."""
        match, play = self.match, self.match.play
        status = match.game.referee.status(play.pos, play.rules)
        side = max(width // 3 - 1, 4)
        middle = max(width - 2 * side, 4)
        left, right = (Span(_centred(name, side), f"{t}-counter") for name, t in zip(match.names, SIDES, strict=True))
        lines = [line(left, Span(_centred(f"{status.turn_word} {status.turn}", middle), "title"), right)]
        for what, first, second in match.game.presenter.story(match.events, play.pos, play.rules):
            left, right = Span(_centred(first, side), "p1"), Span(_centred(second, side), "p2")
            lines.append(line(left, _centred(what, middle), right))
        return lines

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "rematch" and self.match.remote:
            return self.mine_in_the_lobby
        return action != "dice" or self.match.remote

    @property
    def mine_in_the_lobby(self) -> bool:
        """A spectator has no rematch, nor has a copy among a player's own saves, or a game with one who has left."""
        lobby, file = self.app.lobby, self.match.file
        if not (lobby and file and lobby.sides(self.match.record.seats)):
            return False
        return file.path.parent == lobby.server_home.games.folder and not lobby.server_home.vacated(file.path.stem)

    def action_rematch(self) -> None:
        with self.app.reporting():
            self.dismiss(REMATCH if self.match.remote else self.match.rematch(self.app.home))

    def action_dice(self) -> None:
        self.app.push_screen(Reader("Every roll, and how to check it", audit_text(Replay(self.match))))

    def action_review(self) -> None:
        self.app.open("replay", self.match)
