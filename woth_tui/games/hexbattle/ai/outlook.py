"""What `hard` expects of this turn and of the enemy's reply: who will strike whom, and what that is worth."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from woth_tui.engine.values import total
from woth_tui.games.hexbattle.ai.breaking import GRAIN, at_least, fails
from woth_tui.games.hexbattle.ai.weights import Weights, appraise
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.attacks import melee_targets, save_needed, shooting_targets
from woth_tui.games.hexbattle.rules.moves import allowance
from woth_tui.games.hexbattle.rules.state import SURPRISE, Leader, Position, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.hexes import spread
from woth_tui.scenarios.ai import tactics


@dataclass
class Keen(Weights):
    """`hard`'s weights, in victory points. They were varied at random in play against `normal`; few matter much."""

    # What losses are worth
    wear: float = 0.4  # all of a unit's Strength, lost without its falling
    life: float = 0.3  # a leader, for each ability and one more
    quality: float = 0.06  # each Attack or shot of a unit
    # This turn
    strike: float = 1.5
    shot: float = 1.0
    outflanking: float = 0.12  # being the first on an enemy's flank, since it cannot turn while it is engaged
    locked: float = 0.06  # being engaged, and so unable to move
    backed: float = 0.03  # how much less that costs for each free friend nearby
    spoiled: float = 0.5  # engaging an enemy that friends were to shoot at
    lasting: float = 0.8  # its blows in the turns to come
    # The reply
    struck: float = 1.25
    enduring: float = 0.22  # the enemy's blows in the turns after it
    charged: float = 0.4  # the share of a possible charge that is expected
    outflanked: float = 1.7  # one at a flank counts for more than its first blow
    overlooked: float = 0.6  # what a charge from a hill, or at a ford, adds to `charged`
    distracted: float = 0.06  # how much less, for each other unit that the enemy could charge
    shot_at: float = 0.2
    relief: float = 1.0  # halving the Attacks of a friend's enemy
    pin: float = 0.012  # each die of an enemy that can then charge nobody else
    silence: float = 0.02  # each die of one that can no longer shoot
    cover: float = 0.3  # standing on a friend's open flank
    # Getting there
    approach: float = 0.018
    haste: float = 0.2
    patience: float = 0.7  # what is left of that when nightfall would bring victory
    poise: float = 0.03  # each move nearer to the open flank of an enemy that is held
    raid: float = 0.02  # each move nearer to the enemy's marker
    raider: float = 0.08  # and more for the unit that could be there first
    standoff: float = 1.0  # the hexes within its range at which a shooter stands
    shelter: float = 0.03  # each hex between the enemy and a unit that is nearly gone
    line: float = 1.0  # how far the gains of a line's units add up
    hill: float = 0.07
    shoulder: float = 0.01
    forward: float = 0.004
    toward: float = 0.01  # facing the nearest enemy
    marker: float = 0.7
    order: float = 0.004
    # Leaders
    custom: float = 0.5  # where `normal` would stand
    leading: float = 0.9  # the dice that he adds
    steadying: float = 1.8  # the units that he may bolster
    second: float = 0.15  # those that another leader may bolster too
    risking: float = 0.9
    # Missions
    errand: float = 0.4
    hunt: float = 2.5
    guard: float = 0.3
    halted: float = 0.35
    ward: float = 1.0  # how much more the loss of a guarded unit costs
    aside: float = 0.7  # what any other unit is worth, where points do not count


KEEN = Keen()


class Charger(NamedTuple):
    """A unit that is free to move."""

    unit: int
    dice: float
    move: int
    reach: int
    beside: int  # the hexes that it could strike at


@lru_cache(maxsize=16384)
def _odds(strength: int, to_test: int, grains: int) -> tuple[float, float, float]:
    """The chances that a unit is destroyed and that it is tested, and the share of its Strength lost if it lives."""
    destroyed = at_least(strength, grains)
    worn = sum(at_least(losses, grains) - destroyed for losses in range(1, strength)) / strength
    return destroyed, max(at_least(to_test, grains) - destroyed, 0), worn


class Fate:
    """What blows would do to one unit."""

    def __init__(self, strength: int, to_test: int, breaks: float, stake: float, wear: float) -> None:
        self.strength, self.to_test, self.breaks, self.stake, self.wear = strength, to_test, breaks, stake, wear

    def tested(self, mean: float) -> float:
        return _odds(self.strength, self.to_test, int(mean * GRAIN + 0.5))[1]

    def falls(self, mean: float) -> float:
        destroyed, tested, _ = _odds(self.strength, self.to_test, int(mean * GRAIN + 0.5))
        return destroyed + tested * self.breaks

    def toll(self, mean: float) -> float:
        """What blows with so many mean losses cost its side."""
        destroyed, tested, worn = _odds(self.strength, self.to_test, int(mean * GRAIN + 0.5))
        broken = tested * self.breaks
        return self.stake * (destroyed + broken + self.wear * worn * (1 - broken))

    def added(self, mean: float, more: float) -> float:
        return self.toll(mean + more) - self.toll(mean)


def life(leader: Leader) -> float:
    """What his death costs."""
    return KEEN.life * (1 + len(leader.abilities)) + (0 if leader.rank else 1)


def dice_led(rules: Rules, leader: Leader) -> float:
    """About how many Attacks he adds to a unit."""
    extra = 0.0
    if AbilityKey.RETINUE in leader.abilities:
        extra = rules.battle.retinue_attacks
    elif AbilityKey.GENIUS_FOR_MURDER in leader.abilities:
        extra = 2
    return rules.battle.leader_attacks + extra


class Outlook:
    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        self.pos, self.rules, self.side = pos, rules, side
        self.orders = tactics.orders(pos, side)
        self.scoring = self.orders is None or self.orders.scoring
        self.hits, self.flank_hits = (7 - rules.battle.hit) / 6, (7 - rules.battle.hit_with_advantage) / 6
        self._fates: dict[int, Fate] = {}

        ours, theirs = points(pos, side), points(pos, 1 - side)
        last_word = side != pos.first  # the round ends with our turn
        self.winning = self.scoring and (ours > theirs or (ours == theirs and last_word))
        self.future = 1.0  # how likely the battle is to go on after this turn
        if last_word and pos.round >= (pos.mission.plan.turns if pos.mission else rules.battle.rounds):
            self.future = 0.01
        elif last_word and not pos.mission and max(ours, theirs) >= pos.target:
            self.future = 0.3
        elif last_word and not pos.mission and ours == pos.target - 1 > theirs - 1:
            self.future = 0.8

    def fate(self, number: int) -> Fate:
        if (fate := self._fates.get(number)) is None:
            pos, rules, unit = self.pos, self.rules, self.pos.units[number]
            to_test, wear = rules.battle.test_after - unit.lost, KEEN.wear * self.future
            fate = self._fates[number] = Fate(
                unit.strength, to_test, fails(pos, rules, number), self.stake(number), wear
            )
        return fate

    def stake(self, number: int) -> float:
        """What a unit's fall is worth."""
        pos, w, unit = self.pos, KEEN, self.pos.units[number]
        base = stats(self.rules, unit).base
        stake = 1 + w.quality * (max(base.attacks, base.shots) - 3)
        if (leader := pos.leader_of(number)) is not None:
            stake += life(pos.leaders[leader]) * self.rules.battle.leader_falls / 6
        if not self.scoring:
            stake *= w.aside
        elif unit.hex == pos.armies[1 - unit.side].marker:
            stake += w.marker
        if self.orders:
            stake += w.hunt * self.orders.hunted.get(number, 0) + w.ward * self.orders.guarded.get(number, 0)
        return stake

    def dice(self, number: int) -> float:
        """About how many a unit would strike with, if it charged."""
        unit, leader = self.pos.units[number], self.pos.leader_of(number)
        own = stats(self.rules, unit)
        dice: float = own.base.attacks + total(own.attacks)
        if leader is not None:
            dice += dice_led(self.rules, self.pos.leaders[leader])
        return dice + self.rules.battle.surprise_dice if unit.effect(SURPRISE) else dice

    def unsaved(self, number: int) -> float:
        own = stats(self.rules, self.pos.units[number])
        return (save_needed(own, own.save) - 1) / 6

    def chargers(self, reaches: dict[int, int]) -> list[Charger]:
        """Of units with the hexes that they can reach; the strongest first."""
        pos, rules = self.pos, self.rules
        found = [
            Charger(n, self.dice(n), allowance(pos, rules, n), reach, spread(reach)) for n, reach in reaches.items()
        ]
        return sorted(found, key=lambda charger: -charger.dice)

    def blows(self, side: int, shooting: bool) -> tuple[dict[int, float], dict[int, tuple[int, float]]]:
        """The mean losses that a side's units would cause from where they stand: by target, and by unit with its
        target. Each adds its blow where that does most."""
        pos, rules, foes = self.pos, self.rules, self.pos.layout.foes
        pools: dict[int, float] = {}
        aims: dict[int, tuple[int, float]] = {}
        for number in pos.layout.fielded[side]:
            if number in foes:
                targets = melee_targets(pos, number)
            else:
                targets = shooting_targets(pos, rules, number) if shooting else []
            if targets:
                me = pos.stand(number)
                means = {n: appraise(pos, rules, me, pos.stand(n), number not in foes)[1] for n in targets}
                target = targets[0]
                if len(targets) > 1:
                    target = max(targets, key=lambda n: self.fate(n).added(pools.get(n, 0), means[n]))
                aims[number] = target, means[target]
                pools[target] = pools.get(target, 0) + means[target]
        return pools, aims
