"""What a mission needs to know of a hex battle. Its turn is a round, and its figure is a unit."""

from collections.abc import Mapping
from typing import Literal, cast

from msgspec.structs import replace

from woth_tui.engine.values import Perk, total
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.rules.attacks import MOST_DICE
from woth_tui.games.hexbattle.rules.combat import Endure
from woth_tui.games.hexbattle.rules.habits.catalogue import HABITS, TRAITS
from woth_tui.games.hexbattle.rules.habits.summoning import free_name
from woth_tui.games.hexbattle.rules.moves import allowance
from woth_tui.games.hexbattle.rules.state import Field, Patch, Play, Position, Unit, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules, stats_of
from woth_tui.games.hexbattle.rules.troops import GROUNDS, Ground, all_troops
from woth_tui.geometry.arcs import FACINGS, NORTH, SOUTH
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import BOARD, EVERYWHERE
from woth_tui.scenarios.rules.mission import Recruit
from woth_tui.scenarios.rules.situation import Figure
from woth_tui.scenarios.rules.state import Facts, supply
from woth_tui.text import pick

COMMON = "foot"
STATES: dict[str, Literal["standing", "fallen", "escaped"]] = {
    "field": "standing",
    "destroyed": "fallen",
    "escaped": "escaped",
}


def perks_of(recruit: Recruit) -> tuple[Perk, ...]:
    """Each extra life is a point of Strength."""
    lives = [Perk("Boss", "strength", recruit.lives)] if recruit.lives else []
    return *lives, *(Perk("Boss" if lives else "Trait", stat, value) for stat, value in recruit.traits.items())


class HexFacts(Facts[Position, Rules]):
    grid = BOARD

    def figures(self, pos: Position) -> list[Figure]:
        return [Figure(n, u.name, u.side, u.hex, STATES.get(u.state, "away")) for n, u in enumerate(pos.units)]

    def leader(self, pos: Position, side: int) -> int | None:
        """The unit that the Warlord starts with, or else the army's first."""
        led = [pos.joined(n) for n, leader in enumerate(pos.leaders) if (leader.side, leader.rank) == (side, 0)]
        own = [n for n, unit in enumerate(pos.units) if unit.side == side]
        return next((unit for unit in (*led, *own) if unit is not None), None)

    def points(self, pos: Position) -> tuple[int, int]:
        return points(pos, 0), points(pos, 1)

    def open_cells(self, pos: Position) -> int:
        return EVERYWHERE & ~pos.field.river

    def occupied(self, pos: Position) -> int:
        leaders = bits(leader.hex for leader in pos.leaders if leader.hex is not None)
        return pos.layout.occupied | leaders | (pos.mission.blocked if pos.mission else 0)

    def stride(self, pos: Position, rules: Rules, who: int) -> float:
        return allowance(pos, rules, who)

    def strength(self, pos: Position, rules: Rules, who: int) -> float:
        return pos.units[who].strength / rules.troops[COMMON].strength

    def blows(self, pos: Position, rules: Rules, who: int) -> int:
        own = stats(rules, pos.units[who])
        return 0 if who in pos.layout.foes else max(0, min(own.base.attacks + total(own.attacks), MOST_DICE))

    def harm(self, play: Play, who: int) -> None:
        play.then(Endure(who))

    def kinds(self, rules: Rules) -> Mapping[str, str]:
        troops = {key: troop.title.title() for key, troop in all_troops(rules.troops).items()}
        return troops | {key: creature.name for key, creature in rules.council.creatures.items()}

    def check_recruit(self, rules: Rules, recruit: Recruit) -> None:
        pick(recruit.kind or COMMON, self.kinds(rules), "kind of unit")
        pick(recruit.facing or FACINGS[0], FACINGS, "facing")
        for stat in recruit.traits:
            pick(stat, TRAITS, "trait")
        if recruit.kit:
            raise UserError("A unit has no kit. Give it traits instead.")

    def habit(self, trait: str, amount: int) -> str:
        return HABITS[trait].text.format(amount) if trait in HABITS else ""

    def entered(self, pos: Position, rules: Rules, recruit: Recruit, side: int, cell: int) -> Position:
        self.check_recruit(rules, recruit)
        key, perks = recruit.kind or COMMON, perks_of(recruit)
        troop = all_troops(rules.troops).get(key)
        kind, people = (troop.kind, troop.people) if troop else (key, None)
        strength = max(stats_of(rules, kind, people, perks).strength - recruit.hurt, 1)
        facing = FACINGS.index(recruit.facing) if recruit.facing else NORTH if side else SOUTH
        name = recruit.name or free_name(pos, side, self.kinds(rules)[key])
        unit = Unit(f"mission-{len(pos.units)}", name, side, kind, people, cell, facing, strength, perks=perks)
        return replace(pos, units=(*pos.units, unit))

    def left(self, pos: Position, who: int) -> Position:
        """A leader who had joined it stays behind."""
        return pos.with_unit(who, state="escaped", effects=(), wavering=False)

    def grounds(self, rules: Rules) -> list[str]:
        return ["open", *GROUNDS]

    def with_ground(self, pos: Position, rules: Rules, kind: str, cells: int) -> Position:
        if kind == "river":
            props = pos.mission.props if pos.mission else ()
            cells &= ~self.occupied(pos) & ~bits(prop.cell for prop in props if prop.carrier is None and not prop.done)
        kept = [patch for patch in pos.field.patches if not cells >> patch.hex & 1]
        new = [] if kind == "open" else [Patch(cell, cast(Ground, kind)) for cell in cells_of(cells)]
        return pos.changed(field=Field(tuple(sorted([*kept, *new], key=lambda patch: patch.hex))))


FACTS = HexFacts()
supply(Position, FACTS)
