"""The lobby, as one player sees it and acts in it."""

import secrets
import time
from collections.abc import Iterable, Mapping

from woth_tui.campaign.roster import Roster
from woth_tui.campaign.store import Campaign
from woth_tui.engine.dice import fresh_seed
from woth_tui.errors import FileError, UserError
from woth_tui.game.referee import Option
from woth_tui.game.view import SIDES
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.lobby.challenges import CHALLENGE, Challenge
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.server_home import ServerHome
from woth_tui.lobby.shared import Shared
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.text import fold, pick, plural


def belongs_to(side: int, key: str) -> bool:
    """Is this option one side's own, such as its warband?"""
    return fold(key).startswith(f"{SIDES[side]}-")


def second_players(key: str) -> bool:
    return belongs_to(1, key)


class Lobby:
    def __init__(self, server_home: ServerHome, name: str) -> None:
        self.server_home, self.name = server_home, name
        self.home = server_home.home(name)
        self.visiting = ""  # the id of the game or league that is on the screen

    # Looking

    def others(self) -> list[str]:
        """Everyone else who is registered, those who are on first."""
        online = self.server_home.online()
        names = (player.name for player in self.server_home.players.readable() if player.name != self.name)
        return sorted(names, key=lambda name: (name not in online, fold(name)))

    def challenges(self) -> dict[str, Challenge]:
        """Those I have made, and those I may accept."""
        return {key: c for key, c in self.server_home.challenges().items() if c.by == self.name or c.open_to(self.name)}

    def my_games(self) -> list[Shared]:
        return self.server_home.shared(self.name)

    def has_business(self) -> bool:
        """Is there a game to go back to, or a challenge meant for me?"""
        playing = any(not game.over for game in self.my_games())
        return playing or any(challenge.to == self.name for challenge in self.challenges().values())

    # Challenges

    def leagues(self, game_id: str) -> dict[str, str]:
        """The names of a game's leagues, with a line on each."""
        return {
            name: league.about
            for name, league in self.server_home.leagues.definitions.items()
            if league.game == game_id
        }

    def options(self, game_id: str, league: str | None = None) -> list[Option]:
        """Both sides' options, with my own files to choose from."""
        if league:
            return self.server_home.leagues.options(league, self.home)
        game = find_game(game_id)
        return game.referee.options(game.referee.rules(self.home.content), self.home)

    def terms(self, challenge: Challenge) -> dict[str, str]:
        """Its options as they will be played, which may rest on the challenger's own files."""
        if challenge.league:
            return challenge.options
        return challenge.options | find_game(challenge.game).referee.fixed(
            self.server_home.home(challenge.by), challenge.options
        )

    def challenge(
        self,
        game_id: str,
        options: Mapping[str, str],
        to: str | None = None,
        league: str | None = None,
        *,
        side: int = 0,
        timing: Timing = UNTIMED,
        fixture: str = "",
        key: str = "",
    ) -> str:
        """Offer a game or a league, to one player or to anyone. Returns its id, which it keeps once accepted.

        A `key` is the id for a game that must be played only once, such as a season's fixture.
        """
        if any(belongs_to(1 - side, option) for option in options):
            raise UserError("Your opponent chooses their own side's options.")
        game_id = pick(game_id, GAMES, "game")
        to = pick(to, self.others(), "player") if to else None
        league = pick(league, self.leagues(game_id), "league") if league else None
        made, table = int(time.time()), str(fresh_seed())
        challenge = Challenge(self.name, game_id, made, dict(options), to, league, side, timing, table, fixture)
        self._start(challenge, self.name, {})  # so that a mistake is found by the one who can mend it
        with self.server_home.locked():
            limit = self.server_home.limits.challenges
            if sum(other.by == self.name for other in self.server_home.challenges().values()) >= limit:
                raise UserError(f"You have {plural(limit, 'challenge')} open, which is the limit. Withdraw one.")
            self._check_room(self.name)
            key = key or secrets.token_hex(6)
            if self.server_home.knows(key):
                raise UserError("That game has already been offered.")
            files.write_atomic(self.server_home.challenge_path(key), CHALLENGE.dumps(challenge))
        return key

    def withdraw(self, key: str) -> None:
        """Take back my challenge, or decline one that was meant for me."""
        with self.server_home.locked():
            challenge = self._standing(key)
            if self.name not in (challenge.by, challenge.to):
                raise UserError(f"Only {challenge.by} can withdraw that challenge.")
            files.remove(self.server_home.challenge_path(key))

    def accept(self, key: str, options: Mapping[str, str]) -> None:
        """Begin the game or league, with my own side's options."""
        challenge = self._standing(key)
        if not all(belongs_to(1 - challenge.side, option) for option in options):
            raise UserError("You can choose only your own side's options.")
        if not challenge.open_to(self.name):
            raise UserError("That is your own challenge. Someone else must accept it.")
        try:
            self._start(challenge, challenge.by, {})
        except UserError:  # its words could list the challenger's files
            raise UserError(f"{challenge.by} has changed or deleted something that this challenge needs.") from None
        begun = self._start(challenge, self.name, options)
        with self.server_home.locked():
            self._standing(key)
            self._check_room(self.name)
            self._check_room(challenge.by)
            self._keep(key, begun)
            files.remove(self.server_home.challenge_path(key))
            self.server_home.prune()

    def _standing(self, key: str) -> Challenge:
        if challenge := self.challenges().get(key):
            return challenge
        raise UserError("That challenge has just been taken or withdrawn.")

    def _check_room(self, name: str) -> None:
        limit = self.server_home.limits.games
        if sum(not game.over for game in self.server_home.shared(name)) >= limit:
            who = "You have" if name == self.name else f"{name} has"
            raise UserError(f"{who} {plural(limit, 'game')} going, which is the limit. One must end first.")

    def _start(self, challenge: Challenge, rival: str, own: Mapping[str, str]) -> Match | Roster:
        """The dice are always fresh: no player has a say in them."""
        options = {**challenge.options, **own}
        first, second = (rival, challenge.by) if challenge.side else (challenge.by, rival)
        homes = self.server_home.home(first), self.server_home.home(second)
        if challenge.league:
            return self.server_home.leagues.found(challenge.league, (first, second), homes, options)
        return Match.new(
            find_game(challenge.game),
            homes,
            (Seat("human", first), Seat("human", second)),
            options,
            names=(first, second if second != first else ""),
            table=int(challenge.table) if challenge.table else None,
            timing=challenge.timing,
        )

    def _keep(self, key: str, begun: Match | Roster) -> None:
        if isinstance(begun, Roster):
            self.server_home.leagues.keep(key, begun)
            return
        begun.keep(self.server_home.games.path(key))
        if begun.trouble:
            raise FileError("The server could not save the game, so it has not begun. Tell the host.")

    # Games and leagues

    def open(self, key: str) -> Match | Campaign:
        server_home = self.server_home
        return (
            server_home.games.open(key)
            if server_home.folder_of(key) is server_home.games
            else server_home.leagues.open(key, self.home)
        )

    def sides(self, seats: Iterable[Seat]) -> list[int]:
        """The sides I may answer for: none, as a spectator."""
        return [side for side, seat in enumerate(seats) if seat.player == self.name]

    def claim_in(self, game: Shared) -> float | None:
        """Seconds until I may claim a game, 0 if I may now, or None if it is not I who am kept waiting."""
        if self.name not in game.players or game.over or game.waits_for(self.name):
            return None
        return max(0, game.moved + self.server_home.limits.claim_days * DAY - time.time())

    def claim(self, key: str) -> None:
        """Win a game that my opponent has abandoned."""

        def abandoned(game: Shared) -> None:
            if self.claim_in(game) != 0:
                days = self.server_home.limits.claim_days
                raise UserError(f"You can claim a game once your opponent has kept you waiting for {days:g} days.")

        folder = self.server_home.folder_of(key)
        folder.forfeit(key, int(folder.read(key).side(self.name) == 0), "abandoned the game", abandoned)
