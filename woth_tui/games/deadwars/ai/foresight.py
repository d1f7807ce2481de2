"""`hard`'s view of the table: the enemy's reply, the fire that friends can add, and the shrines they will see to."""

from collections.abc import Iterator
from functools import lru_cache
from math import ceil, exp, sqrt

from msgspec import Struct

from woth_tui.games.deadwars.ai.estimates import PAST_HARD, PAST_SOFT, Chances, arrives, firepower, gaps, survives
from woth_tui.games.deadwars.ai.sightlines import Sightlines
from woth_tui.games.deadwars.ai.tolls import Stakes, Support, kept, toll
from woth_tui.games.deadwars.ai.valuation import Payoffs, Valuation
from woth_tui.games.deadwars.ai.weights import Foresights
from woth_tui.games.deadwars.rules.profiles import Profile
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.square import BIT, gap2, spread, within

FARTHEST = 4  # moves, in looking for a better post
AT_LAST = 0.3  # the share of a Deadly weapon's threat that is left when danger will never tell


class Foe(Struct, gc=False):
    """A standing enemy, with about how much danger it can deal."""

    cell: int
    sight: Sightlines
    guns: float
    melee: float
    charge: int  # the cells that it could charge, and still have AP to attack
    near: int  # the cells from which the best of Charges could
    armour: float  # the share of attacks that get past its own
    glimpsed: int = 0  # the cells that it could almost see, if the active figure is one that must live
    otherwise: float = 0  # the most that it could deal to a friend of the active figure


def past_armour(kit: Profile) -> float:
    return (kit.save - 1) / 6


@lru_cache(maxsize=4096)
def _moves_to_close(gap_squared: int, stride: int) -> int:
    return max(ceil((sqrt(gap_squared) - 1.5) / stride), 0)


class Foresight(Valuation):
    weights: Foresights

    def __init__(self, pos: Position, rules: Rules, weights: Foresights) -> None:
        super().__init__(pos, rules, weights)
        self.friends = [who for who in pos.standing(self.me.side) if who != self.who]
        self.stakes = self._stakes(self.who)
        self.foes = {who: self._foe(who) for who in self.enemies}
        self.by_menace = sorted(self.foes.values(), key=lambda foe: -foe.guns)
        self.pressure = dict.fromkeys(self.friends, 0.0)
        for foe in self.by_menace:
            if self.shyness > 1:
                foe.glimpsed = spread(spread(foe.sight.seen & self.table.open) & self.table.open)
            fire = {who: self._fire(foe, pos.figures[who].cell) * past_armour(self.kits[who]) for who in self.friends}
            if fire:
                likeliest = max(fire, key=fire.__getitem__)
                foe.otherwise = fire[likeliest]
                self.pressure[likeliest] += foe.otherwise
        self.now_values, self.shrine_values = self._gaps(0), self._lasting_values()
        self.unharmed = kept(rules, self.kit, self.stakes, self.me.lives, 0)

    def moved_on(self, pos: Position) -> "Foresight":
        after = super().moved_on(pos)
        assert isinstance(after, Foresight)
        after.now_values = self.now_values
        return after

    def _stakes(self, who: int) -> Stakes:
        """The nearer the end, the more of a figure's worth is its next action, and the less its spare lives."""
        weights, turns = self.weights, min(self.rounds_left + (who in self.pos.bag), 4)
        action = weights.action / turns**0.5 if turns else 0
        if self.errands:  # what a mission adds to a figure's value is for its life, and not for its fire
            action *= max(1 - self.errands.worth(who) / max(self.figure_values[who], 0.01), 0.3)
        spare = (1 - weights.last_life) * (0.15, 0.7, 0.9, 1)[min(self.rounds_left, 3)]
        return Stakes(
            round(action * 25) / 25, 1 - round(spare * 25) / 25
        )  # rounded, so that tolls are often remembered

    def own_health(self, lives: int) -> float:
        return self.stakes.health(self.kit, lives)

    # The enemy's reply

    def _foe(self, who: int) -> Foe:
        figure, kit = self.pos.figures[who], self.kits[who]
        guns, melee = firepower(self.rules, kit, self.pos.aimed_shots)
        ready = max(1 - self.weights.pinned * len(figure.danger), 0.15)
        guns, melee = guns * ready, melee * ready
        if not self.rounds_left:
            guns *= AT_LAST if who in self.pos.bag and "deadly" in kit.gun.traits else 0
            melee *= AT_LAST if who in self.pos.bag and "deadly" in kit.melee.traits else 0
        battle = self.rules.battle
        charge, near = (
            within(figure.cell, 1 + battle.charge * (ap - 1)) for ap in (ceil(min(melee, battle.dice)), battle.dice)
        )
        return Foe(figure.cell, self.sights[who], guns, melee, charge if melee else 0, near, past_armour(kit))

    def _fire(self, foe: Foe, cell: int) -> float:
        """The danger that an enemy could put on a figure in a cell, before armour."""
        bit, sight, fire = BIT[cell], foe.sight, 0.0
        if sight.seen & bit:
            fire = foe.guns * (1 if sight.bare & bit else PAST_HARD if sight.hard & bit else PAST_SOFT)
        if foe.melee > fire and foe.charge & bit:
            return max(fire, self._blows(foe.melee, foe.cell, cell))
        return fire

    def _blows(self, melee: float, start: int, end: int) -> float:
        """What is left of a Charge after closing the gap; below nothing, if it cannot be closed."""
        battle = self.rules.battle
        moves = _moves_to_close(gap2(start, end), battle.charge)
        return melee - moves if melee < battle.dice else melee * (1 - moves / battle.dice)

    def _reply(self, foe: Foe, cell: int, guns: float, melee: float) -> float:
        """The danger that a figure in a cell could put on an enemy."""
        bit, sight, fire = BIT[cell], foe.sight, 0.0
        if sight.seen & bit:
            fire = guns * (PAST_HARD if sight.hard_from & bit else PAST_SOFT if sight.soft_from & bit else 1)
        if melee > fire and foe.near & bit:
            fire = max(fire, self._blows(melee, cell, foe.cell))
        return fire * foe.armour

    def _fight_value(self, cell: int) -> float:
        weights, armour, (guns, melee) = self.weights, past_armour(self.kit), self.power
        total = drawn = added = best = 0.0
        for foe in self.by_menace:
            fire = self._fire(foe, cell)
            if not fire and foe.glimpsed & BIT[cell]:
                fire = weights.peek * foe.guns
            if fire := fire * armour:
                total += fire
                drawn += fire**3 / (fire**2 + foe.otherwise**2)  # the better a target, the likelier to be picked
                added += max(fire - foe.otherwise, 0)
            if self.rounds_left:
                best = max(best, self._reply(foe, cell, guns, melee))
        value = weights.aim * best - weights.under_fire * self.shyness * total - weights.weakest_link * added
        if drawn:
            left = kept(self.rules, self.kit, self.stakes, self.me.lives, drawn * weights.volley)
            value -= weights.threat * self.figure_values[self.who] * (self.unharmed - left)
        if self.rounds_left and self.table.hard & BIT[cell]:
            value += weights.cover
        return value

    # Shrines

    def _shrine_values(self) -> list[float]:
        return []  # they depend on the enemy's fire, which is not yet known

    def _gaps(self, ahead: int) -> list[float]:
        """For each shrine, the worth of a die by the chance that no friend is there, as this or the next round ends.

        To be at a shrine gains a die or denies one, whatever the enemy does, so only friends make it worth less.
        """
        pos, rules, weights = self.pos, self.rules, self.weights
        figures: list[tuple[float, Chances]] = []
        for who in self.friends:
            figure, kit, turns = pos.figures[who], self.kits[who], ahead + (who in pos.bag)
            danger = len(figure.danger)
            fit = survives(rules, kit, figure.lives, danger + round(self.pressure[who] * weights.worn)) if turns else 1
            chances = []
            for shrine, way in enumerate(self.approaches):
                if not (inches := way.inches[figure.cell]):
                    chances.append((shrine, weights.relied_on**turns))
                elif turns:
                    moves = ceil(inches / rules.battle.sprint)
                    chances.append((shrine, weights.willing * arrives(rules, kit, moves, danger, turns)))
            figures.append((fit, chances))
        figures.sort(key=lambda figure: -max([chance for _, chance in figure[1]], default=0))
        values = [gap * self.shrine_worth for gap in gaps(figures, len(self.approaches))]
        return self._against_wards(values)

    def _lasting_values(self) -> list[float]:
        if not self.rounds_left:
            return [0.0] * len(self.approaches)
        weights = self.weights
        scale = weights.lasting * min(self.rounds_left, 3) ** 0.7 * exp(weights.gunner_stays * (4 - self.power.guns))
        return [value * scale for value in self._gaps(1)]

    def _shrine_value(self, cell: int) -> float:
        weights, now, later = self.weights, 0.0, 0.0
        horizon = 8 + weights.march * min(self.rounds_left, 4)
        for value, lasting, way in zip(self.now_values, self.shrine_values, self.approaches, strict=True):
            if inches := way.inches[cell]:
                later = max(later, lasting * weights.on_the_way * (1 - inches / horizon))
            else:
                now, later = max(now, value), max(later, lasting)
        return now + later

    def _ground_value(self, cell: int) -> float:
        return self._shrine_value(cell) + self._fight_value(cell)

    # Where to look

    def _ground_cells(self, bands: list[int]) -> dict[int, int]:
        found: dict[int, int] = {}
        worths = [now + later for now, later in zip(self.now_values, self.shrine_values, strict=True)]
        for way, worth in zip(self.approaches, worths, strict=True):
            if worth < max(worths) * 0.3 and way.inches[self.me.cell]:
                continue
            arrived = 0
            for moves, band in enumerate(bands, 1):
                if there := band & way.rings[0]:
                    arrived += 1
                    found.update(dict.fromkeys(self.posts(there), moves))
                    if arrived == 2:
                        break
                elif not arrived and (nearest := way.nearest(band)):
                    found[self._first(self._covered(nearest))] = moves
        for moves, band in enumerate(bands[:FARTHEST], 1):
            if band:
                found.update(dict.fromkeys(self.posts(band), moves))
        return found

    def posts(self, cells: int) -> Iterator[int]:
        """Of some cells, the best to fire from, and the best to hide in."""
        clear = seen = 0
        for foe in self.by_menace:
            clear |= foe.sight.seen ^ foe.sight.hard_from
            seen |= foe.sight.seen
        yield self._first(self._covered(cells & clear or cells & seen or cells))
        for foe in self.by_menace:
            cells = (
                cells & ~(foe.sight.seen | foe.glimpsed) or cells & ~foe.sight.seen or cells & foe.sight.hard or cells
            )
        yield self._first(cells)

    def _covered(self, cells: int) -> int:
        for foe in self.by_menace:
            cells = cells & (foe.sight.hard | ~foe.sight.seen) or cells
        return cells & self.table.hard or cells

    def _first(self, cells: int) -> int:
        """The one that is nearest to where the figure will next be wanted."""
        if self.errands and self.errands.own:
            return self.errands.nearest(cells)
        if self.approaches:
            cells = self.approaches[self.shrine_values.index(max(self.shrine_values))].nearest(cells) or cells
        return cells.bit_length() - 1

    # Whom to attack

    def _harm(self, who: int, passes: float, deadly: tuple[float, ...], wounds: float) -> Payoffs:
        figure, weights = self.pos.figures[who], self.weights
        support = 0.0
        if foe := self.foes.get(who):
            if self.errands:
                passes *= 1 - self.errands.gets_away(who)
            for friend in self.friends:
                own = self.pos.figures[friend]
                ready = max(1 - weights.pinned * len(own.danger), 0)
                fire = self._reply(foe, own.cell, *firepower(self.rules, self.kits[friend]))
                support += fire * ready * self._acts_before(friend, who)
        aid = Support(min(round(support * weights.support), 6), weights.elsewhere)
        stakes = self._stakes(who)
        return toll(self.rules, self.kits[who], stakes, figure.lives, len(figure.danger), aid, passes, deadly, wounds)

    def _acts_before(self, friend: int, enemy: int) -> float:
        """How many activations a friend can expect before an enemy's next."""
        if enemy in self.pos.bag:
            return 0.5 if friend in self.pos.bag else 0
        if not self.rounds_left:
            return 0
        return 1.5 if friend in self.pos.bag else 0.5
