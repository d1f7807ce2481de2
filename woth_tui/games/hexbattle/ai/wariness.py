"""What habits make a hex worth to the computer, beyond the blows struck from it."""

from woth_tui.games.hexbattle.ai.weights import WEIGHTS
from woth_tui.games.hexbattle.rules.habits.catalogue import Blink, Breath, Brood, Raise, Shell, Trample, burning, habits
from woth_tui.games.hexbattle.rules.state import Position, Stand, Unit, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.geometry.arcs import FRONT, in_arc, within
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.hexes import AROUND, DISTANCE

FIERCE = (Trample, Shell, Brood, Blink, Breath)
STALKING = 5  # hexes, within which a unit works round to an enemy's back


def bold(unit: Unit) -> bool:
    """Is it better defended by using its habit than by running, even when the enemy is sent to bring it down?"""
    return unit.strength > 2 and any(isinstance(habit, FIERCE) for habit, _ in habits(unit))


class Wariness:
    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        self.pos, self.side = pos, side
        self.fire = self.stampede = self.graveyard = 0
        self.shells: list[Stand] = []  # only those that are held, and so cannot turn
        for number in pos.layout.fielded[1 - side]:
            enemy, held = pos.units[number], number in pos.layout.foes
            for habit, value in habits(enemy):
                self.fire |= habit.burns(value, pos.stand(number))
                if isinstance(habit, Trample):
                    self.stampede |= within(enemy.hex, 2 if held else stats(rules, enemy).move + 1)
                elif isinstance(habit, Raise):
                    self.graveyard |= within(enemy.hex, value) & ~AROUND[enemy.hex]
                elif isinstance(habit, Shell) and held:
                    self.shells.append(pos.stand(number))

    def score(self, me: Stand) -> float:
        pos, w, cell = self.pos, WEIGHTS, me.hex
        enemies, front = pos.layout.held[1 - self.side], FRONT[cell][me.facing]
        value = w.burning * (burning(pos, me) & enemies).bit_count()
        if self.fire >> cell & 1:
            value -= w.burned
        if self.stampede >> cell & 1:
            friends = pos.layout.held[self.side] & ~(1 << pos.units[me.unit].hex)
            value -= w.crowded * (AROUND[cell] & friends).bit_count()
        if self.graveyard >> cell & 1 and front & enemies:
            value -= w.graveyard
        for shell in self.shells:
            back = AROUND[shell.hex] & in_arc(shell.hex, shell.facing, "rear") & ~enemies
            far = min((DISTANCE[cell][each] for each in cells_of(back)), default=STALKING)
            value += w.stalking * max(STALKING - far, 0)
            stuck = front >> shell.hex & 1 or FRONT[shell.hex][shell.facing] >> cell & 1
            if far and stuck:  # where it can do nothing
                value -= w.stalking * STALKING
        return value
