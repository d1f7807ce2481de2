"""The table as the active figure sees it: what each cell, each target and its own skin are worth."""

from math import exp

from woth_tui.games.deadwars.ai.weights import PLAIN, Temper
from woth_tui.games.deadwars.ai.worth import approach, exposure, firepower, harm, prospects, sample, through
from woth_tui.games.deadwars.rules.danger import can_attack, caught, ignores_cover, saves
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import zones
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import Item, Rules
from woth_tui.geometry.square import CONTACT

Gains = tuple[float, ...]  # from 0, 1, 2... attacks


class Outlook:
    def __init__(self, pos: Position, rules: Rules, temper: Temper = PLAIN) -> None:
        self.pos, self.rules, self.temper, self.table = pos, rules, temper, ground(pos.terrain)
        self.who, self.me = pos.acting.figure, pos.actor
        self.kits = [profile(rules, figure) for figure in pos.figures]
        self.kit = self.kits[self.who]
        self.rounds_left = max(rules.battle.rounds - pos.round, 0)
        self.enemies = pos.standing(1 - self.me.side)
        self.zones = zones(pos, rules)
        self.approaches = [approach(self.table, zone) for zone in self.zones]
        self.power = firepower(rules, self.kit)
        self.stakes = self._stakes()
        self.worth = self._worths()
        self.threats = [
            (pos.figures[who].cell, *firepower(rules, self.kits[who]))
            for who in self.enemies
            if self.rounds_left or who in pos.bag
        ]
        self._places: dict[int, float] = {}

    def _stakes(self) -> list[float]:
        """What it is worth to be at each shrine: a die won or denied, unless a friend is seeing to that."""
        pos, temper, stakes = self.pos, self.temper, []
        friends = [
            (figure.cell, min(prospects(self.rules, self.kits[who], figure.lives, len(figure.danger)) / 0.55, 1))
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
            backup = temper.backup * min(foes + 0.2, 2) / max(there, 1)
            stake = max(1 - there, 0) * temper.left_to_friend**coming + min(there, 1) * backup
            stakes.append(stake * exp(-temper.crowded * sum(not inches[pos.figures[who].cell] for who in self.enemies)))
        scale = exp(min(self.rounds_left, 3) * (temper.lasting - temper.gunner_stays * (self.power[0] - 4)))
        return [stake * scale for stake in stakes]

    def _worths(self) -> list[float]:
        temper = self.temper
        base = temper.figure + temper.figure_per_round * min(self.rounds_left, 4)
        worth = [
            base * (0.3 + 0.7 * kit.points / 12) * exp(temper.gunner * (max(firepower(self.rules, kit)) - 4))
            for kit in self.kits
        ]
        for zone in self.zones:
            for side in (0, 1):
                there = [who for who in self.pos.standing(side) if zone >> self.pos.figures[who].cell & 1]
                for who in there:
                    worth[who] += (temper.holder + temper.waiting_holder * (who in self.pos.bag)) / len(there) ** 2
        worth[self.who] *= temper.caution
        return worth

    def place(self, cell: int) -> float:
        """The worth of ending the activation in a cell."""
        if (value := self._places.get(cell)) is None:
            temper = self.temper
            value, horizon = 0.0, 8 + temper.march * min(self.rounds_left, 4)
            for stake, way in zip(self.stakes, self.approaches, strict=True):
                inches = way.inches[cell]
                pull = temper.on_the_way * (1 - inches / horizon) * (self.rounds_left > 0) if inches else 1
                value = max(value, stake * pull)
            sighted = 0.0
            for enemy, guns, melee in self.threats:
                if seen := exposure(self.table, enemy, cell):
                    value -= temper.under_fire * guns * seen
                    sighted = temper.field_of_fire * self.power[0]
                    if CONTACT[cell] >> enemy & 1:
                        value -= temper.in_melee * (max(melee - guns, 0) - max(self.power[1] - self.power[0], 0))
            sheltered = temper.cover * (self.table.hard >> cell & 1)
            self._places[cell] = value = value + (sighted + sheltered) * (self.rounds_left > 0)
        return value

    def spots(self, bands: list[int], melee: bool) -> list[tuple[int, int]]:
        """A few cells worth weighing, each with the number of moves it takes. `bands` are by that number."""
        found: dict[int, int] = {}
        shelter = self.table.hard | self.table.soft
        for way, stake in zip(self.approaches, self.stakes, strict=True):
            if stake < max(self.stakes) * 0.5 and way.inches[self.me.cell]:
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
        for enemy in self.enemies if melee else ():
            beside = CONTACT[self.pos.figures[enemy].cell]
            for moves, band in enumerate(bands, 1):
                if cells := band & beside:
                    found.update(dict.fromkeys(sample(cells & sum(self.zones) or cells, 2), moves))
                    break
        return list(found.items())

    def targets(self, cell: int, weapon: Item, deadly: tuple[float, ...]) -> list[tuple[int, Gains]]:
        """Whom the weapon could attack from a cell, and for what gain."""
        pos, found = self.pos, []
        for who in self.enemies:
            if can_attack(pos, weapon, cell, pos.figures[who].cell):
                gains = self._gains(cell, who, ignores_cover(weapon, "shot"), deadly)
                for other, how in caught(pos, self.rules, self.who, cell, weapon, who):
                    more = self._gains(cell, other, ignores_cover(weapon, how), (0.0,) * len(deadly))
                    gains = tuple(a + b for a, b in zip(gains, more, strict=True))
                found.append((who, gains))
        return found

    def _gains(self, cell: int, who: int, no_cover: bool, deadly: tuple[float, ...]) -> Gains:
        figure, side = self.pos.figures[who], self.me.side
        passes = through(tuple(saves(self.pos, self.rules, side, cell, who, no_cover)))
        if not self.rounds_left and who not in self.pos.bag and who != self.who:
            passes = 0.0  # the game will be over before that danger tells
        worth = self.worth[who] * (1 if figure.side != side else -3 if who == self.who else -1.2)
        shares = harm(self.rules, self.kits[who], figure.lives, len(figure.danger), passes, deadly)
        if figure.side == side:
            return tuple([worth * share for share in shares])
        worth *= 1 + self.temper.finish * bool(figure.danger)
        pin = self.temper.pin * passes * max(firepower(self.rules, self.kits[who])) / (1 + len(figure.danger) / 4)
        return tuple([worth * share + pin * attacks for attacks, share in enumerate(shares)])
