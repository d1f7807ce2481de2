"""The hex game's progression: leaders learn abilities, units become veterans, and the levy never fills every gap."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import ClassVar

from msgspec.structs import replace

from woth_tui.aftermath.events import Rolled
from woth_tui.aftermath.forces import Fighter, Force, Id, Performance, Report
from woth_tui.aftermath.game import AftermathReferee, aftermath_of
from woth_tui.aftermath.progression import Progression, Purchase, need_no_kit, reserved
from woth_tui.aftermath.rolls import can_take, gain
from woth_tui.aftermath.state import Play, record_change
from woth_tui.aftermath.steps import Ask, FighterStep, Item
from woth_tui.aftermath.tables import Enlistment, Ground, Trait
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.events import Event
from woth_tui.engine.questions import Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Dice, Key, Perk, bonus, total
from woth_tui.errors import UserError
from woth_tui.game.referee import Option
from woth_tui.games.hexbattle.forces import councils, muster
from woth_tui.games.hexbattle.game import GAME as BATTLES
from woth_tui.games.hexbattle.generator.checks import check_playable
from woth_tui.games.hexbattle.generator.generate import generate, terrain_of
from woth_tui.games.hexbattle.generator.model import Scenario, Terrain
from woth_tui.games.hexbattle.generator.tables import Generator, ScenarioRules, scenario_rules
from woth_tui.games.hexbattle.rules import state
from woth_tui.games.hexbattle.rules.council import EMPTY
from woth_tui.games.hexbattle.rules.events import Attempted, Destroyed, Risked, Tested
from woth_tui.games.hexbattle.rules.habits.catalogue import HABITS, TRAITS
from woth_tui.games.hexbattle.rules.state import Position, points, stats
from woth_tui.games.hexbattle.rules.tables import LEADER_STATS, UNIT_STATS, Rules, Stats, stats_of
from woth_tui.games.hexbattle.rules.troops import TROOPS, People
from woth_tui.geometry.grid import bits
from woth_tui.geometry.hexes import BOARD, EVERYWHERE
from woth_tui.scenarios.file import SEED_LIMIT
from woth_tui.scenarios.rules.mission import Mission
from woth_tui.scenarios.rules.state import cells_in
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import pick

LEADER = "leader"  # the kind of the Warlord and of every Commander
BROKEN = "was broken"
GROUNDS = {
    "any": "",
    "open": "Open country, with little to hide behind.",
    "river": "A river runs across the field.",
    "hill": "Hill country.",
    "forest": "Deep woods.",
}
FIRST = {"any": "", "player": "You move first.", "opponent": "They move first."}
MAPS_TRIED = 12  # for the one with most of the ground that a battle asks for
DEEDS_COUNTED = 2  # the most uses of abilities that earn a leader experience
MOST_ABILITIES = 6
FOR_MELEE = frozenset(("attacks", "charge", "pikes", "square", "trample", "terror"))  # effects that shooters seldom use
FOR_THE_SWIFT = frozenset(("charge", "disengage", "woodcraft"))


@lru_cache(maxsize=4)
def _generator(rules: "Armies") -> ScenarioRules:
    """Made once, since it keys the generator's caches."""
    return ScenarioRules(generator=rules.generator, council=rules.battle.council, troops=rules.battle.troops)


class Armies(Progression, frozen=True, eq=False, kw_only=True):
    game: ClassVar[str] = "hex"
    stats: ClassVar[Mapping[str, str]] = {stat: f"{{:+}} {stat.title()}" for stat in UNIT_STATS} | {
        "save": "{:+} to saves",
        "shots": "{:+} shooting dice",
        "regrowth": "regains {} Strength a turn",
        "terror": "enemies engaged with it take -{} on Break Tests",
        **{key: habit.text for key, habit in HABITS.items()},
    }
    tables: ClassVar[tuple[str, ...]] = ("routed", "struck-down", "advances", "command")
    counts: ClassVar[tuple[str, ...]] = (
        *("fighting", "units-broken", "command", "abilities-used", "victory"),
        *("fighting-pay", "victory-pay", "refill-cost", "green-cost", "blue-cost", "red-cost", "fewest"),
    )
    ranks: ClassVar[Mapping[str, str]] = {"leader": "Warlord", "officer": "Commander", "ranker": "unit"}
    noun: ClassVar[str] = "army"
    origin_word: ClassVar[str] = "doctrine"
    coin: ClassVar[tuple[str, str]] = ("levy", "levies")
    loss_word: ClassVar[str] = "Strength"
    sections: ClassVar[Mapping[str, str]] = {"refill": "Refill a unit", "raise": "Raise a new unit"}
    map_options: ClassVar[tuple[str, ...]] = ("ground",)
    victory_options: ClassVar[tuple[str, ...]] = ("vp",)

    battle: Rules
    generator: Generator

    def origins(self, home: Home) -> dict[str, str]:
        shared = councils.library(home).offered()  # which opens none of the club's files
        names = (name for name in councils.names(home) if name != councils.NONE)
        return {name: shared[name] if name in shared else councils.find(home, name).about for name in names}

    def scenario(self, seed: int) -> Scenario:
        options = {"vp": next(iter(self.generator.allowance)), "trades": "false"}
        return generate(_generator(self), seed, options, (EMPTY, EMPTY))

    def founders(self, home: Home, origin: str, stream: Stream) -> list[Enlistment]:
        council, army = councils.find(home, origin), self.scenario(stream.below(10**9)).armies[0]
        bought = [*council.commanders, *[()] * self.battle.council.commanders][: self.battle.council.commanders]
        return [
            Enlistment(rank="leader", kit=council.warlord),
            *(Enlistment(rank="officer", kit=abilities) for abilities in bought),
            *(Enlistment(kind=kind) for kind in (*sorted(unit.troop.key for unit in army.units), *council.creatures)),
        ]

    def kinds(self) -> Iterable[str]:
        return (*TROOPS, *self.battle.council.creatures, LEADER)

    def kind_for(self, force: Force, wanted: Enlistment) -> str:
        return wanted.kind or (force.kind if wanted.rank == "ranker" else LEADER)

    def items(self) -> Iterable[str]:
        return self.battle.council.abilities

    def check_fighter(self, fighter: Fighter) -> None:
        Progression.check_fighter(self, fighter)
        if (fighter.kind == LEADER) == (fighter.rank == "ranker"):
            raise UserError(
                f"a unit has a kind and no rank, and a leader a rank and no kind; {fighter.name} is neither"
            )
        if fighter.kind != LEADER:
            need_no_kit(fighter)
        for key in fighter.kit:
            pick(key, self.battle.council.abilities, "ability")

    def names(self, force: Force, kind: str) -> Iterable[str]:
        if kind == LEADER:
            return self.in_turn(force, self.battle.battle.leader_names)
        if kind not in TROOPS:
            return (self.battle.council.creatures[kind].name,)
        last = kind.split("-")[-1].title()
        return (f"{place[:28]} {last}" for place in self.in_turn(force, self.growth.names or ("Free",)))

    def options(self) -> list[Option]:
        targets = {str(n): f"The first to {n} points wins." for n in (5, *range(1, 5), *range(6, 13))}
        return [
            Option("vp", "Victory", "", list(targets), targets),
            Option("ground", "Ground", "", list(GROUNDS), GROUNDS),
            Option("first", "First turn", "", list(FIRST), FIRST),
        ]

    def check_map(self, scenario: Scenario) -> None:
        check_playable(scenario, _generator(self))

    def country(self, wanted: str, seed: int) -> Scenario:
        tries = range(1 if wanted == "any" else MAPS_TRIED)
        return max((self.scenario(derive(seed, "map", n)) for n in tries), key=lambda s: _amount(s.terrain, wanted))

    def table_for(self, ground: Ground, seed: int) -> tuple[dict[str, str], int]:
        """The generator cannot be asked for a kind of ground, so this is the seed of several that rolls most of it."""
        options, seeds = {"trades": "false"}, (derive(seed, "map", n) % SEED_LIMIT for n in range(MAPS_TRIED))
        return options, max(seeds, key=lambda each: _amount(terrain_of(_generator(self), each, options), ground))

    def row(self, fighter: Fighter) -> tuple[str, People | None]:
        troop = TROOPS.get(fighter.kind)
        return (troop.kind, troop.people) if troop else (fighter.kind, None)

    def unit_perks(self, fighter: Fighter) -> tuple[Perk, ...]:
        short = (Perk("Under strength", "strength", -fighter.losses),) if fighter.losses else ()
        return self.perks(fighter, TRAITS) + short

    def numbers(self, fighter: Fighter) -> Stats:
        return stats_of(self.battle, *self.row(fighter), self.unit_perks(fighter))

    def army(self, force: Force, scenario: Scenario, side: int) -> muster.Force:
        """Each unit takes the place of the scenario's unit that is most like it. Any left over find their own."""
        free, places = [unit for unit in scenario.armies[side].units if unit.hex not in reserved(scenario)], {}
        for alike in ((0, 1, 2), (1, 2), (1,), ()):  # fields of a Troop: banner, arm, ranged
            for fighter in force.fighters:
                if (troop := TROOPS.get(fighter.kind)) and fighter.id not in places:
                    for unit in [unit for unit in free if all(unit.troop[n] == troop[n] for n in alike)][:1]:
                        places[fighter.id] = unit.cell
                        free.remove(unit)
        units = [
            muster.Recruit(f.id, f.name, *self.row(f), places.get(f.id), perks=self.unit_perks(f))
            for f in force.ranked("ranker")
        ]
        leaders = force.ranked("leader", "officer")[: muster.MOST_LEADERS]
        warlord, *commanders = (muster.Officer(f.id, f.name, f.kit, self.perks(f, LEADER_STATS)) for f in leaders)
        marker = scenario.armies[side].marker
        return muster.Force(force.name, units, warlord, commanders, None if marker is None else BOARD.index[marker])

    def field(
        self, forces: tuple[Force, Force], options: Mapping[str, str], seed: int, scenario: Scenario | None = None
    ) -> Position:
        title = scenario.name if scenario else ""
        scenario = scenario or self.country(options["ground"], seed)
        first = {"player": 0, "opponent": 1}.get(options["first"], scenario.first)
        armies = [self.army(force, scenario, side) for side, force in enumerate(forces)]
        if scenario.mission:
            armies = _closed_up(armies, scenario, scenario.mission)
        pos = muster.muster(self.battle, scenario.ground, armies, int(options["vp"]), first, title)
        return muster.with_leaders_posted(pos) if scenario.mission else pos

    def report(self, forces: tuple[Force, Force], play: state.Play, events: Sequence[Event]) -> Report:
        assert play.result is not None
        pos, winner = play.pos, play.result.winner
        performances = []
        ends = {event.unit: event for event in events if isinstance(event, Destroyed)}
        for number, unit in enumerate(pos.units[: sum(len(force.ranked("ranker")) for force in forces)]):
            victims = tuple(pos.units[end.unit].name for end in ends.values() if end.by == number)
            earned = self.earned({"fighting": pos.round > 0, "units-broken": len(victims)})
            if end := ends.get(number):
                ways = {"melee": "was cut down", "shooting": "was shot to pieces", "break": BROKEN}
                how = ways.get(end.cause, "perished")
                blame = "" if end.by is None else f" by {pos.units[end.by].name}"
                performances.append(Performance(unit.id, earned, victims, how + blame, ("routed",)))
            else:
                lost = max(stats(self.battle, unit).strength - unit.strength, 0)
                performances.append(Performance(unit.id, earned, victims, losses=lost))
        used = Counter(event.leader for event in events if isinstance(event, Attempted | Tested) and event.passed)
        slain = {event.leader: event.by for event in events if isinstance(event, Risked) and event.died}
        for number, leader in enumerate(pos.leaders):
            deeds = {"command": pos.round > 0, "abilities-used": min(used[number], DEEDS_COUNTED)}
            performance = Performance(leader.id, self.earned(deeds | {"victory": winner == leader.side}))
            if leader.dead:
                blame = "" if (by := slain.get(number)) is None else f" by {pos.units[by].name}"
                performance = replace(performance, fell="was struck down" + blame, rolls=("struck-down",))
            performances.append(performance)
        ours, theirs = (self.earned({"fighting-pay": pos.round > 0, "victory-pay": winner == side}) for side in (0, 1))
        return Report(winner, (points(pos, 0), points(pos, 1)), tuple(performances), (ours, theirs))

    def killed(self, performance: Performance) -> bool:
        """A unit that broke ran away."""
        return bool(performance.fell) and not performance.fell.startswith(BROKEN)

    def suits(self, fighter: Fighter, trait: Trait) -> bool:
        """A trait that changes nothing but Leadership is for leaders too."""
        if fighter.kind == LEADER:
            return set(trait.effects) <= set(LEADER_STATS)
        base = self.numbers(fighter).base
        if not base.shots and not {"shots", "range"}.isdisjoint(trait.effects):
            return False
        if "pikes" in trait.effects and (base.arm == "cavalry" or fighter.kind not in TROOPS):
            return False
        return bool(base.leadership) or set(trait.effects) != {"leadership"}

    def worth_to(self, fighter: Fighter, trait: Trait) -> float:
        if fighter.kind == LEADER:
            return trait.worth
        numbers = self.numbers(fighter)
        if numbers.base.shots and not FOR_MELEE.isdisjoint(trait.effects):
            return trait.worth / 2
        if not FOR_THE_SWIFT.isdisjoint(trait.effects):
            return trait.worth * min(0.4 + 0.3 * numbers.move, 1.4)
        return trait.worth

    def advance(self, side: int, fighter: Fighter) -> Step | None:
        return Study(side, fighter.id) if fighter.kind == LEADER else None

    def free_recruit(self, force: Force) -> Enlistment | None:
        if len(force.ranked("leader", "officer")) <= self.battle.council.commanders:
            return Enlistment(rank="officer", about="Raised from the ranks.")
        short = len(force.ranked("ranker")) < min(max(self.growth.numbers["fewest"], 1), self.growth.most)
        return Enlistment(kind="light-foot", about="Farmhands, handed spears.") if short else None

    def purchases(self, force: Force, other: Force) -> Iterator[Purchase]:
        costs = self.growth.numbers
        units = force.ranked("ranker")
        for unit in units:
            if unit.losses:
                text, deed = f"{self.title(unit)}, {unit.losses} Strength short", "is brought back to full Strength."
                whole, worth = force.changed(replace(unit, losses=0)), unit.losses + unit.level / 4
                yield Purchase("refill", unit.name, unit.name, text, costs["refill-cost"], worth, whole, unit.id, deed)
        if len(units) < self.growth.most:
            peoples = {"human", *(TROOPS[unit.kind].people for unit in units if unit.kind in TROOPS)}
            for key, troop in TROOPS.items():
                if troop.people in peoples:
                    raised, unit = self.enlist(force, Enlistment(kind=key), (other,))
                    cost, deed = max(costs[f"{troop.banner}-cost"], 1), f"is raised: {troop.title}."
                    worth = (2.6 if len(units) < force.size else 0.9) + (0.1 if key == force.kind else 0)
                    yield Purchase(
                        "raise", key, self.title(unit), self.profile(unit), cost, worth, raised, unit.id, deed
                    )

    def base_might(self, fighter: Fighter) -> float:
        if fighter.kind == LEADER:
            return len(fighter.kit) / 2
        numbers = self.numbers(fighter)
        return (numbers.base.attacks + max(numbers.base.strength - fighter.losses, 1) + 6 - numbers.base.save) / 2.5

    def title(self, fighter: Fighter) -> str:
        if fighter.kind == LEADER:
            return self.ranks[fighter.rank]
        troop = TROOPS.get(fighter.kind)
        return troop.title.capitalize() if troop else self.battle.council.creatures[fighter.kind].name

    def profile(self, fighter: Fighter) -> str:
        if fighter.kind == LEADER:
            numbers = self.battle.battle
            base = numbers.warlord_leadership if fighter.rank == "leader" else numbers.commander_leadership
            return f"Leadership {base + bonus(self.perks(fighter, LEADER_STATS), 'leadership')}"
        unit = self.numbers(fighter)
        words = [
            f"Strength {unit.strength}" + (f" ({fighter.losses} short)" if fighter.losses else ""),
            f"Attacks {unit.base.attacks + total(unit.attacks)}",
            f"save {unit.base.save - total(unit.save)}+",
            f"Move {unit.move}",
        ]
        if unit.base.leadership:
            words.append(f"Leadership {unit.base.leadership + total(unit.leadership)}")
        if unit.base.shots:
            words.append(f"shoots {unit.base.shots + total(unit.shots)}")
        return ", ".join(words)

    def kit(self, fighter: Fighter) -> list[tuple[str, str]]:
        abilities = self.battle.council.abilities
        return [(abilities[key].name, self.battle.ability_text(key)) for key in fighter.kit]


def _amount(terrain: Sequence[Terrain], wanted: str) -> int:
    return -len(terrain) if wanted == "open" else sum(each.kind == wanted for each in terrain)


def _closed_up(armies: list[muster.Force], scenario: Scenario, plan: Mission) -> list[muster.Force]:
    """A mission may draw an army up anywhere, so units with no place join its ranks, clear of what the mission adds."""
    spots = (each.at for things in (plan.props, plan.figures) for each in things)
    taken = [BOARD.middle(cells_in(BOARD, plan, (spot,))) for spot in spots]
    taken += [cell for cell, kind in scenario.ground.items() if kind == "river"]
    taken += [unit.hex for army in armies for unit in army.units if unit.hex is not None]
    closed = []
    for army, written in zip(armies, scenario.armies, strict=True):
        units = list(army.units)
        for number, unit in enumerate(units):
            if unit.hex is None:
                cell = BOARD.nearest(bits(piece.cell for piece in written.pieces), EVERYWHERE & ~bits(taken))
                units[number] = dataclasses.replace(unit, hex=cell)
                taken += [] if cell is None else [cell]
        closed.append(dataclasses.replace(army, units=units))
    return closed


def battle_of(play: Play) -> Rules:
    assert isinstance(play.rules, Armies)
    return play.rules.battle


class Study(FighterStep, frozen=True, tag="study"):
    """A leader's level: a die says which list of abilities is open to him."""

    def ask(self, play: Play) -> Roll:
        return Roll(1, len(battle_of(play).council.lists))

    def prompt(self, play: Play) -> str:
        return f"Which list does {self.fighter(play).name} study?"

    def rolled(self, play: Play, dice: Dice) -> None:
        fighter, (key, name) = self.fighter(play), list(battle_of(play).council.lists.items())[dice[0] - 1]
        why, text = f"reaches level {fighter.level}", "The campaign has been a school."
        play.emit(Rolled(self.side, fighter.name, fighter.id, why, dice, (), name, text, "good"))
        play.then(Lesson(self.side, self.who, key))


class Lesson(Ask, frozen=True, tag="lesson"):
    """An ability from the list, or the next trait of the `command` table."""

    topic: ClassVar[str] = "Hex armies"
    who: Id
    among: Key

    def menu(self, play: Play) -> list[Item[str | Trait]]:
        rules, battle = play.rules, battle_of(play)
        fighter = play.pos.fighter(self.side, self.who)
        items: list[Item[str | Trait]] = []
        for n, (key, ability) in enumerate(battle.council.abilities.items()):
            allowed = fighter.rank == "leader" or not ability.warlord_only
            if allowed and ability.list == self.among and key not in fighter.kit and len(fighter.kit) < MOST_ABILITIES:
                worth = (2 + n / 100) / (1 + len(fighter.kit))
                items.append(Item(key, key, ability.name, (battle.ability_text(key),), worth, self.who))
        traits = (rules.growth.traits[key] for row in rules.growth.rolls["command"].rows.values() for key in row.gives)
        if trait := next((trait for trait in traits if can_take(rules, fighter, trait)), None):
            items.append(Item(trait, "leadership", trait.name, (rules.effects(trait), trait.text), 0.9, self.who))
        return items

    def prompt(self, play: Play) -> str:
        return f"What does {play.pos.fighter(self.side, self.who).name} learn?"

    def chosen(self, play: Play, answer: Item[str | Trait]) -> None:
        fighter = play.pos.fighter(self.side, self.who)
        if isinstance(answer.value, Trait):
            gain(play, self.side, fighter, answer.value)
        else:
            record_change(
                play, self.side, replace(fighter, kit=(*fighter.kit, answer.value)), f"learns {answer.label}.", "good"
            )


class ArmiesReferee(AftermathReferee):
    def parts(self, content: Content) -> dict[str, object]:
        return super().parts(content) | {"generator": scenario_rules(content).generator}


GAME = aftermath_of(ArmiesReferee(Armies, BATTLES))
