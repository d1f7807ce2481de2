"""The summary beside the board, and the full panels."""

from woth_tui.game.view import SIDES, Line, Panel, Span, fitted, line, side_by_side
from woth_tui.games.hexbattle.generator.view.board import badge
from woth_tui.games.hexbattle.rules.attacks import leadership_roll
from woth_tui.games.hexbattle.rules.orders import orders_left
from woth_tui.games.hexbattle.rules.state import Effect, Position, Unit, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view.board import code, tags
from woth_tui.games.hexbattle.view.sentences import ABSENT, effect_name, ending, goal, perk_texts
from woth_tui.geometry.hexes import BOARD, SECTIONS
from woth_tui.geometry.layout import Size

KEY = (
    "BF7 Blue Foot, Strength 7; south is bf7",
    "G B R banner; Foot Archers Horse Monster",
    "^ v / \\ facing   x engaged   n on a hill",
    "@ Warlord   + Commander   * marker",
    "^ hill  & forest  ~ river  = bridge",
    "% ford  # rampart  ! has an effect",
)


def in_force(pos: Position) -> list[tuple[Unit, Effect]]:
    """The shortest-lived first."""
    found = [(unit, effect) for unit in pos.units if unit.state == "field" for effect in unit.effects]
    return sorted(found, key=lambda pair: pair[1].until == "attack")


def _attempt_word(pos: Position, number: int) -> Span:
    leader = pos.leaders[number]
    if leader.dead:
        return Span("slain", "bad")
    return Span("used", "dim") if leader.attempted else Span("ready")


def _orders_line(pos: Position) -> Line:
    counts = (
        Span(f" {name[0].upper()}:{n}", "bold" if n else "dim")
        for name, n in zip(SECTIONS, orders_left(pos), strict=True)
    )
    return line("Orders left", *counts)


def summary(pos: Position, rules: Rules, room: Size) -> list[Line]:
    width = room.columns
    signs = tags(pos)
    north, south = (
        [line(signs[n], " ", _attempt_word(pos, n)) for n, leader in enumerate(pos.leaders) if leader.side == side][:4]
        for side in (0, 1)
    )
    lines = [
        _orders_line(pos) if pos.orders else line(Span(goal(pos, rules), "dim")),
        *side_by_side(north, south, width),
    ]
    effects = in_force(pos)
    for unit, effect in effects[: 3 if len(effects) == 3 else 2]:
        user = "NS"[pos.leaders[effect.leader].side]
        short = {"next-turn": f"till {user}", "attack": "once", "movement": "1 move"}
        end = f" {short.get(effect.until, effect.until)}"
        name = line(Span(f"{BOARD.names[unit.hex]} ", SIDES[unit.side]), effect_name(rules, effect))
        lines.append(line(fitted(name, width - len(end)), Span(end, "dim")))
    if len(effects) > 3:
        lines.append(line(Span(f"{len(effects) - 2} more effects: see info", "dim")))
    return [fitted(spans, width) for spans in lines]


def _leader_lines(pos: Position, rules: Rules, number: int, sign: Span) -> list[Line]:
    leader = pos.leaders[number]
    where = "" if leader.hex is None else f" {BOARD.names[leader.hex]}"
    head = line(
        sign, f" {leader.name}{where} Ld {leadership_roll(pos, rules, number).needs} ", _attempt_word(pos, number)
    )
    names = [rules.council.abilities[key].name for key in leader.abilities] + perk_texts(leader.perks)
    if leader.dead or not names:
        return [head]
    together = ", ".join(names)
    return [head, *(line(Span(f"    {text}", "dim")) for text in ([together] if len(together) <= 36 else names))]


def _unit_lines(pos: Position, rules: Rules, number: int) -> list[Line]:
    unit = pos.units[number]
    own = stats(rules, unit)
    name = line(fitted(badge(code(rules, unit), own.base.banner, unit.side), 4), fitted(line(unit.name), 20))
    if unit.state != "field":
        return [line(name, Span(ABSENT[unit.state], "dim"))]
    doing = "moved" if unit.moved else ""
    if number in pos.layout.foes:
        doing = "engaged"
    card = line(name, f" {BOARD.names[unit.hex]} {unit.strength}/{own.strength} {doing}")
    return [card, *(line(Span(f"    {text}", "dim")) for text in perk_texts(unit.perks))]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    battle = [line(goal(pos, rules)), *([_orders_line(pos)] if pos.orders else [])]
    for unit, effect in in_force(pos):
        where = Span(f"{BOARD.names[unit.hex]} ", SIDES[unit.side])
        battle.append(line(where, effect_name(rules, effect), Span(f" {ending(pos, effect)}", "dim")))
    councils, armies, signs = [], [], tags(pos)
    for side, army in enumerate(pos.armies):
        staff = [n for n, leader in enumerate(pos.leaders) if leader.side == side]
        heading = f"{army.name}: {points(pos, side)} of {pos.target} points"
        if army.council:
            heading += f", {army.council}"
        leaders = [row for n in staff for row in _leader_lines(pos, rules, n, signs[n])]
        councils.append(Panel(heading, leaders, SIDES[side]))
        units = [row for n, unit in enumerate(pos.units) if unit.side == side for row in _unit_lines(pos, rules, n)]
        armies.append(Panel(f"{army.name}'s units", units, SIDES[side]))
    key = Panel("Key", [line(Span(text, "dim")) for text in KEY])
    return [Panel(pos.title or "The battle", battle), *councils, key, *armies]
