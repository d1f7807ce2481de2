"""The position in sentences."""

from woth_tui.engine.values import Perk
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.odds import plain_perks
from woth_tui.games.woth.rules.scoring import raiders
from woth_tui.games.woth.rules.state import OFF, Figure, Position, standing_at
from woth_tui.games.woth.rules.tables import STATS, Rules
from woth_tui.games.woth.view import tricks
from woth_tui.geometry.square import TABLE, gap2
from woth_tui.text import plural


def conditions(figure: Figure) -> list[str]:
    flags = {
        "Crippled": figure.crippled,
        "Blinded": figure.blinded and not figure.beast,
        "Discombobulated": figure.discombobulated or (figure.sitting_out and not figure.winded),
    }
    return [name for name, flag in flags.items() if flag]


def perk_text(perk: Perk) -> str:
    return f"{perk.name}: {perk.value:+} {STATS.get(perk.stat, perk.stat)}"


def lives(figure: Figure) -> list[str]:
    """A boss's lives, with the one that it is using; for any other figure, nothing."""
    return [plural(figure.lives + 1, "life", "lives")] if figure.boss else []


def knacks(figure: Figure) -> list[str]:
    """What a trick has done to it, its habits, and the tricks that it has left."""
    if figure.curled:
        return ["Curled up", *tricks.names(figure)]
    return (["Winded"] if figure.winded else []) + tricks.names(figure)


def _state(figure: Figure) -> list[str]:
    return [f"{figure.blood} Blood", *lives(figure), *conditions(figure), *knacks(figure)]


def _introduce(figure: Figure) -> str:
    return ", ".join([f"{figure.name} ({figure.label})", figure.rank, *_state(figure)])


def describe(pos: Position, rules: Rules, cell: int) -> list[str]:
    short, long = [], []
    if (who := standing_at(pos, cell)) is not None:
        figure = pos.figures[who]
        short.append(", ".join([figure.name, *_state(figure)]))
        long.append(f"{_introduce(figure)}" + ("." if pos.undealt else f", of {pos.tribes[figure.side]}."))
        long.append(f"Blood adds to its Lobs, Scraps, saves and Rush. More than {limit(rules, figure)} may kill it.")
        long += ["It cannot Lob."] if figure.beast else []
        long += ["No hit harms it until its next turn."] if figure.curled else []
        long += tricks.sentences(figure)
        long += [f"{perk_text(perk)}." for perk in plain_perks(figure.perks)]
    if (piece := pos.terrain.piece_at.get(cell)) is not None:
        short.append(f"{pos.terrain.pieces[piece].kind} {piece + 1}")
        long.append(f"Piece {piece + 1}. A figure in it is not wholly visible, so a natural 2 misses it.")
        if rules.numbers.raid_points:
            long += [f"{pos.tribes[side]} scores by ending a move in or next to it." for side in raiders(pos, piece)]
    fallen = [figure.name for figure in pos.figures if figure.dead and figure.cell == cell]
    remains = [f"what is left of {name}" for name in fallen]
    return ["; ".join(short or remains) or "open ground", *long]


def _whereabouts(pos: Position, figure: Figure) -> str:
    if figure.gone:
        return f"{figure.name} {'has escaped' if figure.escaped else 'is dead'}."
    if figure.cell == OFF:
        return f"{_introduce(figure)}, not yet placed."
    text = f"{_introduce(figure)}, at {TABLE.names[figure.cell]}"
    piece = pos.terrain.piece_at.get(figure.cell)
    text += "." if piece is None else f" in piece {piece + 1}."
    enemies = [f for f in pos.figures if f.side != figure.side and not f.gone and f.cell != OFF]
    if enemies:
        nearest = min(enemies, key=lambda enemy: gap2(figure.cell, enemy.cell))
        text += f" Nearest enemy: {nearest.name}, {TABLE.way(figure.cell, nearest.cell)}."
    return " ".join([text, *tricks.sentences(figure)])


def look(pos: Position, rules: Rules) -> list[str]:
    lines = []
    for side in (0, 1):
        target = "" if pos.mission else f" of {rules.numbers.target_score}"
        lines.append(f"{pos.tribes[side]}, {plural(pos.score[side], 'point')}{target}:")
        lines += [f"  {_whereabouts(pos, figure)}" for figure in pos.figures if figure.side == side]
    for number, ground in enumerate(pos.terrain.pieces):
        if ground.cells:
            prize = "".join(f" {pos.tribes[side]} can raid it." for side in raiders(pos, number))
            span = f"{TABLE.names[ground.cells[0]]} to {TABLE.names[ground.cells[-1]]}"
            lines.append(f"Piece {number + 1}, {ground.kind}, {span}.{prize}")
    return lines + ([f"Turn {pos.last_turn} is the last."] if pos.last_turn else [])
