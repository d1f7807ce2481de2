"""What each enemy can see or charge, and the danger to expect from an average roll with no gods' dice."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from woth_tui.game.view import SIDES, Line, Span, Threat, line
from woth_tui.games.deadwars.rules.actions import declarations
from woth_tui.games.deadwars.rules.danger import deadly_saves, ignores_cover, saves
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.games.deadwars.rules.knacks.habits import shelter
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, unspent
from woth_tui.games.deadwars.rules.movement import reach
from woth_tui.games.deadwars.rules.odds import action_spread, average, gets_past, mean_deadly
from woth_tui.games.deadwars.rules.spending import ASSAULT_AP, weapon_for
from woth_tui.games.deadwars.rules.state import OFF, Activation, Position, placed
from woth_tui.games.deadwars.rules.tables import Item, Rules
from woth_tui.games.deadwars.view.log import label, name
from woth_tui.geometry.grid import bits
from woth_tui.geometry.square import CELLS, CONTACT, EVERYWHERE, spread, within


class Attack(NamedTuple):
    weapon: Item
    cells: int  # where its victim may be
    times: float  # the attacks that it makes
    deadly: float = 0  # how many of them are Deadly


class Risk(NamedTuple):
    danger: float  # after saves, counting each Deadly attack as one
    enemy: int
    weapon: Item


@lru_cache(maxsize=128)
def sight(terrain: tuple[str, ...], start: int) -> int:
    table = ground(terrain)
    return bits(cell for cell in CELLS if cell != start and table.sees(start, cell)) & table.open


@lru_cache(maxsize=128)
def _attacks(pos: Position, rules: Rules, who: int) -> list[Attack]:
    start, found = pos.figures[who].cell, []
    for act in declarations(replace(pos, act=Activation(who)), rules):
        if (weapon := weapon_for(pos, rules, act)) is None:
            continue
        ap = float(average(action_spread(pos, rules, act)))
        sixes = mean_deadly(rules.battle.dice, 1 / 6, rules.battle.deadly_limit) if "deadly" in weapon.traits else 0
        if act.action == "ch":
            stands = [1 << start, *reach(pos, rules, act, max(round(ap) - 1, 0))]
            for moves, cells in enumerate(stands):
                touched = spread(cells) & ground(pos.terrain).open if moves else CONTACT[start]
                found.append(Attack(weapon, touched & ~(1 << start), ap - moves, min(sixes, ap - moves)))
        else:
            seen = sight(pos.terrain, start) & (within(start, weapon.range) if weapon.range else EVERYWHERE)
            shots = ap / ASSAULT_AP if act.action == "as" else ap
            found.append(Attack(weapon, seen, shots, min(sixes, shots)))
    return found


def _risk(pos: Position, rules: Rules, enemy: int, attacks: list[Attack], victim: int) -> Risk | None:
    """An enemy's worst attack on a figure."""
    attacker, found = pos.figures[enemy], []
    for weapon, cells, times, deadly in attacks:
        start = pos.figures[victim].cell if weapon.kind == "melee" else attacker.cell
        if cells >> pos.figures[victim].cell & 1 and not shelter(pos, rules, victim, start):
            throws = saves(pos, rules, attacker.side, attacker.cell, victim, ignores_cover(weapon, "shot"))
            wounds = deadly * float(gets_past(deadly_saves(rules, throws)))
            found.append(Risk(wounds + (times - deadly) * float(gets_past(throws)), enemy, weapon))
    return max(found, key=lambda risk: risk.danger, default=None)


def risks_at(pos: Position, rules: Rules, who: int, cell: int) -> list[Risk]:
    """What each enemy could do to a figure that went to a cell, the worst first."""
    lifted, there = placed(pos, who, OFF), placed(pos, who, cell)  # lifted, so that one search serves every cell
    enemies = pos.standing(1 - pos.figures[who].side)
    found = (_risk(there, rules, enemy, _attacks(lifted, rules, enemy), who) for enemy in enemies)
    return sorted((risk for risk in found if risk), key=lambda risk: -risk.danger)


def threats_at(pos: Position, rules: Rules, who: int, cell: int) -> list[Line]:
    """One row, so that nothing else moves as the cursor does."""
    if not (risks := risks_at(pos, rules, who, cell)):
        return [line(Span("No enemy sees or reaches it", "good"))] if pos.standing(1 - pos.figures[who].side) else []
    shown = risks if len(risks) <= 4 else risks[:3]
    enemies = " ".join(label(pos.figures[risk.enemy]) for risk in shown)
    more = f" +{len(risks) - len(shown)}" if shown != risks else ""
    attackers = Span(enemies + more, SIDES[1 - pos.figures[who].side])
    total = max(round(sum(risk.danger for risk in risks)), 1)
    return [line(f"Risks {total} danger: ", name(pos, risks[0].enemy) if len(risks) == 1 else attackers)]


def _up_its_sleeve(pos: Position, rules: Rules, enemy: int) -> Line:
    """The odds leave tricks out, so those that could hurt are named."""
    figure = pos.figures[enemy]
    held = [TRICKS[key].name for key in unspent(rules, figure) if key not in ("bodyguard", "transfusion")]
    words = ", ".join(["watching", *held] if figure.watching else held)
    return line(Span(f" ({words})", "magic")) if words else ()


def threats(pos: Position, rules: Rules, side: int) -> list[Threat]:
    found = []
    for enemy in pos.standing(1 - side):
        attacks, cells = _attacks(pos, rules, enemy), 0
        for attack in attacks:
            cells |= attack.cells
        risks = {who: risk for who in pos.standing(side) if (risk := _risk(pos, rules, enemy, attacks, who))}
        words, harm = line(name(pos, enemy), " can reach nobody."), 0.0
        if risks:
            victim = max(risks, key=lambda who: (risks[who].danger, -pos.figures[who].lives))
            harm, _, weapon = risks[victim]
            verb = " can charge " if weapon.kind == "melee" else " can shoot "
            words = line(name(pos, enemy), verb, name(pos, victim), ": ", Span(f"{harm:.1f} danger", "warn"))
        found.append(Threat(pos.figures[enemy].cell, cells, line(words, _up_its_sleeve(pos, rules, enemy)), harm))
    return sorted(found, key=lambda threat: -threat.harm)
