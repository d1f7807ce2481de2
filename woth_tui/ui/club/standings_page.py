"""What the standings and a player's page share: following the record, and rating it without holding up a key."""

from contextlib import suppress
from functools import partial

from woth_tui.club.standings import Ratings, Standing, ratings, table
from woth_tui.errors import FileError
from woth_tui.lobby.results import Result
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ui.page import Page
from woth_tui.ui.watching import Watch

GAP = 2.0  # seconds, at least, between looks at a record that keeps changing


class RecordPage(Page[None]):
    """Subclasses `show` the results. Until they have been rated, `ratings` is None or a little out of date."""

    def __init__(self) -> None:
        super().__init__()
        self.server_home: ServerHome = self.app.lobby.server_home
        self.me: str = self.app.lobby.name
        with suppress(FileError):  # on a full disk, what is already recorded can still be shown
            self.server_home.settle()
        self.results = list(self.server_home.results.all().values())
        self.ratings: Ratings | None = None
        self.busy = False
        self._tables: dict[str | None, list[Standing]] = {}

    def show(self) -> None:
        raise NotImplementedError

    def table(self, game: str | None) -> list[Standing]:
        if game not in self._tables:
            self._tables[game] = table(self.results, game)
        return self._tables[game]

    def on_mount(self) -> None:
        self.rate()
        Watch(self, self.look, GAP).follow([self.server_home.results.path])

    def on_resize(self, event: object) -> None:
        self.show()

    def on_screen_resume(self) -> None:
        self.look()

    def look(self) -> None:
        if not self.is_active:
            return
        with suppress(FileError):  # the lobby says why
            if (results := list(self.server_home.results.all().values())) != self.results:
                self.results, self._tables = results, {}
                self.show()
                self.rate()

    def rate(self) -> None:
        if not self.busy:
            self.busy = True
            self.app.in_background(partial(ratings, self.results), partial(self._rated, self.results), self)

    def _rated(self, results: list[Result], found: Ratings) -> None:
        self.busy, self.ratings = False, found
        self.show()
        if results is not self.results:
            self.rate()
