"""The lobby, as one player sees it and acts in it."""

import secrets
import time
from collections.abc import Container, Iterable, Mapping
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from woth_tui.campaign.roster import Roster
from woth_tui.campaign.store import Campaign
from woth_tui.engine.dice import derive, fresh_seed
from woth_tui.errors import FileError, UserError
from woth_tui.game.referee import Option
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.lobby.challenges import CHALLENGE, SCENARIO, Challenge, Setup, belongs_to, common, own, set_up, swapped
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.orders import usual_orders
from woth_tui.lobby.server_home import ServerHome
from woth_tui.lobby.shared import Shared
from woth_tui.match.match import Match
from woth_tui.match.record import AnyRecord, Seat
from woth_tui.match.table.clock import limited
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.text import fold, pick, plural


class AlreadyOffered(UserError):
    """A challenge, a game or a result has the id."""


def new_key() -> str:
    return secrets.token_hex(6)


def _without(challenge: Challenge, lost: Container[str]) -> Challenge:
    return replace(challenge, options={key: value for key, value in challenge.options.items() if key not in lost})


class Lobby:
    def __init__(self, server_home: ServerHome, name: str) -> None:
        self.server_home, self.name = server_home, name
        self.home = server_home.home(name)
        self.visiting = ""  # the id of the game or league that is on the screen

    # Looking

    def others(self) -> list[str]:
        """Everyone else who is registered, those who are on first."""
        online = self.server_home.online()
        names = (name for name in self.server_home.players.names() if name != self.name)
        return sorted(names, key=lambda name: (name not in online, fold(name)))

    def challenges(self) -> dict[str, Challenge]:
        """Those I have made, and those I may accept."""
        return {key: c for key, c in self.server_home.challenges().items() if c.by == self.name or c.open_to(self.name)}

    def my_games(self) -> list[Shared]:
        return self.server_home.shared(self.name)

    def has_business(self) -> bool:
        """Is there a game to go back to, or a challenge meant for me?"""
        playing = bool(self.server_home.going(self.name))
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
        """Offer a game or a league, to one player or to anyone. Returns its id, which it keeps once accepted."""
        game_id = pick(game_id, GAMES, "game")
        league = pick(league, self.leagues(game_id), "league") if league else None
        return self.offer(Challenge(self.name, game_id, 0, dict(options), to, league, side, timing, "", fixture), key)

    def offer(self, challenge: Challenge, key: str = "") -> str:
        """The same for one that is ready. Give a `key` for a game that must be played only once, such as a fixture."""
        if own(1 - challenge.side, challenge.options):
            raise UserError("Your opponent chooses their own side's options.")
        if challenge.league and challenge.timing != UNTIMED:
            raise UserError("A league is played with no clock.")
        to = pick(challenge.to, self.others(), "player") if challenge.to else None
        challenge, key = replace(challenge, by=self.name, to=to, made=int(time.time())), key or new_key()
        self.draft(key, challenge)  # so that a mistake is found by the one who can mend it
        with self.server_home.locked():
            if self.server_home.knows(key):
                raise AlreadyOffered("That game has already been offered.")
            if not challenge.fixture:
                limit = self.server_home.limits.challenges
                if sum(c.by == self.name and not c.fixture for c in self.server_home.challenges().values()) >= limit:
                    raise UserError(f"You have {plural(limit, 'challenge')} open, which is the limit. Withdraw one.")
                self._check_room(self.name)
            files.write_atomic(self.server_home.challenge_path(key), CHALLENGE.dumps(challenge))
        return key

    def withdraw(self, key: str) -> None:
        """Take back my challenge, or decline one that was meant for me."""
        with self.server_home.locked():
            challenge = self.standing(key)
            if self.name not in (challenge.by, challenge.to):
                raise UserError(f"Only {challenge.by} can withdraw that challenge.")
            if challenge.fixture and challenge.by != self.name:
                raise UserError("A fixture cannot be declined. If it is not accepted in time, you forfeit it.")
            files.remove(self.server_home.challenge_path(key))

    def standing(self, key: str) -> Challenge:
        if challenge := self.challenges().get(key):
            return challenge
        raise UserError("That challenge has just been taken or withdrawn.")

    def draft(self, key: str, challenge: Challenge) -> Setup:
        """What a challenge of mine would begin, against the usual force."""
        try:
            return self._set_up(key, challenge, "", {})
        except UserError:
            if not challenge.fixture or SCENARIO not in challenge.options:
                raise
        return self._set_up(key, _without(challenge, [SCENARIO]), "", {})  # the season's scenario has gone

    def preview(self, key: str, options: Mapping[str, str] | None = None) -> Setup:
        """What accepting a challenge with these options of mine would begin. My own meets the usual force."""
        challenge = self.standing(key)
        if not all(belongs_to(1 - challenge.side, option) for option in options or ()):
            raise UserError("You can choose only your own side's options.")
        rival, mine = ("", {}) if challenge.by == self.name else (self.name, options or {})
        with suppress(UserError):  # whose fault that is decides what may be said
            return self._set_up(key, challenge, rival, mine)
        return self._set_up(key, self._playable(key, challenge), rival, mine)

    def _playable(self, key: str, challenge: Challenge) -> Challenge:
        """A fixture must be played, so the usual force or map stands in for one that has gone."""
        force = [*own(challenge.side, challenge.options)]
        for lost in ([], force, [SCENARIO], [*force, SCENARIO]) if challenge.fixture else ([],):
            with suppress(UserError):  # its words could list another player's files
                return self._set_up(key, _without(challenge, lost), "", {}).challenge
        who = "You have" if challenge.by == self.name else f"{challenge.by} has"
        if challenge.owner not in (None, challenge.by):
            who = "Someone has"
        raise UserError(f"{who} changed or deleted something that this challenge needs.")

    def accept(self, key: str, options: Mapping[str, str], shown: Setup | None = None) -> None:
        """Begin the game or league, with my own side's options, so long as it is the one that was `shown`."""
        challenge = self.standing(key)
        if not challenge.open_to(self.name):
            raise UserError("That is your own challenge. Someone else must accept it.")
        setup = self.preview(key, options)
        changed = UserError("The terms, the map or a force changed while you were looking. Look again, then accept.")
        if shown and not setup.is_like(shown):
            raise changed
        begun = self._begin(key, setup)
        with self.server_home.locked():
            if key in self.server_home.results.all():
                raise UserError("That game has already been decided.")
            if self.standing(key) != challenge:  # withdrawn, and offered again under the same id
                raise changed
            if not challenge.fixture:
                self._check_room(self.name)
                self._check_room(challenge.by)
            self._keep(key, begun)
            files.remove(self.server_home.challenge_path(key))
            self.server_home.prune()

    def _check_room(self, name: str) -> None:
        limit = self.server_home.limits.games
        if sum(not game.fixture for game in self.server_home.going(name)) >= limit:
            who = "You have" if name == self.name else f"{name} has"
            raise UserError(f"{who} {plural(limit, 'game')} going, which is the limit. One must end first.")

    def _set_up(self, key: str, challenge: Challenge, rival: str, theirs: Mapping[str, str]) -> Setup:
        if not challenge.league:
            return set_up(key, challenge, rival, theirs, self.server_home.home)
        setup = Setup(challenge, {**challenge.options, **theirs})
        self._found(challenge.league, setup, rival or challenge.by)
        return setup

    def _found(self, league: str, setup: Setup, rival: str) -> Roster:
        first, second = players = setup.challenge.players(rival)
        homes = self.server_home.home(first), self.server_home.home(second)
        return self.server_home.leagues.found(league, players, homes, setup.options)

    def _begin(self, key: str, setup: Setup) -> Match | Roster:
        """The dice are always fresh: no player has a say in them."""
        challenge, timing, home = setup.challenge, setup.challenge.timing, self.server_home.home
        if setup.play is None:
            return self._found(challenge.league or "", setup, self.name)
        first, second = challenge.players(self.name)
        game, seats = find_game(challenge.game), (Seat("human", first), Seat("human", second))
        orders = usual_orders(home(first), game.id), usual_orders(home(second), game.id)
        match = Match.begin(game, setup.play, seats, fresh_seed(), setup.options, timing=timing, orders=orders)
        record = match.record
        record.table, record.owner = str(challenge.seed(key)), challenge.owner or challenge.by
        record.fixture = challenge.fixture
        return match

    def _keep(self, key: str, begun: Match | Roster) -> None:
        if isinstance(begun, Roster):
            self.server_home.leagues.keep(key, begun)
            return
        begun.keep(self.server_home.games.path(key))
        if begun.trouble:
            raise FileError("The server could not save the game, so it has not begun. Tell the host.")

    # Rematches

    def rematch(self, game_id: str) -> str:
        """Offer a finished game again with the sides swapped, or accept if the other player has. Returns the new id."""
        games = self.server_home.games
        if not games.holds(game_id):
            raise UserError("That game is no longer kept, so it has no rematch. Make a new challenge.")
        record = games.open(game_id).record
        vacated = self.server_home.vacated(game_id)  # someone else may have taken the name since
        sides = [side for side in self.sides(record.seats) if side not in vacated]
        if not sides or not record.summary.over:
            raise UserError("Only its players can offer a rematch, once a game is over.")
        side, rival = sides[0], record.seats[1 - sides[0]].player
        if vacated or rival not in self.others():
            raise UserError(f"{rival} has left the server.")
        key, mine = self._rematch_key(game_id), swapped(own(side, record.options))
        if games.holds(key):
            return key
        again = replace(self._as_played(record, side), side=1 - side, options=common(record.options) | mine)
        try:
            return self.offer(replace(again, rematch=swapped(own(1 - side, record.options))), key)
        except AlreadyOffered:
            offered = self.challenges().get(key)
        try:
            if offered and offered.by != self.name:
                self.accept(key, mine)
        except UserError:
            if not games.holds(key):  # or else I have accepted it from another connection
                raise
        return key

    def _rematch_key(self, game_id: str) -> str:
        """Both players come to the same id, so there is just one game however they cross."""
        self.server_home.settle()
        keys = (f"{derive(number, 'rematch', game_id):032x}"[:12] for number in count())
        return next(key for key in keys if key not in self.server_home.results.all())

    def _as_played(self, record: AnyRecord, side: int) -> Challenge:
        """A challenge of mine that begins a game as it began. A rematch is accepted unseen, so nothing may differ."""
        rival, theirs = record.seats[1 - side].player, own(1 - side, record.options)
        challenge = Challenge(
            self.name,
            record.summary.game,
            0,
            common(record.options) | own(side, record.options),
            rival,
            side=side,
            timing=record.timing,
            table=record.table or str(derive(int(record.seed), "setup")),  # as 1.0.0 seeded it
            owner=record.owner or record.seats[0].player,
        )
        with suppress(UserError):
            play = self._set_up("", challenge, rival, theirs).play
            if not record.table or (play and play.pos == record.start.position):  # 1.0.0 had other tables
                return challenge
        raise UserError("A force or the scenario has been changed or deleted since that game. Make a new challenge.")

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
        """Seconds until I may claim a game, 0 if I may now, or None if it is not I who am kept waiting.

        A game with a clock, or with days a move, is never claimed: its time decides it.
        """
        if self.name not in game.players or game.over or game.waits_for(self.name):
            return None
        if limited(game.timing):
            return None
        waited = time.time() - game.moved if game.since is None else self.server_home.uptime.now() - game.since
        return max(0, self.server_home.limits.claim_days * DAY - waited)

    def claim(self, key: str) -> None:
        """Win a game that my opponent has abandoned."""

        def abandoned(game: Shared) -> None:
            if limited(game.timing):
                raise UserError("A timed game is not claimed: it ends by itself when a player's time runs out.")
            if self.claim_in(game) != 0:
                days = self.server_home.limits.claim_days
                raise UserError(f"You can claim a game once your opponent has kept you waiting for {days:g} days.")

        folder = self.server_home.folder_of(key)
        folder.forfeit(key, int(folder.read(key).side(self.name) == 0), "abandoned the game", abandoned)
