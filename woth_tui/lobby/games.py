"""The shared games: ordinary saves, whose seats have players' names."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from woth_tui.errors import FileError, OurFault
from woth_tui.lobby import presence
from woth_tui.lobby.shared import Folder, Shared, Still
from woth_tui.lobby.uptime import Uptime
from woth_tui.match.match import Match
from woth_tui.match.savefile import can_go_back
from woth_tui.match.summary import Summary, read_summary
from woth_tui.match.table.acts import come
from woth_tui.storage import files


class Games(Folder):
    suffix = ".json"

    def __init__(self, folder: Path, uptime: Uptime) -> None:
        super().__init__(folder)
        self.uptime = uptime

    def read(self, key: str) -> Shared:
        try:
            return self._listed(key, read_summary(self.path(key)))
        except FileError:
            return self._listed(key, read_summary(files.previous_copy(self.path(key))))

    def _listed(self, key: str, s: Summary) -> Shared:
        waiting = () if s.waiting is None else (s.waiting,)
        return Shared(
            key,
            s.game,
            s.seats,
            s.progress if s.draw_offer is None else "draw offered",
            s.saved,
            waiting,
            s.winner,
            sources=(self.path(key),),
            timing=s.timing,
            due=s.due,
            since=s.since,
            draw_offer=s.draw_offer,
            fixture=s.fixture,
            ending=s.ending,
        )

    def open(self, key: str) -> Match:
        """With its clock running on the server's time. One that has run out ends the game here."""
        match = self._load(key)
        match.uptime = self.uptime.now
        match.keep_time()
        return match

    def _load(self, key: str) -> Match:
        """A damaged save goes back to its previous copy, as no player can reach the file to mend it."""
        with files.locked(path := self.path(key)):
            try:
                return Match.open(path)
            except OurFault:
                raise
            except FileError as error:
                if not can_go_back(path, error):
                    raise FileError(f"Game {path.stem} cannot be opened. Tell the host.") from error
            files.restore_previous(path)
            return Match.open(path)

    @contextmanager
    def seated(self, match: Match, side: int) -> Iterator[None]:
        """Held while a player has a game on the screen. A live game's clocks start when the second sits down."""
        if match.file is None or match.record.clock is None or match.record.clock.started:
            yield
            return
        tables, key = self.folder.with_name("tables"), match.file.path.stem
        presence.online(tables)  # which sweeps away the seats of programs that were killed
        with presence.present(tables, f"{key}-{side}"):
            come(match, side, together=presence.is_on(tables, f"{key}-{1 - side}"))
            yield

    def forfeit(self, key: str, side: int, how: str, still: Still) -> None:
        match = self.open(key)
        still(self._listed(key, match.record.summary))
        match.resign(side, how, match.number)
        if match.trouble:
            raise FileError(match.trouble)

    def delete(self, key: str) -> None:
        files.remove(self.path(key))
