"""Making a starting position: from terrain and two forces, which a scenario or a campaign supplies."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Perk
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.generator.model import PlacedCreature, Scenario, recruit_of
from woth_tui.games.hexbattle.generator.model import Unit as PlacedUnit
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.games.hexbattle.rules.habits.catalogue import TRAITS
from woth_tui.games.hexbattle.rules.mission import FACTS, perks_of
from woth_tui.games.hexbattle.rules.moves import empty, leader_room, room
from woth_tui.games.hexbattle.rules.state import ROOTED, SURPRISE, Army, Field, Leader, Patch, Position, Unit, stats
from woth_tui.games.hexbattle.rules.tables import LEADER_STATS, Rules, stats_of
from woth_tui.games.hexbattle.rules.troops import Ground, People
from woth_tui.geometry.arcs import FACINGS, NORTH, SOUTH
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, BOARD, HALVES, XY
from woth_tui.text import pick, tidy_name

MOST_LEADERS = 10  # a side; each is drawn as one character


@dataclass(frozen=True)
class Recruit:
    """A unit as it comes to a battle. `kind` is a row of the troops, or with `people=None` a creature."""

    id: str
    name: str
    kind: str
    people: People | None = "human"
    hex: int | None = None  # if it has none, or cannot have it, it is given a sensible one
    strength: int | None = None  # None is full; it is kept between 1 and full
    perks: tuple[Perk, ...] = ()
    placed_by_player: bool = False  # during set-up, as a new creature is
    facing: int | None = None  # None is toward the enemy's edge


@dataclass(frozen=True)
class Officer:
    id: str
    name: str
    abilities: tuple[str, ...] = ()
    perks: tuple[Perk, ...] = ()


@dataclass(frozen=True)
class Force:
    """No limit of the generator's or of a council's applies here."""

    name: str
    units: Sequence[Recruit]
    warlord: Officer | None = None
    commanders: Sequence[Officer] = ()
    marker: int | None = None  # the hex it must guard
    council: str = ""  # the name of its doctrine, for showing


def muster(
    rules: Rules, ground: Mapping[int, Ground], forces: Sequence[Force], target: int, first: int = 0, title: str = ""
) -> Position:
    """The position before set-up. North, the first force, is p1. Raises UserError if it makes no sense."""
    recruits = [(side, recruit) for side, force in enumerate(forces) for recruit in force.units]
    north, south = (Army(tidy_name(force.name), force.council, force.marker) for force in forces)
    pos = Position(
        Field(tuple(Patch(cell, kind) for cell, kind in sorted(ground.items()))),
        (north, south),
        tuple(_enlist(rules, side, recruit) for side, recruit in recruits),
        tuple(leader for side, force in enumerate(forces) for leader in _staff(side, force)),
        target,
        first,
        first,
        title,
    )
    for number, (_, recruit) in enumerate(recruits):
        if recruit.hex is not None and empty(pos) >> recruit.hex & 1:
            pos = pos.with_unit(number, hex=recruit.hex, state="field")
    for number, (side, recruit) in enumerate(recruits):
        if pos.units[number].state == "unplaced" and not recruit.placed_by_player:
            if not empty(pos):
                raise UserError(f"There is no room on the board for {recruit.name}.")
            pos = pos.with_unit(number, hex=_sensible_hex(pos, rules, side, number), state="field")
    check(pos, rules)
    return pos


def _enlist(rules: Rules, side: int, recruit: Recruit) -> Unit:
    kind = _known_kind(rules, recruit.kind, recruit.people)
    full = stats_of(rules, kind, recruit.people, recruit.perks).strength
    strength = full if recruit.strength is None else max(1, min(full, recruit.strength))
    forward = NORTH if side else SOUTH
    facing = forward if recruit.facing is None else recruit.facing
    return Unit(
        recruit.id, tidy_name(recruit.name), side, kind, recruit.people, 0, facing, strength, "unplaced", recruit.perks
    )


def _known_kind(rules: Rules, kind: str, people: str | None) -> str:
    return pick(kind, rules.troops, "unit") if people else pick(kind, rules.council.creatures, "creature")


def _staff(side: int, force: Force) -> Iterator[Leader]:
    for rank, officer in enumerate((force.warlord, *force.commanders)):
        if officer:
            yield Leader(officer.id, tidy_name(officer.name), side, rank, officer.abilities, officer.perks)


def _sensible_hex(pos: Position, rules: Rules, side: int, number: int) -> int:
    """A line that grows outward from the centre of the third row, with horse on its wings."""
    cavalry = stats(rules, pos.units[number]).base.arm == "cavalry"

    def badness(cell: int) -> float:
        x, y = XY[cell]
        from_centre = abs(x - 12)
        from_edge = 8 - y if side else y
        beside_a_friend = 1 if AROUND[cell] & pos.layout.held[side] else 0
        return 7 * abs(from_edge - 2.1) + (abs(from_centre - 10) if cavalry else from_centre) - beside_a_friend

    return min(cells_of(room(pos, rules, side, empty(pos))), key=badness)


def check(pos: Position, rules: Rules) -> None:
    """Raise UserError for a position that the rules could not have reached."""
    for unit in pos.units:
        _known_kind(rules, unit.kind, unit.people)
        _check_perks(unit.name, unit.perks, TRAITS)
        for effect in unit.effects:
            pick(effect.key, (*rules.council.abilities, SURPRISE, ROOTED), "effect")
        if (unit.strength == 0) != (unit.state == "destroyed"):
            raise UserError(f"{unit.name} is {unit.state} with Strength {unit.strength}.")
    for leader in pos.leaders:
        _check_perks(leader.name, leader.perks, LEADER_STATS)
        for key in leader.abilities:
            if key not in rules.council.abilities:
                raise UserError(f"{leader.name} has an unknown ability, '{key}'.")
        if leader.hex is not None and (leader.dead or pos.layout.held[1 - leader.side] >> leader.hex & 1):
            raise UserError(f"{leader.name} cannot be in {BOARD.names[leader.hex]}.")
        if leader.rank >= MOST_LEADERS:
            raise UserError(f"An army has at most {MOST_LEADERS - 1} Commanders.")
    units = [unit.hex for unit in pos.units if unit.state == "field"]
    for what, cells in (("units", units), ("leaders", [each.hex for each in pos.leaders if each.hex is not None])):
        for cell, count in Counter(cells).items():
            if count > 1 or pos.impassable >> cell & 1:
                raise UserError(f"{BOARD.names[cell]} cannot hold {'two' if count > 1 else 'any'} {what}.")
    if len({(leader.side, leader.rank) for leader in pos.leaders}) < len(pos.leaders):
        raise UserError("Two leaders of one army have the same rank.")


def _check_perks(name: str, perks: Sequence[Perk], known: Sequence[str]) -> None:
    for perk in perks:
        if perk.stat not in known:
            raise UserError(f"{name}: {perk.name} changes '{perk.stat}'. Choose from: {', '.join(known)}.")


# From a scenario


def ordinal(number: int) -> str:
    if 10 < number % 100 < 14:
        return f"{number}th"
    return str(number) + {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def numbered(titles: Sequence[str]) -> list[str]:
    """`1st Foot`, `2nd Foot`, `Archers`: only those of which there are several are numbered."""
    return [
        f"{ordinal(titles[:i].count(title) + 1)} {title}" if titles.count(title) > 1 else title
        for i, title in enumerate(titles)
    ]


def _particular(rules: Rules, recruit: Recruit, piece: PlacedUnit | PlacedCreature | None) -> Recruit:
    """With any name, facing, losses and traits that the scenario gives it."""
    if piece is None or not piece.particulars:
        return recruit
    FACTS.check_recruit(rules, given := recruit_of(piece))
    perks, facing = perks_of(given), FACINGS.index(given.facing) if given.facing else None
    strength = stats_of(rules, recruit.kind, recruit.people, perks).strength - given.hurt
    return replace(recruit, name=given.name or recruit.name, strength=strength, perks=perks, facing=facing)


def scenario_force(rules: Rules, scenario: Scenario, side: int, council: Council, name: str, seed: int) -> Force:
    """One side of a scenario under a council. Creatures that the scenario has already placed keep their hexes."""
    army, prefix = scenario.armies[side], "ns"[side]
    units = sorted(army.units, key=lambda unit: XY[unit.cell])
    beasts = [rules.council.creatures[_known_kind(rules, kind, None)] for kind in council.creatures]
    titles = [unit.troop.title.title() for unit in units] + [beast.name for beast in beasts]
    ids_and_names = iter([(f"{prefix}{number}", title) for number, title in enumerate(numbered(titles), 1)])
    recruits = [Recruit(*next(ids_and_names), unit.troop.kind, unit.people, unit.cell) for unit in units]
    recruits = [_particular(rules, recruit, unit) for recruit, unit in zip(recruits, units, strict=True)]
    placed = list(army.creatures)
    for kind in council.creatures:
        if old := next((creature for creature in placed if creature.kind == kind), None):
            placed.remove(old)
        beast = Recruit(*next(ids_and_names), kind, None, old.cell if old else None, placed_by_player=True)
        recruits.append(_particular(rules, beast, old))

    count = 1 + rules.council.commanders
    names = Stream(seed, "leaders").shuffled(rules.battle.leader_names)
    bought = [council.warlord, *council.commanders, *[()] * count][:count]
    warlord, *commanders = (
        Officer(f"{prefix}-leader-{rank}", names[(side * count + rank) % len(names)], abilities)
        for rank, abilities in enumerate(bought)
    )
    marker = None if army.marker is None else BOARD.index[army.marker]
    return Force(name, recruits, warlord, commanders, marker, council.name)


def with_leaders_posted(pos: Position) -> Position:
    """Each leader joins a unit: the Warlord in the middle of the army, and the Commanders toward its wings.

    One for whom there is no unit stands beside the army.
    """
    for number, leader in enumerate(pos.leaders):
        line = sorted((pos.units[n].hex for n in pos.layout.fielded[leader.side]), key=XY.__getitem__)
        if free := [cell for cell in line if pos.leader_at(cell) is None]:
            quarter = (1 if leader.rank % 2 else 3) if leader.rank else 2
            pos = pos.with_leader(number, hex=free[len(free) * quarter // 4])
        else:
            pos = pos.with_leader(number, hex=BOARD.nearest(bits(line), leader_room(pos, number)))
    return pos


def from_scenario(
    rules: Rules,
    scenario: Scenario,
    seed: int,
    councils: Sequence[Council | None] = (None, None),
    names: Sequence[str] = ("", ""),
) -> Position:
    """A side that is given no council keeps the scenario's. The seed only names the leaders."""
    forces = [
        scenario_force(rules, scenario, side, councils[side] or army.council, names[side] or HALVES[side].title(), seed)
        for side, army in enumerate(scenario.armies)
    ]
    pos = muster(rules, scenario.ground, forces, scenario.victory_points, scenario.first, scenario.name)
    return with_leaders_posted(pos) if scenario.mission else pos
