"""Two-player leagues: ordinary campaign folders, whose seats have players' names."""

from collections.abc import Container, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import msgspec

from woth_tui.campaign import course, folders, library, store
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.roster import ROSTER, Roster
from woth_tui.engine.dice import fresh_seed
from woth_tui.errors import FileError, OurFault
from woth_tui.game.referee import Option
from woth_tui.lobby.results import LeagueResult, Result, battle_id
from woth_tui.lobby.shared import Folder, Shared, Still
from woth_tui.match.record import Seat
from woth_tui.match.summary import read_summary
from woth_tui.storage import files
from woth_tui.storage.formats import blaming, read_raw
from woth_tui.storage.home import Home
from woth_tui.text import pick

ANY, ENDLESS = "any", "until retired"
LENGTHS = ("5", "3", "7", "10", "20", ENDLESS)


def _skim(path: Path) -> tuple[Roster, int]:
    """A roster and when it was written, without the slow checks that opening it makes."""
    try:
        written = int(path.stat().st_mtime)
    except OSError as error:
        raise FileError(f"{path}: {files.reason(error)}") from error
    with blaming(path):
        return msgspec.convert(ROSTER.current(read_raw(path, ROSTER.limit), path), Roster), written


@dataclass(frozen=True)
class League(Shared):
    winners: tuple[int | None, ...] = ()  # of each battle that has been fought to its end


class Leagues(Folder):
    def __init__(self, folder: Path, host: Home) -> None:
        super().__init__(folder)
        self.host = host

    # Starting one

    @cached_property
    def definitions(self) -> dict[str, Definition]:
        """By name: the leagues that ship, and the host's own."""
        return {
            item.name: item.value for item in reversed(library.items(self.host)) if item.value and item.value.league
        }

    def options(self, name: str, home: Home) -> list[Option]:
        definition = self.definitions[pick(name, self.definitions, "league")]
        rules = rules_for(home.content, definition)
        origins = {ANY: "Left to chance, or to the league."} | rules.origins(home)
        keys = definition.player, definition.battles[definition.start].opponent
        forces = [
            Option(f"p{side}-{rules.noun}", rules.noun, "What you start the league with.", list(origins), origins)
            for side, key in enumerate(keys, 1)
            if not definition.forces[key].fighters
        ]
        return [*forces, Option("battles", "Battles", "Either player may retire the league between battles.", LENGTHS)]

    def found(self, name: str, players: tuple[str, str], homes: tuple[Home, Home], given: Mapping[str, str]) -> Roster:
        """Nothing is written until `keep`."""
        known = {o.key: o for side, home in enumerate(homes) for o in self.options(name, home) if _side(o.key) == side}
        chosen = {key: option.choices[0] for key, option in known.items()}
        for typed, value in given.items():
            option = known[pick(typed, known, "league option")]
            chosen[option.key] = pick(value, option.choices, option.label.lower())
        battles = chosen.pop("battles")
        origins = {_side(key): value for key, value in chosen.items() if value != ANY}
        terms = course.Terms(
            players=(Seat("human", players[0]), Seat("human", players[1])),
            origins=(origins.get(0, ""), origins.get(1, "")),
            length=0 if battles == ENDLESS else int(battles),
            homes=homes,
        )
        return course.found(self.host, self.definitions[pick(name, self.definitions, "league")], terms, fresh_seed())

    def keep(self, key: str, roster: Roster) -> None:
        files.write_atomic(self.path(key) / folders.FILE, ROSTER.dumps(roster), private=True)

    # Afterwards

    def holds(self, key: str) -> bool:
        return (self.path(key) / folders.FILE).exists()

    def read(self, key: str) -> League:
        path = self.path(key) / folders.FILE
        try:
            roster, moved = _skim(path)
        except FileError:
            roster, moved = _skim(files.previous_copy(path))
        save = path.with_name(f"{roster.stage}-{roster.number}.json")
        waiting = tuple(side for side in (0, 1) if roster.stage != "briefing" or not roster.ready[side])
        winners = [fought.winner for fought in roster.log]
        if roster.report:  # the battle joins the log only after its aftermath
            winners.append(roster.report.winner)
        with suppress(FileError):  # with no save, or one that is over, either player can take the league on
            summary = read_summary(save)
            moved, waiting = summary.saved, waiting if summary.waiting is None else (summary.waiting,)
            if roster.stage == "battle" and summary.over:
                winners.append(summary.winner)
        return League(
            key,
            roster.definition.game,
            (roster.seats[0].player, roster.seats[1].player),
            "battle {}, {}:{}{}".format(roster.number, *roster.wins, roster.and_drawn),
            moved,
            () if roster.stage == "over" else waiting,
            roster.winner,
            league=True,
            sources=(path, save),
            winners=tuple(winners),
        )

    def battle_path(self, key: str, number: int | str) -> Path:
        return self.path(key) / f"battle-{number}.json"

    def results(self, league: Shared, but: Container[str]) -> list[Result]:
        """Its battles, passing over the ids in `but`, and then its end if it is over.

        The roster has every battle's winner, so none is lost with its save. Only the date is: a later one stands in.
        """
        assert isinstance(league, League)
        found: list[Result] = []
        if league.over:
            found.append(LeagueResult(league.id, league.game, league.players, league.winner, league.moved))
        ended = league.moved
        for number in range(len(league.winners), 0, -1):
            if (key := battle_id(league.id, number)) not in but:
                with suppress(FileError):
                    ended = min(ended, read_summary(self.battle_path(league.id, number)).saved)
                found.append(Result(key, league.game, league.players, league.winners[number - 1], ended))
        return found[::-1]

    def open(self, key: str, home: Home) -> store.Campaign:
        folder = self.path(key)
        try:
            return store.Campaign(home, folder)
        except OurFault:
            raise
        except FileError as error:
            if not folders.can_restore(home, folder):
                raise FileError(f"League {folder.name} cannot be opened. Tell the host.") from error
        folders.restore(home, folder)
        return store.Campaign(home, folder)

    def forfeit(self, key: str, side: int, how: str, still: Still) -> None:
        """The side loses the battle at hand, if one has begun, and the league ends with the score as it then is."""
        campaign = self.open(key, self.host)
        try:
            match = campaign.match()
        except store.MustRestart:  # nothing is lost by it, as the battle is given up anyway
            still(self.read(key))
            match = campaign.match(restart=True)
        else:
            still(self.read(key))
        while match:
            if not match.play.result:
                match.resign(side, how, match.number)
            campaign.finish(match)
            if match.trouble:
                raise FileError(match.trouble)
            match = campaign.match()
        if campaign.roster.stage != "over":
            campaign.retire()

    def delete(self, key: str) -> None:
        folders.delete(self.path(key))


def _side(key: str) -> int:
    return int(key.startswith("p2-"))
