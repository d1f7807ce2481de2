"""The summary and the panels beside the board."""

from woth_tui.game.view import SIDES, Line, Panel, Span, fitted, line, side_by_side
from woth_tui.games.deadwars.rules.actions import needs, succeeds
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import claimants, holder, shrines
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.games.deadwars.view.cards import kit_line, stat_cells
from woth_tui.games.deadwars.view.log import gods_dice, label, name
from woth_tui.games.deadwars.view.sentences import shrine_state
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import TABLE
from woth_tui.text import fit

SUMMARY_LINES = 10
_KEY = ('## wall  == hard cover  "" soft cover', "* life  ! danger  + in the bag  x_ down")


def _turn_mark(pos: Position, who: int) -> Span:
    if pos.act and pos.act.figure == who:
        return Span(">", "title")
    return Span("+" if who in pos.bag else " ", "good")


def _state(pos: Position, rules: Rules, who: int) -> Line:
    """Lives as stars, the lost ones as dots, and `!n` for waiting danger."""
    figure = pos.figures[who]
    if not figure.lives:
        return line(Span("dead", "dim") if figure.dead else Span("down", "bad"))
    full = profile(rules, figure).lives
    hearts = f"{figure.lives}/{full}" if full > 5 else "*" * figure.lives + "." * (full - figure.lives)
    return line(Span(hearts, "blood"), Span(f"!{len(figure.danger)}" if figure.danger else "", "warn bold"))


def _row(pos: Position, rules: Rules, who: int, width: int) -> Line:
    figure, room = pos.figures[who], width - 12
    named = fit(figure.name, min(room - 1, 12)) + " " if room > 4 else ""
    return line(_turn_mark(pos, who), Span(label(figure), SIDES[figure.side]), " ", named, _state(pos, rules, who))


def _shrine_mark(pos: Position, zone: int) -> Span:
    near = claimants(pos, zone)
    if (side := holder(pos, zone)) is not None:
        return Span(label(pos.figures[near[0]]), SIDES[side])
    return Span("x", "warn") if near else Span("-")


def _pool(pos: Position, rules: Rules) -> list[Line]:
    """The active figure's dice, successes first, and its AP as they are spent."""
    act = pos.act
    if not act or not act.dice or not act.action:
        return []
    target = needs(pos, rules, act)
    rolled = sum(succeeds(die, target) for die in act.dice)
    faces = [Span(str(die), "bold" if succeeds(die, target) else "dim") for die in sorted(act.dice, reverse=True)]
    if 0 < rolled < len(faces):
        faces.insert(rolled, Span("/", "dim"))
    deadly = min(act.deadly, act.ap)
    pips = line(Span("D" * deadly, "bad"), Span("#" * (act.ap - deadly), "good"), Span("-" * (rolled - act.ap), "dim"))
    owed = f" +{act.owed}" if act.owed else ""
    return [line(f"{ACTIONS[act.action]} {target}+ ", *faces), line(Span(f"AP {act.ap} ", "bold"), pips, owed)]


def summary(pos: Position, rules: Rules, room: Size) -> list[Line]:
    width = room.columns
    marks = [
        line(f" {TABLE.names[cell]}:" if number else "mid:", _shrine_mark(pos, zone))
        for number, cell, zone in shrines(pos, rules)
    ]
    foot = [line(Span("<> ", "bold"), *marks), *_pool(pos, rules)]
    columns, half = [], (width - 1) // 2
    for side in (0, 1):
        members = [who for who, figure in enumerate(pos.figures) if figure.side == side]
        most = SUMMARY_LINES - 4
        if len(members) > most:  # those that matter now
            members.sort(key=lambda who: (not pos.act or pos.act.figure != who, not pos.figures[who].standing))
        rows = [_row(pos, rules, who, half) for who in members]
        if len(rows) > most:
            rows[most - 1 :] = [line(Span(f" {len(rows) - most + 1} more", "dim"))]
        pool = gods_dice(pos.gods[side]) if half > 11 else f"gods' {pos.gods[side]}"
        columns.append([line(Span(pool, SIDES[side])), *rows])
    return [fitted(spans, width) for spans in (*side_by_side(columns[0], columns[1], width), *foot)]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    """The first two have a fixed height, so that the warbands below them keep still."""
    bag = [line(" ", Span(label(pos.figures[who]), SIDES[pos.figures[who].side])) for who in pos.bag]
    pool = _pool(pos, rules)
    key = [line(Span(text, "dim")) for text in _KEY]
    acting = [line(name(pos, pos.acting.figure), ": ", pool[0]), pool[1]] if pool else key
    held = [
        line(f"{TABLE.names[cell] if number else 'Centre':7}", shrine_state(pos, zone))
        for number, cell, zone in shrines(pos, rules)
    ]
    return [
        Panel(pos.place, [line("Bag:", *(bag or [line(" empty")])), *acting]),
        Panel("Shrines", held + [()] * (3 - len(held))),
        *(Panel(pos.names[side], _cards(pos, rules, side), SIDES[side]) for side in (0, 1)),
    ]


def _cards(pos: Position, rules: Rules, side: int) -> list[Line]:
    heads = "".join(f"{head.upper():>3}" for head in (*ACTIONS, "sv"))
    lines = [line(Span(fit(gods_dice(pos.gods[side]), 22), "bold"), Span(heads, "dim"))]
    for who, figure in enumerate(pos.figures):
        if figure.side == side:
            kit = profile(rules, figure)
            *stats, _, save = stat_cells(kit, pos.aimed_shots)
            lines.append(line(fitted(_row(pos, rules, who, 22), 22), *(f"{cell:>3}" for cell in (*stats, save))))
            lines.append(line(Span(f"    {kit.race.name}: {kit_line(kit)}", "dim")))
    return lines
