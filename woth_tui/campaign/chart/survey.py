"""What the player knows of the land: the way walked, the next fork, the end, and only the kind of all between."""

from typing import NamedTuple

from woth_tui.campaign.chart.layout import exits, land_of
from woth_tui.campaign.definition import Battle, Definition, Outcome, Stop
from woth_tui.campaign.journey import nemesis
from woth_tui.campaign.roster import Fought, Roster
from woth_tui.game.view import Line, Span, line
from woth_tui.text import plural


class Kind(NamedTuple):
    sign: Span
    word: str
    about: str


KINDS = {
    "battle": Kind(
        Span("foes", "p2-engaged"), "battle", "Whose, and for what prize, you will learn at the fork before."
    ),
    "lair": Kind(Span("lair", "quarry"), "lair", "A boss lives here, with a habit of its own and a better prize."),
    "encounter": Kind(Span(" ?? ", "counter"), "rumour", "Nobody knows what is there."),
    "camp": Kind(Span("camp", "counter green-banner"), "camp", "A day's peace, to heal in or to train."),
    "market": Kind(Span("shop", "prop"), "market", "Things for sale, and perhaps somebody for hire."),
    "home": Kind(Span("home", "down-counter"), "home", "Where it all began."),
    "end": Kind(Span("END", "alarm"), "last battle", ""),
}
YOU = Span("YOU", "p1-counter")


class Note(NamedTuple):
    """Something to read beside the map."""

    title: str
    lines: list[Line]
    tone: str = "title"


def result(fought: Fought) -> Span:
    if fought.withdrew:
        return Span("fled", "warn")
    return {0: Span("won", "good"), 1: Span("lost", "bad"), None: Span("draw", "warn")}[fought.winner]


def last_battles(definition: Definition) -> list[str]:
    """Those that the author calls the end, or else those where a victory ends it well."""
    battles = {key: place for key, place in definition.places.items() if isinstance(place, Battle)}
    good = {key for key, ending in definition.endings.items() if ending.won}
    called = [key for key, battle in battles.items() if battle.role == "end"]
    return called or [key for key, battle in battles.items() if good.intersection(battle.victory.roads)]


def last_enemy(roster: Roster, key: str) -> Note:
    battle = roster.definition.battles[key]
    rival = roster.forces.get(battle.opponent) or roster.definition.forces[battle.opponent]
    told = battle.habit or f"{f'Against {rival.name}. ' if rival.name else ''}{battle.teaser}".strip()
    return Note(f"The end: {battle.name}", [line(told)] if told else [], "bad")


def pursuer(roster: Roster) -> list[Note]:
    news = nemesis.news(roster)
    return [Note(roster.grudge.name, [line(" ".join(news))], "p2")] if news else []


def _next_places(roster: Roster) -> list[str]:
    definition = roster.definition
    if roster.stage == "over":
        return []
    if roster.stage == "road" or nemesis.at_hand(roster):
        return list(roster.roads)
    stop = definition.stops.get(roster.at)
    outcomes = [Outcome(next=stop.roads)] if stop else roster.battle.outcomes.values()
    roads = (road for outcome in outcomes for road in roster.open_roads(outcome))
    return [road for road in dict.fromkeys(roads) if road in definition.places]


class Survey:
    """Of any campaign but a league."""

    def __init__(self, roster: Roster) -> None:
        definition = roster.definition
        self.roster, self.places, self.land = roster, definition.places, land_of(definition)
        reached = roster.trail or (*(fought.battle for fought in roster.log), roster.at)
        self.walked = [key for key in reached if key in self.places] or [definition.start]
        self.here = self.walked[-1]
        self.near = self._north_to_south(_next_places(roster))
        self.days: list[list[str]] = []  # the places ahead, by how soon they can be reached
        self.roads = [(self.here, key) for key in self.near]  # those that can still be taken
        self._explore()
        self.ahead = {key: number for number, day in enumerate(self.days, 1) for key in day}
        self.ends = [key for key in last_battles(definition) if key in self.ahead or key == self.here]

    def _north_to_south(self, keys: list[str]) -> list[str]:
        return sorted(dict.fromkeys(keys), key=lambda key: self.land.spots[key][::-1])

    def _explore(self) -> None:
        day, seen = self.near, set(self.near)
        while day:
            self.days.append(day)
            roads = [(key, road) for key in day for road in exits(self.roster.definition, key)]
            roads = self._under_the_clock(roads, seen)
            self.roads += roads
            day = self._north_to_south([road for _, road in roads if road not in seen])
            seen.update(day)

    def _under_the_clock(self, roads: list[tuple[str, str]], seen: set[str]) -> list[tuple[str, str]]:
        """Errands can be run in any order, so the roads back among them would only be a tangle, and are left out.

        So is the short cut to the clock's own battle, from a place whose errands lead there anyway.
        """
        definition = self.roster.definition
        if not (clock := definition.clock):
            return roads
        kept = [
            (key, road)
            for key, road in roads
            if road not in self.walked and not (road in seen and key in definition.onward([road]))
        ]
        errands = [(key, road) for key, road in kept if road != clock.then and road not in seen]
        detoured = {key for key, road in errands if clock.then in exits(definition, road)}
        if not errands and clock.then not in seen and clock.then in definition.onward(self.near):
            stranded = {key for key, _ in roads} - {key for key, _ in kept}  # they get there by a way left out
            kept += [(key, clock.then) for key in sorted(stranded)]
        return [(key, road) for key, road in kept if road != clock.then or key not in detoured]

    def way_to(self, key: str, first: str = "") -> list[str]:
        """The shortest, from here; by the road `first` if that leads there."""
        for start in ([first] if first in self.near else [], self.near):
            ways = [[self.here, road] for road in start]
            seen = set(start)
            for way in ways:
                if way[-1] == key:
                    return way
                onward = [b for a, b in self.roads if a == way[-1] and b not in seen]
                seen.update(onward)
                ways += [[*way, road] for road in onward]
        return []

    def kind(self, key: str) -> Kind:
        place = self.places[key]
        if isinstance(place, Stop):
            return KINDS[place.kind]
        return KINDS["end" if key in self.ends else place.role]

    def known(self, key: str) -> bool:
        return key in self.walked or key in self.near or key in self.ends

    def fought_at(self, key: str) -> Fought | None:
        return next((fought for fought in reversed(self.roster.log) if fought.battle == key), None)

    def sign(self, key: str) -> Span:
        """A place that has been passed by is only ink."""
        if key == self.here:
            return YOU
        if key in self.ahead:
            return self.kind(key).sign
        if fought := self.fought_at(key):
            return Span(result(fought).text, "p1-engaged" if fought.winner == 0 else "red-banner")
        text = self.kind(key).sign.text.strip()
        return Span(text.replace("??", "seen"), "p1-engaged") if key in self.walked else Span(text, "dim")

    @property
    def chased_from(self) -> int | None:
        """Where the nemesis is among the places walked; less than 0 if it has yet to reach the first."""
        lead = self.roster.trek.lead
        if lead is None:
            return None
        met = nemesis.at_hand(self.roster) and self.roster.stage != "road"
        return len(self.walked) - 1 - (0 if met else max(lead, 0))

    def note(self, key: str) -> Note:
        """All that may be told of a place, short of what an open road tells."""
        place, kind = self.places[key], self.kind(key)
        if key == self.here and self.roster.stage not in ("road", "over"):
            return Note(place.name, [line("You are here."), *self._teaser(key)], "p1")
        if key in self.ahead:
            away = line(Span(self._how_far(key), "dim"))
            if key in self.ends:
                return Note(place.name, [*self._teaser(key), away], "bad")
            if key in self.near:
                return Note(place.name, [*(self._teaser(key) or [line(f"A {kind.word}.")]), away])
            return Note(f"A {kind.word}", [line(kind.about), away])
        if key not in self.walked:
            return Note(f"A {kind.word}", [line("No road leads there now.")], "dim")
        lines = [line("You are here.")] if key == self.here else []
        if fought := self.fought_at(key):
            lines.append(line(f"Against {self.roster.forces[fought.opponent].name}: ", result(fought), "."))
            lines += [line(Span(note, "dim")) for note in fought.notes]
        elif visit := next((each for each in reversed(self.roster.visits) if each.stop == key), None):
            return Note(visit.name, lines + [line(text) for text in visit.story.splitlines()], "p1")
        else:
            lines.append(line(kind.about))
        return Note(place.name, lines, "p1")

    def _teaser(self, key: str) -> list[Line]:
        return [line(teaser)] if (teaser := self.places[key].teaser) else []

    def _how_far(self, key: str) -> str:
        roster = self.roster
        if key in self.near and roster.stage != "road" and isinstance(here := self.places.get(roster.at), Battle):
            results = [name for name, outcome in here.outcomes.items() if key in roster.open_roads(outcome)]
            if len(results) < len(here.outcomes):
                return f"Open after a {' or a '.join(results)}."
        if roster.definition.clock:
            return "Further on." if key not in self.near else "On the next road."
        return f"{plural(self.ahead[key], 'day' if roster.definition.travels else 'battle').capitalize()} on."
