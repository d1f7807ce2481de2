"""What a game must provide to be played as a campaign."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count, cycle, islice, repeat
from typing import Any, ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.forces import Fighter, Force, Performance, Report
from woth_tui.aftermath.tables import Enlistment, Ground, Growth, Trait
from woth_tui.engine.dice import Stream
from woth_tui.engine.events import Event
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Modifier, Perk
from woth_tui.errors import UserError
from woth_tui.game import AnyPlay
from woth_tui.game.referee import RULES, Option, Tables
from woth_tui.game.view import SIDES
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.referee import MISSIONS
from woth_tui.scenarios.rules.mission import Recruit
from woth_tui.scenarios.table import TableScenario
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold, pick, plural

STAGING = (
    Option("scenario", "Scenario", "", ("",), open=True),
    Option("mission", "Mission", "", list(MISSIONS)),
    Option("mission-side", "Task for", "", SIDES),
)


@dataclass(frozen=True)
class Purchase:
    """Something to buy. `force` is the buyer's as it would be afterwards, before paying."""

    section: str  # a fighter's id, or one of `Progression.sections`
    key: str  # what is typed to buy it
    label: str
    text: str
    cost: int
    worth: float  # to the computer, which buys nothing worth 0 or less
    force: Force
    fighter: str  # whose history it goes into
    deed: str

    @property
    def receipt(self) -> str:
        """What a save keeps of it, so that it is not sold twice."""
        return f"{self.fighter} {self.key}"


class Progression(Tables, frozen=True, eq=False, kw_only=True):
    """One game's part in a campaign, with the tables it reads. It is also the rules of that game's aftermath.

    A subclass gives `battle`, the game's own rules, its type.
    """

    game: ClassVar[str]
    stats: ClassVar[Mapping[str, str]]  # what a trait may change, each with a template for its value
    tricks: ClassVar[tuple[str, ...]] = ()  # of those, the ones that a fighter may choose to do, once a battle
    tables: ClassVar[tuple[str, ...]]  # of `growth.rolls`, those that the code names, first that for the fallen
    counts: ClassVar[tuple[str, ...]]  # and of `growth.numbers`
    ranks: ClassVar[Mapping[str, str]]  # those that the game has, with their titles
    noun: ClassVar[str]  # for a force
    origin_word: ClassVar[str]
    coin: ClassVar[tuple[str, str]] = ("point", "points")
    loss_word: ClassVar[str] = "losses"  # what `Fighter.losses` counts
    sections: ClassVar[Mapping[str, str]] = {}  # of the market, with their labels; each fighter may be one too
    builder: ClassVar[str] = ""  # the route of a screen where a purse can be spent freely, if the game has one
    map_options: ClassVar[tuple[str, ...]] = ()  # those that a scenario or a generated mission overrules
    victory_options: ClassVar[tuple[str, ...]] = ()  # and that any mission does

    growth: Growth
    battle: Any
    company: bool = False  # the player keeps more fighters than take the field

    # Founding

    def origins(self, home: Home) -> dict[str, str]:
        """What a new force can be made from, with a line on each."""
        raise NotImplementedError

    def founders(self, home: Home, origin: str, stream: Stream) -> list[Enlistment]:
        raise NotImplementedError

    def kinds(self) -> Iterable[str]:
        raise NotImplementedError

    def items(self) -> Iterable[str]:
        """All that a fighter's kit can hold."""
        return ()

    def check_forces(self, forces: Iterable[Force]) -> None:
        fighters = [fighter for force in forces for fighter in force.fighters]
        if len({fighter.id for fighter in fighters}) < len(fighters):
            raise UserError("two fighters have the same id")
        for fighter in fighters:
            self.check_fighter(fighter)

    def check_fighter(self, fighter: Fighter) -> None:
        """Raise UserError if the game could not field it."""
        pick(fighter.kind, self.kinds(), "kind")
        pick(fighter.rank, self.ranks, "rank")
        for trait in fighter.traits:
            self.check_trait(trait)

    @classmethod
    def check_trait(cls, trait: Trait) -> None:
        for stat in trait.effects:
            pick(stat, cls.stats, f"effect of {trait.name},")

    @classmethod
    def check_growth(cls, growth: Growth) -> None:
        for table in cls.tables:
            pick(table, growth.rolls, "table")
        for trait in growth.traits.values():
            cls.check_trait(trait)
        growth.check()
        for key in cls.counts:
            pick(key, growth.numbers, "number")

    def kind_for(self, force: Force, wanted: Enlistment) -> str:
        return wanted.kind or force.kind

    def names(self, force: Force, kind: str) -> Iterable[str]:
        """Names for a new fighter, the likeliest first."""
        raise NotImplementedError

    def nobody(self) -> Force:
        """An empty force, in which to see what a recruit would be."""
        return Force(key="-", name="-", kind=next(iter(self.kinds())), size=0, salt=0)

    def enlist(self, force: Force, wanted: Enlistment, others: Iterable[Force] = ()) -> tuple[Force, Fighter]:
        """Add one fighter, with a name that nobody in these forces has."""
        kind = self.kind_for(force, wanted)
        taken = {fold(fighter.name) for each in (force, *others) for fighter in each.fighters}
        names = [wanted.name] if wanted.name else []
        if wanted.count == 1 or not names:
            names += self.names(force, kind)
        numbered = (f"{names[0][: NAME_LIMIT - 4]} {n}" for n in count(2))
        name = next(name for tries in (names, numbered) for name in tries if fold(name) not in taken)
        fighter = Fighter(f"{force.key}-{force.enlisted + 1}", name, kind, force.key, wanted.rank, wanted.kit)
        fighter = fighter.given(*(self.growth.traits[key] for key in wanted.traits))
        return replace(force.having((*force.fighters, fighter)), enlisted=force.enlisted + 1), fighter

    def in_turn(self, force: Force, names: Iterable[str]) -> list[str]:
        """Names in the force's own order, starting where the last recruit left off, so that the dead keep theirs."""
        order = Stream(force.salt, "names").shuffled(dict.fromkeys(names))
        start = force.enlisted % len(order)
        return order[start:] + order[:start]

    # Battles

    def options(self) -> list[Option]:
        """What a definition may set for a battle, besides its scenario or mission."""
        raise NotImplementedError

    def settle(self, given: Mapping[str, object]) -> dict[str, str]:
        known = {option.key: option for option in (*self.options(), *STAGING, RULES)}
        settled = {key: option.choices[0] for key, option in known.items()}
        for key, value in given.items():
            option = known[pick(key, known, "option")]
            settled[option.key] = str(value) if option.open else pick(str(value), option.choices, option.key)
        return settled

    def check_map(self, scenario: Any) -> None:
        """Raise UserError for anything of the game's own that makes a scenario unplayable."""

    def field(self, forces: tuple[Force, Force], options: Mapping[str, str], seed: int, scenario: Any = None) -> Any:
        """A battle's starting position, without any mission. With a scenario, on its map and drawn up as it says."""
        raise NotImplementedError

    def table_for(self, ground: Ground, seed: int) -> tuple[dict[str, str], int]:
        """The options and the seed from which the game generates a table in this kind of country."""
        return {}, seed

    def perks(self, fighter: Fighter, stats: Iterable[str]) -> tuple[Perk, ...]:
        return tuple(Perk(t.name, stat, n) for t in fighter.traits for stat, n in t.effects.items() if stat in stats)

    def report(self, forces: tuple[Force, Force], play: AnyPlay, events: Sequence[Event]) -> Report:
        """Read a finished battle. A mission's own figures are left out."""
        raise NotImplementedError

    def killed(self, performance: Performance) -> bool:
        """Did it end the battle dead on the board, and not merely down?"""
        return bool(performance.fell)

    def earned(self, deeds: Mapping[str, int]) -> tuple[Modifier, ...]:
        """Experience or income, from how often each thing in `growth.numbers` was done."""
        amounts = ((self.growth.numbers[key] * times, key) for key, times in deeds.items())
        return tuple(Modifier(amount, key.removesuffix("-pay").replace("-", " ")) for amount, key in amounts if amount)

    # Growing

    def suits(self, fighter: Fighter, trait: Trait) -> bool:
        """Would the trait make any difference to this fighter?"""
        return True

    def is_trick(self, trait: Trait) -> bool:
        return any(stat in self.tricks for stat in trait.effects)

    def given(self, force: Force, keys: Sequence[str]) -> Force:
        """With these traits on all whom they suit."""
        traits = [self.growth.traits[key] for key in keys]
        return force.having(f.given(*(trait for trait in traits if self.suits(f, trait))) for f in force.fighters)

    def worth_to(self, fighter: Fighter, trait: Trait) -> float:
        return trait.worth

    def advance(self, side: int, fighter: Fighter) -> Step | None:
        """The step that gives an advance, if it is not a roll on the `advances` table."""
        return None

    def challenge(self, side: int, force: Force, heir: Fighter) -> Step | None:
        """The step that an heir must get past to take a dead leader's place, if any."""
        return None

    def free_recruit(self, force: Force) -> Enlistment | None:
        """The next fighter that a force is given for nothing."""
        raise NotImplementedError

    def salvage(self, fighter: Fighter) -> int:
        """What a dead fighter leaves to the purse."""
        return 0

    def purchases(self, force: Force, other: Force) -> Iterator[Purchase]:
        return iter(())

    def base_might(self, fighter: Fighter) -> float:
        """What a fighter is worth without its traits, in advances."""
        raise NotImplementedError

    def might_of(self, fighter: Fighter) -> float:
        return self.base_might(fighter) + sum(trait.worth for trait in fighter.traits if self.suits(fighter, trait))

    def might(self, force: Force) -> float:
        return sum(map(self.might_of, force.fighters))

    # Words

    def title(self, fighter: Fighter) -> str:
        """Its kind and rank, in a word or three."""
        raise NotImplementedError

    def profile(self, fighter: Fighter) -> str:
        """Its numbers in one line, as they will be in its next battle."""
        raise NotImplementedError

    def kit(self, fighter: Fighter) -> list[tuple[str, str]]:
        """What it has besides traits: each a name and what it does."""
        return []

    def effects(self, trait: Trait) -> str:
        """Equal bonuses to several things are told once: `+1 to this and that`."""
        groups: dict[str, list[str]] = {}
        for stat, value in trait.effects.items():
            amount, to, what = self.stats[stat].format(value).partition(" to ")
            groups.setdefault(amount + to, []).append(what)
        return ", ".join(
            start + " and ".join(filter(None, (", ".join(ends[:-1]), ends[-1]))) for start, ends in groups.items()
        )

    def explain(self, trait: Trait) -> str:
        trick = "a trick: " if self.is_trick(trait) else ""
        return f"{trait.name} ({trick}{self.effects(trait)}{trait.how_long})"

    def coins(self, amount: int) -> str:
        return plural(amount, *self.coin)

    def next_level(self, fighter: Fighter) -> int | None:
        """The experience at which it advances."""
        levels = self.growth.levels
        return levels[fighter.level] if fighter.level < len(levels) else None


def reserved(scenario: Scenario) -> set[str]:
    """Where its mission's own figures stand."""
    return {figure.at.upper() for figure in scenario.mission.figures} if scenario.mission else set()


def stations(scenario: TableScenario, side: int, count: int) -> list[Recruit]:
    """Where so many fighters stand in place of a side's figures. Any more join the force's `at`, or those figures."""
    force, kept = scenario.forces[side], reserved(scenario)
    spots = [figure.at for figure in force.figures if figure.at]
    spots = [spot for spot in spots if spot.upper() not in kept] or spots
    rest = cycle(spots) if spots and not force.at else repeat(None)
    return [Recruit(at=spot) for spot in islice(chain(spots, rest), count)]


def need_no_kit(fighter: Fighter) -> None:
    if fighter.kit:
        raise UserError(f"{fighter.name} cannot have any kit")
