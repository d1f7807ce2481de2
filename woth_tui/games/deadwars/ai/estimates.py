"""The computer's estimates of firepower, health, distance and exposure."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from woth_tui.games.deadwars.rules.ground import Ground, flood
from woth_tui.games.deadwars.rules.odds import ap_spread, average
from woth_tui.games.deadwars.rules.profiles import Profile, stat
from woth_tui.games.deadwars.rules.spending import ASSAULT_AP, unblocked
from woth_tui.games.deadwars.rules.tables import Action, Rules
from woth_tui.geometry.grid import Cells, cells_of
from woth_tui.geometry.square import CELLS

FAR = 99
PAST_SOFT, PAST_HARD = 0.83, 0.5  # the share of shots that cover lets through
PAST_COVER = {"": 1.0, "soft": PAST_SOFT, "hard": PAST_HARD}
PINNED = 0.015  # of a figure's value, for each danger that it must spend AP on
FOLLOW_UP = 2  # the danger that comrades may add, or that a bolder action than a Dodge leaves unblocked


@lru_cache(maxsize=1024)
def ap_chances(dice: int, needs: int) -> tuple[float, ...]:
    return tuple(map(float, ap_spread(dice, needs)))


@lru_cache(maxsize=1024)
def _mean_ap(dice: int, needs: int) -> float:
    return float(average(ap_spread(dice, needs)))


class Firepower(NamedTuple):
    """About how much danger a figure deals in an activation."""

    guns: float
    melee: float


@lru_cache(maxsize=1024)
def firepower(rules: Rules, kit: Profile, aimed: bool = False) -> Firepower:
    """The policy leaves `aimed` out, as its weights were tuned without it. The evaluation gives it."""

    def mean_ap(action: Action) -> float:
        return _mean_ap(rules.battle.dice, stat(kit, action, aimed=aimed))

    shots = max(mean_ap("sh") * (0.6 if kit.gun.range else 1), mean_ap("as") / ASSAULT_AP)
    gun, melee = (1.6 if "deadly" in weapon.traits else 1 for weapon in (kit.gun, kit.melee))
    return Firepower(shots * gun, mean_ap("ch") * melee)


def health(kit: Profile, lives: int) -> float:
    """The share of its value that a figure has with so many lives. The last life counts most."""
    return 0.55 + 0.45 * lives / kit.lives if lives > 0 else 0


@lru_cache(maxsize=8192)
def expected_health(rules: Rules, kit: Profile, lives: int, danger: int) -> float:
    """The share of its value that a figure can expect to keep, with this danger waiting."""
    if lives <= 0 or not danger:
        return health(kit, lives)
    kept = 0.0
    for ap, chance in enumerate(ap_chances(rules.battle.dice, stat(kit, "do"))):
        for waiting in (danger, danger + min(danger, FOLLOW_UP)):
            kept += chance * health(kit, lives - unblocked(rules, "do", waiting, ap)) / 2
    return kept * max(1 - PINNED * danger, 0.3)


@lru_cache(maxsize=8192)
def harm(
    rules: Rules, kit: Profile, lives: int, danger: int, passes: float, deadly: tuple[float, ...], wounds: float = 1
) -> tuple[float, ...]:
    """The share of a target's value that 0, 1, 2... attacks take, `deadly[n]` of the first n being Deadly.

    `passes` is the chance that a plain attack is not saved, and `wounds` that a Deadly one is not.
    """

    def left(lost: int, added: float, unrolled: int = 0) -> float:
        if unrolled and wounds < 1:
            return wounds * left(lost + 1, added, unrolled - 1) + (1 - wounds) * left(lost, added, unrolled - 1)
        lost += unrolled
        low = expected_health(rules, kit, lives - lost, danger + int(added))
        high = expected_health(rules, kit, lives - lost, danger + int(added) + 1)
        return low + (high - low) * (added % 1)

    now, found = expected_health(rules, kit, lives, danger), []
    for n, sure in enumerate(deadly):
        low = left(0, (n - sure) * passes, int(sure))
        high = left(0, (n - sure) * passes, int(sure) + 1) if sure % 1 else low
        found.append(now - low - (high - low) * (sure % 1))
    return tuple(found)


@lru_cache(maxsize=4096)
def survives(rules: Rules, kit: Profile, lives: int, danger: int) -> float:
    chances = ap_chances(rules.battle.dice, stat(kit, "do"))
    return sum(chance for ap, chance in enumerate(chances) if unblocked(rules, "do", danger, ap) < lives)


@lru_cache(maxsize=4096)
def rolls_ap(dice: int, needs: int, ap: int) -> float:
    """The chance of at least so many AP."""
    return sum(ap_chances(dice, needs)[ap:])


def arrives(rules: Rules, kit: Profile, moves: int, danger: int, activations: int) -> float:
    """The chance of the AP for so many Sprint moves, after blocking its danger."""
    return rolls_ap(rules.battle.dice * activations, stat(kit, "sp"), moves + danger) if moves else 1


Chances = Sequence[tuple[int, float]]  # the shrines at which a figure may be, each with the chance of it


def gaps(figures: Iterable[tuple[float, Chances]], shrines: int) -> list[float]:
    """For each shrine, the chance that none of these figures is there, if each in turn goes where it adds most.

    Each comes with the chance that it is fit to. Those with least choice should come first.
    """
    absent = [1.0] * shrines
    for fit, chances in figures:
        most, best = 0.0, 0
        for shrine, chance in chances:
            if chance * absent[shrine] > most:
                most, best = chance * absent[shrine], shrine
        if most:
            absent[best] -= fit * most
    return absent


class Approach:
    """How far every cell is from a set of cells, round the walls."""

    def __init__(self, table: Ground, goal: int) -> None:
        self.inches = [float(FAR)] * len(CELLS)
        self.rings = [0] * (FAR + 1)
        for length, ring in flood(table.exits, goal & table.open, FAR):
            self.rings[ceil(length)] |= ring
            for cell in cells_of(ring):
                self.inches[cell] = length

    def nearest(self, cells: int) -> int:
        for ring in self.rings:
            if ring & cells:
                return ring & cells
        return 0


approach = lru_cache(maxsize=32)(Approach)


@lru_cache(maxsize=32768)
def exposure(table: Ground, firer: int, cell: int) -> float:
    """Roughly the share of the shots from one cell that tell on another."""
    return PAST_COVER[table.cover(firer, cell)] if table.sees(firer, cell) else 0.0


def sample(cells: int, most: int) -> Sequence[int]:
    """A few cells of a set, spread through it."""
    count = cells.bit_count()
    if count <= most:
        return list(cells_of(cells))
    listed = Cells(cells)
    return [listed[(2 * n + 1) * count // (2 * most)] for n in range(most)]
