"""What the lobby lists, in words: a row for each game and challenge, under headings."""

import time
from collections.abc import Collection
from dataclasses import dataclass

from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.limits import DAY, HOUR, MINUTE
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.shared import Shared
from woth_tui.text import plural

NEW = "new"
MOST_TO_WATCH, MOST_FINISHED_BY_OTHERS = 50, 5


@dataclass(frozen=True)
class Row:
    key: str  # a challenge and the game that it becomes have the same
    cells: tuple[str, str, str]  # what, who, and how it stands
    note: str
    enter: str  # what Enter does
    subject: Shared | Challenge | None = None


def span_of(seconds: float) -> str:
    size, unit = next(
        ((size, unit) for size, unit in ((DAY, "day"), (HOUR, "hour")) if seconds >= size), (MINUTE, "min")
    )
    return plural(max(round(seconds / size), 1), unit, "min" if size == MINUTE else "")


def ago(when: int) -> str:
    seconds = time.time() - when
    return "just now" if seconds < MINUTE else f"{span_of(seconds)} ago"


def called(subject: Shared | Challenge) -> str:
    return f"{subject.title} league" if subject.league else subject.title


class Rows:
    def __init__(self, lobby: Lobby, online: Collection[str]) -> None:
        self.lobby, self.me, self.online = lobby, lobby.name, online

    def sections(self) -> dict[str, list[Row]]:
        """In the order of what a player is likeliest to have come for."""
        challenges, games = self.lobby.challenges(), self.lobby.server_home.shared()
        # By id, since an order that followed the latest move would shuffle under the cursor.
        going = sorted((game for game in games if not game.over), key=lambda game: game.id)
        mine = [game for game in going if game.side(self.me) is not None]
        over = [game for game in games if game.over]
        offers = sorted(challenges.items(), key=lambda item: (item[1].to != self.me, item[1].by == self.me))
        new = Row(NEW, ("New challenge", "", ""), "Offer a game to one player, or to anyone.", "challenge")
        return {
            "Your move": [self.my_game(game) for game in mine if game.waits_for(self.me)],
            "Their move": [self.my_game(game) for game in mine if not game.waits_for(self.me)],
            "Challenges": [*(self.challenge(*offer) for offer in offers), new],
            "To watch": [self.their_game(game) for game in going if game.side(self.me) is None][:MOST_TO_WATCH],
            "Finished": [
                *(self.finished(game) for game in over if game.side(self.me) is not None),
                *[self.finished(game) for game in over if game.side(self.me) is None][:MOST_FINISHED_BY_OTHERS],
            ],
        }

    def whereabouts(self, name: str) -> str:
        return f"{name} is {'on now' if name in self.online else 'away'}."

    def my_game(self, game: Shared) -> Row:
        rival, wait = game.opponent(self.me), self.lobby.claim_in(game)
        note = f"The last move was {ago(game.moved)}. {self.whereabouts(rival)}"
        if wait == 0:
            note += " You may claim the game, or go on waiting."
        elif wait is not None and rival not in self.online:
            note += f" The game waits; if there is no move for {span_of(wait)} more, you may claim it."
        state = "abandoned?" if wait == 0 else game.progress
        return Row(game.id, (called(game), f"v {rival}", state), note, "play", game)

    def their_game(self, game: Shared) -> Row:
        cells = called(game), " v ".join(game.players), game.progress
        return Row(game.id, cells, f"{cells[1]}. The last move was {ago(game.moved)}.", "watch", game)

    def finished(self, game: Shared) -> Row:
        side = game.side(self.me)
        who, state = " v ".join(game.players), game.outcome
        note = f"{who}: {state}, {ago(game.moved)}."
        if not game.league:
            note += " It can be replayed, and its dice checked."
        if side is not None:
            who = f"v {game.opponent(self.me)}"
            if game.winner is not None:
                state = "you won" if game.winner == side else "you lost"
        return Row(game.id, (called(game), who, state), note, "look", game)

    def challenge(self, key: str, challenge: Challenge) -> Row:
        if challenge.by == self.me:
            note = "Wait here, and the board opens when it is accepted. It stands even if you leave the server."
            return Row(key, (called(challenge), f"to {challenge.to or 'anyone'}", "yours"), note, "withdraw", challenge)
        note = f"Offered {ago(challenge.made)}. {self.whereabouts(challenge.by)}"
        cells = called(challenge), f"from {challenge.by}", "for you" if challenge.to else "open"
        return Row(key, cells, note, "see terms", challenge)
