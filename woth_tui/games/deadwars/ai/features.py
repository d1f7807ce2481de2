"""Measures of how p1 stands against p2. content/deadwars/evaluation.toml weighs them into a chance of winning.

Each is a part of the lead in gods' dice that can be expected at the end, divided by how much that may still vary.
"""

from collections import defaultdict
from functools import lru_cache
from math import ceil, log, sqrt

from woth_tui.games.deadwars.ai.estimates import ap_chances, approach, expected_health, exposure, firepower, health
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, Profile, profile, stat
from woth_tui.games.deadwars.rules.shrines import zones
from woth_tui.games.deadwars.rules.spending import unblocked
from woth_tui.games.deadwars.rules.state import Figure, Play, Position, last_round
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.geometry.square import CONTACT

HORIZONS = {"now": 0.97, "next": 0.8, "later": 0.6}  # how far a sound figure can be relied on, round by round
WILLING = 0.8  # that a figure which could reach a shrine does go


@lru_cache(maxsize=16384)
def arrives(rules: Rules, kit: Profile, moves: int, danger: int, activations: int) -> float:
    """The chance of the AP for so many Sprint moves, after blocking its danger."""
    if not moves or not activations:
        return 0 if moves else 1
    return WILLING * sum(ap_chances(rules.battle.dice * activations, stat(kit, "sp"))[moves + danger :])


@lru_cache(maxsize=4096)
def survives(rules: Rules, kit: Profile, lives: int, danger: int) -> float:
    chances = ap_chances(rules.battle.dice, stat(kit, "do"))
    return sum(chance for ap, chance in enumerate(chances) if unblocked(rules, "do", danger, ap) < lives)


def presence(chances: list[list[float]]) -> float:
    """At how many shrines a side can expect to be, given each figure's chance of being at each."""
    absent = [1.0] * len(chances[0]) if chances else []
    if not absent:
        return 0
    for figure in sorted(chances, key=sum):  # those with least choice first
        added = [chance * gap for chance, gap in zip(figure, absent, strict=True)]
        absent[added.index(max(added))] -= max(added)
    return len(absent) - sum(absent)


def features(play: Play) -> dict[str, float]:
    pos, rules = play.pos, play.rules
    if not pos.round:
        return {}
    to_come = max(last_round(pos, rules) - pos.round, 0)
    waiting = {*pos.bag, *([pos.act.figure] if pos.act else ())}
    left = to_come + len(waiting) / len(pos.figures)
    sides = [[(who in waiting, pos.figures[who]) for who in pos.standing(side)] for side in (0, 1)]
    found: dict[str, float] = defaultdict(float)
    for side, sign in enumerate((1, -1)):
        for name, amount in _measures(pos, rules, sides[side], sides[1 - side], to_come).items():
            found[name] += sign * amount
        found["earned"] += sign * pos.earned[side]
        found["pool"] += sign * sqrt(pos.gods[side] + 1) * min(left, 2)
        found["numbers"] += sign * log(len(sides[side]) + 0.3) * to_come
    if pos.act and pos.actor.standing:
        sign = -1 if pos.actor.side else 1
        found["drawn"] = sign * firepower(rules, profile(rules, pos.actor), pos.aimed_shots).guns
        found["drawn-in-danger"] = sign * min(len(pos.actor.danger), 6)
    # Points standing settle a tie, which matters as far as one is in sight.
    found["tiebreak"] = found.pop("points", 0) / (1 + (found["earned"] + found["now"] * (to_come + 1)) ** 2)
    spread = sqrt(0.15 + 0.5 * left + 0.15 * left**2)
    scaled = {name: amount / spread for name, amount in found.items()}
    return scaled | {f"{name}-early": amount * left / last_round(pos, rules) for name, amount in scaled.items()}


def _measures(
    pos: Position, rules: Rules, own: list[tuple[bool, Figure]], enemies: list[tuple[bool, Figure]], to_come: int
) -> dict[str, float]:
    """One side's. Each figure comes with whether it has yet to act in this round."""
    table, aimed = ground(pos.terrain), pos.aimed_shots
    found: dict[str, float] = defaultdict(float)
    ways = [approach(table, zone).inches for zone in zones(pos, rules)]
    chances: dict[str, list[list[float]]] = {name: [] for name in HORIZONS}
    threats = [(enemy.cell, waits, firepower(rules, profile(rules, enemy), aimed)) for waits, enemy in enemies]
    for waits, figure in own:
        kit, lives = profile(rules, figure), figure.lives
        turns = to_come + 1 if waits else to_come
        danger = len(figure.danger) if turns else 0
        fit = expected_health(rules, kit, lives, danger)
        guns, melee = firepower(rules, kit, aimed)
        under_fire = fire_soon = sights = 0.0
        for cell, soon, theirs in threats:
            fire = theirs.guns * exposure(table, cell, figure.cell)
            sights = max(sights, guns * exposure(table, figure.cell, cell))
            if CONTACT[cell] >> figure.cell & 1:
                fire, sights = max(fire, theirs.melee), max(sights, melee)
            under_fire += fire
            if soon:
                fire_soon += fire
        moves = [ceil(inches[figure.cell] / max(rules.battle.sprint, 1)) for inches in ways]
        alive = survives(rules, kit, lives, danger)
        steady = lives / (lives + 0.1 * under_fire)
        for ahead, (name, relied_on) in enumerate(HORIZONS.items()):
            if ahead <= to_come:
                there = relied_on * (alive if waits or ahead else 1) * steady ** (ahead / 2 + waits / 2)
                chances[name].append([there * arrives(rules, kit, n, danger, ahead + waits) for n in moves])
        time = sqrt(to_come + waits / 2)
        found["points"] += fit * kit.points / 10
        found["standing"] += fit * time
        found["lives"] += fit / health(kit, lives) * lives * time
        found["armour"] += fit * (NO_SAVE - kit.save) * time
        found["guns"] += fit * guns * turns
        found["melee"] += fit * melee * turns
        found["pinned"] += min(danger, 6) * (1 + guns) / 4
        found["doomed"] += (1 - alive) * time
        found["under-fire"] += sqrt(under_fire) / lives * min(to_come, 1)
        found["fire-soon"] += sqrt(fire_soon) / lives * min(turns, 1)
        found["sights"] += fit * sights * min(turns, 1)
        found["far"] += min(min((inches[figure.cell] for inches in ways), default=0), 15) / 6 * min(to_come, 2)
    for (name, figures), rounds in zip(chances.items(), (1, 1, to_come - 1), strict=True):
        found[name] = presence(figures) * rounds
    return found
