"""How a campaign ended: its last words, what became of each fighter, and its score."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated, NamedTuple

from msgspec import Meta

from woth_tui.aftermath.forces import Fighter, Force, Grave
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import Sentence
from woth_tui.campaign.definition import fill
from woth_tui.campaign.roster import Difficulty, Roster
from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Key, Value
from woth_tui.text import plural, some

FATES = ("leader", "officer", "champion", "scarred", "trickster", "green", "other", "beaten", "parted", "nemesis")
VICTORY, BOSS, LAST_ENEMY, NEMESIS_FELLED, NEMESIS_SLAIN = 100, 150, 500, 100, 300
SURVIVOR, COIN, HEART = 25, 5, 50  # brought through to a good end
MOST_COINS = 40  # that count, so that hoarding is no way to play
SEAT_PERCENT = {"easy": -25, "normal": 0, "hard": 25}


def title(roster: Roster) -> str:
    ending = roster.definition.endings.get(roster.at)
    return ending.name if ending else "The last word"


def story(roster: Roster) -> str:
    if ending := roster.definition.endings.get(roster.at):
        return fill(ending.text, roster.blanks())
    low, high = sorted(roster.wins)
    victories = plural(high, "victory", "victories")
    if roster.winner is None:
        return f"It ends level, with {victories} each{roster.and_drawn}."
    return f"{roster.sides[roster.winner].name} had the better of it, by {victories} to {low}{roster.and_drawn}."


# Fates


class Fate(NamedTuple):
    name: str
    text: str
    record: str
    dead: bool = False


def record(fighter: Fighter) -> str:
    return f"{plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}"


def place_of(roster: Roster, grave: Grave) -> str:
    """A stop or a battle; empty if the chronicle does not say."""
    fought = roster.log[grave.battle - 1 : grave.battle]
    return grave.where or (roster.definition.battles[fought[0].battle].name if fought else "")


def _scars(fighter: Fighter) -> list[str]:
    return [trait.name for trait in fighter.lasting_traits if trait.injury and not trait.rests]


class _Teller:
    """Deals out the definition's `fates`, none of them twice."""

    def __init__(self, rules: Progression, roster: Roster) -> None:
        self.rules, self.roster, self.names = rules, roster, roster.blanks()
        fates = roster.definition.fates
        self.decks = {key: Stream(int(roster.seed), "fates", key).shuffled(lines) for key, lines in fates.items()}
        self.told, self.drawn = set[str](), Counter[str]()

    def draw(self, fighter: Fighter, *keys: str) -> str:
        for key in keys:
            if fresh := [text for text in self.decks.get(key, ()) if text not in self.told]:
                self.told.add(fresh[0])
                self.drawn[key] += 1
                return fill(fresh[0], self.names | {"who": fighter.name})
        return ""

    def fate(self, fighter: Fighter, text: str, dead: bool = False) -> Fate:
        text = text if fighter.name in text else f"{fighter.name}: {text}"
        return Fate(fighter.name, text, f"{self.rules.title(fighter)}; {record(fighter)}", dead)

    def survivor(self, force: Force, fighter: Fighter, won: bool) -> Fate:
        fits = {
            "scarred": bool(_scars(fighter)),
            "trickster": any(map(self.rules.is_trick, fighter.traits)),
            "green": fighter.rank == "ranker" and 2 * fighter.battles < len(self.roster.log),
            "other": True,
        }
        keys = sorted((key for key in fits if fits[key]), key=lambda key: self.drawn[key])  # for variety
        if fighter.rank != "ranker":
            keys = [fighter.rank]
        elif fighter == force.champion and fighter.kills:
            keys = ["champion", *keys]
        text = self.draw(fighter, *(keys if won else ["beaten"]))
        return self.fate(fighter, text or self.plainly(force, fighter, won))

    def plainly(self, force: Force, fighter: Fighter, won: bool) -> str:
        joined = fighter.history[0].battle if fighter.history else 0
        if fighter.born != force.key:
            did = f"began with {self.roster.forces[fighter.born].name}, and ended with {force.name}"
        elif fighter.rank == "leader":
            did = f"led {force.name} {'to victory' if won else 'to the end'}"
        elif not fighter.battles:
            did = "was never called on to fight"
        elif joined:
            did = f"joined after battle {joined}, and lived"
        else:
            did = "came through it all"
        scars = f", and has the scars: {some(_scars(fighter), 3)}" if _scars(fighter) else ""
        return f"{fighter.name} {did}{scars}."

    def parted(self, fighter: Fighter) -> Fate:
        return self.fate(fighter, self.draw(fighter, "parted") or f"{fighter.name} left along the way, alive.")

    def turncoats(self, force: Force) -> Iterator[Fate]:
        """Those who began with the force, and ended on another side."""
        roster = self.roster
        for other in (other for other in roster.forces.values() if other.key != force.key):
            for fighter in (fighter for fighter in other.fighters if fighter.born == force.key):
                yield self.fate(fighter, f"{fighter.name} went over to {other.name}, and never came back.")
        for grave in roster.graves:
            if grave.fighter.born == force.key != grave.force:
                fate, other = self.buried(grave), roster.forces[grave.force]
                yield fate._replace(text=f"{fate.name} went over to {other.name}, and{fate.text[len(fate.name) :]}")

    def buried(self, grave: Grave) -> Fate:
        place = place_of(self.roster, grave)
        died = f"{grave.fighter.name} died at {place}." if place else f"{grave.fighter.name} died."
        return self.fate(grave.fighter, f"{died} {grave.epitaph}".strip(), dead=True)

    def nemesis(self) -> Iterator[Fate]:
        grudge = self.roster.grudge
        met = "Nemesis; " + {0: "never met", 1: "met once", 2: "met twice"}.get(grudge.met, f"met {grudge.met} times")
        met += f", killed {grudge.victim}" if grudge.victim else ""
        if fighter := self.roster.nemesis:
            fate = self.fate(fighter, self.draw(fighter, "nemesis") or f"{fighter.name} is still out there.")
            yield fate._replace(record=met)
        elif grudge.name:
            yield Fate(grudge.name, f"{grudge.name} was slain by {grudge.victor} at {grudge.beaten_at}.", met, True)


def fates(rules: Progression, roster: Roster, side: int = 0) -> list[Fate]:
    """The survivors, those who left, the dead, and last the nemesis."""
    teller, force = _Teller(rules, roster), roster.sides[side]
    living = [teller.survivor(force, fighter, roster.winner == side) for fighter in force.fighters]
    dead = [teller.buried(grave) for grave in roster.graves if grave.force == force.key]
    if side:
        return [*living, *teller.turncoats(force), *dead]
    return [*living, *map(teller.parted, roster.parted), *teller.turncoats(force), *dead, *teller.nemesis()]


# The score


class Part(Value, frozen=True):
    key: Key
    what: Sentence
    points: Annotated[int, Meta(ge=-(10**7), le=10**7)]


def percent_for(difficulty: Difficulty) -> int:
    """From what it does, and not its name, so that a house rule's is scored too."""
    ours, theirs = difficulty.help
    return max(SEAT_PERCENT[difficulty.seat] + 5 * (theirs - ours) + round(200 * (difficulty.foes - 1)), -90)


def _bosses(roster: Roster) -> Part:
    """A story's last enemy is whoever it was won against."""
    definition = roster.definition
    last = bool(roster.log) and not definition.league and roster.winner == roster.log[-1].winner == 0
    before = roster.log[:-1] if last else roster.log
    bosses = len({f.battle for f in before if f.winner == 0 and definition.battles[f.battle].role != "battle"})
    beaten = [plural(bosses, "boss", "bosses")] if bosses or not last else []
    beaten += ["the last enemy"] if last else []
    return Part("bosses", f"{' and '.join(beaten)} beaten", BOSS * bosses + (LAST_ENEMY if last else 0))


def _nemesis(roster: Roster) -> Part:
    falls = roster.grudge.falls
    if roster.nemesis is None:
        return Part("nemesis", "the nemesis slain", NEMESIS_FELLED * max(falls - 1, 0) + NEMESIS_SLAIN)
    return Part("nemesis", f"the nemesis {'felled' if falls else 'at large'}", NEMESIS_FELLED * falls)


def score(rules: Progression, roster: Roster, side: int = 0) -> list[Part]:
    """Only the parts that this kind of campaign has. What is left at the end counts only if it was won."""
    definition, force, wins = roster.definition, roster.sides[side], roster.wins[side]
    parts = [Part("victories", plural(wins, "victory", "victories"), VICTORY * wins)]
    parts += [] if definition.league else [_bosses(roster)]
    parts += [_nemesis(roster)] if definition.nemesis else []
    left = [
        Part("survivors", plural(len(force.fighters), "survivor"), SURVIVOR * len(force.fighters)),
        Part("purse", f"{rules.coins(force.purse)} left", COIN * min(force.purse, MOST_COINS)),
    ]
    if definition.company and definition.company.heart:
        left.append(Part("heart", f"{roster.trek.heart} heart left", HEART * roster.trek.heart))
    if roster.winner != side:
        left = [Part(part.key, f"{part.what}, but no win" if part.points else part.what, 0) for part in left]
    parts += left
    if len(roster.people) < 2:
        percent = percent_for(roster.difficulty)
        what = f"{roster.difficulty.name} difficulty" + (f", {percent:+}%" if percent else "")
        parts.append(Part("difficulty", what, round(total(parts) * percent / 100)))
    return parts


def total(parts: list[Part]) -> int:
    return sum(part.points for part in parts)
