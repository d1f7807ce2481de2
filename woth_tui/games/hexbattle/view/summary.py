"""The panel beside the board: orders, leaders, who is nearest death, and the effects in force."""

from math import ceil

from rich.cells import cell_len

from woth_tui.game.view import Line, Span, fitted, heading, line, pips, plain, side_by_side
from woth_tui.games.hexbattle.generator.view.counters import cased, health
from woth_tui.games.hexbattle.rules.orders import orders_left
from woth_tui.games.hexbattle.rules.state import Effect, Position, Unit, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view.board import brief_name, kind_of, tags
from woth_tui.games.hexbattle.view.log import hex_chip
from woth_tui.games.hexbattle.view.sentences import effect_name, ending
from woth_tui.geometry.hexes import SECTIONS
from woth_tui.geometry.layout import Size
from woth_tui.text import shortened

BAR = 8  # pips for a Strength
ROSTERS = Size(36, 12)  # the least room for both armies side by side
KEY = "L M H banner  @ Warlord  + Commander  \\/ facing  \\\\// engaged"
STRENGTH_TONES = {"alarm": "bad", "hurt": "warn", "": "good"}


def _width(spans: Line) -> int:
    return cell_len(plain(spans))


def orders_line(pos: Position, width: int) -> Line:
    """A pip for each order that a section can still give."""
    counts = orders_left(pos)

    def row(label: str, names: tuple[str, ...]) -> Line:
        sections = zip(names, counts, strict=True)
        return line(label, *(line(Span(f" {name} ", "dim"), pips(n, max(n, 1), "warn")) for name, n in sections))

    whole = row("Orders left:", SECTIONS), row("Orders", SECTIONS)
    return next((each for each in whole if _width(each) <= width), row("Orders", ("W", "C", "E")))


def attempt_word(pos: Position, number: int) -> Span:
    leader = pos.leaders[number]
    if leader.dead:
        return Span("slain", "bad")
    return Span("spent", "dim") if leader.attempted else Span("ready", "good")


def _leaders(pos: Position, width: int, rows: int) -> list[Line]:
    """One to a row, side by side; or with too few rows, a row for each side, with a pip for an attempt in hand."""
    signs = tags(pos)
    staffs = [[n for n, leader in enumerate(pos.leaders) if leader.side == side] for side in (0, 1)]

    def in_words(number: int) -> Line:
        room = width // 2 - 11
        name = line(fitted(line(shortened(pos.leaders[number].name, room)), min(room, 14)), " ") if room > 5 else ()
        what = Span("ability ", "dim") if room > 21 and not pos.leaders[number].dead else ()
        return line(signs[number], " ", name, what, attempt_word(pos, number))

    def in_pips(number: int) -> Line:
        leader = pos.leaders[number]
        state = Span("X", "bad") if leader.dead else pips(0 if leader.attempted else 1, 1, "good")
        return line(signs[number], state, " ")

    if max(map(len, staffs)) <= rows:
        north, south = ([in_words(n) for n in staff] for staff in staffs)
        return side_by_side(north, south, width)
    return [line(*map(in_pips, staff)) for staff in staffs]


def _weakest_first(pos: Position, rules: Rules, numbers: list[int]) -> list[Unit]:
    units = (pos.units[number] for number in numbers)
    return sorted(units, key=lambda unit: (unit.strength >= stats(rules, unit).strength, unit.strength))


def _unit_row(rules: Rules, unit: Unit, width: int) -> Line:
    full, room = stats(rules, unit).strength, width - BAR - 6
    names = unit.name, brief_name(rules, unit), kind_of(rules, unit).words[0].title()
    name = next((name for name in names if cell_len(name) <= room), cased(kind_of(rules, unit).short, unit.side))
    most, tone = min(full, BAR), STRENGTH_TONES[health(unit.strength, full)]
    bar = pips(min(ceil(unit.strength * most / full), most), most, tone)
    label = line(fitted(line(hex_chip(unit.hex, unit.side)), 3), fitted(line(name), room))
    return line(label, Span(f"{unit.strength:>2} ", tone), bar)


def _roster(pos: Position, rules: Rules, side: int, width: int, rows: int) -> list[Line]:
    units = _weakest_first(pos, rules, pos.layout.fielded[side])
    states = [unit.state for unit in pos.units if unit.side == side and unit.state != "field"]
    lost, escaped = states.count("destroyed"), states.count("escaped")
    shown = units[: rows - 1] if states or len(units) > rows else units
    counts = {
        "more": len(units) - len(shown),
        "lost": lost,
        "escaped": escaped,
        "to come": len(states) - lost - escaped,
    }
    rest = ", ".join(f"{count} {what}" for what, count in counts.items() if count)
    return [*(_unit_row(rules, unit, width) for unit in shown), *([line(Span(rest, "dim"))] if rest else [])]


def _nearest_death(pos: Position, rules: Rules, width: int, rows: int) -> list[Line]:
    units = _weakest_first(pos, rules, list(pos.layout.at.values()))
    hurt = [_unit_row(rules, unit, width) for unit in units[:rows] if unit.strength < stats(rules, unit).strength]
    return hurt or [line(Span("Nobody is hurt.", "dim"))]


def in_force(pos: Position) -> list[tuple[Unit, Effect]]:
    """The shortest-lived first."""
    found = [(unit, effect) for unit in pos.units if unit.state == "field" for effect in unit.effects]
    return sorted(found, key=lambda pair: pair[1].until == "attack")


def _effects(pos: Position, rules: Rules, width: int, rows: int) -> list[Line]:
    effects, found = in_force(pos), []
    for row, (unit, effect) in enumerate(effects[:rows], 1):
        more = f", +{len(effects) - rows} more" if row == rows and len(effects) > rows else ""
        name = shortened(effect_name(rules, effect), width - 3 - len(more))
        text = line(hex_chip(unit.hex, unit.side), " ", Span(name, "magic"))
        whole = line(text, Span(f" {ending(pos, effect)}", "dim"))
        found.append(line(whole if _width(whole) + len(more) <= width else text, Span(more, "dim")))
    return found


def _filled(lines: list[Line], rows: int) -> list[Line]:
    return [*lines, *[()] * rows][:rows]


def summary(pos: Position, rules: Rules, room: Size) -> list[Line]:
    """Each part keeps its rows through a battle, so that the question under it does not jump."""
    width, height = room
    wide = width >= ROSTERS.columns and height >= ROSTERS.rows
    top = [orders_line(pos, width), *_leaders(pos, width, 4 if wide else max(height - 5, 2))]
    key = [line(Span(KEY, "dim"))] if wide and width >= len(KEY) else []
    free = height - len(top) - len(key) - 1
    if wide:
        largest = max(sum(unit.side == side for unit in pos.units) for side in (0, 1))
        listed = min(largest, free - 2)
        north, south = (_roster(pos, rules, side, (width - 1) // 2, listed) for side in (0, 1))
        units = [heading("Strength, nearest death first", width, "bold"), *side_by_side(north, south, width)]
    else:
        listed = 2 if free > 2 else 1
        units = [heading("Nearest death", width, "bold"), *_nearest_death(pos, rules, width, listed)]
    spare = min(free - listed, 3)
    effects = _effects(pos, rules, width, spare) or [line(Span("No effects in force", "dim"))]
    rows = [*top, *_filled(effects, spare), *_filled(units, listed + 1), *key]
    return [fitted(spans, width) for spans in rows[:height]]
