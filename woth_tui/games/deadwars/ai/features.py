"""Measures of how p1 stands against p2. content/deadwars/evaluation.toml weighs them into a chance of winning.

Each is a part of the lead in gods' dice that can be expected at the end, divided by how much that may still vary.
"""

from functools import lru_cache
from math import ceil, log, sqrt
from operator import attrgetter, sub
from typing import NamedTuple

from msgspec import Struct

from woth_tui.games.deadwars.ai.estimates import (
    PAST_COVER,
    Chances,
    approach,
    expected_health,
    firepower,
    gaps,
    health,
    rolls_ap,
    survives,
)
from woth_tui.games.deadwars.rules.ground import Ground, ground
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, profile, stat
from woth_tui.games.deadwars.rules.shrines import zones
from woth_tui.games.deadwars.rules.state import Figure, Play, last_round
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.square import BIT, CONTACT, between

HORIZONS = {"now": 0.97, "next": 0.8, "later": 0.6}  # how far a sound figure can be relied on, round by round
WILLING = 0.8  # that a figure which could reach a shrine does go


class Alone(NamedTuple):
    """The measures that are sums over a side's figures."""

    points: float
    standing: float
    lives: float
    armour: float
    guns: float
    melee: float
    pinned: float
    doomed: float
    far: float


MEASURES = (*Alone._fields, "under-fire", "fire-soon", "sights", *HORIZONS)
EARLY = {
    name: f"{name}-early" for name in (*MEASURES, "earned", "pool", "numbers", "drawn", "drawn-in-danger", "tiebreak")
}
BY_CHOICE = attrgetter("choice")


class Sketch(Struct, frozen=True, gc=False):
    """All that can be said of a figure without looking at the others, and so can be remembered."""

    cell: int
    waits: bool  # it has yet to act in this round
    lives: int
    fit: float
    guns: float
    melee: float
    alone: Alone
    alive: float  # the chance that it will outlive its danger
    choice: float  # at about how many shrines it could be by the end of the next round
    chances: tuple[Chances, ...]  # by horizon, of being at each shrine if it is left standing


def features(play: Play) -> dict[str, float]:
    pos, rules = play.pos, play.rules
    if not pos.round:
        return {}
    last = last_round(pos, rules)
    to_come = max(last - pos.round, 0)
    waiting = (*pos.bag, pos.act.figure) if pos.act else pos.bag
    left = to_come + len(waiting) / len(pos.figures)
    table = ground(pos.terrain)
    scene = _scene(rules, table, zones(pos, rules), pos.aimed_shots, to_come)
    ours: list[Sketch] = []
    theirs: list[Sketch] = []
    for who, figure in enumerate(pos.figures):
        if figure.standing:
            (theirs if figure.side else ours).append(_sketch(scene, figure, who in waiting))
    ours.sort(key=BY_CHOICE)
    theirs.sort(key=BY_CHOICE)
    our_fights, their_fights = _fights(table, ours, theirs)
    leads = map(sub, _measures(scene, ours, our_fights), _measures(scene, theirs, their_fights))
    found = dict(zip(MEASURES, leads, strict=True))
    found["earned"] = pos.earned[0] - pos.earned[1]
    found["pool"] = (sqrt(pos.gods[0] + 1) - sqrt(pos.gods[1] + 1)) * min(left, 2)
    found["numbers"] = (log(len(ours) + 0.3) - log(len(theirs) + 0.3)) * to_come
    if pos.act and (actor := pos.actor).standing:
        sign = -1 if actor.side else 1
        found["drawn"] = sign * _sketch(scene, actor, True).guns
        found["drawn-in-danger"] = sign * min(len(actor.danger), 6)
    # Points standing settle a tie, which matters as far as one is in sight.
    found["tiebreak"] = found.pop("points") / (1 + (found["earned"] + found["now"] * (to_come + 1)) ** 2)
    spread, early = sqrt(0.15 + 0.5 * left + 0.15 * left**2), left / last
    scaled = {}
    for name, amount in found.items():
        scaled[name] = amount = amount / spread
        scaled[EARLY[name]] = amount * early
    return scaled


class Scene:
    """What stays the same throughout a round."""

    def __init__(self, rules: Rules, table: Ground, shrines: tuple[int, ...], aimed: bool, to_come: int) -> None:
        self.rules, self.aimed, self.to_come = rules, aimed, to_come
        self.ways = [approach(table, zone).inches for zone in shrines]


_scene = lru_cache(maxsize=32)(Scene)


@lru_cache(maxsize=4096)
def _sketch(scene: Scene, figure: Figure, waits: bool) -> Sketch:
    rules, to_come = scene.rules, scene.to_come
    kit, inches = profile(rules, figure), [way[figure.cell] for way in scene.ways]
    lives, danger = figure.lives, len(figure.danger) if waits or to_come else 0
    fit, alive = expected_health(rules, kit, lives, danger), survives(rules, kit, lives, danger) if danger else 1
    guns, melee = firepower(rules, kit, scene.aimed)
    turns, time = to_come + 1 if waits else to_come, sqrt(to_come + waits / 2)
    alone = Alone(
        points=fit * kit.points / 10,
        standing=fit * time,
        lives=fit / health(kit, lives) * lives * time,
        armour=fit * (NO_SAVE - kit.save) * time,
        guns=fit * guns * turns,
        melee=fit * melee * turns,
        pinned=min(danger, 6) * (1 + guns) / 4,
        doomed=(1 - alive) * time,
        far=min(min(inches, default=0), 15) / 6 * min(to_come, 2),
    )
    costs = tuple([ceil(each / rules.battle.sprint) + danger if each else 0 for each in inches])
    chances = _chances(rules.battle.dice, stat(kit, "sp"), costs, waits)
    return Sketch(figure.cell, waits, lives, fit, guns, melee, alone, alive, *chances)


@lru_cache(maxsize=8192)
def _chances(dice: int, needs: int, costs: tuple[int, ...], waits: bool) -> tuple[float, tuple[Chances, ...]]:
    """`costs` are the AP of a Sprint to each shrine, blocks included."""
    found = []
    for activations, relied_on in enumerate(HORIZONS.values(), int(waits)):
        goes = [WILLING * rolls_ap(dice * activations, needs, ap) if ap else 1 for ap in costs]
        found.append([(shrine, relied_on * chance) for shrine, chance in enumerate(goes) if chance])
    return sum([chance for _, chance in found[1]]), tuple(found)


class Fight(Struct, gc=False):
    """About how much danger a figure could take from all enemies, and from those yet to act; and deal to one."""

    taken: float = 0
    soon: float = 0
    dealt: float = 0


def _fights(table: Ground, ours: list[Sketch], theirs: list[Sketch]) -> tuple[list[Fight], list[Fight]]:
    our_fights, their_fights = [Fight() for _ in ours], [Fight() for _ in theirs]
    enemies = list(zip(theirs, their_fights, strict=True))
    for figure, fight in zip(ours, our_fights, strict=True):
        for enemy, enemys in enemies:
            if lines := _lines_of_fire(table, figure.cell, enemy.cell):
                inward, outward, in_contact = lines
                fire, reply = enemy.guns * inward, figure.guns * outward
                if in_contact:
                    fire, reply = max(fire, enemy.melee), max(reply, figure.melee)
                fight.taken += fire
                enemys.taken += reply
                if enemy.waits:
                    fight.soon += fire
                if figure.waits:
                    enemys.soon += reply
                if reply > fight.dealt:
                    fight.dealt = reply
                if fire > enemys.dealt:
                    enemys.dealt = fire
    return our_fights, their_fights


@lru_cache(maxsize=16384)
def _lines_of_fire(table: Ground, cell: int, enemy: int) -> tuple[float, float, bool] | None:
    """A figure's exposure to an enemy, the enemy's to it, and whether they touch; None if they are out of sight."""
    if (line := between(cell, enemy)) & table.wall:
        return None
    inward, outward = PAST_COVER[table.cover_along(line, cell)], PAST_COVER[table.cover_along(line, enemy)]
    return inward, outward, bool(CONTACT[cell] & BIT[enemy])


def _measures(scene: Scene, own: list[Sketch], fights: list[Fight]) -> list[float]:
    """One side's MEASURES."""
    if not own:
        return [0.0] * len(MEASURES)
    to_come, shrines = scene.to_come, len(scene.ways)
    under_fire = fire_soon = sights = 0.0
    now, next_, later = [], [], []
    for figure, fight in zip(own, fights, strict=True):
        if to_come:
            under_fire += sqrt(fight.taken) / figure.lives
        if to_come or figure.waits:
            fire_soon += sqrt(fight.soon) / figure.lives
            sights += figure.fit * fight.dealt
        steady = sqrt(figure.lives / (figure.lives + 0.1 * fight.taken))
        fit = figure.alive * steady if figure.waits else figure.alive
        now.append((fit if figure.waits else 1, figure.chances[0]))
        next_.append((fit * steady, figure.chances[1]))
        later.append((fit * steady * steady, figure.chances[2]))
    found = [*map(sum, zip(*[figure.alone for figure in own], strict=True)), under_fire, fire_soon, sights]
    for figures, rounds in ((now, 1), (next_, min(to_come, 1)), (later, to_come - 1)):
        found.append((shrines - sum(gaps(figures, shrines))) * rounds if rounds > 0 else 0)
    return found
