"""Plans for an action's AP: somewhere to go, some danger to block and someone to attack or heal."""

from typing import NamedTuple

from woth_tui.games.deadwars.ai.outlook import Gains, Outlook
from woth_tui.games.deadwars.ai.worth import health
from woth_tui.games.deadwars.rules.movement import bands, exits, occupied, reach, stride
from woth_tui.games.deadwars.rules.spending import ASSAULT_AP, blocks_per_ap, patients
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import within

RESTLESS = 0.004  # for each move, so that a figure with no reason to go stays put
MOST_MOVES = 8


class Plan(NamedTuple):
    value: float
    cell: int
    target: int | None
    blocks: int  # in AP
    attacks: int


class Station(NamedTuple):
    """A cell to end in, with one target for the AP that are left."""

    cell: int
    moves: int
    place: float
    target: int | None
    gains: Gains


class Planner:
    """Plans one action for any number of AP up to `most`, of which `deadly[n]` of the first n attacks are Deadly."""

    def __init__(self, outlook: Outlook, act: Activation, most: int, deadly: tuple[float, ...]) -> None:
        self.outlook, self.act, self.deadly = outlook, act, deadly
        self.weapon = outlook.kit.weapon(act.action, act.basic)
        self.assault = act.action == "as"
        self.free_move = int(act.owed == "move")
        self.bands = self._bands(most)
        me, each = outlook.me, blocks_per_ap(outlook.rules, act.action)
        # What the figure is worth after 0, 1, 2... AP of blocking.
        danger, worth = len(me.danger), outlook.worth[outlook.who]
        enough = min(-(-danger // each), most)
        self.kept = [worth * health(outlook.kit, me.lives - max(danger - ap * each, 0)) for ap in range(enough + 1)]
        self.here = self._options(me.cell)
        spots = outlook.spots(self.bands, act.action == "ch")
        self.stations = [self._station(me.cell, 0), *(self._station(cell, moves) for cell, moves in spots)]

    def _bands(self, most: int) -> list[int]:
        pos, rules, act = self.outlook.pos, self.outlook.rules, self.act
        if not self.assault:
            return reach(pos, rules, act, min(most, MOST_MOVES)) if stride(rules, act.action) else []
        found, taken = [1 << pos.actor.cell], occupied(pos)
        for _ in range(min(most // ASSAULT_AP + self.free_move, MOST_MOVES)):
            found.append(self.hop(found[-1]) & ~taken)
            taken |= found[-1]
        return found[1:]

    def hop(self, cells: int) -> int:
        """Where one move of an Assault leads from these cells."""
        return bands(exits(self.outlook.pos, self.act), cells, stride(self.outlook.rules, "as"), 1)[0]

    def first_hop(self, goal: int) -> int:
        """The cell to make for now, since an Assault's moves do not pool."""
        moves = next(n for n, band in enumerate(self.bands) if band >> goal & 1)
        for band in reversed(self.bands[:moves]):
            near = cells_of(band & within(goal, stride(self.outlook.rules, "as")))
            goal = max([cell for cell in near if self.hop(1 << cell) >> goal & 1], key=self.outlook.place)
        return goal

    def _options(self, cell: int) -> list[tuple[int, Gains]]:
        outlook = self.outlook
        if self.weapon:
            return outlook.targets(cell, self.weapon, self.deadly)
        found = []
        if self.act.action == "sp" and outlook.kit.heals:
            for who in patients(outlook.pos, outlook.rules, outlook.who, cell):
                kit, lives = outlook.kits[who], outlook.pos.figures[who].lives
                healed = (health(kit, min(lives + n, kit.lives)) - health(kit, lives) for n in range(len(self.deadly)))
                found.append((who, tuple(outlook.worth[who] * share for share in healed)))
        return found

    def _station(self, cell: int, moves: int) -> Station:
        options = self._options(cell) if moves else self.here
        target, gains = max(options, key=lambda option: option[1][min(4, len(option[1]) - 1)], default=(None, ()))
        if not gains or gains[-1] <= 0:
            target, gains = None, (0.0,) * len(self.deadly)
        return Station(cell, moves, self.outlook.place(cell) - RESTLESS * moves, target, gains)

    def plan(self, station: Station, ap: int) -> Plan | None:
        """The best split of the AP between blocking and attacking, if they stretch to the station at all."""
        cell, moves, place, target, gains = station
        if self.assault:
            moves = max(moves - self.free_move, 0)
            # Each move has its shot; but if the target is out of sight from here, only the last one's counts.
            lost = moves - 1 if moves and all(target != who for who, _ in self.here) else 0
            cost = moves * ASSAULT_AP
        else:
            cost = moves
        best, split = -99.0, None
        for blocks, kept in enumerate(self.kept):
            if cost + blocks > ap:
                break
            attacks = (ap - blocks) // ASSAULT_AP - lost if self.assault else ap - blocks - cost
            value = gains[attacks] + (kept + place if kept else 0)
            if value > best:
                best, split = value, (blocks, attacks)
        return Plan(best, cell, target, *split) if split else None

    def plans(self, ap: int) -> list[Plan]:
        """Best first, with none that is needlessly fatal. Standing still is weighed with every target."""
        still = self.stations[0]
        others = [still._replace(target=who, gains=gains) for who, gains in self.here if gains[-1] > 0]
        found = [plan for station in (*self.stations, *others) if (plan := self.plan(station, ap))]
        found.sort(key=lambda plan: -plan.value)
        return [plan for plan in found if self.kept[plan.blocks] or not self.kept[found[0].blocks]]

    def values(self, most: int) -> list[float]:
        """The worth of the best plan for each number of AP."""
        useful = self.stations[:1]
        for station in sorted(self.stations[1:], key=lambda s: (s.moves, -s.place)):
            if all(station.place > other.place or station.gains[-1] > other.gains[-1] for other in useful):
                useful.append(station)
        return [max(plan.value for s in useful if (plan := self.plan(s, ap))) for ap in range(most + 1)]
