"""Where `hard` puts its units and leaders: each place is scored for what it adds to this turn's blows, and for what
the enemy could do about it."""

from collections.abc import Iterable
from functools import cached_property
from math import inf
from typing import Literal

from woth_tui.games.hexbattle.ai.breaking import fails_alone
from woth_tui.games.hexbattle.ai.marching import MoveScorer
from woth_tui.games.hexbattle.ai.outlook import KEEN, Charger, Outlook, dice_led, life
from woth_tui.games.hexbattle.ai.weights import appraise, march_distances
from woth_tui.games.hexbattle.rules.abilities.universal import bolster_reach
from woth_tui.games.hexbattle.rules.attacks import can_shoot, flankers, leadership_roll, side_struck, to_front
from woth_tui.games.hexbattle.rules.moves import empty, flood
from woth_tui.games.hexbattle.rules.state import Position, Stand, stats
from woth_tui.games.hexbattle.rules.tables import Rules, Stats
from woth_tui.geometry.arcs import FRONT, within
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, DISTANCE

Stance = Literal["charging", "exposed", "safe"]  # in contact, open to a charge, or out of reach

FRAIL = 2  # the Strength at which a unit is better kept out of the way
NEARBY = 3  # hexes, within which a friend may come to help
OUT_OF_IT = 3  # moves, beyond which it makes no difference how far a thing is


class Manoeuvres(MoveScorer):
    weights = KEEN

    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        super().__init__(pos, rules, side)
        w, layout, units = KEEN, pos.layout, pos.units
        self.outlook = outlook = Outlook(pos, rules, side)
        self.pace = w.approach * (1 + w.haste * pos.round) * (w.patience if outlook.winning else 1)
        self.free = empty(pos)
        self.dealt, self.aims = outlook.blows(side, shooting=True)
        self.taken, self.their_aims = outlook.blows(1 - side, shooting=False)
        self.chargers = outlook.chargers(self.reaches)
        self.menaced = 0  # where any of them could strike
        for charger in self.chargers:
            self.menaced |= charger.beside
        self.archers = [  # with the hexes that each could shoot at
            (n, own.base.shots, within(units[n].hex, own.base.range + own.move // 2))
            for n in self.reaches
            if (own := stats(rules, units[n])).base.shots
        ]
        openings = 0
        for enemy in (units[n] for n in layout.fielded[1 - side] if n in layout.foes):
            openings |= AROUND[enemy.hex] & ~FRONT[enemy.hex][enemy.facing] & self.free
        self.to_opening = march_distances(openings, pos.impassable) if openings else None
        self.hills, self.fords = pos.field.of("hill"), pos.field.of("ford")
        idle = [n for n in layout.fielded[side] if n not in layout.foes]
        self.idle = bits(units[n].hex for n in idle)
        self.raider: int | None = None
        if self.marker is not None and self.marker not in layout.at and idle:
            self.to_marker = march_distances(1 << self.marker, pos.impassable)
            self.raider = min(idle, key=lambda n: self.to_marker[units[n].hex] / stats(rules, units[n]).move)
        self._around: dict[tuple[int, int, int], int] = {}

    def rate(self, number: int, places: Iterable[tuple[int, tuple[int, ...]]]) -> dict[int, float]:
        pos, w, unit = self.pos, KEEN, self.pos.units[number]
        own, layout = stats(self.rules, unit), pos.layout
        base, faced = own.base, layout.fronts[1 - self.side]
        friends, fate = layout.held[self.side] & ~(1 << unit.hex), self.outlook.fate(number)
        caution, unsaved = w.struck * self.outlook.future, self.outlook.unsaved(number)
        found = {}
        for cell, facings in places:
            beside, most = AROUND[cell], -inf
            approach, place = self.approach(number, cell, own), self.ground(cell)
            if beside & friends and self.menaced >> cell & 1:
                place += w.cover * self.outlook.future * self.covered(cell, beside & friends)
            for facing in facings:
                me, front = Stand(number, cell, facing), FRONT[cell][facing]
                value = place + (self.on_mission(self.orders, me, approach) if self.orders else approach)
                if self.wariness:
                    value += self.wariness.score(me)
                if facing == self.forward:
                    value += w.forward
                value += w.shoulder * min((friends & beside & ~front).bit_count(), 2)
                held, incoming = 0, 0.0
                if front & self.enemy or faced >> cell & 1:
                    gain, incoming, held = self.clash(me)
                    backers = min((within(cell, NEARBY) & friends & self.idle).bit_count(), 3)
                    value += gain - self.outlook.future * (w.locked - w.backed * backers)
                else:
                    if base.shots and within(cell, base.range) & self.enemy:
                        value += w.shot * self.best_shot(me)
                    if self.backing >> cell & 1:
                        value += w.backing
                    incoming = unsaved * self.arrows(cell, friends)
                if self.menaced >> cell & 1:
                    incoming += unsaved * self.charges(me, friends, held)
                if incoming:
                    value -= caution * fate.toll(incoming)
                if value > most:
                    most = value
            found[cell] = most
        return found

    def stance(self, cell: int) -> Stance:
        if AROUND[cell] & self.enemy:
            return "charging"
        return "exposed" if self.menaced >> cell & 1 else "safe"

    def approach(self, number: int, cell: int, own: Stats) -> float:
        """What a hex is worth as a step toward the fighting."""
        w, far, value = KEEN, self.far[cell], 0.0
        if self.marker is not None:
            value -= w.raid * min(DISTANCE[cell][self.marker] / own.move, OUT_OF_IT)
        if number == self.raider:
            value -= w.raider * self.to_marker[cell] / own.move
        if own.base.shots:
            return value - self.pace * abs(far - own.base.range + w.standoff)
        if self.scoring and self.pos.units[number].strength <= FRAIL:
            return value + w.shelter * self.outlook.future * min(far, 4)
        if self.to_opening:
            value -= w.poise * min(max(self.to_opening[cell] / own.move, 1), OUT_OF_IT)
        return value - self.pace * far

    def ground(self, cell: int) -> float:
        w, ground = KEEN, self.pos.field.ground.get(cell)
        value = w.marker if cell == self.marker else 0.0
        if ground == "ford":
            return value - w.ford
        return value + w.hill if ground in ("hill", "rampart") and self.far[cell] < 5 else value

    def covered(self, cell: int, friends: int) -> float:
        """What it saves these friends, that no enemy can stand in a hex on their flank."""
        pos, outlook, saved = self.pos, self.outlook, 0.0
        for charger in self.chargers:
            if DISTANCE[pos.units[charger.unit].hex][cell] <= charger.move:
                for there in cells_of(friends):
                    friend = pos.layout.at[there]
                    if not FRONT[there][pos.units[friend].facing] >> cell & 1:
                        mean = charger.dice * outlook.flank_hits * outlook.unsaved(friend) * KEEN.outflanked
                        saved = max(saved, outlook.fate(friend).added(self.taken.get(friend, 0), mean))
                break
        return saved

    def arrows(self, cell: int, friends: int) -> float:
        """The hits to be expected from shooters."""
        dice = 0.0
        for _, shots, field in self.archers:
            if field >> cell & 1:
                dice += shots / (1 + KEEN.distracted * (field & friends).bit_count())
        return dice * self.outlook.hits * KEEN.shot_at

    def charges(self, me: Stand, friends: int, held: int) -> float:
        """The hits to be expected from charges, by enemies that are not in the hexes `held`. Each needs a hex."""
        w, units, outlook = KEEN, self.pos.units, self.outlook
        room, front, hits = AROUND[me.hex], FRONT[me.hex][me.facing], 0.0
        for charger in self.chargers:
            spots = charger.reach & room
            if not spots or held >> units[charger.unit].hex & 1:
                continue
            if spots & ~front and spots & front:
                spots &= self.way_round(charger, me)
            if flanks := spots & ~front:
                spots, share = flanks, w.outflanked * outlook.flank_hits
            else:
                below = spots & self.hills and not self.hills >> me.hex & 1
                share = outlook.hits * (w.charged + w.overlooked if below or self.fords >> me.hex & 1 else w.charged)
            room ^= spots & -spots
            hits += share * charger.dice / (1 + w.distracted * (charger.beside & friends).bit_count())
        return hits

    def way_round(self, charger: Charger, me: Stand) -> int:
        """Where an enemy could still go, with a unit in its way."""
        key = charger.unit, me.hex, me.facing
        if (reach := self._around.get(key)) is None:
            pos = self.pos
            stops = pos.layout.fronts[self.side] | pos.field.ends_move | FRONT[me.hex][me.facing]
            start, free = 1 << pos.units[charger.unit].hex, self.free & ~(1 << me.hex)
            reach = self._around[key] = flood(start, charger.move, free, stops)
        return reach

    def others_deal(self, number: int, target: int) -> float:
        """The mean losses that an enemy will take this turn without this unit."""
        aim, mean = self.aims.get(number, (None, 0.0))
        return max(self.dealt.get(target, 0.0) - (mean if aim == target else 0.0), 0.0)

    def best_shot(self, me: Stand) -> float:
        pos, most = self.pos, 0.0
        for target in can_shoot(pos, self.rules, me):
            mean = appraise(pos, self.rules, me, pos.stand(target), True)[1]
            most = max(most, self.outlook.fate(target).added(self.others_deal(me.unit, target), mean))
        return most

    def clash(self, me: Stand) -> tuple[float, float, int]:
        """What engaging gains, the mean losses that it draws, and the hexes of the enemies that it holds."""
        pos, rules, w, outlook = self.pos, self.rules, KEEN, self.outlook
        front, strength = FRONT[me.hex][me.facing], pos.units[me.unit].strength
        strike = value = incoming = 0.0
        held = 0
        for cell in cells_of(AROUND[me.hex] & self.enemy):
            foe = pos.stand(pos.layout.at[cell])
            ahead, faces_me = front >> cell & 1, FRONT[cell][foe.facing] >> me.hex & 1
            if not ahead and not faces_me:
                continue
            held |= 1 << cell
            fate, dealt = outlook.fate(foe.unit), self.others_deal(me.unit, foe.unit)
            if foe.unit not in pos.layout.foes:  # nobody can shoot at it any more
                value -= w.spoiled * fate.toll(dealt)
                dealt = 0.0
            if ahead or not front & self.enemy:
                mean = appraise(pos, rules, me, foe)[1] * self.led(me.unit)
                now = w.strike * fate.added(dealt, mean)
                strike = max(strike, now + w.lasting * outlook.future * fate.stake * mean / (fate.strength + 2))
                dealt += mean
            lives, reply = 1 - fate.falls(dealt), appraise(pos, rules, foe, me)[1] * self.led(foe.unit)
            if ahead and not faces_me and not flankers(pos, foe):
                value += w.outflanking * outlook.future * lives
            if foe.unit not in pos.layout.foes:
                value += outlook.future * self.held_up(foe.unit, me.unit)
            elif aimed := self.their_aims.get(foe.unit):
                friend, blow = aimed
                if not faces_me:
                    reply *= 0 if to_front(pos, foe.unit) else 0.5
                    spared = (
                        0.5
                        if side_struck(pos.units[foe.unit], foe, me.hex) != "front" and not flankers(pos, foe)
                        else 0
                    )
                else:
                    spared = 0.5 if to_front(pos, foe.unit) else 1
                    reply *= spared
                eased = -outlook.fate(friend).added(self.taken[friend], -spared * blow)
                value += w.relief * outlook.future * lives * eased
            incoming += lives * reply
        return value + strike - w.enduring * outlook.future * incoming / (strength + 2), incoming, held

    def led(self, number: int) -> float:
        """How many times harder a unit strikes once its leader has used his ability."""
        if (leader := self.pos.leader_of(number)) is None:
            return 1.0
        dice = self.outlook.dice(number)
        return dice / max(dice - dice_led(self.rules, self.pos.leaders[leader]) + self.rules.battle.leader_attacks, 1)

    def held_up(self, enemy: int, by: int) -> float:
        """What it is worth that a free enemy can neither shoot nor charge anybody else."""
        pos = self.pos
        others = pos.layout.held[self.side] & ~(1 << pos.units[by].hex)
        pinned = sum(charger.dice for charger in self.chargers if charger.unit == enemy and charger.beside & others)
        return KEEN.pin * pinned + KEEN.silence * stats(self.rules, pos.units[enemy]).base.shots

    @cached_property
    def expected(self) -> dict[int, float]:
        """The mean losses of each friend in the reply."""
        pos, found = self.pos, {}
        for number in pos.layout.fielded[self.side]:
            me = pos.stand(number)
            friends = pos.layout.held[self.side] & ~(1 << me.hex)
            hits = self.charges(me, friends, 0) + (0 if number in pos.layout.foes else self.arrows(me.hex, friends))
            if mean := self.taken.get(number, 0) + hits * self.outlook.unsaved(number):
                found[number] = mean
        return found

    def posts(self, number: int, cells: Iterable[int]) -> dict[int, float]:
        """What a leader would add to this turn's blows in each of these hexes, and save in the reply."""
        pos, rules, w, outlook = self.pos, self.rules, KEEN, self.outlook
        leader, at, reach = pos.leaders[number], pos.layout.at, bolster_reach(rules)
        covered = 0
        for n, other in enumerate(pos.leaders):
            if n != number and other.side == self.side and other.hex is not None:
                covered |= 1 << other.hex if other.hex in at else within(other.hex, reach)
        passes, saves = leadership_roll(pos, rules, number).chance, {}
        for friend, mean in self.expected.items():
            there = pos.units[friend].hex
            breaks = outlook.fate(friend).tested(mean) * fails_alone(pos, rules, friend)
            saves[there] = w.steadying * outlook.future * breaks * passes * (w.second if covered >> there & 1 else 1)
        found = {}
        for cell in cells:
            if (unit := at.get(cell)) is None:
                distance = DISTANCE[cell]
                found[cell] = sum([saved for there, saved in saves.items() if distance[there] <= reach])
                continue
            falls = outlook.fate(unit).falls(self.expected.get(unit, 0))
            value = saves.get(cell, 0) - w.risking * outlook.future * life(leader) * falls
            if unit in pos.layout.foes and unit in self.aims:
                target, mean = self.aims[unit]
                own = stats(rules, pos.units[unit]).base.attacks
                each = mean / (own + (rules.battle.leader_attacks if leader.hex == cell else 0))
                unled = self.dealt[target] - mean + own * each
                value += w.leading * outlook.fate(target).added(max(unled, 0), each * dice_led(rules, leader))
            found[cell] = value
        return found
