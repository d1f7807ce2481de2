"""The position as tiles, panels and sentences."""

from typing import Any

from woth_tui.engine.values import Perk, total
from woth_tui.game.view import SIDES, Line, Panel, Span, Tile, line, side_by_side
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.state import OFF, Figure, Position, standing_at
from woth_tui.games.woth.rules.tables import STATS, Rules
from woth_tui.games.woth.rules.turn import fighting_modifiers, rush_inches
from woth_tui.geometry.square import CELLS, TABLE, gap2
from woth_tui.text import cut, fit, plural

OPEN = Tile((line(Span(". ", "dim")),))


def badge(pos: Position, figure: Figure) -> Span:
    if pos.undealt:
        return Span(figure.label, "bold")
    return Span(figure.label if figure.side else figure.label.upper(), SIDES[figure.side])


def conditions(figure: Figure) -> list[str]:
    flags = {
        "Crippled": figure.crippled,
        "Blinded": figure.blinded,
        "Discombobulated": figure.discombobulated or figure.sitting_out,
    }
    return [name for name, flag in flags.items() if flag]


def perk_text(perk: Perk) -> str:
    return f"{perk.name}: {perk.value:+} {STATS.get(perk.stat, perk.stat)}"


def raiders(pos: Position, piece: int) -> list[int]:
    return [side for side in (0, 1) if piece in pos.raids[side]]


def tiles(pos: Position, rules: Rules) -> dict[int, Tile]:
    board = dict.fromkeys(CELLS, OPEN)
    standing = {figure.cell: figure for figure in pos.figures if figure.cell != OFF and not figure.dead}
    for number, piece in enumerate(pos.terrain.pieces):
        kind = rules.terrain[piece.kind]
        board |= dict.fromkeys(piece.cells, Tile((line(kind.glyph * 2),), kind.ground))
        for cell in [cell for cell in piece.cells if cell not in standing][:1]:
            prize = [Span("$", SIDES[side]) for side in raiders(pos, number)]
            board[cell] = Tile((line(Span(str(number + 1), "bold"), prize[0] if prize else kind.glyph),), kind.ground)
    for figure in pos.figures:
        if figure.dead and figure.cell not in pos.terrain.piece_at:
            board[figure.cell] = Tile((line(Span("% ", "blood")),))
    for cell, figure in standing.items():
        board[cell] = Tile((line(badge(pos, figure)),), board[cell].ground, solid=True)
    return board


def _row(pos: Position, figure: Figure, width: int) -> Line:
    if figure.dead:
        return line(Span(f"-- {cut(figure.name, width - 5)} x", "dim"))
    marks = "".join(condition[0] for condition in conditions(figure))
    tokens = "*" * figure.blood if figure.blood + len(marks) <= 5 else f"*{figure.blood}"
    room = min(max(width - 4 - len(tokens + marks), 0), max(width - 9, 4))
    return line(badge(pos, figure), " ", fit(figure.name, room), " ", Span(tokens, "blood"), Span(marks, "warn"))


def summary(pos: Position, width: int) -> list[Line]:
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
    stats = f'{"--" if figure.blinded else f"{lob:+}"}  {scrap:+}    {rush_inches(rules, figure):2}"'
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
            lines.append(
                line(Span(perk_text(perk) + (f" ({' '.join(holders)})" * (len(holders) < len(living))), "dim"))
            )
        states = dict.fromkeys(condition for figure in living for condition in conditions(figure))
        lines += [line(Span(", ".join(f"{state[0]} {state}" for state in states), "warn"))] if states else []
        if pos.raids[side]:
            lines.append(line("To raid: ", Span(" ".join(f"{piece + 1}$" for piece in pos.raids[side]), SIDES[side])))
        result.append(Panel(f"{pos.tribes[side]}: {plural(pos.score[side], 'point')}", lines, SIDES[side]))
    return result


def _who(pos: Position, figure: Figure) -> str:
    rank = "Chief" if figure.chief else "Grunt"
    return ", ".join([f"{figure.name} ({figure.label})", rank, f"{figure.blood} Blood", *conditions(figure)])


def describe(pos: Position, rules: Rules, cell: int) -> list[str]:
    short, long = [], []
    if (who := standing_at(pos, cell)) is not None:
        figure = pos.figures[who]
        short.append(", ".join([figure.name, f"{figure.blood} Blood", *conditions(figure)]))
        long.append(f"{_who(pos, figure)}" + ("." if pos.undealt else f", of {pos.tribes[figure.side]}."))
        long.append(f"Blood adds to its Lobs, Scraps, saves and Rush. More than {limit(rules, figure)} may kill it.")
        long += [f"{perk_text(perk)}." for perk in figure.perks]
    if (piece := pos.terrain.piece_at.get(cell)) is not None:
        short.append(f"{pos.terrain.pieces[piece].kind} {piece + 1}")
        long.append(f"Piece {piece + 1}. A figure in it is not wholly visible, so a natural 2 misses it.")
        if rules.numbers.raid_points:
            long += [f"{pos.tribes[side]} scores by ending a move in or next to it." for side in raiders(pos, piece)]
    fallen = [figure.name for figure in pos.figures if figure.dead and figure.cell == cell]
    short += [f"what is left of {name}" for name in fallen if not short]
    return ["; ".join(short) or "open ground", *long]


def look(pos: Position, rules: Rules) -> list[str]:
    lines = []
    for side in (0, 1):
        lines.append(f"{pos.tribes[side]}, {plural(pos.score[side], 'point')} of {rules.numbers.target_score}:")
        for figure in (figure for figure in pos.figures if figure.side == side):
            if figure.dead or figure.cell == OFF:
                lines.append(f"  {figure.name} is dead." if figure.dead else f"  {_who(pos, figure)}, not yet placed.")
                continue
            piece = pos.terrain.piece_at.get(figure.cell)
            text = f"  {_who(pos, figure)}, at {TABLE.names[figure.cell]}" + (
                "." if piece is None else f" in piece {piece + 1}."
            )
            enemies = [f for f in pos.figures if f.side != side and not f.dead and f.cell != OFF]
            if enemies:
                nearest = min((gap2(figure.cell, f.cell), n) for n, f in enumerate(enemies))[1]
                text += f" Nearest enemy: {enemies[nearest].name}, {TABLE.way(figure.cell, enemies[nearest].cell)}."
            lines.append(text)
    for number, ground in enumerate(pos.terrain.pieces):
        if ground.cells:
            prize = "".join(f" {pos.tribes[side]} can raid it." for side in raiders(pos, number))
            span = f"{TABLE.names[ground.cells[0]]} to {TABLE.names[ground.cells[-1]]}"
            lines.append(f"Piece {number + 1}, {ground.kind}, {span}.{prize}")
    return lines + ([f"Turn {pos.last_turn} is the last."] if pos.last_turn else [])


def public(pos: Position) -> dict[str, Any]:
    return {
        "figures": [
            {
                "label": figure.label,
                "name": figure.name,
                "side": None if pos.undealt else SIDES[figure.side],
                "chief": figure.chief,
                "cell": None if figure.dead or figure.cell == OFF else TABLE.names[figure.cell],
                "blood": figure.blood,
                "dead": figure.dead,
                "conditions": [condition.lower() for condition in conditions(figure)],
            }
            for figure in pos.figures
        ],
        "pieces": [
            {
                "number": number + 1,
                "kind": piece.kind,
                "cells": [TABLE.names[cell] for cell in piece.cells],
                "scores_for": [SIDES[side] for side in raiders(pos, number)],
            }
            for number, piece in enumerate(pos.terrain.pieces)
        ],
        "last_turn": pos.last_turn or None,
    }
