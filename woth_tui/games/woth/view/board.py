"""The position as tiles: counters, the pieces' numbers, and remains."""

from collections import Counter
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from unicodedata import normalize

from woth_tui.game.view import SIDES, Line, Span, Tile, fitted, line
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.scoring import raiders
from woth_tui.games.woth.rules.state import OFF, Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view.sentences import conditions
from woth_tui.geometry.grid import bits
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import CELLS

CHIEF, BLOOD, RAID, REMAINS = "@", "#", "$", "%"
BOSS = "&"
SIGNS = {"Discombobulated": "?", "Crippled": "/", "Blinded": "="}
BRIEFLY = {"Discombobulated": "dazed", "Crippled": "lame", "Blinded": "blind"}
LETTERS = ascii_lowercase.replace("x", "")  # the board marks a hit with x
Roll = tuple[tuple[str, str, int], ...]  # each figure's label, name and turn of arrival


def is_full(rules: Rules, figure: Figure) -> bool:
    """Would one more token be too much Blood?"""
    return figure.blood >= limit(rules, figure)


def _ascii(name: str) -> str:
    return "".join(c for c in normalize("NFKD", name).lower() if c.isascii() and c.isalnum())


@lru_cache(maxsize=16)
def _letters(names: Roll) -> dict[str, str]:
    """By label, one letter each while they last. Both tribes share the alphabet, so a turncoat keeps its own.

    Latecomers choose last, so that nobody's letter changes.
    """
    given: dict[str, str] = {}
    for turn, wanted in product(
        sorted({arrived for _, _, arrived in names}), (slice(1), slice(None))
    ):  # initials first
        for label, name in ((label, name) for label, name, arrived in names if arrived == turn):
            free = (c for c in (_ascii(name) + LETTERS)[wanted] if c in LETTERS and c not in given.values())
            if label not in given and (found := next(free, "")):
                given[label] = found
    return {label: given.get(label, label) for label, _, _ in names}


@lru_cache(maxsize=64)
def _names(names: Roll, width: int) -> dict[str, str]:
    """By label, as much of each name as fits; or its letter, where that would not tell it from another."""
    short = {label: _ascii(name)[:width] for label, name, _ in names}
    uses = Counter(short.values())
    taken = {*_letters(names).values(), ""}
    return {
        label: text if uses[text] == 1 and text not in taken else _letters(names)[label]
        for label, text in short.items()
    }


def _roll(pos: Position) -> Roll:
    bosses_first = sorted(pos.figures, key=lambda figure: not figure.boss)
    return tuple((figure.label, figure.name, figure.arrived) for figure in bosses_first)


def _cased(figure: Figure, text: str) -> str:
    return text if figure.side else text.upper()


def _colour(pos: Position, figure: Figure) -> str:
    return "counter" if pos.undealt else f"{SIDES[figure.side]}-counter"


def chip(pos: Position, figure: Figure) -> Span:
    """A figure's letter on its colour."""
    return Span(_cased(figure, _letters(_roll(pos))[figure.label]), _colour(pos, figure))


def signs(figure: Figure) -> str:
    return "".join(sign for condition, sign in SIGNS.items() if condition in conditions(figure))


def badge(figure: Figure) -> str:
    """What is on the white patch of a boss or a Chief."""
    if figure.boss:
        return BOSS
    return CHIEF if figure.chief else ""


def _small(pos: Position, rules: Rules, figure: Figure, columns: int) -> Line:
    """Its letter, and last its Blood. A Chief has a white patch."""
    letter, own = chip(pos, figure)
    flag = Span(badge(figure), f"{own} leader") if badge(figure) else Span(signs(figure)[:1] or " ", own)
    if is_full(rules, figure):
        blood = Span(str(min(figure.blood, 9)), f"{own} alarm")
    elif figure.blood:
        blood = Span(str(figure.blood), flag.tone if columns == 2 else own)
    else:
        blood = flag if columns == 2 else Span(" ", own)
    if len(letter) == columns:  # in a horde, a label leaves no room for the number
        return line(Span(letter[0], own), Span(letter[1], blood.tone))
    return line(Span(letter, own), flag if columns - len(letter) == 2 else "", blood)


def _large(pos: Position, rules: Rules, figure: Figure, size: Size) -> tuple[Line, ...]:
    """Its name above and its Blood below. Rank and conditions have a row between, if there is one."""
    columns, own = size.columns, _colour(pos, figure)
    name = _cased(figure, _names(_roll(pos), columns)[figure.label])
    flags = line(Span(badge(figure), f"{own} leader"), Span(signs(figure), own))
    between: tuple[Line, ...] = ()
    if size.rows > 2:
        states = [BRIEFLY[condition] for condition in conditions(figure)]
        if badge(figure):
            words = badge(figure) + (
                signs(figure) or _cased(figure, f"x{figure.lives + 1}" if figure.boss else "chief")
            )
            between = (line(Span(words.center(columns), f"{own} leader")),)
        else:
            between = (line(Span((states[0] if len(states) == 1 else signs(figure)).center(columns), own)),)
        flags = ()
    if between:
        top = line(Span(name.center(columns), own))
    elif badge(figure) and len(name) < columns:
        top, flags = line(Span(name.ljust(columns - 1), own), flags[0]), flags[1:]
    else:
        top = line(Span(name.ljust(columns), own))
    room = max(columns - sum(len(span.text) for span in flags), 0)
    blood = BLOOD * figure.blood
    if len(blood) > room:
        blood = f"{BLOOD}{figure.blood}"[-room:] if room else ""
    tone = f"{own} alarm" if is_full(rules, figure) else f"{own} hurt"
    return top, *between, fitted(line(Span(blood.center(room) if between else blood.ljust(room), tone), flags), columns)


def _sign(pos: Position, piece: int, size: Size) -> tuple[Line, ...]:
    """A piece's number, and who would score by raiding it."""
    sides, number = raiders(pos, piece), Span(str(piece + 1), "title")
    if len(number.text) >= size.columns:  # no room for the $, so the colour must say it
        return (fitted(line(Span(number.text, SIDES[sides[0]] if len(sides) == 1 else "title")), size.columns),)
    if len(sides) == 2:
        return (line(number, Span(RAID, "title")), line(Span("both", "title")))[: size.rows]
    if not sides:
        return (line(number),)
    tribe = _ascii(pos.tribes[sides[0]])[: size.columns]
    tone = SIDES[sides[0]]
    return (line(number, Span(RAID, tone)), line(Span(tribe if sides[0] else tribe.upper(), tone)))[: size.rows]


def _remains(pos: Position, figure: Figure, size: Size) -> tuple[Line, ...]:
    name = _cased(figure, _names(_roll(pos), size.columns)[figure.label])
    return (line(Span(REMAINS * 2, "blood")), line(Span(name, "blood")))[: size.rows]


def tiles(pos: Position, rules: Rules, counter: Size) -> dict[int, Tile]:
    board = dict.fromkeys(CELLS, Tile())

    def put(cell: int, rows: tuple[Line, ...], solid: bool = False) -> None:
        board[cell] = Tile(board[cell].ground, board[cell].glyph, rows, solid)

    for piece in pos.terrain.pieces:
        kind = rules.terrain[piece.kind]
        board |= dict.fromkeys(piece.cells, Tile(kind.ground, kind.glyph))
    for figure in pos.figures:
        if figure.dead:
            put(figure.cell, _remains(pos, figure, counter))
    for figure in pos.figures:
        if figure.cell != OFF and not figure.gone:
            if counter.rows == 1:
                put(figure.cell, (_small(pos, rules, figure, counter.columns),), solid=True)
            else:
                put(figure.cell, _large(pos, rules, figure, counter), solid=True)
    written = bits(figure.cell for figure in pos.figures if figure.cell != OFF and not figure.escaped)
    crowded = written << 1 | written >> 1  # a number there would read as part of its neighbour
    for number, piece in enumerate(pos.terrain.pieces):
        if free := [cell for cell in piece.cells if not board[cell].solid]:
            clearest = min(free, key=lambda cell: (written >> cell & 1, crowded >> cell & 1))
            put(clearest, _sign(pos, number, counter))
    return board
