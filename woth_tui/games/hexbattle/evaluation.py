"""Measures of who is winning, from which a winning chance is fitted."""

from woth_tui.games.hexbattle.attacks import flankers
from woth_tui.games.hexbattle.state import Position, points, stats
from woth_tui.games.hexbattle.tables import Rules
from woth_tui.games.hexbattle.tactics.worth import blows


def features(pos: Position, rules: Rules) -> dict[str, float]:
    north, south = (_measures(pos, rules, side) for side in (0, 1))
    return {name: north[name] - south[name] for name in north}


def _measures(pos: Position, rules: Rules, side: int) -> dict[str, float]:
    lay, score = pos.lay, points(pos, side)
    living = [unit for unit in pos.units if unit.side == side and unit.state != "destroyed"]
    fighting = [n for n in lay.fielded[side] if n in lay.foes]
    leaders = [leader for leader in pos.leaders if leader.side == side and not leader.dead]
    nearly_over = max(pos.round / rules.battle.rounds, max(score, points(pos, 1 - side)) / pos.target)
    strikes_next = (pos.active == side) != (pos.phase == "break")
    melee = blows(pos, rules, fighting, side)
    return {
        "points": score,
        "late-points": score * nearly_over**2,
        "at-target": score >= pos.target,
        "strength": sum(unit.strength for unit in living) / 10,
        "quality": sum(stats(rules, u).base.attacks * (9 - stats(rules, u).base.save) * u.strength for u in living)
        / 100,
        "battered": sum(1 / pos.units[n].strength for n in fighting),
        "shaken": sum(unit.lost >= rules.battle.test_after for unit in living),
        "melee": melee,
        "next-melee": melee * strikes_next,
        "flanked": sum(bool(flankers(pos, pos.stand(n))) for n in fighting),
        "shooters": sum(bool(stats(rules, pos.units[n]).base.shots) for n in lay.fielded[side] if n not in lay.foes),
        "leaders": len(leaders),
        "abilities": sum(len(leader.abilities) for leader in leaders),
        "to-move": pos.active == side and pos.phase == "movement",
        "wins-ties": (side != pos.first) * (pos.round / rules.battle.rounds) ** 2,
    }
