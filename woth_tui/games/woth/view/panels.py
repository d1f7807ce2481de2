"""The tribes, beside the board."""

from woth_tui.engine.values import total
from woth_tui.game.view import SIDES, Line, Panel, Span, line, side_by_side
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.state import Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import fighting_modifiers, rush_inches
from woth_tui.games.woth.view.board import badge
from woth_tui.games.woth.view.sentences import conditions, perk_text
from woth_tui.geometry.layout import Size
from woth_tui.text import cut, fit, plural


def _row(pos: Position, figure: Figure, width: int) -> Line:
    if figure.dead:
        return line(Span(f"-- {cut(figure.name, width - 5)} x", "dim"))
    marks = "".join(condition[0] for condition in conditions(figure))
    tokens = "*" * figure.blood if figure.blood + len(marks) <= 5 else f"*{figure.blood}"
    room = min(max(width - 4 - len(tokens + marks), 0), max(width - 9, 4))
    return line(badge(pos, figure), " ", fit(figure.name, room), " ", Span(tokens, "blood"), Span(marks, "warn"))


def summary(pos: Position, rules: Rules, room: Size) -> list[Line]:
    width = room.columns
    half, columns = (width - 1) // 2, []
    for side in (0, 1):
        figures = pos.figures[side::2] if pos.undealt else [f for f in pos.figures if f.side == side]
        shown = figures if len(figures) <= 7 else [figure for figure in figures if not figure.dead]
        rows = [_row(pos, figure, half) for figure in shown]
        columns.append(rows if len(rows) <= 9 else [*rows[:8], line(Span(f"+{len(rows) - 8} more", "dim"))])
    return side_by_side(columns[0], columns[1], width)


def _card(pos: Position, rules: Rules, figure: Figure) -> list[Line]:
    if figure.dead:
        return [line(Span(f"-- {fit(figure.name, 9)} dead", "dim"))]
    tokens = line(Span("*" * figure.blood, "blood"), Span("." * (limit(rules, figure) - figure.blood), "dim"))
    lob, scrap = (total(fighting_modifiers(rules, figure, stat)) for stat in ("lob", "scrap"))
    pad = " " * (5 - max(limit(rules, figure), figure.blood))
    to_lob = "--" if figure.blinded else f"{lob:+}"
    stats = f'{to_lob}  {scrap:+}    {rush_inches(rules, figure):2}"'
    marks = "".join(condition[0] for condition in conditions(figure))
    return [line(badge(pos, figure), " ", fit(figure.name, 9), " ", tokens, pad, " ", stats, " ", Span(marks, "warn"))]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    result = []
    for side in (0, 1):
        figures = [figure for figure in pos.figures if figure.side == side]
        lines = [line(Span("             Blood Lob Scrap Rush", "dim"))]
        lines += [row for figure in figures for row in _card(pos, rules, figure)]
        living = [figure for figure in figures if not figure.dead]
        for perk in dict.fromkeys(perk for figure in living for perk in figure.perks):
            holders = [badge(pos, figure).text for figure in living if perk in figure.perks]
            whose = f" ({' '.join(holders)})" if len(holders) < len(living) else ""
            lines.append(line(Span(perk_text(perk) + whose, "dim")))
        states = dict.fromkeys(condition for figure in living for condition in conditions(figure))
        if states:
            lines.append(line(Span(", ".join(f"{state[0]} {state}" for state in states), "warn")))
        if pos.raids[side]:
            lines.append(line("To raid: ", Span(" ".join(f"{piece + 1}$" for piece in pos.raids[side]), SIDES[side])))
        result.append(Panel(f"{pos.tribes[side]}: {plural(pos.score[side], 'point')}", lines, SIDES[side]))
    return result
