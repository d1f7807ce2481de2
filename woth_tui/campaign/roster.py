"""The roster file: everything about a campaign under way, but for the battle or aftermath being played."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.forces import MOST, Force, Grave, Report, Story
from woth_tui.aftermath.tables import Sentence
from woth_tui.campaign.definition import Battle, Definition, Outcome
from woth_tui.engine.values import Count, Key, Name, Side, Small, Value
from woth_tui.match.record import Seat
from woth_tui.storage.formats import Format, Raw

Stage = Literal["briefing", "battle", "aftermath", "over"]


class Difficulty(Value, frozen=True):
    name: Name
    text: Sentence
    seat: Literal["easy", "normal", "hard"]
    help: tuple[Small, Small] = (0, 0)  # in every battle: the player's, the computer's


class Fought(Value, frozen=True):
    """One battle in the chronicle."""

    battle: Key
    opponent: Key
    winner: Side | None
    score: tuple[Count, Count]
    briefing: Story = ""
    story: Story = ""
    notes: tuple[str, ...] = ()
    scored: bool = True  # points had a part in it


class Roster(Value, frozen=True, kw_only=True):
    name: Name
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,80}$")]
    seats: tuple[Seat, Seat]
    difficulty: Difficulty
    length: Count = 0  # of a league; 0 is until it is retired
    stage: Stage = "briefing"
    at: Key  # a battle; once a story is over, its ending
    ready: tuple[bool, bool] = (False, False)
    prologue: Story = ""
    forces: dict[Key, Force]
    report: Report | None = None  # during the aftermath
    log: Annotated[tuple[Fought, ...], Meta(max_length=MOST)] = ()
    graves: tuple[Grave, ...] = ()
    # Copies, so that editing or removing the originals changes nothing here.
    definition: Definition
    maps: dict[Key, Raw] = {}  # the scenarios that its battles name

    @property
    def number(self) -> int:
        """Of the battle at hand, from 1."""
        return len(self.log) + 1

    @property
    def battle(self) -> Battle:
        """The battle at hand or, at the end, the last one."""
        return self.definition.battles[self.at if self.at in self.definition.battles else self.log[-1].battle]

    @property
    def sides(self) -> tuple[Force, Force]:
        return self.forces[self.definition.player], self.forces[self.battle.opponent]

    @property
    def wins(self) -> tuple[int, int]:
        winners = [fought.winner for fought in self.log]
        return winners.count(0), winners.count(1)

    @property
    def and_drawn(self) -> str:
        """What to add to a count of wins and losses."""
        drawn = len(self.log) - sum(self.wins)
        return f", {drawn} drawn" if drawn else ""

    @property
    def winner(self) -> int | None:
        """Of a campaign that is over."""
        if self.at in self.definition.endings:
            return 0 if self.definition.endings[self.at].won else 1
        ours, theirs = self.wins
        return None if ours == theirs else int(theirs > ours)

    @property
    def people(self) -> tuple[int, ...]:
        """The sides that people play."""
        return tuple(side for side in (0, 1) if self.seats[side].kind == "human")

    @property
    def met(self) -> list[Force]:
        """The player's force, the one at hand, and then those fought before."""
        keys = (*(force.key for force in self.sides), *(fought.opponent for fought in self.log))
        return [self.forces[key] for key in dict.fromkeys(keys)]

    @property
    def progress(self) -> str:
        (ours, theirs), two_players = self.wins, len(self.people) == 2
        record = f"{ours} won, {theirs} lost{self.and_drawn}"
        if two_players:
            record = f"{self.sides[0].name} {ours}, {self.sides[1].name} {theirs}{self.and_drawn}"
        if self.stage != "over":
            when = {"briefing": "before", "battle": "in", "aftermath": "after"}[self.stage]
            return f"{when} battle {self.number}" + (f" ({record})" if self.log else "")
        if self.winner is None:
            return f"drawn ({record})"
        return f"{'over' if two_players else ('won', 'lost')[self.winner]} ({record})"

    def open_roads(self, outcome: Outcome) -> tuple[str, ...]:
        """Where an outcome of the battle at hand can lead."""
        return self.definition.open_roads(outcome, [*(fought.battle for fought in self.log), self.at])

    def with_forces(self, *forces: Force) -> "Roster":
        return replace(self, forces=self.forces | {force.key: force for force in forces})

    def blanks(self) -> dict[str, str]:
        """The names that an author's text may call for."""
        names: dict[str, str] = {}
        for force, them, their in zip(self.sides, ("us", "them"), ("our", "their"), strict=True):
            leader = (force.ranked("leader") or force.fighters)[0]
            names |= {them: force.name, f"{their}-leader": leader.name, f"{their}-champion": force.champion.name}
        return names


ROSTER = Format("woth-roster", Roster, limit=32 << 20)
