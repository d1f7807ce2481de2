"""The full panels, for the info key."""

from woth_tui.game.view import SIDES, Line, Panel, Span, fitted, line
from woth_tui.games.hexbattle.generator.view.counters import badge
from woth_tui.games.hexbattle.rules.attacks import leadership_roll
from woth_tui.games.hexbattle.rules.habits.catalogue import HABITS
from woth_tui.games.hexbattle.rules.state import Position, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view.board import kind_of, tags
from woth_tui.games.hexbattle.view.sentences import ABSENT, effect_name, ending, goal, perk_texts
from woth_tui.games.hexbattle.view.summary import attempt_word, in_force, orders_line
from woth_tui.geometry.hexes import BOARD
from woth_tui.text import shortened

KEY = (
    "NORTH is in capitals, south is not",
    "7vM Strength 7, facing south, banner M",
    "Banners: L green, M blue, H red",
    "INF foot  BOW ranged  CAV horse",
    "Dwarves DWF DBW, goblins GOB GBW GCV",
    "FOOT3 3rd Foot  D dwarves  G goblins",
    "An arrow is on the side that it faces",
    "Engaged: it is shaded, or doubled",
    "@ Warlord  + Commander  $ marker",
    "x just hit  X fell here  > in danger",
    "^ hill  & forest  ~ river  = bridge",
    "% ford  # rampart  | edge of a section",
)


def _leader_lines(pos: Position, rules: Rules, number: int, sign: Line) -> list[Line]:
    leader = pos.leaders[number]
    where = "" if leader.hex is None else f" {BOARD.names[leader.hex]}"
    head = line(
        sign, f" {leader.name}{where} Ld {leadership_roll(pos, rules, number).needs} ", attempt_word(pos, number)
    )
    names = [rules.council.abilities[key].name for key in leader.abilities] + perk_texts(leader.perks)
    if leader.dead or not names:
        return [head]
    together = ", ".join(names)
    return [head, *(line(Span(f"    {text}", "dim")) for text in ([together] if len(together) <= 36 else names))]


def _unit_lines(pos: Position, rules: Rules, number: int) -> list[Line]:
    unit = pos.units[number]
    own = stats(rules, unit)
    name = line(badge(kind_of(rules, unit), unit.side), " ", fitted(line(shortened(unit.name, 18)), 18))
    if unit.state != "field":
        return [line(name, Span(f" {ABSENT[unit.state]}", "dim"))]
    doing = "moved" if unit.moved else ""
    if number in pos.layout.foes:
        doing = "engaged"
    card = line(name, f" {BOARD.names[unit.hex]} {unit.strength}/{own.strength} {doing}")
    marks = [line(Span(f"    {p.name}: {HABITS[p.stat].name}", "magic")) for p in unit.perks if p.stat in HABITS]
    return [card, *marks, *(line(Span(f"    {text}", "dim")) for text in perk_texts(unit.perks))]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    battle = [line(goal(pos, rules)), *([orders_line(pos, 40)] if pos.orders else [])]
    for unit, effect in in_force(pos):
        where = Span(f"{BOARD.names[unit.hex]} ", SIDES[unit.side])
        battle.append(line(where, effect_name(rules, effect), Span(f" {ending(pos, effect)}", "dim")))
    councils, armies, signs = [], [], tags(pos)
    for side, army in enumerate(pos.armies):
        staff = [n for n, leader in enumerate(pos.leaders) if leader.side == side]
        heading = f"{army.name}: {points(pos, side)}{'' if pos.mission else f' of {pos.target}'} points"
        if army.council:
            heading += f", {army.council}"
        leaders = [row for n in staff for row in _leader_lines(pos, rules, n, signs[n])]
        councils.append(Panel(heading, leaders, SIDES[side]))
        units = [row for n, unit in enumerate(pos.units) if unit.side == side for row in _unit_lines(pos, rules, n)]
        armies.append(Panel(f"{army.name}'s units", units, SIDES[side]))
    key = Panel("Key", [line(Span(text, "dim")) for text in KEY])
    return [Panel(pos.title or "The battle", battle), *councils, key, *armies]
