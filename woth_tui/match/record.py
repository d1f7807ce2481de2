"""The save format: a snapshot of a match, with its history beside it."""

import operator
from functools import cache, reduce
from typing import Annotated, Any, Generic, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from woth_tui.engine.asking import USUAL, Asking
from woth_tui.engine.events import Ended, Event
from woth_tui.engine.play import Play
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Face, Side, Value
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.referee import tagged
from woth_tui.match.summary import SAVE, Summary
from woth_tui.match.table.clock import Clock
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage.formats import Raw, convert

P = TypeVar("P")
R = TypeVar("R")
S = TypeVar("S")
E = TypeVar("E")
Tick = Annotated[int, Meta(ge=0, le=10**9)]
CHAT_LENGTH, CHAT_KEPT = 200, 200
MISFITS = (LookupError, TypeError, ArithmeticError, AssertionError, AttributeError, StopIteration)


class Seat(Value, frozen=True):
    kind: Literal["human", "random", "easy", "normal", "hard"]
    player: str = ""  # on a server, whose seat it is


def on_server(seats: tuple[Seat, Seat]) -> bool:
    """Are these people on a server? Then the seed of their dice is a secret."""
    return any(seat.player for seat in seats)


class Snapshot(Value, Generic[P, S], frozen=True):
    position: P
    stack: tuple[S, ...]  # the next step first
    result: Ended | None = None
    asking: tuple[Asking, Asking] = USUAL  # each seat's, which undo and replay must put back too

    @classmethod
    def of(cls, play: AnyPlay) -> "Snapshot[Any, Any]":
        return Snapshot(play.pos, tuple(play.stack[::-1]), play.result, play.asking)

    def resume(self, rules: Any) -> AnyPlay:
        steps: Any = self.stack
        return Play(rules, self.position, steps, self.result, self.asking)


class Entry(Value, Generic[E], frozen=True):
    """One answer and all that followed from it. The first entry holds what happened before any question."""

    by: Literal["p1", "p2", "dice", "match"]
    answer: str
    events: tuple[E, ...] = ()
    ordered: bool = False  # a standing order gave the answer, and not the player


class Remark(Value, frozen=True):
    number: Tick
    who: str  # nobody, for news of a draw offer
    text: str
    at: Tick = 0  # how much history there was, if that is known


class Record(Struct, Generic[P, R, S, E], kw_only=True, forbid_unknown_fields=True):
    summary: Summary
    seats: tuple[Seat, Seat]
    options: dict[str, str]
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,80}$")]  # as text, since other JSON tools round large numbers
    manual_dice: bool = False
    rolls: Tick = 0  # the dice counter
    number: Tick = 1  # of the pending question
    entered: tuple[Face, ...] = ()  # real dice typed so far for the pending roll
    handed: tuple[str, str] = ("", "")  # the stage for which each side has asked the computer to choose
    seen: tuple[Tick, Tick] = (0, 0)  # on a server, how much history each side had seen when it last answered
    chat: list[Remark] = []
    gallery: list[Remark] = []  # the spectators' talk, which the players see only once the game is over
    timing: Timing = UNTIMED
    clock: Clock | None = None
    draw_offer: Side | None = None  # whose, if one stands
    next_offer: tuple[Tick, Tick] = (0, 0)  # the turn from which each side may offer a draw
    orders: tuple[dict[str, str], dict[str, str]] = ({}, {})  # standing orders, which are replaced and never changed
    table: Annotated[str, Meta(pattern=r"^[0-9]{0,80}$")] = ""  # on a server, the set-up's seed, for a rematch
    owner: str = ""  # on a server, the player among whose files the scenario was found
    fixture: str = ""  # in a season, the words for it
    rules: R
    start: Snapshot[P, S]
    now: Snapshot[P, S]
    undo: list[tuple[Side, Snapshot[P, S]]] = []  # who may take back each of the last entries, and to where
    history: list[Entry[E]]

    def remark(self, who: str, text: str, watching: bool = False) -> None:
        said = self.gallery if watching else self.chat
        new = Remark(said[-1].number + 1 if said else 1, who, text[:CHAT_LENGTH], len(self.history))
        said = [*said, new][-CHAT_KEPT:]
        self.chat, self.gallery = (self.chat, said) if watching else (said, self.gallery)

    def announce(self, side: int, deed: str) -> None:
        self.remark("", f"{self.seats[side].player} {deed}.")

    def summed_up(self, game: AnyGame, play: AnyPlay, waiting: int | None, saved: int, since: float | None) -> Summary:
        first, second = (seat.player or seat.kind for seat in self.seats)
        return Summary(
            game.id,
            game.referee.names(play.pos),
            (first, second),
            game.referee.status(play.pos, play.rules).turn,
            saved,
            waiting,
            play.result is not None,
            play.result.winner if play.result else None,
            self.timing,
            self.clock.due if self.clock else None,
            since,
            self.draw_offer,
            self.fixture,
            play.result.reason if play.result and self.history[-1].by == "match" else "",
        )


AnyRecord = Record[Any, Any, Any, Any]


@cache
def record_type(game: AnyGame, with_rules: bool = True) -> type[AnyRecord]:
    steps, events = (reduce(operator.or_, tagged(base, game.referee.packages)) for base in (Step, Event))
    generic: Any = Record
    rules = game.referee.rules_type if with_rules else msgspec.Raw
    return generic[game.referee.position_type, rules, steps, events]  # type: ignore[no-any-return]


def encode(record: AnyRecord) -> bytes:
    return SAVE.dumps(record, pretty=False)


def decode(game: AnyGame, body: Raw, source: object) -> AnyRecord:
    """Decode the body of a save, which anyone may have edited."""
    now = body.get("now")
    position = now.get("position") if isinstance(now, dict) else None
    lists = position if isinstance(position, dict) else {}
    sizes = {field.encode_name: 0 for field in msgspec.structs.fields(game.referee.position_type)}
    sizes |= {key: len(value) for key, value in lists.items() if isinstance(value, list)}
    return convert(body, record_type(game), source, sizes)
