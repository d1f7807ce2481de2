"""Measures of how p1 stands against p2, from which a winning chance is fitted."""

from woth_tui.games.deadwars.ground import ground
from woth_tui.games.deadwars.profiles import profile
from woth_tui.games.deadwars.shrines import holder, zones
from woth_tui.games.deadwars.state import Position
from woth_tui.games.deadwars.tables import Rules
from woth_tui.games.deadwars.worth import approach, firepower, prospects

NAMES = (
    "earned", "lead", "held", "held-late", "near", "pool", "standing", "points", "lives", "danger", "firepower",
    "to-act", "cover",
)  # fmt: skip


def features(pos: Position, rules: Rules) -> dict[str, float]:
    found = dict.fromkeys(NAMES, 0.0)
    table, all_zones = ground(pos.terrain), zones(pos, rules)
    # Strength counts for as long as there are rounds to use it in; a lead, the more as they run out.
    to_come = max(rules.battle.rounds - max(pos.round, 1), 0)
    early, late = (to_come + 0.5) / rules.battle.rounds, 1 / (to_come + 1)
    nearest = [[1.0, 1.0] for _ in all_zones]
    ways = [approach(table, zone).inches for zone in all_zones]
    for who, figure in enumerate(pos.figures):
        if not figure.lives:
            continue
        sign, kit = 1 - 2 * figure.side, profile(rules, figure)
        fit = prospects(rules, kit, figure.lives, len(figure.danger))
        found["standing"] += sign * fit * early
        found["points"] += sign * fit * kit.points / 10
        found["lives"] += sign * figure.lives * early
        found["danger"] += sign * min(len(figure.danger), 12) * early
        found["firepower"] += sign * fit * max(firepower(rules, kit)) * early
        if figure.standing:
            found["to-act"] += sign * (who in pos.bag or (pos.act is not None and pos.act.figure == who))
            found["cover"] += sign * (table.hard >> figure.cell & 1) * early
            for sides, inches in zip(nearest, ways, strict=True):
                sides[figure.side] = min(sides[figure.side], inches[figure.cell] / 15)
    held = sum(1 - 2 * side for zone in all_zones if (side := holder(pos, zone)) is not None)
    earned = pos.earned[0] - pos.earned[1]
    found["earned"], found["lead"] = earned, earned * late
    found["held"], found["held-late"] = held, held * late / (1 + len(pos.bag) / 4)
    found["near"] = sum(theirs - ours for ours, theirs in nearest)
    found["pool"] = (pos.gods[0] - pos.gods[1]) * early
    return found
