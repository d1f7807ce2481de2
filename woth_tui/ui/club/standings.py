"""The club's standings: a table of all games, and one for each."""

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Container

from woth_tui.club.standings import DRAW_POINTS, PROVISIONAL, WIN_POINTS, Standing, head_to_head
from woth_tui.game.view import Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.ui.campaign.trim import tab_row
from woth_tui.ui.club.standings_page import RecordPage
from woth_tui.ui.club.standings_player import PlayerScreen
from woth_tui.ui.club.standings_rows import in_words, short_title, table_rows, title_of
from woth_tui.ui.typeset import width_of
from woth_tui.ui.widgets.menu import Menu
from woth_tui.ui.widgets.passage import Passage
from woth_tui.ui.widgets.sheet import Sheet

TABS = (None, *GAMES)
FIRST_ROWS = 50  # hundreds would be slow to lay out, so the rest wait to be asked for
KEY = f"{WIN_POINTS} points a win, {DRAW_POINTS} a draw. Ratings are by game, with ? until {PROVISIONAL} are played."


class StandingsScreen(RecordPage):
    heading = "Standings"
    AUTO_FOCUS = "Menu"
    DEFAULT_CSS = """
    StandingsScreen { align-horizontal: center; }
    StandingsScreen > #table { height: 1fr; max-width: 100; }
    StandingsScreen.roomy > #table { margin-top: 1; }
    StandingsScreen #tabs { height: 1; padding: 0 1; margin-bottom: 1; }
    StandingsScreen #columns { height: 1; padding-left: 3; }
    StandingsScreen #table > Menu { height: 1fr; max-height: 100%; }
    StandingsScreen #note { padding: 0 1; }
    StandingsScreen.roomy #note { margin: 1 0; }
    """
    BINDINGS = [
        Binding("enter", "open", "player's page", priority=True),
        Binding("tab,right,l", "turn(1)", "game", key_display="tab", priority=True),
        Binding("shift+tab,left,h", "turn(-1)", show=False, priority=True),
        *(Binding(str(n + 1), f"tab({n})", show=False) for n in range(len(TABS))),
        Binding("r", "order(True)", "by rating"),
        Binding("p", "order(False)", "by points"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.game: str | None = None
        self.by_rating = False
        self.most = FIRST_ROWS
        self.rows: list[Standing] = []

    @property
    def chosen(self) -> str | None:
        """Nobody, on the last row of a table that has been cut."""
        place = self.menu.highlighted
        return self.rows[place].name if place is not None and place < len(self.rows) else None

    def body(self) -> ComposeResult:
        self.tabs, self.columns, self.menu, self.note = (
            Sheet(id="tabs"),
            Sheet(id="columns"),
            Menu(),
            Passage(id="note"),
        )
        yield Container(self.tabs, self.columns, self.menu, self.note, id="table")

    # Showing

    def show(self, wanted: str = "") -> None:
        width, wanted = min(self.size.width, 100), wanted or self.chosen or self.me
        tabs = tab_row(["All games", *map(title_of, GAMES)], TABS.index(self.game))
        if width_of(tabs) > width - 2:
            tabs = tab_row(["All", *map(short_title, GAMES)], TABS.index(self.game))
        self.tabs.show([tabs])
        everyone = self.ordered()
        self.rows = [row for n, row in enumerate(everyone) if n < self.most or row.name in (self.me, wanted)]
        headings, *rows = table_rows(self.rows, self.game, self.ratings, self.me, width - 5)
        if hidden := len(everyone) - len(self.rows):
            rows.append(line(Span(f"and {hidden} more", "dim")))
        self.columns.show([headings] if rows else [])
        self.menu.styles.height = "1fr" if rows else 1
        place = next((n for n, row in enumerate(self.rows) if row.name == wanted), 0)
        if rows != self.menu.rows:
            self.menu.fill(rows, place)
        self.explain()
        self.refresh_bindings()

    def ordered(self) -> list[Standing]:
        rows, game, ratings = self.table(self.game), self.game, self.ratings
        if not (self.by_rating and game and ratings):
            return rows

        def merit(row: Standing) -> tuple[bool, float]:
            rating = ratings.get((game, row.name))
            return (rating.provisional, -rating.mu) if rating else (True, 0)

        return [row._replace(place=place) for place, row in enumerate(sorted(rows, key=merit), 1)]

    def explain(self) -> None:
        if not self.rows:
            what = f"a game of {title_of(self.game)}" if self.game else "a game"
            self.note.show(line(f"Nobody has finished {what} here yet. Challenge someone in the lobby."))
            return
        rivals = head_to_head(self.results, self.me, self.game)
        if (name := self.chosen) is None:
            said = "Enter shows more of the table."
        elif name == self.me:
            said = f"You: {in_words(next(row.tally for row in self.rows if row.name == name))}."
        elif name in rivals:
            said = f"You against {name}: {in_words(rivals[name])}."
        else:
            said = f"You have not played {name}{f' at {title_of(self.game)}' if self.game else ''}."
        self.note.show(line(said), line(Span(KEY, "dim")))

    def on_option_list_option_highlighted(self) -> None:
        self.explain()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "order":
            return bool(self.game and self.rows) and parameters != (self.by_rating,)
        return action != "open" or bool(self.rows)

    # Doing

    def action_tab(self, number: int) -> None:
        self.game = TABS[number]
        self.show()

    def action_turn(self, step: int) -> None:
        self.action_tab((TABS.index(self.game) + step) % len(TABS))

    def action_order(self, by_rating: bool) -> None:
        self.by_rating = by_rating
        self.show()

    def on_option_list_option_selected(self) -> None:
        self.action_open()

    def action_open(self) -> None:
        if self.chosen is None:
            following = self.ordered()[self.most : self.most + 1]
            self.most *= 2
            self.show(following[0].name if following else "")
        elif self.is_active:
            with self.app.reporting():
                self.app.push_screen(PlayerScreen(self.chosen))
