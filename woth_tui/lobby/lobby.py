"""The lobby, as one player sees it and acts in it."""

import secrets
import time
from collections.abc import Mapping

from woth_tui.errors import FileError, TooNew, UserError
from woth_tui.games import GAMES, find_game
from woth_tui.lobby.challenges import CHALLENGE, Challenge
from woth_tui.lobby.games import SharedGame
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.venue import Venue
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.match.savefile import has_good_copy
from woth_tui.storage import files
from woth_tui.text import fold, pick, plural


def second_players(key: str) -> bool:
    """Is this option set by whoever accepts a challenge?"""
    return fold(key).startswith("p2-")


class Lobby:
    def __init__(self, venue: Venue, name: str) -> None:
        self.venue, self.name = venue, name
        self.home = venue.home(name)

    # Looking

    def others(self) -> list[str]:
        """Everyone else who is registered, those who are on first."""
        online = self.venue.online()
        names = (player.name for player in self.venue.players.readable() if player.name != self.name)
        return sorted(names, key=lambda name: (name not in online, fold(name)))

    def challenges(self) -> dict[str, Challenge]:
        """Those I have made, and those I may accept."""
        return {key: c for key, c in self.venue.challenges().items() if c.by == self.name or c.open_to(self.name)}

    def my_games(self) -> list[SharedGame]:
        return self.venue.games.list(self.name)

    def has_business(self) -> bool:
        """Is there a game to go back to, or a challenge meant for me?"""
        playing = any(not game.summary.over for game in self.my_games())
        return playing or any(challenge.to == self.name for challenge in self.challenges().values())

    # Challenges

    def challenge(self, game_id: str, options: Mapping[str, str], to: str | None = None) -> str:
        """Offer a game to one player or to anyone. Returns its id, which the game will keep."""
        if any(map(second_players, options)):
            raise UserError("Your opponent chooses their own side's options.")
        to = pick(to, self.others(), "player") if to else None
        challenge = Challenge(self.name, pick(game_id, GAMES, "game"), int(time.time()), dict(options), to)
        self._start(challenge, self.name, {})  # so that a mistake is found by the one who can mend it
        with self.venue.locked():
            limit = self.venue.limits.challenges
            if sum(other.by == self.name for other in self.venue.challenges().values()) >= limit:
                raise UserError(f"You have {plural(limit, 'challenge')} open, which is the limit. Withdraw one.")
            self._check_room(self.name)
            challenge_id = secrets.token_hex(6)
            files.write_atomic(self.venue.challenge_path(challenge_id), CHALLENGE.dumps(challenge))
        return challenge_id

    def withdraw(self, challenge_id: str) -> None:
        """Take back my challenge, or decline one that was meant for me."""
        with self.venue.locked():
            challenge = self._standing(challenge_id)
            if self.name not in (challenge.by, challenge.to):
                raise UserError(f"Only {challenge.by} can withdraw that challenge.")
            files.remove(self.venue.challenge_path(challenge_id))

    def accept(self, challenge_id: str, options: Mapping[str, str]) -> Match:
        """Begin the game, with my own side's options."""
        if not all(map(second_players, options)):
            raise UserError("You can choose only your own side's options.")
        with self.venue.locked():
            challenge = self._standing(challenge_id)
            if not challenge.open_to(self.name):
                raise UserError("That is your own challenge. Someone else must accept it.")
            self._check_room(self.name)
            self._check_room(challenge.by)
            try:
                self._start(challenge, challenge.by, {})
            except UserError:  # its words could list the challenger's files
                raise UserError(f"{challenge.by} has changed or deleted something that this challenge needs.") from None
            match = self._start(challenge, self.name, options)
            match.keep(self.venue.games.path(challenge_id))
            if match.trouble:
                raise FileError("The server could not save the game, so it has not begun. Tell the host.")
            files.remove(self.venue.challenge_path(challenge_id))
            self.venue.games.prune(self.venue.limits.finished)
        return match

    def _standing(self, challenge_id: str) -> Challenge:
        if challenge := self.challenges().get(challenge_id):
            return challenge
        raise UserError("That challenge has just been taken or withdrawn.")

    def _check_room(self, name: str) -> None:
        limit = self.venue.limits.games
        if sum(not game.summary.over for game in self.venue.games.list(name)) >= limit:
            who = "You have" if name == self.name else f"{name} has"
            raise UserError(f"{who} {plural(limit, 'game')} going, which is the limit. One must end first.")

    def _start(self, challenge: Challenge, rival: str, options: Mapping[str, str]) -> Match:
        """The seed is always fresh: no player has a say in it."""
        homes = self.venue.home(challenge.by), self.venue.home(rival)
        seats = Seat("human", challenge.by), Seat("human", rival)
        names = (challenge.by, rival if rival != challenge.by else "")
        return Match.new(find_game(challenge.game), homes, seats, {**challenge.options, **options}, names=names)

    # Games

    def open(self, game_id: str) -> Match:
        """A damaged save goes back to its previous copy, as no player can reach the file to mend it."""
        path = self.venue.games.path(game_id)
        with files.locked(path):
            try:
                return Match.open(path)
            except FileError as error:
                if isinstance(error, TooNew) or not has_good_copy(path):
                    raise FileError(f"Game {path.stem} cannot be opened. Tell the host.") from error
            files.restore_previous(path)
            return Match.open(path)

    def sides(self, match: Match) -> set[int]:
        """The sides I may answer for: none, as a spectator."""
        return {side for side, seat in enumerate(match.record.seats) if seat.player == self.name}

    def claim_in(self, game: SharedGame) -> float | None:
        """Seconds until I may claim a game, 0 if I may now, or None if it is not I who am kept waiting."""
        if game.side(self.name) is None or game.summary.over or game.waits_for(self.name):
            return None
        return max(0, game.summary.saved + self.venue.limits.claim_days * DAY - time.time())

    def claim(self, game_id: str) -> None:
        """Win a game that my opponent has abandoned."""
        match = self.open(game_id)
        if self.claim_in(SharedGame(self.venue.games.path(game_id), match.record.summary)) != 0:
            days = self.venue.limits.claim_days
            raise UserError(f"You can claim a game once your opponent has kept you waiting for {days:g} days.")
        match.resign(match.player, "abandoned the game", match.number)
