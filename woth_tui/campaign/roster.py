"""The roster file: everything about a campaign under way, but for the battle or aftermath being played."""

from typing import Annotated, Literal

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.aftermath.forces import MOST, Fighter, Force, Grave, Id, Report, Story
from woth_tui.aftermath.stops.tables import Trek
from woth_tui.aftermath.tables import Keys, Sentence
from woth_tui.campaign.definition import Battle, Definition, Outcome, Share
from woth_tui.engine.dice import derive
from woth_tui.engine.values import Count, Key, Name, Side, Small, Value
from woth_tui.match.record import Seat
from woth_tui.storage.formats import Format, Raw

Stage = Literal["briefing", "battle", "aftermath", "road", "stop", "over"]


class Difficulty(Value, frozen=True):
    name: Name
    text: Sentence
    seat: Literal["easy", "normal", "hard"]
    help: tuple[Small, Small] = (0, 0)  # in every battle: the player's, the computer's
    foes: Share = 1  # scales the might of opponents who keep pace
    locked: bool = False  # until an expedition has been won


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
    withdrew: bool = False


class Visited(Value, frozen=True):
    """One stop in the chronicle."""

    stop: Key
    name: Name  # of its scene, if it had one
    after: Count  # battles
    encounter: Key | None = None  # the one drawn
    story: Story = ""
    notes: tuple[str, ...] = ()


class Grudge(Value, frozen=True):
    """What the nemesis remembers."""

    name: Sentence = ""
    met: Count = 0
    falls: Count = 0
    victim: Sentence = ""  # the last that it killed
    killed_at: Sentence = ""
    victor: Sentence = ""  # the last who beat it
    beaten_at: Sentence = ""
    fled: bool = False  # the player has, since they last met


class Roster(Value, frozen=True, kw_only=True):
    name: Name
    seed: Annotated[str, Meta(pattern=r"^-?[0-9]{1,80}$")]
    seats: tuple[Seat, Seat]
    difficulty: Difficulty
    attempt: Count = 0  # earlier ones of this name and seed that are in the hall of fame
    length: Count = 0  # of a league; 0 is until it is retired
    stage: Stage = "briefing"
    at: Key  # a battle or a stop; once a story is over, its ending
    ready: tuple[bool, bool] = (False, False)
    prologue: Story = ""
    forces: dict[Key, Force]
    report: Report | None = None  # during the aftermath
    log: Annotated[tuple[Fought, ...], Meta(max_length=MOST)] = ()
    graves: tuple[Grave, ...] = ()
    # Of a campaign that travels.
    trail: Annotated[tuple[Key, ...], Meta(max_length=2 * MOST)] = ()  # the places reached, a day to each
    roads: Keys = ()  # those open from the last of them, once it is behind
    visits: Annotated[tuple[Visited, ...], Meta(max_length=2 * MOST)] = ()
    trek: Trek = Trek()
    grudge: Grudge = Grudge()
    benched: tuple[Id, ...] = ()  # from the battle at hand
    parted: tuple[Fighter, ...] = ()  # the player's who left alive
    # Copies, so that editing or removing the originals changes nothing here.
    definition: Definition
    maps: dict[Key, Raw] = {}  # the scenarios that its battles name

    @property
    def number(self) -> int:
        """Of the battle at hand, from 1."""
        return len(self.log) + 1

    @property
    def battle(self) -> Battle:
        """The battle at hand or, between them, the last one; before any, the first that is written."""
        battles = self.definition.battles
        return battles.get(self.at) or battles[self.log[-1].battle if self.log else next(iter(battles))]

    @property
    def force(self) -> Force:
        """The player's."""
        return self.forces[self.definition.player]

    @property
    def sides(self) -> tuple[Force, Force]:
        """Before the first battle, the second may be any rival."""
        rival = self.forces.get(self.battle.opponent)
        return self.force, rival or next(force for force in self.forces.values() if force is not self.force)

    @property
    def nemesis(self) -> Fighter | None:
        """While it lives."""
        if self.definition.nemesis is None or self.trek.lead is None:
            return None
        return self.forces[self.definition.nemesis.force].ranked("leader")[0]

    @property
    def day(self) -> int:
        return len(self.trail)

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
        if self.stage in ("road", "stop"):
            return f"day {self.day}" + (f" ({record})" if self.log else "")
        if self.stage != "over":
            when = {"briefing": "before", "battle": "in", "aftermath": "after"}[self.stage]
            return f"{when} battle {self.number}" + (f" ({record})" if self.log else "")
        if self.winner is None:
            return f"drawn ({record})"
        return f"{'over' if two_players else ('won', 'lost')[self.winner]} ({record})"

    def open_roads(self, outcome: Outcome) -> tuple[str, ...]:
        """Where an outcome of the battle at hand can lead."""
        return self.definition.open_roads(outcome, [*self.behind, self.at])

    @property
    def behind(self) -> list[str]:
        """The battles fought, and the stops visited."""
        return [*(fought.battle for fought in self.log), *(visited.stop for visited in self.visits)]

    def with_forces(self, *forces: Force) -> "Roster":
        return replace(self, forces=self.forces | {force.key: force for force in forces})

    def blanks(self) -> dict[str, str]:
        """The names that an author's text may call for."""
        names = {"nemesis": self.grudge.name or "somebody"}
        for force, them, their in zip(self.sides, ("us", "them"), ("our", "their"), strict=True):
            buried = [grave.fighter for grave in self.graves if grave.force == force.key]
            everyone = force.having((*force.fighters, *reversed(buried)))  # a force that is gone has only its dead
            leader = everyone.fighters[0].name if everyone.fighters else force.name
            champion = force.champion.name if force.fighters else leader
            names |= {them: force.name, f"{their}-leader": leader, f"{their}-champion": champion}
        return names


def seed_for(roster: Roster, purpose: str) -> int:
    return derive(int(roster.seed), purpose, len(roster.visits) + 1 if purpose == "stop" else roster.number)


ROSTER = Format("woth-roster", Roster, 2, {1: lambda raw: raw}, limit=32 << 20)  # 2 only added fields
