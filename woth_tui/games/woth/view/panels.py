"""The tribes, beside the board and on their cards."""

from rich.cells import cell_len

from woth_tui.engine.values import total
from woth_tui.game.view import SIDES, Line, Panel, Span, fitted, heading, line, pips, plain, side_by_side
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.hits import rush_range
from woth_tui.games.woth.rules.lobs import fighting_modifiers
from woth_tui.games.woth.rules.odds import plain_perks
from woth_tui.games.woth.rules.state import Figure, Position, tribe
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.tricks.kinds import unspent
from woth_tui.games.woth.view import tricks
from woth_tui.games.woth.view.board import (
    BLOOD,
    BOSS,
    BRIEFLY,
    CHIEF,
    RAID,
    REMAINS,
    SIGNS,
    badge,
    chip,
    is_full,
    signs,
)
from woth_tui.games.woth.view.names import listed, named
from woth_tui.games.woth.view.sentences import conditions, knacks, lives, perk_text
from woth_tui.geometry.layout import Size
from woth_tui.text import fit, plural, shortened

ROOMY = 12  # rows in which there is room for headings and a key


def _first_to_fit(width: int, *lines: Line) -> Line:
    return next((spans for spans in lines if cell_len(plain(spans)) <= width), fitted(lines[-1], width))


def _blood(rules: Rules, figure: Figure) -> Line:
    most = max(limit(rules, figure), figure.blood)
    tone = "alarm" if is_full(rules, figure) else "blood"
    return pips(figure.blood, most, tone) if 0 < most <= 5 else line(Span(f"*{figure.blood}/{most}", tone))


def _row(pos: Position, rules: Rules, figure: Figure, longest: int, width: int) -> Line:
    blood, letter = _blood(rules, figure), chip(pos, figure)
    rank = Span(badge(figure), "leader") if badge(figure) else Span(" ")
    if figure.boss:
        blood = line(blood, Span(f" x{figure.lives + 1}", "bold"))
    if unspent(figure):
        blood = line(blood, Span(tricks.READY, "magic"))
    room = max(min(longest, width - len(letter.text) - 2 - max(len(plain(blood)), 4)), 1)
    start = line(letter, rank, fit(shortened(figure.name, room), room), " ", blood)
    gap = " " * max(5 - len(plain(blood)), 1)
    states = conditions(figure)
    rank_word = Span("Chief " if figure.chief else "", "bold")
    full = Span("may burst! " if is_full(rules, figure) else "", "bad")
    briefly = Span(" ".join(BRIEFLY[state] for state in states), "warn")
    return _first_to_fit(
        width,
        line(start, gap, rank_word, full, Span(", ".join(states), "warn")),
        line(start, gap, rank_word, full, briefly),
        line(start, gap, briefly),
        line(start, Span(signs(figure), "warn")),
    )


def _gone(figures: list[Figure]) -> dict[str, list[str]]:
    names = {"escaped": [f.name for f in figures if f.escaped], "dead": [f.name for f in figures if f.dead]}
    return {how: names[how] for how in names if names[how]}


def _column(pos: Position, rules: Rules, figures: list[Figure], room: Size) -> list[Line]:
    """Those on the table, then the rest in one row. Where not all fit, leaders and those nearest to bursting do."""
    width, rows = room
    living, gone = [f for f in figures if not f.gone], _gone(figures)
    shown, last = living, []
    if len(living) > rows:
        urgent = sorted(living, key=lambda f: (not badge(f), limit(rules, f) - f.blood))[: rows - 1]
        shown = [figure for figure in living if figure in urgent]
        last = [line(Span(f"and {len(living) - len(shown)} more", "dim"))]
    elif gone and len(living) < rows:
        forms = (
            "; ".join(f"{how}: {', '.join(names)}" for how, names in gone.items()),
            ", ".join(f"{len(names)} {how}" for how, names in gone.items()),
        )
        last = [_first_to_fit(width, *(line(Span(form, "dim")) for form in forms))]
    longest = min(max((cell_len(figure.name) for figure in pos.figures), default=0), 14)
    column = [_row(pos, rules, figure, longest, width) for figure in shown] + last
    return column + [()] * (rows - len(column))


def _bursting(pos: Position, rules: Rules, width: int) -> Line:
    full = [named(pos, who) for who, figure in enumerate(pos.figures) if not figure.gone and is_full(rules, figure)]
    if not full:
        forms = "* is Blood: it makes a figure stronger, until too much bursts it.", "* Blood: too much may kill"
        return _first_to_fit(width, *(line(Span(form, "dim")) for form in (*forms, "* Blood: too much kills")))
    return _first_to_fit(
        width,
        line(listed(full, 6), Span(" may burst on one more Blood.", "bad")),
        line(Span("1 more Blood bursts ", "bad"), listed(full, 3)),
        *(line(Span("Near bursting: ", "bad"), listed(full, most)) for most in (3, 2, 1)),
        line(Span(f"{len(full)} are near bursting", "bad")),
    )


def _raids(pos: Position, side: int, width: int) -> Line:
    if not pos.raids[side]:
        return ()
    pieces = Span(" ".join(f"{piece + 1}{RAID}" for piece in pos.raids[side]), SIDES[side])
    return _first_to_fit(width, line(Span("can raid terrain ", "dim"), pieces), line(Span("raid ", "dim"), pieces))


def _key(width: int) -> Line:
    chief, raid, remains = Span(CHIEF, "leader"), Span(RAID, "title"), Span(REMAINS, "blood")
    rest = line(raid, Span(" scores if raided  ", "dim"), remains, Span(" dead", "dim"))
    short = line(chief, Span(" Chief  ", "dim"), rest)
    states = Span("".join(f"  {sign} {BRIEFLY[state]}" for state, sign in SIGNS.items()), "dim")
    blood = line(Span(BLOOD, "blood"), Span(" Blood  ", "dim"))
    return _first_to_fit(width, line(blood, short, states), short, rest)


def summary(pos: Position, rules: Rules, room: Size) -> list[Line]:
    width, roomy = room.columns, room.rows >= ROOMY
    half = (width - 1) // 2
    most = max(sum(figure.side == side for figure in pos.figures) for side in (0, 1)) if pos.mission else 0
    rows = min(max(len(pos.figures) // 2, most) + 1, room.rows - (4 if roomy else 1))  # one to spare, for a turncoat
    columns = []
    for side in (0, 1):
        figures = list(pos.figures[side::2]) if pos.undealt else [f for f in pos.figures if f.side == side]
        column = _column(pos, rules, figures, Size(half, rows))
        if roomy:
            title = "Not yet dealt" if pos.undealt else shortened(pos.tribes[side], half - 3)
            column = [heading(title, half, "dim" if pos.undealt else SIDES[side]), *column, _raids(pos, side, half)]
        elif not column[-1]:
            column[-1] = _raids(pos, side, half)
        columns.append(column)
    return [
        *side_by_side(columns[0], columns[1], width),
        _bursting(pos, rules, width),
        *([_key(width)] if roomy else []),
    ]


def _card(pos: Position, rules: Rules, who: int) -> list[Line]:
    figure = pos.figures[who]
    lob, scrap = (total(fighting_modifiers(rules, figure, stat)) for stat in ("lob", "scrap"))
    to_lob = "--" if figure.blinded else f"{lob:+}"
    stats = f' {to_lob}  {scrap:+}    {rush_range(pos, rules, who):2}"'
    name = fit(shortened(figure.name, 10), 10)
    start = line(fitted(line(chip(pos, figure)), 2), " ", name, Span(f" {figure.label} ", "dim"))
    card = [line(start, fitted(_blood(rules, figure), 6), stats)]
    if notes := ([figure.rank] if figure.chief or figure.beast else []) + lives(figure) + conditions(figure):
        card.append(line(Span("   " + ", ".join(notes), "warn")))
    card += [line(Span(f"   {knack}", "magic")) for knack in knacks(figure)]
    return card


def _whole_key(pos: Position, rules: Rules) -> Panel:
    boss = Span(f"{BOSS} x3", "leader"), "a boss, and its lives"
    meanings = [
        (Span("R", "p1-counter"), "the first tribe is in CAPITALS"),
        (Span("r", "p2-counter"), "the second is in small letters"),
        (Span(CHIEF, "leader"), "a Chief, who has a white patch"),
        *([boss] if any(figure.boss for figure in pos.figures) else []),
        *([(Span(tricks.READY, "magic"), "it has a trick left")] if any(map(unspent, pos.figures)) else []),
        (Span(f"2 {BLOOD * 2}", "blood"), "its Blood"),
        (Span("3", "alarm"), "full: one more may burst it"),
        *((Span(sign, "warn"), f"{state} ({BRIEFLY[state]})") for state, sign in SIGNS.items()),
        (Span(f"3{RAID}", "p1"), "piece 3, for that colour to raid"),
        (Span(REMAINS, "blood"), "somebody died here"),
        *((Span(kind.glyph * 2, kind.ground), name) for name, kind in rules.terrain.items()),
    ]
    return Panel("On the board", [line(fitted(line(sign), 5), words) for sign, words in meanings])


def panels(pos: Position, rules: Rules) -> list[Panel]:
    result = []
    for side in (0, 1):
        figures = [figure for figure in pos.figures if figure.side == side]
        living = [figure for figure in figures if not figure.gone]
        lines = [line(Span("            Type Blood Lob Scrap Rush", "dim"))]
        lines += [row for who in tribe(pos, side) for row in _card(pos, rules, who)]
        lines += [line(Span(f"{how.title()}: {', '.join(names)}", "dim")) for how, names in _gone(figures).items()]
        for perk in dict.fromkeys(perk for figure in living for perk in plain_perks(figure.perks)):
            holders = [figure.name for figure in living if perk in figure.perks]
            whose = f" ({', '.join(holders)})" if len(holders) < len(living) else ""
            lines.append(line(Span(perk_text(perk) + whose, "dim")))
        told = dict.fromkeys(text for figure in living for text in tricks.sentences(figure))
        lines += [line(Span(text, "dim")) for text in told]
        if pos.raids[side]:
            lines.append(_raids(pos, side, 40))
        result.append(Panel(f"{pos.tribes[side]}: {plural(pos.score[side], 'point')}", lines, SIDES[side]))
    return [*result, _whole_key(pos, rules)]
