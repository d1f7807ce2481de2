"""A challenge: a game that one player has offered."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from woth_tui.engine.dice import derive
from woth_tui.engine.values import Key, Name, Side, Value
from woth_tui.errors import FileError
from woth_tui.game import AnyPlay
from woth_tui.game.referee import Request
from woth_tui.game.view import SIDES
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.lobby.players import Time
from woth_tui.match.table.timing import UNTIMED, Timing
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.storage.home import Home
from woth_tui.text import fold

SCENARIO = "scenario"


def belongs_to(side: int, key: str) -> bool:
    """Is this option one side's own, such as its warband?"""
    return fold(key).startswith(f"{SIDES[side]}-")


def is_a_sides(key: str) -> bool:
    return belongs_to(0, key) or belongs_to(1, key)


def own(side: int, options: Mapping[str, str]) -> dict[str, str]:
    return {key: value for key, value in options.items() if belongs_to(side, key)}


def common(options: Mapping[str, str]) -> dict[str, str]:
    """Those that are neither side's own."""
    return {key: value for key, value in options.items() if not is_a_sides(key)}


def swapped(options: Mapping[str, str]) -> dict[str, str]:
    """Each side's own options, as the other's."""
    return {
        f"{SIDES[1 - side]}-{fold(key).partition('-')[2]}": value
        for side in (0, 1)
        for key, value in own(side, options).items()
    }


class Challenge(Value, frozen=True):
    by: Name
    game: Key
    made: Time
    options: dict[str, str] = {}  # the game's and the challenger's; whoever accepts gives the other side's
    to: Name | None = None  # anyone, if not given
    league: Name | None = None  # the name of its definition; one game, if not given
    side: Side = 0  # the challenger's
    timing: Timing = UNTIMED
    # Seeds the set-up, so that it can be shown; if empty, the id does. The dice have a secret seed of their own.
    table: Annotated[str, msgspec.Meta(pattern=r"^[0-9]{0,80}$")] = ""
    fixture: str = ""  # in a season, the words for it: "Winter Cup, round 2"
    owner: Name | None = None  # among whose files the scenario is; the challenger's, if not given
    rematch: dict[str, str] | None = None  # in a rematch, the own options that the other player had last time

    def __post_init__(self) -> None:
        if self.game not in GAMES:
            raise ValueError(f"unknown game '{self.game}'")

    @property
    def title(self) -> str:
        return GAMES[self.game].title

    @property
    def offer(self) -> str:
        if self.rematch is not None:
            return f"a {self.title} rematch"
        return f"a {self.title} league" if self.league else self.title

    def seed(self, key: str) -> int:
        """Of the set-up, when the challenge has this id."""
        return int(self.table) if self.table else derive(0, "table", key)

    def players(self, rival: str) -> tuple[str, str]:
        return (rival, self.by) if self.side else (self.by, rival)

    def open_to(self, name: str) -> bool:
        return name != self.by and self.to in (None, name)


CHALLENGE = Format("woth-challenge", Challenge, version=2, migrations={1: lambda raw: raw})


_READ: dict[Path, tuple[files.Stamp | None, Challenge]] = {}  # every lobby lists them whenever any one changes


def read_challenges(folder: Path) -> dict[str, Challenge]:
    """By id, oldest first. One that is damaged, or goes as we read, is no longer on offer."""
    known, found = _READ.copy(), {}
    for path in files.listing(folder, ".json"):
        stamp = files.stamp(path)
        with suppress(FileError):
            found[path] = known[path] if path in known and known[path][0] == stamp else (stamp, CHALLENGE.load(path))
    _READ.clear()
    _READ.update(found)
    return {path.stem: challenge for path, (_, challenge) in sorted(found.items(), key=lambda item: item[1][1].made)}


@dataclass(frozen=True)
class Setup:
    """What a challenge comes to with both players' options. No die has been rolled, so all of it may be shown."""

    challenge: Challenge
    options: dict[str, str]
    fixed: dict[str, str] = field(default_factory=dict)  # the options that the scenario overrides
    play: AnyPlay | None = None  # a league's battles are made as it goes

    def is_like(self, other: "Setup") -> bool:
        mine, theirs = ((s.challenge, s.play and (s.play.pos, s.play.rules)) for s in (self, other))
        return msgspec.json.encode(mine) == msgspec.json.encode(theirs)


def set_up(key: str, challenge: Challenge, rival: str, theirs: Mapping[str, str], home: Callable[[str], Home]) -> Setup:
    """One battle's start. Each force is found among its player's files, and the scenario among its owner's."""
    from woth_tui.scenarios.referee import GENERATED, ScenarioReferee

    game, players = find_game(challenge.game), challenge.players(rival or challenge.by)
    referee, owner = game.referee, home(challenge.owner or challenge.by)
    options = game.settle(referee.rules(owner.content), (owner, owner), {**challenge.options, **theirs})
    rules, fixed = game.rules_for(owner.content, options), referee.fixed(owner, options)
    # A force that the scenario names is part of the scenario.
    first, second = (owner if own(side, fixed) else home(players[side]) for side in (0, 1))
    request = Request(options, challenge.seed(key), (first, second), challenge.players(rival or "Your opponent"))
    if isinstance(referee, ScenarioReferee) and options[SCENARIO] != GENERATED:
        pos = referee.staged(rules, referee.library(owner).get(options[SCENARIO]), request)
    else:
        pos = referee.setup(rules, request)
    return Setup(challenge, options, fixed, game.start(rules, pos))
