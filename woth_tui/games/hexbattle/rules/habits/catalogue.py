"""Habits: perks that change how a unit fights, and not just its numbers. All of them are our design.

Each is one class, whose hooks only read the position, so that the rules, the previews and the computer ask the same
questions. `value` is the perk's.
"""

from functools import lru_cache
from typing import NamedTuple

from woth_tui.engine.values import Perk, bonus
from woth_tui.games.hexbattle.rules.state import Position, Stand, Unit, stats
from woth_tui.games.hexbattle.rules.tables import UNIT_STATS, Rules
from woth_tui.geometry.arcs import BEARING, arc, in_arc, within
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, DISTANCE, EVERYWHERE

HAZARD_HITS = 4
PINNED_BY = 2  # enemies, for a unit that blinks
CUB, RISEN = "wolf-pack", "light-foot"
SUMMONED_STRENGTH = 3
MOST_CUBS = 30
MOST_UNITS = 80  # in a position, past which none are summoned


class Summons(NamedTuple):
    """A new unit, wanted as near to a hex as there is room."""

    habit: str
    kind: str
    name: str
    near: int
    corpse: int | None = None  # the destroyed unit that it is made from


class Habit:
    """This base changes nothing."""

    name = ""
    text = ""  # what it does, with {} for its value
    all_round = False  # every side counts as its front
    disengages = False  # it may be ordered while engaged
    roams = False  # forests and fords do not end its move

    def attacks(self, value: int, pos: Position, rules: Rules, me: Stand, target: Stand) -> int:
        """Added to its Attacks, before a flanked unit's are halved."""
        return 0

    def parries(self, value: int, pos: Position, rules: Rules, me: Stand, attacker: Stand) -> int:
        """Taken from the Attacks of an enemy that strikes it."""
        return 0

    def proof(self, me: Stand, attacker: Stand) -> bool:
        """Can no blow or shot from there hurt it?"""
        return False

    def advantage(self, pos: Position, me: Stand) -> bool:
        return False

    def heartens(self, value: int) -> int:
        """Added to the Break Tests of friends beside it."""
        return 0

    def tramples(self, pos: Position, target: Stand) -> list[int]:
        """Who else loses `value` Strength when its strike wounds the target."""
        return []

    def when_wounded(self, value: int, pos: Position, me: Stand) -> list[Summons]:
        return []

    # As its side's turn starts, in this order

    def leap(self, value: int, pos: Position, me: Stand) -> Stand | None:
        return None

    def burns(self, value: int, me: Stand) -> int:
        """The hexes in which enemies are hit as by a hazard."""
        return 0

    def raises(self, value: int, pos: Position, me: Stand) -> list[Summons]:
        return []


class Charge(Habit):
    name, text = "Charge", "{:+} Attacks in a turn in which it is ordered"

    def attacks(self, value: int, pos: Position, rules: Rules, me: Stand, target: Stand) -> int:
        would_move = me != pos.stand(me.unit)
        return value if would_move or pos.units[me.unit].moved else 0


class Pikes(Habit):
    name, text = "Pikes", "{0:+} Attacks at horse and creatures to its front, which have {0} fewer at it"

    def attacks(self, value: int, pos: Position, rules: Rules, me: Stand, target: Stand) -> int:
        enemy = pos.units[target.unit]
        large = enemy.people is None or stats(rules, enemy).base.arm == "cavalry"
        return value if large and arc(me.hex, me.facing, target.hex) == "front" else 0

    def parries(self, value: int, pos: Position, rules: Rules, me: Stand, attacker: Stand) -> int:
        return self.attacks(value, pos, rules, me, attacker)


class Square(Habit):
    name, text = "Square", "has no flanks or rear"
    all_round = True


class Woodcraft(Habit):
    name, text = "Woodcraft", "forests and fords do not stop it, and in a forest it has Advantage"
    roams = True

    def advantage(self, pos: Position, me: Stand) -> bool:
        return pos.field.ground.get(me.hex) == "forest"


class Disengage(Habit):
    name, text = "Disengage", "may be ordered out of a melee"
    disengages = True


class Standard(Habit):
    name, text = "Standard", "friends beside it have {:+} on Break Tests"

    def heartens(self, value: int) -> int:
        return value


class Trample(Habit):
    name, text = "Trample", "when its strike wounds, each enemy beside the target loses {} Strength"

    def tramples(self, pos: Position, target: Stand) -> list[int]:
        beside = AROUND[target.hex] & pos.layout.held[pos.units[target.unit].side]
        return [pos.layout.at[cell] for cell in cells_of(beside) if pos.layout.at[cell] != target.unit]


class Shell(Habit):
    name, text = "Shell", "can be struck or shot only from its rear"

    def proof(self, me: Stand, attacker: Stand) -> bool:
        return arc(me.hex, me.facing, attacker.hex) != "rear"


class Brood(Habit):
    name, text = "Brood", "an attack that wounds it calls a pack of cubs, {} at most"

    def when_wounded(self, value: int, pos: Position, me: Stand) -> list[Summons]:
        return [Summons("brood", CUB, "Cubs", me.hex)] if pos.units[me.unit].called < min(value, MOST_CUBS) else []


class Blink(Habit):
    name = "Blink"
    text = f"as its turn starts, appears behind the weakest enemy within {{}} hexes, unless {PINNED_BY} engage it"

    def leap(self, value: int, pos: Position, me: Stand) -> Stand | None:
        if len(pos.layout.foes.get(me.unit, ())) >= PINNED_BY:
            return None
        free = vacant(pos) | 1 << me.hex
        enemies = (pos.units[n] for n in pos.layout.fielded[1 - pos.units[me.unit].side])
        for prey in sorted(enemies, key=lambda enemy: (enemy.strength, DISTANCE[me.hex][enemy.hex])):
            behind = AROUND[prey.hex] & in_arc(prey.hex, prey.facing, "rear") & free
            if behind and DISTANCE[me.hex][prey.hex] <= value:
                cell = min(cells_of(behind), key=DISTANCE[me.hex].__getitem__)
                there = Stand(me.unit, cell, BEARING[cell][prey.hex] // 2)
                return None if there == me else there
        return None


class Breath(Habit):
    name = "Breath"
    text = f"as its turn starts, each enemy within {{}} hexes in its front arc takes {HAZARD_HITS} hits"

    def burns(self, value: int, me: Stand) -> int:
        return in_arc(me.hex, me.facing, "front") & within(me.hex, value)


class Raise(Habit):
    name, text = "Raise", "as its turn starts, each unit that fell within {} hexes of it gets up on its side"

    def raises(self, value: int, pos: Position, me: Stand) -> list[Summons]:
        return [
            Summons("raise", RISEN, "Risen", unit.hex, number)
            for number, unit in enumerate(pos.units)
            if unit.state == "destroyed" and not unit.risen and DISTANCE[me.hex][unit.hex] <= value
        ]


HABITS: dict[str, Habit] = {
    kind.name.lower(): kind()
    for kind in (Charge, Pikes, Square, Woodcraft, Disengage, Standard, Trample, Shell, Brood, Blink, Breath, Raise)
}
TRAITS = (*UNIT_STATS, *HABITS)  # all that a unit's own perks may change


@lru_cache(maxsize=256)
def _habits(perks: tuple[Perk, ...]) -> tuple[tuple[Habit, int], ...]:
    values = ((habit, bonus(perks, key)) for key, habit in HABITS.items())
    return tuple((habit, value) for habit, value in values if value > 0)


def habits(unit: Unit) -> tuple[tuple[Habit, int], ...]:
    """Each with its value."""
    return _habits(unit.perks) if unit.perks else ()


def vacant(pos: Position) -> int:
    """Hexes with neither a unit nor a leader, where a unit may appear."""
    leaders = bits(leader.hex for leader in pos.leaders if leader.hex is not None)
    return EVERYWHERE & ~pos.layout.occupied & ~pos.impassable & ~leaders


def pinned(pos: Position, number: int) -> bool:
    """Is it engaged, with no way of leaving?"""
    unit = pos.units[number]
    return number in pos.layout.foes and not (unit.perks and any(habit.disengages for habit, _ in habits(unit)))


def leap(pos: Position, number: int) -> Stand | None:
    """Where a unit would appear if its turn started now."""
    leaps = (habit.leap(value, pos, pos.stand(number)) for habit, value in habits(pos.units[number]))
    return next((there for there in leaps if there), None)


def shielded(pos: Position, me: Stand, attacker: Stand) -> str:
    """The name of the habit that keeps an attack from hurting a unit, if one does."""
    return next((habit.name for habit, _ in habits(pos.units[me.unit]) if habit.proof(me, attacker)), "")


def burning(pos: Position, stand: Stand) -> int:
    """The hexes that a unit standing so would burn as its turn starts."""
    cells = 0
    for habit, value in habits(pos.units[stand.unit]):
        cells |= habit.burns(value, stand)
    return cells


def trampled(pos: Position, by: int, target: Stand) -> dict[int, int]:
    """What others lose, if a unit's strike wounds the target."""
    return {n: value for habit, value in habits(pos.units[by]) for n in habit.tramples(pos, target)}


def raised(pos: Position, number: int) -> list[Summons]:
    """Who would get up if a unit's turn started now."""
    return [each for habit, value in habits(pos.units[number]) for each in habit.raises(value, pos, pos.stand(number))]


def called(pos: Position, me: Stand) -> list[Summons]:
    """Who comes if a unit is wounded, and lives."""
    return [each for habit, value in habits(pos.units[me.unit]) for each in habit.when_wounded(value, pos, me)]
