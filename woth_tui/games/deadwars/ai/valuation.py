"""The table as the active figure sees it: the value of each cell and of each figure."""

from collections.abc import Iterable
from math import exp
from operator import add

from woth_tui.games.deadwars.ai.errands import Errands
from woth_tui.games.deadwars.ai.estimates import (
    PAST_HARD,
    PAST_SOFT,
    approach,
    expected_health,
    firepower,
    harm,
    health,
    sample,
)
from woth_tui.games.deadwars.ai.sightlines import sightlines
from woth_tui.games.deadwars.ai.weights import NORMAL, Weights
from woth_tui.games.deadwars.rules.danger import caught, ignores_cover, saves, targets
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.habits import FEEDS, RAISES, REPAYS, WARDED, fallen, habits
from woth_tui.games.deadwars.rules.knacks.watch import saves_against, shots, watchers
from woth_tui.games.deadwars.rules.odds import gets_past
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import claimants, zones
from woth_tui.games.deadwars.rules.state import Activation, Position, last_round
from woth_tui.games.deadwars.rules.tables import Item, Rules
from woth_tui.geometry.grid import bits
from woth_tui.geometry.square import BIT, CONTACT, within
from woth_tui.scenarios.ai import tactics

Payoffs = tuple[float, ...]  # the value of 0, 1, 2... attacks on one target
UNBLOCKED = 0.7  # of the danger that comes from Overwatch, when few AP are left
KEEP_BUSY = 0.3  # a danger on a figure that would otherwise raise a friend
WARD = 1.6  # a shrine that wards somebody
FED = 0.6  # the share of a figure's worth that is left, if knocking it out would feed the enemy


class Valuation:
    def __init__(self, pos: Position, rules: Rules, weights: Weights = NORMAL) -> None:
        self.pos, self.rules, self.weights = pos, rules, weights
        self.table = ground(pos.terrain)
        self.who, self.me = pos.acting.figure, pos.actor
        self.kits = [profile(rules, figure) for figure in pos.figures]
        self.kit = self.kits[self.who]
        self.rounds_left = max(last_round(pos, rules) - pos.round, 0)
        self.enemies = pos.standing(1 - self.me.side)
        self.enemy_cells = bits([pos.figures[who].cell for who in self.enemies])
        self.sights = {who: sightlines(self.table, pos.figures[who].cell) for who in self.enemies}
        self.power = firepower(rules, self.kit)
        orders = tactics.orders(pos, self.me.side)
        self.errands = Errands(orders, pos, rules, weights) if orders else None
        self.shyness = self.errands.shyness if self.errands else 1
        self.zones = zones(pos, rules)
        self.shrine_worth = weights.idle_shrine if orders and not orders.scoring else 1
        self.habits = [habits(figure) for figure in pos.figures]
        self.warded = next((f.side for f, own in zip(pos.figures, self.habits, strict=True) if WARDED in own), None)
        if self.warded is not None:
            self.shrine_worth = WARD
        elif self.errands and self.errands.holds and not self.errands.orders.scoring:
            self.zones, self.shrine_worth = self.errands.holds, weights.place
        self.approaches = [approach(self.table, zone) for zone in self.zones]
        self.watched = any(pos.figures[who].watching for who in self.enemies)
        self.shrine_values = self._shrine_values()
        self.figure_values = self._figure_values()
        self.threats = [
            (CONTACT[pos.figures[who].cell], self.sights[who], *firepower(rules, self.kits[who]))
            for who in self.enemies
            if self.rounds_left or who in pos.bag
        ]
        self._cell_values: dict[int, float] = {}
        self._payoffs: dict[tuple[int, str, tuple[float, ...]], Payoffs] = {}
        self.actions: dict[Activation, list[float]] = {}  # the policy's notes on each

    def moved_on(self, pos: Position) -> "Valuation":
        """The same figure's view after a trick, with everything worth what it was, so that the two compare."""
        after = type(self)(pos, self.rules, self.weights)
        after.shrine_values = self.shrine_values
        after.figure_values[: len(self.figure_values)] = self.figure_values
        return after

    def _shrine_values(self) -> list[float]:
        """The value of being at each shrine: a die won or denied, unless a friend is seeing to that."""
        pos, weights, values = self.pos, self.weights, []
        friends = [
            (figure.cell, min(expected_health(self.rules, self.kits[who], figure.lives, len(figure.danger)) / 0.55, 1))
            for who, figure in enumerate(pos.figures)
            if figure.side == self.me.side and figure.standing and who != self.who
        ]
        for way in self.approaches:
            inches, there, coming = way.inches, 0.0, 0
            for cell, steady in friends:
                if not inches[cell]:
                    there += steady
                elif inches[cell] < inches[self.me.cell] and all(other.inches[cell] for other in self.approaches):
                    coming += 1
            foes = sum(max(1 - inches[pos.figures[who].cell] / 12, 0) for who in self.enemies)
            backup = weights.backup * min(foes + 0.2, 2) / max(there, 1)
            value = max(1 - there, 0) * weights.left_to_friend**coming + min(there, 1) * backup
            crowd = sum(not inches[pos.figures[who].cell] for who in self.enemies)
            values.append(value * exp(-weights.crowded * crowd))
        scale = exp(min(self.rounds_left, 3) * (weights.lasting - weights.gunner_stays * (self.power.guns - 4)))
        return [value * scale * self.shrine_worth for value in self._against_wards(values)]

    def _against_wards(self, values: list[float]) -> list[float]:
        """To break an enemy's ward it is enough to be at a shrine, and only where the enemy is."""
        if self.warded != 1 - self.me.side:
            return values
        figures = self.pos.figures
        held = [any(figures[who].side == self.warded for who in claimants(self.pos, zone)) for zone in self.zones]
        return [value if theirs else value / 4 for value, theirs in zip(values, held, strict=True)]

    def _figure_values(self) -> list[float]:
        weights = self.weights
        base = weights.figure + weights.figure_per_round * min(self.rounds_left, 4)
        values = [
            base * (0.3 + 0.7 * kit.points / 12) * exp(weights.gunner * (max(firepower(self.rules, kit)) - 4))
            for kit in self.kits
        ]
        for zone in self.zones:
            present = claimants(self.pos, zone)
            for side in (0, 1):
                there = [who for who in present if self.pos.figures[who].side == side]
                for who in there:
                    waiting = weights.waiting_holder if who in self.pos.bag else 0
                    values[who] += self.shrine_worth * (weights.holder + waiting) / len(there) ** 2
        if self.errands:
            values = [value + self.errands.worth(who) for who, value in enumerate(values)]
        for eater in (who for who in self.enemies if FEEDS in self.habits[who]):
            near = within(self.pos.figures[eater].cell, 2 * FEEDS.reach)
            for who in self.enemies:
                if who != eater and near >> self.pos.figures[who].cell & 1:
                    values[who] *= FED
        values[self.who] *= weights.caution
        return values

    def own_health(self, lives: int) -> float:
        """The share of its value that the active figure has with so many lives."""
        return health(self.kit, lives)

    def _ground_value(self, cell: int) -> float:
        """What a cell is worth for shrines, cover and lines of fire."""
        weights, power = self.weights, self.power
        horizon = 8 + weights.march * min(self.rounds_left, 4)
        value = sighted = 0.0
        under_fire = weights.under_fire * self.shyness
        for shrine, way in zip(self.shrine_values, self.approaches, strict=True):
            if not way.inches[cell]:
                value = max(value, shrine)
            elif self.rounds_left:
                value = max(value, shrine * (weights.on_the_way * (1 - way.inches[cell] / horizon)))
        bit = BIT[cell]
        for beside, sight, guns, melee in self.threats:
            if sight.seen & bit:
                value -= under_fire * guns * (1.0 if sight.bare & bit else PAST_HARD if sight.hard & bit else PAST_SOFT)
                sighted = weights.field_of_fire * power.guns
                if beside & bit:
                    value -= weights.in_melee * (max(melee - guns, 0) - max(power.melee - power.guns, 0))
        if self.rounds_left:
            value += sighted + (weights.cover if self.table.hard & bit else 0)
        return value

    def cell_value(self, cell: int) -> float:
        """The value of ending the activation in a cell."""
        if cell in self._cell_values:
            return self._cell_values[cell]
        value = self._ground_value(cell)
        if self.errands:
            value += self.errands.cell_value(cell)
        if self.watched and cell != self.me.cell:
            value -= sum(self.ambushed(who, self.who, cell) for who in watchers(self.pos, self.rules, self.who, cell))
        if FEEDS in self.habits[self.who] and FEEDS.meal(self.pos, cell) is not None:
            fed = health(self.kit, min(self.me.lives + FEEDS.gain, self.kit.lives)) - health(self.kit, self.me.lives)
            value += self.figure_values[self.who] * fed
        self._cell_values[cell] = value
        return value

    def ambushed(self, watcher: int, who: int, cell: int) -> float:
        """What a figure stands to lose by ending a move in a watched cell."""
        figure, kit = self.pos.figures[who], self.kits[who]
        passes = float(gets_past(saves_against(self.pos, self.rules, watcher, who, cell)))
        lost = UNBLOCKED * passes * shots(self.kits[watcher])
        low, high = (health(kit, figure.lives - int(lost) - step) for step in (0, 1))
        return self.figure_values[who] * (health(kit, figure.lives) - low - (high - low) * (lost % 1))

    def _ground_cells(self, bands: list[int]) -> dict[int, int]:
        """Cells toward the shrines, and a few near by."""
        found: dict[int, int] = {}
        shelter = self.table.hard | self.table.soft
        for way, value in zip(self.approaches, self.shrine_values, strict=True):
            if value < max(self.shrine_values) * 0.5 and way.inches[self.me.cell]:
                continue
            arrived = 0
            for moves, band in enumerate(bands, 1):
                best = way.nearest(band)
                arrived += bool(best & way.rings[0])
                cells = best & self.table.hard or best & shelter or best
                found.update(dict.fromkeys(sample(cells, 3 if arrived == 1 else 1), moves))
                if arrived == 2:
                    break
        if bands:
            found.update(dict.fromkeys((*sample(bands[0] & self.table.hard, 2), *sample(bands[0], 3)), 1))
        return found

    def candidate_cells(self, bands: list[int], melee: bool) -> list[tuple[int, int]]:
        """A few cells worth weighing, each with the number of moves it takes. `bands` are by that number."""
        found = self._ground_cells(bands)
        for enemy in self.enemies if melee else ():
            beside = CONTACT[self.pos.figures[enemy].cell]
            for moves, band in enumerate(bands, 1):
                if cells := band & beside:
                    found.update(dict.fromkeys(sample(cells & sum(self.zones) or cells, 2), moves))
                    break
        for meal in fallen(self.pos, self.me.cell)[:2] if FEEDS in self.habits[self.who] else ():
            table = within(self.pos.figures[meal].cell, FEEDS.reach)
            for moves, band in enumerate(bands, 1):
                found.update(dict.fromkeys(sample(band & table, 1), moves))
        if self.errands:
            found.update(self.errands.cells(bands, self.posts))
        return list(found.items())

    def posts(self, cells: int) -> Iterable[int]:
        """The best few of some cells to stand in."""
        return sample(cells & self.table.hard or cells, 2)

    def targets(self, cell: int, weapon: Item, deadly: tuple[float, ...]) -> list[tuple[int, Payoffs]]:
        """Whom the weapon could attack from a cell, and to what effect."""
        pos, found = self.pos, []
        no_cover, splashes = ignores_cover(weapon, "shot"), "blast" in weapon.traits or "reap" in weapon.traits
        for who in self._in_reach(cell, weapon):
            payoffs = self.payoffs(cell, who, no_cover, deadly)
            for other, how in caught(pos, self.rules, self.who, cell, weapon, who) if splashes else ():
                more = self.payoffs(cell, other, ignores_cover(weapon, how), (0.0,) * len(deadly))
                payoffs = tuple(map(add, payoffs, more))
            found.append((who, payoffs))
        return found

    def _in_reach(self, cell: int, weapon: Item) -> list[int]:
        """The rules' `targets`, with a short cut for the two commonest cases."""
        if weapon.kind == "melee":
            if not CONTACT[cell] & self.enemy_cells:
                return []
        elif not weapon.range and not any(self.habits):
            bit = BIT[cell]
            return [who for who, sight in self.sights.items() if sight.seen & bit]
        return targets(self.pos, self.rules, self.me.side, weapon, cell)

    def payoffs(self, cell: int, who: int, no_cover: bool, deadly: tuple[float, ...]) -> Payoffs:
        """They are alike from all cells against which the target has the same cover."""
        cover = ""
        if not no_cover and (sight := self.sights.get(who)):
            bit = BIT[cell]
            if not sight.seen & bit:  # it is caught in a blast
                return self._reckon(cell, who, no_cover, deadly)
            cover = "hard" if sight.hard_from & bit else "soft" if sight.soft_from & bit else ""
        if (found := self._payoffs.get((who, cover, deadly))) is None:
            found = self._payoffs[who, cover, deadly] = self._reckon(cell, who, no_cover, deadly)
        return found

    def _reckon(self, cell: int, who: int, no_cover: bool, deadly: tuple[float, ...]) -> Payoffs:
        figure, side = self.pos.figures[who], self.me.side
        passes = float(gets_past(saves(self.pos, self.rules, side, cell, who, no_cover)))
        wounds = passes if self.rules.battle.deadly_saves and deadly[-1] else 1
        if not self.rounds_left and who not in self.pos.bag and who != self.who:
            passes = 0.0  # the game will be over before that danger tells
        value = self.figure_values[who]
        shares = self._harm(who, passes, deadly, wounds)
        if figure.side == side:
            value *= -3 if who == self.who else -1.2
            return tuple([value * share for share in shares])
        if figure.danger:
            value *= 1 + self.weights.finish
        pin = self.weights.pin * passes * max(firepower(self.rules, self.kits[who])) / (1 + len(figure.danger) / 4)
        found = tuple([value * share + pin * attacks for attacks, share in enumerate(shares)])
        return self._with_habits(who, found, passes, deadly) if self.habits[who] else found

    def _harm(self, who: int, passes: float, deadly: tuple[float, ...], wounds: float) -> Payoffs:
        figure = self.pos.figures[who]
        return harm(self.rules, self.kits[who], figure.lives, len(figure.danger), passes, deadly, wounds)

    def _with_habits(self, who: int, payoffs: Payoffs, passes: float, deadly: tuple[float, ...]) -> Payoffs:
        if RAISES in self.habits[who] and RAISES.next_up(self.pos, who) is not None:
            payoffs = tuple(value + KEEP_BUSY * (1 - (1 - passes) ** n) for n, value in enumerate(payoffs))
        if REPAYS in self.habits[who]:
            back = harm(self.rules, self.kit, self.me.lives, 0, passes, (0.0,) * len(deadly))
            own = self.figure_values[self.who]
            payoffs = tuple(value - own * back[max(round(n - deadly[n]), 0)] for n, value in enumerate(payoffs))
        return payoffs
