"""A player's page: ratings and form, results against each opponent, and the latest games."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from woth_tui.club.standings import Tally, head_to_head
from woth_tui.errors import UserError
from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.lobby.results import Result
from woth_tui.match.match import Match
from woth_tui.ui.club.standings_page import RecordPage
from woth_tui.ui.club.standings_rows import game_note, game_rows, in_words, rival_rows, summary_rows
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage
from woth_tui.ui.widgets.sheet import Sheet

EVERYONE = "All opponents"  # no player's name has a space
MOST_GAMES = 50
SIDE_BY_SIDE = 76  # the width from which both lists are shown at once
RIVALS_WIDTH = 40  # in hundredths of the page


class PlayerScreen(RecordPage):
    AUTO_FOCUS = "#rivals > Menu"
    DEFAULT_CSS = """
    PlayerScreen { align-horizontal: center; }
    PlayerScreen > #page { height: 1fr; max-width: 100; }
    PlayerScreen.roomy > #page { margin-top: 1; }
    PlayerScreen #summary { padding-left: 3; }
    PlayerScreen.both #summary { margin-top: 1; }
    PlayerScreen #lists { layout: horizontal; height: 1fr; border-top: solid $rule; }
    PlayerScreen #lists Sheet { height: 1; padding-left: 3; }
    PlayerScreen #lists Menu { height: 1fr; max-height: 100%; }
    PlayerScreen #lists Menu:blur > .option-list--option-highlighted { background: $panel; color: $foreground; }
    PlayerScreen #rivals, PlayerScreen #games { width: 1fr; }
    PlayerScreen.both #rivals { width: 40%; border-right: solid $rule; }
    PlayerScreen #note { min-height: 2; padding: 0 1; }
    PlayerScreen.both #note { margin-top: 1; }
    """
    BINDINGS = [
        Binding("enter,tab,right,l", "games", "games", key_display="enter", priority=True),
        Binding("enter", "replay", "replay", priority=True),
        Binding("tab,shift+tab,left,h", "rivals", "head to head", key_display="tab", priority=True),
    ]

    def __init__(self, name: str) -> None:
        super().__init__()
        self.player = name
        self.heading = f"Standings: {name} (you)" if name == self.me else f"Standings: {name}"
        self.rivals: dict[str, Tally] = {}
        self.games: list[Result] = []
        self.in_games = False

    @property
    def rival(self) -> str:
        return list(self.rivals)[self.rival_menu.highlighted or 0] if self.rivals else EVERYONE

    @property
    def result(self) -> Result | None:
        place = self.game_menu.highlighted
        return self.games[place] if self.in_games and place is not None else None

    def body(self) -> ComposeResult:
        self.summary, self.note = Passage(id="summary"), Passage(id="note")
        self.rival_heading, self.rival_menu, self.game_heading, self.game_menu = Sheet(), Menu(), Sheet(), Menu()
        self.rival_pane = Container(self.rival_heading, self.rival_menu, id="rivals")
        self.game_pane = Container(self.game_heading, self.game_menu, id="games")
        self.lists = Container(self.rival_pane, self.game_pane, id="lists")
        yield Container(self.summary, self.lists, self.note, id="page")

    # Showing

    def widths(self) -> tuple[int, int, int]:
        """The room for the summary, for a row of the rivals, and for one of the games."""
        whole = min(self.size.width, 100)
        if not self.has_class("both"):
            return whole - 4, whole - 5, whole - 5
        first = whole * RIVALS_WIDTH // 100
        return whole - 4, first - 6, whole - first - 5

    def show(self) -> None:
        self.set_class(self.size.width >= SIDE_BY_SIDE, "both")
        rows = {game: row for game in (None, *GAMES) for row in self.table(game) if row.name == self.player}
        self.lists.display = bool(rows)
        if not rows:
            self.rivals, self.games, self.in_games = {}, [], False
            self.summary.show((), line(f"{self.player} has not finished a game here yet."))
            self.explain()
            return
        whole, width, _ = self.widths()
        self.summary.show(*summary_rows(rows, self.ratings, whole))
        wanted = self.rival
        self.rivals = {EVERYONE: rows[None].tally, **head_to_head(self.results, self.player)}
        place = list(self.rivals).index(wanted) if wanted in self.rivals else 0
        _fill(self.rival_heading, self.rival_menu, rival_rows(self.rivals, self.me, width), place)
        self.show_games()

    def show_games(self) -> None:
        rival, wanted = self.rival, self.result.id if self.result else ""
        games = [r for r in reversed(self.results) if self.player in r.players and rival in (EVERYONE, *r.players)]
        self.games = games[:MOST_GAMES]
        heading = "Games" if len(games) <= MOST_GAMES else f"The latest {MOST_GAMES} of {len(games)} games"
        rows = game_rows(self.games, self.player, heading, self.widths()[2])
        place = next((n for n, result in enumerate(self.games) if result.id == wanted), 0)
        _fill(self.game_heading, self.game_menu, rows, place)
        self.game_menu.highlighted = place if self.in_games else None
        self.explain()

    def explain(self) -> None:
        both = self.has_class("both")
        self.rival_pane.display, self.game_pane.display = both or not self.in_games, both or self.in_games
        if result := self.result:
            self.note.show(line(game_note(result), Span("" if self.replayable else " Its save is not kept.", "dim")))
        elif self.rivals:
            against = "" if self.rival == EVERYONE else f" against {self.rival}"
            marked = (
                " An organiser has corrected the results marked *." if any(r.corrected_by for r in self.games) else ""
            )
            self.note.show(line(Span(f"{self.player}{against}: {in_words(self.rivals[self.rival])}.{marked}", "dim")))
        else:
            self.note.show()
        self.refresh_bindings()

    @property
    def replayable(self) -> bool:
        return self.result is not None and self.server_home.save_of(self.result).exists()

    def on_option_list_option_highlighted(self, event: Menu.OptionHighlighted) -> None:
        if event.option_list is self.rival_menu:
            self.show_games()
        else:
            self.explain()

    def on_descendant_focus(self) -> None:
        """By a key or by a click."""
        if self.rivals and self.focused:
            self.in_games = self.focused is self.game_menu
            self.show_games()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action:
            case "games":
                return bool(self.rivals) and not self.in_games
            case "rivals":
                return self.in_games
            case "replay":
                return self.replayable
        return True

    # Doing

    def action_games(self) -> None:
        self.game_pane.display = True
        self.set_focus(self.game_menu)

    def action_rivals(self) -> None:
        self.rival_pane.display = True
        self.set_focus(self.rival_menu)

    def on_option_list_option_selected(self, event: Menu.OptionSelected) -> None:
        if event.option_list is self.game_menu and self.replayable:
            self.action_replay()

    def action_replay(self) -> None:
        if not (self.result and self.is_active):
            return
        with self.app.reporting():
            match = Match.open(self.server_home.save_of(self.result))
            if match.play.result is None:  # an older copy has been put back, whose dice are still a secret
                raise UserError("That game's save stops before its end, so it cannot be replayed.")
            self.app.open("replay", match)


def _fill(heading: Sheet, menu: Menu, rows: list[Line], place: int) -> None:
    heading.show(rows[:1])
    if rows[1:] != menu.rows:
        menu.fill(rows[1:], place)
