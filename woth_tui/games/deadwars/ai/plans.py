"""Plans for an action's AP: somewhere to go, some danger to block and someone to attack or heal."""

from msgspec import Struct
from msgspec.structs import replace

from woth_tui.games.deadwars.ai.estimates import health
from woth_tui.games.deadwars.ai.valuation import Payoffs, Valuation
from woth_tui.games.deadwars.rules.movement import bands, exits, occupied, pace, reach
from woth_tui.games.deadwars.rules.spending import ASSAULT_AP, ap_to_block, patients, unblocked
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import within

MOVE_COST = 0.004  # for each move, so that a figure with no reason to go stays put
SPLIT = 0.02  # the least gain that is worth attacking one at a time for
MOST_MOVES = 8


class Plan(Struct, gc=False):
    value: float
    cell: int
    target: int | None
    blocks: int  # in AP
    attacks: int


class Stop(Struct, gc=False):
    """A cell to end in, with one target for the AP that are left."""

    cell: int
    moves: int
    cell_value: float
    target: int | None
    payoffs: Payoffs


class Planner:
    """Plans one action for any number of AP up to `most`, of which `deadly[n]` of the first n attacks are Deadly."""

    def __init__(self, valuation: Valuation, act: Activation, most: int, deadly: tuple[float, ...]) -> None:
        self.valuation, self.act, self.deadly = valuation, act, deadly
        self.weapon = valuation.kit.weapon(act.action, act.basic)
        self.assault = act.action == "as"
        self.pace = pace(valuation.pos, valuation.rules, act)
        self.free_move = int(act.owed == "move")
        self.bands = self._bands(most)
        me, rules = valuation.me, valuation.rules
        danger, value = len(me.danger), valuation.figure_values[valuation.who]
        enough = min(ap_to_block(rules, act.action, danger), most)
        self.own_values = [  # the figure's own value after 0, 1, 2... AP of blocking
            value * valuation.own_health(me.lives - unblocked(rules, act.action, danger, ap))
            for ap in range(enough + 1)
        ]
        self.no_payoffs = (0.0,) * len(deadly)
        self.targets_here = self._targets(me.cell)
        cells = valuation.candidate_cells(self.bands, act.action == "ch") if self.bands else []
        self.stops = [self._stop(me.cell, 0), *[self._stop(cell, moves) for cell, moves in cells]]

    def _bands(self, most: int) -> list[int]:
        pos, rules, act = self.valuation.pos, self.valuation.rules, self.act
        if not self.assault:
            return reach(pos, rules, act, min(most, MOST_MOVES)) if self.pace else []
        found, taken = [1 << pos.actor.cell], occupied(pos)
        for _ in range(min(most // ASSAULT_AP + self.free_move, MOST_MOVES)):
            found.append(self.hop(found[-1]) & ~taken)
            taken |= found[-1]
        return found[1:]

    def hop(self, cells: int) -> int:
        """Where one move of an Assault leads from these cells."""
        return bands(exits(self.valuation.pos, self.act), cells, self.pace, 1)[0]

    def first_hop(self, goal: int) -> int:
        """The cell to make for now, since an Assault's moves do not pool."""
        moves = next(n for n, band in enumerate(self.bands) if band >> goal & 1)
        for band in reversed(self.bands[:moves]):
            near = cells_of(band & within(goal, self.pace))
            goal = max([cell for cell in near if self.hop(1 << cell) >> goal & 1], key=self.valuation.cell_value)
        return goal

    def _targets(self, cell: int) -> list[tuple[int, Payoffs]]:
        valuation = self.valuation
        if self.weapon:
            return valuation.targets(cell, self.weapon, self.deadly)
        found = []
        pickups = valuation.errands.pickups if valuation.errands and cell != valuation.me.cell else 0
        if self.act.action == "sp" and pickups >> cell & 1:  # the AP that are left will go on running
            return [(valuation.who, tuple(n * valuation.weights.getaway for n in range(len(self.deadly))))]
        if self.act.action == "sp" and valuation.kit.heals:
            for who in patients(valuation.pos, valuation.rules, valuation.who, cell):
                kit, lives = valuation.kits[who], valuation.pos.figures[who].lives
                healed = (health(kit, min(lives + n, kit.lives)) - health(kit, lives) for n in range(len(self.deadly)))
                found.append((who, tuple(valuation.figure_values[who] * share for share in healed)))
        return found

    def _stop(self, cell: int, moves: int) -> Stop:
        target, payoffs = None, self.no_payoffs
        if options := self._targets(cell) if moves else self.targets_here:
            usual = min(4, len(payoffs) - 1)
            best = max(options, key=lambda option: option[1][usual])
            if best[1][-1] > 0:
                target, payoffs = best
        return Stop(cell, moves, self.valuation.cell_value(cell) - MOVE_COST * moves, target, payoffs)

    def plan(self, stop: Stop, ap: int) -> Plan | None:
        """The best split of the AP between blocking and attacking, if they stretch to the stop at all."""
        cell, moves, cell_value, target, payoffs = stop.cell, stop.moves, stop.cell_value, stop.target, stop.payoffs
        cost, lost = moves, 0
        if self.assault:
            moves = max(moves - self.free_move, 0)
            cost = moves * ASSAULT_AP
            # Each move has its shot; but if the target is out of sight from here, only the last one's counts.
            if moves and all(target != who for who, _ in self.targets_here):
                lost = moves - 1
        if cost <= ap and self.valuation.errands and self.valuation.errands.finishes(cell):
            return Plan(self.valuation.figure_values[self.valuation.who] + cell_value, cell, None, 0, 0)
        best, split = -99.0, None
        for blocks, own in enumerate(self.own_values):
            if cost + blocks > ap:
                break
            attacks = (ap - blocks) // ASSAULT_AP - lost if self.assault else ap - blocks - cost
            value = payoffs[attacks] + (own + cell_value if own else 0)
            if value > best:
                best, split = value, (blocks, attacks)
        return Plan(best, cell, target, *split) if split else None

    def plans(self, ap: int) -> list[Plan]:
        """Best first, with none that is needlessly fatal. Standing still is weighed with every target."""
        still = self.stops[0]
        others = [replace(still, target=who, payoffs=payoffs) for who, payoffs in self.targets_here if payoffs[-1] > 0]
        found = [plan for stop in (*self.stops, *others) if (plan := self.plan(stop, ap))]
        found.sort(key=lambda plan: -plan.value)
        if self.valuation.errands and self.valuation.errands.finishes(found[0].cell):
            return found[:1]
        return [plan for plan in found if self.own_values[plan.blocks] or not self.own_values[found[0].blocks]]

    def should_split(self, plan: Plan) -> bool:
        """Would the last of a plan's attacks from here do more to a second target?"""
        if plan.target is None or not self.weapon or self.assault:
            return False
        payoffs = dict(self.targets_here)
        own, most = payoffs.pop(plan.target), plan.attacks
        splits = (own[most - spare] + other[spare] for other in payoffs.values() for spare in range(1, most))
        return max(splits, default=0) > own[most] + SPLIT

    def values(self, most: int) -> list[float]:
        """The value of the best plan for each number of AP."""
        useful = self.stops[:1]
        for stop in sorted(self.stops[1:], key=lambda stop: (stop.moves, -stop.cell_value)):
            for other in useful:
                if stop.cell_value <= other.cell_value and stop.payoffs[-1] <= other.payoffs[-1]:
                    break
            else:
                useful.append(stop)
        if len(self.own_values) == 1 and not self.assault and not self.valuation.errands:
            return self._values_unharmed(useful, most)
        return [max([plan.value for stop in useful if (plan := self.plan(stop, ap))]) for ap in range(most + 1)]

    def _values_unharmed(self, stops: list[Stop], most: int) -> list[float]:
        """The commonest case, with no danger to block: whatever AP the moves leave go on attacks."""
        own, values = self.own_values[0], [-99.0] * (most + 1)
        for stop in stops:
            there = own + stop.cell_value if own else 0
            values[stop.moves :] = map(max, values[stop.moves :], [payoff + there for payoff in stop.payoffs])
        return values
