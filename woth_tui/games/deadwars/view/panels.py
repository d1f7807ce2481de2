"""The panel beside the board, and the full cards."""

from rich.cells import cell_len

from woth_tui.game.view import SIDES, Line, Panel, Span, dice, fitted, heading, line, pips, plain, side_by_side
from woth_tui.games.deadwars.rules.actions import needs, succeeds
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.shrines import holder, shrines
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.games.deadwars.view import tricks
from woth_tui.games.deadwars.view.board import counter_rows, letters, near_death, shrine_sign, weapon_word
from woth_tui.games.deadwars.view.cards import kit_line, roll_words, stat_line
from woth_tui.games.deadwars.view.log import gods_dice, label
from woth_tui.games.deadwars.view.sentences import shrine_state
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import TABLE
from woth_tui.text import fit, plural, shortened

MOST_PIPS = 5  # more lives are given as a number
NAMED, WIDE = 17, 56  # columns in which a figure's row has its name, and all its kit
_KEY = (
    line(Span("##", "dull-die"), " wall  ", Span("==", "cover"), " hard cover  ", Span('""', "forest"), " soft cover"),
    line(Span("/\\", "bold"), " shrine, in its holder's colour"),
    line(Span("}{", "bold"), " a contested shrine"),
    line(Span("::", "zone"), " near enough to hold it"),
    line(Span("*", "blood"), " life  ", Span("!2", "alarm"), " danger, a life each unless blocked"),
    line("A red patch: near death.  ", Span("V_", "down-counter"), " knocked out"),
    line("> acting  ", Span("+", "good"), " still in the bag"),
    line(Span("#", "good"), " an AP  ", Span("D", "bad"), " a Deadly one  . spent"),
)
_TRICK_KEY = line(Span("^", "magic"), " a trick to use  ", Span("@", "magic"), " on Overwatch")
_SHORT_KEY = "* life  ! danger", "  + in the bag", "  == hard cover", '  "" soft', "  /\\ shrine"
_WIDE_KEY: tuple[str, ...] = "! danger costs lives, unless blocked.", "  /\\ shrine", "  == hard cover", '  "" soft'


def _width(spans: Line) -> int:
    return cell_len(plain(spans))


def _first_to_fit(width: int, *versions: Line) -> Line:
    return next((spans for spans in versions if _width(spans) <= width), versions[-1])


# Figures


def _members(pos: Position, side: int) -> list[int]:
    return [who for who, figure in enumerate(pos.figures) if figure.side == side]


def _acting(pos: Position, who: int) -> bool:
    return pos.act is not None and pos.act.figure == who


def _turn_mark(pos: Position, who: int) -> Span:
    return Span(">", "title") if _acting(pos, who) else Span("+" if who in pos.bag else " ", "good")


def _state(pos: Position, rules: Rules, who: int) -> Line:
    figure = pos.figures[who]
    if figure.escaped:
        return line(Span("escaped", "good"))
    if not figure.lives:
        return line(Span("dead", "dim") if figure.dead else Span("down", "bad"))
    full = profile(rules, figure).lives
    lives = line(Span(f"{figure.lives}/{full}", "blood")) if full > MOST_PIPS else pips(figure.lives, full, "blood")
    state = line(lives, Span(f"!{len(figure.danger)}" if figure.danger else "", "alarm"))
    return line(state, Span(marks, "magic")) if (marks := tricks.marks(rules, figure)) else state


def _chip(pos: Position, rules: Rules, who: int, width: int) -> Line:
    """The counter's letters on the counter's colour."""
    figure = pos.figures[who]
    if width == 2 and not figure.dead:
        return counter_rows(pos, rules, who, Size(2, 1))[0]
    text = letters(figure, width)
    if width > 6 and text.lower() != figure.name.lower() and cell_len(figure.name) + 3 <= width:
        text = f"{label(figure)} {figure.name}"
    tone = f"{SIDES[figure.side]}-counter" if figure.lives else "down-counter"
    return line(Span(fit(text, width), "dim" if figure.dead else tone))


def _row(pos: Position, rules: Rules, who: int, width: int) -> Line:
    figure, kit = pos.figures[who], profile(rules, pos.figures[who])
    state = _state(pos, rules, who)
    if width >= WIDE:
        start = line(_chip(pos, rules, who, 10), " ", fitted(state, 9))
        if figure.dead or figure.escaped:
            return start
        status = Span("in the bag" if who in pos.bag else "", "dim")
        if _acting(pos, who):
            status = Span("acting", "title")
        peril = Span("near death " if figure.lives and near_death(figure, kit) else "", "bad")
        room = width - _width(start) - 11 - len(peril.text)
        return line(start, peril, fit(shortened(kit_line(kit), room).rstrip(","), room + 1), status)
    start = line(_turn_mark(pos, who), _chip(pos, rules, who, 6 if width >= NAMED else 2), " ", state)
    room = width - _width(start) - 1
    return line(start, " ", Span(weapon_word(kit, room), "dim")) if figure.lives and room > 1 else start


def _roster(pos: Position, rules: Rules, side: int, room: Size) -> list[Line]:
    members = _members(pos, side)
    if len(members) <= room.rows:
        return [_row(pos, rules, who, room.columns) for who in members]

    def urgency(who: int) -> tuple[bool, bool, int]:
        figure = pos.figures[who]
        return not _acting(pos, who), not figure.standing, figure.lives - len(figure.danger)

    rows = [_row(pos, rules, who, room.columns) for who in sorted(members, key=urgency)[: room.rows - 1]]
    return [*rows, line(Span(f"and {len(members) - len(rows)} more", "dim"))]


# Dice


def _gods(pos: Position, side: int, width: int) -> Line:
    count, words = pos.gods[side], "gods' dice " if width >= NAMED else "gods' "
    if not count:
        return _first_to_fit(width, line(Span("no gods' dice", "dim")), line(Span("gods' none", "dim")))
    counted = line(words, Span("[?]", "magic-die"), f"x{count}")
    return _first_to_fit(width, line(words, Span("[?]" * count, "magic-die")), counted)


def _pool(pos: Position, rules: Rules) -> tuple[list[Line], list[Line]]:
    """The action dice with successes lit, and the AP with the spent ones out: each at its fullest, and then smaller."""
    act = pos.acting
    target = needs(pos, rules, act)
    tones = ["die"] * (len(act.dice) - act.gods) + ["magic-die"] * act.gods
    faces = [(die, tone if succeeds(die, target) else "dull-die") for die, tone in zip(act.dice, tones, strict=False)]
    rolled = [line(*(dice([die], tone) for die, tone in faces)), line(*(Span(str(die), tone) for die, tone in faces))]
    deadly, spent = min(act.deadly, act.ap), sum(succeeds(die, target) for die in act.dice) - act.ap
    lights = line(Span("D" * deadly, "bad"), Span("#" * (act.ap - deadly), "good"), Span("." * spent, "dim"))
    owed = f", and a {act.owed}" if act.owed else ""
    short = line(Span("AP ", "bold"), lights)
    sure = f", {deadly} Deadly" if deadly else ""
    return rolled, [line(short, f"  {act.ap} to spend{sure}{owed}"), short, line(f"{act.ap} AP")]


def _activation(pos: Position, rules: Rules, room: Size) -> list[Line]:
    """Who acts and what it rolled, in one, two or three rows. Before the roll, who is still to be drawn."""
    act, width = pos.act, room.columns
    if act and act.action and act.dice:
        rolled, ap = _pool(pos, rules)
        who, roll = f"{shortened(pos.actor.name, 12)}: {ACTIONS[act.action]}", roll_words(needs(pos, rules, act))
        title = f"{who} on {roll}" if cell_len(who + roll) + 8 <= width else who
        if room.rows == 1:
            return [_first_to_fit(width, *(line(a, " ", b) for b in ap[1:] for a in rolled), ap[-1])]
        rows = [_first_to_fit(width, *rolled), _first_to_fit(width, *ap)]
        return [heading(title, width, SIDES[pos.actor.side]), *rows][-room.rows :]
    count = line(Span("+", "good"), Span(f" {plural(len(pos.bag), 'figure')} in the bag", "dim")) if pos.round else ()
    if room.rows < 3 or not pos.round:
        return [count, (), ()][: room.rows]
    tokens = line(*(line(_chip(pos, rules, who, 2), " ") for who in pos.bag)) or line(Span("nobody", "dim"))
    return [heading("Still to be drawn", width, "dim"), _first_to_fit(width, tokens, count), ()]


def _sign(pos: Position, zone: int) -> Line:
    """Off the board, there is no painted ground for the shrine's own ink."""
    return line(*(Span(text, "bold" if tone == "site" else tone) for text, tone in shrine_sign(pos, zone)))


def _shrines(pos: Position, rules: Rules, width: int) -> Line:
    if not (sites := shrines(pos, rules)):
        return line(Span("No shrines", "dim"))
    signs = [_sign(pos, zone) for _, _, zone in sites]
    places = [TABLE.names[cell] if number else "centre" for number, cell, _ in sites]
    states = [shrine_state(pos, zone) for _, _, zone in sites]
    full = (line(sign, f" {place} ", state, "  ") for sign, place, state in zip(signs, places, states, strict=True))
    short = (line("  ", sign, f" {place}") for sign, place in zip(signs, places, strict=True))
    held = [Span(str(sum(holder(pos, zone) == side for _, _, zone in sites)), SIDES[side]) for side in (0, 1)]
    tally = line("Shrines held: ", held[0], " to ", held[1])
    return _first_to_fit(width, line(*full)[:-1], line(tally, *short), tally)


def _key(parts: tuple[str, ...], width: int) -> Line:
    return _first_to_fit(width, *(line(Span("".join(parts[:n]), "dim")) for n in range(len(parts), -1, -1)))


def summary(pos: Position, rules: Rules, room: Size) -> list[Line]:
    """Its height depends only on the room and on the number of figures."""
    width = room.columns
    if width >= WIDE and len(pos.figures) + 7 <= room.rows:
        rows, key = [], _WIDE_KEY
        for side in (0, 1):
            gods = _gods(pos, side, width // 2)
            title = heading(shortened(pos.names[side], width // 2 - 5), width - _width(gods) - 1, SIDES[side])
            rows += [line(title, " ", gods), *_roster(pos, rules, side, room)]
    else:
        each, key = Size((width - 1) // 2, room.rows - (2 if room.rows < 12 else 6)), _SHORT_KEY
        left, right = ([_gods(pos, side, each.columns), *_roster(pos, rules, side, each)] for side in (0, 1))
        rows = side_by_side(left, right, width)
    spare = room.rows - len(rows)
    if spare >= 3:
        rows.append(_shrines(pos, rules, width))
    if spare >= 5:
        rows.append(_key(key, width))
    rows += _activation(pos, rules, Size(width, min(room.rows - len(rows), 3)))
    return [fitted(spans, width) for spans in rows]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    held = [
        line(_sign(pos, zone), f" {TABLE.names[cell] if number else 'Centre':7}", shrine_state(pos, zone))
        for number, cell, zone in shrines(pos, rules)
    ]
    return [
        *(Panel(pos.names[side], _cards(pos, rules, side), SIDES[side]) for side in (0, 1)),
        Panel(f"{pos.place}: shrines", held or [line("There are none.")]),
        Panel("Key", [*_KEY, _TRICK_KEY] if any(profile(rules, f).tricks for f in pos.figures) else list(_KEY)),
    ]


def _cards(pos: Position, rules: Rules, side: int) -> list[Line]:
    lines = [line(Span(f"{gods_dice(pos.gods[side])} to spend, {pos.earned[side]} earned", "bold"))]
    for who in _members(pos, side):
        figure, kit = pos.figures[who], profile(rules, pos.figures[who])
        title = Span(f" {figure.name} ", SIDES[side])
        lines.append(line(_turn_mark(pos, who), _chip(pos, rules, who, 2), title, _state(pos, rules, who)))
        if not figure.dead:
            lines += [line(f"{kit.race.name}: {kit_line(kit)}"), line(Span(stat_line(kit, pos.aimed_shots), "dim"))]
            lines += [line(Span(note, "magic")) for note in tricks.notes(rules, figure)]
    return lines
