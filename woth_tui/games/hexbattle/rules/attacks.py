"""Who may attack whom, with how many dice and what numbers. The dice steps, previews and the computer all ask here."""

from functools import lru_cache

from msgspec import Struct

from woth_tui.engine.values import Modifier, from_perks, total
from woth_tui.games.hexbattle.rules.abilities.effects import HOOKS, Reroll
from woth_tui.games.hexbattle.rules.habits.catalogue import habits, shielded
from woth_tui.games.hexbattle.rules.state import SURPRISE, Position, Stand, Unit, stats
from woth_tui.games.hexbattle.rules.tables import Rules, Stats
from woth_tui.geometry.arcs import FRONT, Arc, arc, in_arc, in_sight, within
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import AROUND, XY

MOST_DICE = 60


def can_shoot(pos: Position, rules: Rules, shooter: Stand) -> list[int]:
    """The unengaged enemies in range, in sight and in the front arc."""
    unit, layout = pos.units[shooter.unit], pos.layout
    base = stats(rules, unit).base
    if not base.shots:
        return []
    ahead = layout.held[1 - unit.side] & within(shooter.hex, base.range) & in_arc(shooter.hex, shooter.facing, "front")
    if not ahead:
        return []
    blocking = pos.field.blocks_sight | layout.occupied & ~(1 << unit.hex)
    return [
        layout.at[cell]
        for cell in cells_of(ahead)
        if layout.at[cell] not in layout.foes and in_sight(shooter.hex, cell, blocking)
    ]


def shooting_targets(pos: Position, rules: Rules, number: int) -> list[int]:
    if number in pos.layout.foes or not stats(rules, pos.units[number]).base.shots:
        return []
    return can_shoot(pos, rules, pos.stand(number))


def to_front(pos: Position, number: int) -> list[int]:
    """The enemies in its front hexes."""
    unit = pos.units[number]
    return [foe for foe in pos.layout.foes.get(number, ()) if FRONT[unit.hex][unit.facing] >> pos.units[foe].hex & 1]


def melee_targets(pos: Position, number: int) -> list[int]:
    """It strikes to its front if it can."""
    for effect in pos.units[number].effects:
        if HOOKS[effect.key].stops_attacks:
            return []
    return to_front(pos, number) or pos.layout.foes.get(number, [])


def side_struck(unit: Unit, stand: Stand, by: int) -> Arc:
    """The arc that a blow from a hex lands on, for Advantage and Attacks."""
    side = arc(stand.hex, stand.facing, by)
    for effect in unit.effects:
        if HOOKS[effect.key].guards(effect, side):
            return "front"
    if unit.perks and any(habit.all_round for habit, _ in habits(unit)):
        return "front"
    return side


def flankers(pos: Position, stand: Stand) -> list[int]:
    """The enemies engaged with a side of it that does not count as its front."""
    unit, layout = pos.units[stand.unit], pos.layout
    beside = AROUND[stand.hex] & layout.held[1 - unit.side] & ~FRONT[stand.hex][stand.facing]
    if not beside:
        return []
    return [
        layout.at[cell]
        for cell in cells_of(beside)
        if FRONT[cell][pos.units[layout.at[cell]].facing] >> stand.hex & 1 and side_struck(unit, stand, cell) != "front"
    ]


def advantage_claim(pos: Position, one: Stand, other: Stand) -> str:
    """Why one unit has Advantage over another, before the other's own claim is weighed; empty if it has none."""
    ground = pos.field.ground
    if arc(one.hex, one.facing, other.hex) == "front":
        side = side_struck(pos.units[other.unit], other, one.hex)
        if side != "front":
            return "rear" if side == "rear" else "flank"
    under = ground.get(other.hex)
    if under == "ford":
        return "ford"
    if under != "hill" and ground.get(one.hex) == "hill":
        return "hill"
    for effect in pos.units[one.unit].effects:
        if reason := HOOKS[effect.key].advantage(effect, other.unit):
            return reason
    for habit, _ in habits(pos.units[one.unit]):
        if habit.advantage(pos, one):
            return habit.name
    return ""


class Attack(Struct, frozen=True, gc=False):
    """One unit's strike or shot, ready to roll. A reroll is given by its reason."""

    base: int
    modifiers: tuple[Modifier, ...]
    dice: int
    claims: tuple[str, str]  # to Advantage: the attacker's and the target's
    hit: int
    reroll_misses: str
    save: int  # 7 for none
    save_modifiers: tuple[Modifier, ...]
    reroll_failed_saves: str
    reroll_made_saves: str

    @property
    def advantage(self) -> str:
        """If both have it, neither does."""
        return "" if self.claims[1] else self.claims[0]

    @property
    def wounds(self) -> float:
        """The chance that one die hits and is not saved."""
        hits = (7 - self.hit) / 6
        if self.reroll_misses:
            hits += (1 - hits) * hits
        saves = (7 - self.save) / 6
        if self.reroll_failed_saves:
            saves += (1 - saves) * saves
        elif self.reroll_made_saves:
            saves -= (1 - saves) * saves
        return hits * (1 - saves)


def attack(pos: Position, rules: Rules, by: Stand, at: Stand, shooting: bool = False) -> Attack:
    unit, target, numbers = pos.units[by.unit], pos.units[at.unit], rules.battle
    mine = stats(rules, unit)
    if shooting:
        base, modifiers = mine.base.shots, mine.shots
    else:
        base, modifiers = mine.base.attacks, _melee_modifiers(pos, rules, by, at, mine.base.attacks, mine.attacks)
    misses = ""
    if unit.effects:
        if unit.effect(SURPRISE):
            modifiers += (Modifier(numbers.surprise_dice, "Surprise"),)
        misses = _reroll(rules, unit, "shooting-misses" if shooting else "melee-misses")
    if target.perks and (shield := shielded(pos, at, by)):
        modifiers += (Modifier(-max(0, base + total(modifiers)), shield),)
    claims = advantage_claim(pos, by, at), advantage_claim(pos, at, by)

    theirs = stats(rules, target)
    cover, ground = theirs.save, pos.field.ground.get(at.hex)
    if ground == "forest" and shooting and numbers.forest_cover:
        cover += (Modifier(numbers.forest_cover, "forest"),)
    if ground == "rampart" and numbers.rampart_cover and _from_enemy_side(target.side, by.hex, at.hex):
        cover += (Modifier(numbers.rampart_cover, "rampart"),)
    failed = made = ""
    if target.effects:
        failed = _reroll(rules, target, "failed-saves")
        made = _reroll(rules, target, "made-saves")
    if failed and made:  # opposed rerolls cancel
        failed = made = ""
    return Attack(
        base,
        modifiers,
        max(0, min(MOST_DICE, base + total(modifiers))),
        claims,
        numbers.hit_with_advantage if claims[0] and not claims[1] else numbers.hit,
        misses,
        save_needed(theirs, cover),
        cover,
        failed,
        made,
    )


def save_needed(own: Stats, modifiers: tuple[Modifier, ...]) -> int:
    """A 1 always fails, and 7 is no save."""
    return max(2, min(7, own.base.save - total(modifiers)))


def _from_enemy_side(side: int, attacker: int, target: int) -> bool:
    rows_south = XY[attacker][1] - XY[target][1]
    return rows_south < 0 if side else rows_south > 0


def _reroll(rules: Rules, unit: Unit, dice: Reroll) -> str:
    """The name of the latest ability that has the unit reroll these dice, if any does."""
    for effect in reversed(unit.effects):
        if dice in HOOKS[effect.key].rerolls:
            return rules.council.abilities[effect.key].name
    return ""


def _melee_modifiers(
    pos: Position, rules: Rules, by: Stand, at: Stand, base: int, modifiers: tuple[Modifier, ...]
) -> tuple[Modifier, ...]:
    unit = pos.units[by.unit]
    if rules.battle.leader_attacks and pos.leader_of(by.unit) is not None:
        modifiers += (Modifier(rules.battle.leader_attacks, "leader"),)
    for effect in unit.effects:
        modifiers += HOOKS[effect.key].extra_attacks(rules)
    if unit.perks or pos.units[at.unit].perks:
        modifiers += _habit_modifiers(pos, rules, by, at)
    flanked = side_struck(unit, by, at.hex) != "front" or flankers(pos, by)
    if flanked and (half := (base + total(modifiers)) // 2) > 0:
        modifiers += (Modifier(-half, "flanked"),)
    for effect in unit.effects:
        modifiers += HOOKS[effect.key].lent_attacks(effect, pos, rules)
    return modifiers


def _habit_modifiers(pos: Position, rules: Rules, by: Stand, at: Stand) -> tuple[Modifier, ...]:
    own = [Modifier(habit.attacks(n, pos, rules, by, at), habit.name) for habit, n in habits(pos.units[by.unit])]
    met = [Modifier(-habit.parries(n, pos, rules, at, by), habit.name) for habit, n in habits(pos.units[at.unit])]
    return tuple(modifier for modifier in (*own, *met) if modifier.value)


# Leadership


class Test(Struct, frozen=True, gc=False):
    """2D6, at or under a Leadership and its modifiers."""

    __test__ = False

    leadership: int
    modifiers: tuple[Modifier, ...]

    @property
    def needs(self) -> int:
        return self.leadership + total(self.modifiers)

    @property
    def chance(self) -> float:
        return at_most(self.needs)


@lru_cache(maxsize=64)
def at_most(needs: int) -> float:
    return sum(a + b <= needs for a in range(1, 7) for b in range(1, 7)) / 36


def leadership_roll(pos: Position, rules: Rules, number: int) -> Test:
    leader = pos.leaders[number]
    score = rules.battle.commander_leadership if leader.rank else rules.battle.warlord_leadership
    return Test(score, from_perks(leader.perks, "leadership"))


def break_test(pos: Position, rules: Rules, number: int, bolstered_by: int | None = None) -> Test | None:
    """None for a unit that takes no Break Tests."""
    unit, numbers = pos.units[number], rules.battle
    own = stats(rules, unit)
    if own.base.leadership is None:
        return None
    test = Test(own.base.leadership, own.leadership)
    extra: tuple[Modifier, ...] = ()
    if bolstered_by is not None:
        test = max(test, leadership_roll(pos, rules, bolstered_by), key=lambda either: either.needs)
        if (leader := pos.leaders[bolstered_by]).hex == unit.hex:
            extra = (Modifier(numbers.commander_bolster if leader.rank else numbers.warlord_bolster, "joined"),)
    for effect in unit.effects:
        extra += HOOKS[effect.key].break_modifiers(rules)
    if number in pos.layout.foes:
        extra += terrors(pos, rules, number)
    if AROUND[unit.hex] & pos.layout.perked:
        extra += _heartened(pos, unit)
    return Test(test.leadership, test.modifiers + extra) if extra else test


def terrors(pos: Position, rules: Rules, number: int) -> tuple[Modifier, ...]:
    """What the enemies engaged with a unit take from its Break Tests. Two of a kind are no worse than one."""
    found: tuple[Modifier, ...] = ()
    for foe in pos.layout.foes.get(number, ()):
        for terror in stats(rules, pos.units[foe]).terror:
            if (penalty := Modifier(-terror.value, terror.reason)) not in found:
                found += (penalty,)
    return found


def _heartened(pos: Position, unit: Unit) -> tuple[Modifier, ...]:
    """The most that any one friend beside it gives."""
    friends = (pos.units[pos.layout.at[cell]] for cell in cells_of(AROUND[unit.hex] & pos.layout.held[unit.side]))
    value, name = max(((habit.heartens(n), habit.name) for f in friends for habit, n in habits(f)), default=(0, ""))
    return (Modifier(value, name),) if value else ()


def steadied_by(unit: Unit) -> int | None:
    """The leader whose ability has the unit pass Break Tests without a roll."""
    for effect in unit.effects:
        if HOOKS[effect.key].passes_break_tests:
            return effect.leader
    return None
