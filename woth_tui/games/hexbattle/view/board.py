"""The position as it is shown: tiles, panels, sentences and the line protocol's object."""

from typing import Any

from woth_tui.engine.values import Perk, total
from woth_tui.engine.wording import filled
from woth_tui.game.view import SIDES, Line, Panel, Span, Status, Tile, fitted, line, side_by_side
from woth_tui.games.hexbattle.generator.view.board import GLYPHS, MARKER, badge, creature_code, ground_tile, unit_code
from woth_tui.games.hexbattle.rules.attacks import leadership_roll
from woth_tui.games.hexbattle.rules.orders import orders_left
from woth_tui.games.hexbattle.rules.state import PHASES, ROOTED, SURPRISE, Effect, Position, Unit, points, stats
from woth_tui.games.hexbattle.rules.tables import Rules, Stats
from woth_tui.games.hexbattle.rules.troops import Troop
from woth_tui.games.hexbattle.rules.windows import title
from woth_tui.games.hexbattle.view.log import cased
from woth_tui.geometry.arcs import FACING_NAMES, FACINGS, arc
from woth_tui.geometry.hexes import BOARD, DISTANCE, HEXES, SECTION, SECTIONS
from woth_tui.text import labels

WARLORD, COMMANDER, ENGAGED = "@", "+", "x"
UNDERFOOT = GLYPHS | {"hill": "n"}  # beside a unit, a hill's own glyph would read as facing north
# A facing is drawn in the row and at the end that it points to. Dots are left for other signs.
SMALL_ARROWS = (".^.", "../", "..\\", ".v.", "/..", "\\..")
LARGE_ARROWS = (" /^\\ ", "   />", "   \\>", " \\v/ ", "</   ", "<\\   ")
GROUND = {
    None: "Open ground.",
    "forest": "Forest ends a move and blocks sight past it. It gives {cover:+} to saves against shooting.",
    "hill": "A hill gives Advantage over an enemy not on one, and blocks sight past it.",
    "river": "A river is impassable.",
    "bridge": "A bridge is open ground.",
    "ford": "A ford ends a move, and enemies have Advantage over a unit in it.",
    "rampart": "A rampart. It gives {cover:+} to saves against attacks from the enemy's side of the board.",
}
KEY = (
    "BF7 Blue Foot, Strength 7; south is bf7",
    "G B R banner; Foot Archers Horse Monster",
    "^ v / \\ facing   x engaged   n on a hill",
    "@ Warlord   + Commander   * marker",
    "^ hill  & forest  ~ river  = bridge",
    "% ford  # rampart  ! has an effect",
)
ABSENT = {"unplaced": "to be placed", "ambush": "in ambush", "flank": "on a flank march", "destroyed": "destroyed"}


def status(pos: Position) -> Status:
    active = pos.active if pos.round else None
    return Status(
        pos.round, PHASES if pos.round else ("set-up",), pos.phase, active, (points(pos, 0), points(pos, 1)), "Round"
    )


def code(rules: Rules, unit: Unit) -> str:
    base = stats(rules, unit).base
    if unit.people is None:
        return creature_code(base.banner, unit.side)
    return unit_code(Troop(base.banner, base.arm, base.shots > 0, unit.people), unit.side)


def tags(pos: Position) -> list[Span]:
    """Each leader's sign and letters: `@AL`, `+be`."""
    letters = labels(leader.name for leader in pos.leaders)
    return [
        Span((COMMANDER if leader.rank else WARLORD) + cased(pair, leader.side), f"{SIDES[leader.side]} bold")
        for leader, pair in zip(pos.leaders, letters, strict=True)
    ]


def tiles(pos: Position, rules: Rules, large: bool) -> dict[int, Tile]:
    markers, signs = {army.marker for army in pos.armies}, tags(pos)
    board = {cell: ground_tile(cell, pos.field.ground.get(cell), large, cell in markers) for cell in HEXES}
    for number, leader in enumerate(pos.leaders):
        if leader.hex is not None and leader.hex not in pos.lay.at:
            under = board[leader.hex]
            rows = (
                (under.rows[0], line(" ", signs[number], " "), under.rows[2])
                if large
                else (line(signs[number]), under.rows[1])
            )
            board[leader.hex] = Tile(rows, under.ground, solid=True)
    for cell, number in pos.lay.at.items():
        leader_here = pos.leader_at(cell)
        sign = None if leader_here is None else signs[leader_here]
        board[cell] = Tile(_unit_rows(pos, rules, number, sign, cell in markers, large), board[cell].ground, solid=True)
    return board


def _unit_rows(
    pos: Position, rules: Rules, number: int, sign: Span | None, marker: bool, large: bool
) -> tuple[Line, ...]:
    unit = pos.units[number]
    own, ground = stats(rules, unit), pos.field.ground.get(unit.hex)
    tone, northward = f"{SIDES[unit.side]} bold", unit.facing in (5, 0, 1)
    health = "bad bold" if unit.strength <= 2 else "warn" if unit.strength < own.strength else "title"
    clash = Span(ENGAGED, "blood bold") if number in pos.lay.foes else None
    under = Span(MARKER, "warn bold") if marker else Span(UNDERFOOT[ground]) if ground else None
    if large:
        name = line(
            fitted(badge(code(rules, unit), own.base.banner, unit.side), 3),
            Span(f"{min(unit.strength, 99):>2}", health),
        )
        back = line(under or " ", sign or ("  !" if unit.effects else "   "), clash or " ")
        arrow = line(Span(LARGE_ARROWS[unit.facing], tone))
        return (arrow, name, back) if northward else (back, name, arrow)
    strength = str(unit.strength) if unit.strength < 10 else ">"
    name = line(badge(code(rules, unit)[:2], own.base.banner, unit.side), Span(strength, health))
    first = Span(sign.text[0], "warn bold") if sign else under
    spare = iter((first or Span(" "), clash or (under if sign else None) or Span(" ")))
    arrow = line(*(next(spare) if char == "." else Span(char, tone) for char in SMALL_ARROWS[unit.facing]))
    return (arrow, name) if northward else (name, arrow)


# Panels


def effect_name(rules: Rules, effect: Effect) -> str:
    special = {SURPRISE: "Surprise", ROOTED: "Cannot move", "push": "Pushed"}
    name = special.get(effect.key) or rules.council.abilities[effect.key].name
    return f"{name} ({effect.arc})" if effect.arc else name


def ending(pos: Position, effect: Effect) -> str:
    user = pos.armies[pos.leaders[effect.leader].side].name
    return {
        "phase": "this phase",
        "turn": "this turn",
        "next-turn": f"until {user}'s next turn",
        "movement": f"until {user} has moved",
        "attack": "until it attacks",
    }[effect.until]


def in_force(pos: Position) -> list[tuple[Unit, Effect]]:
    """The shortest-lived first."""
    found = [(unit, effect) for unit in pos.units if unit.state == "field" for effect in unit.effects]
    return sorted(found, key=lambda pair: pair[1].until == "attack")


def _attempt_word(pos: Position, number: int) -> Span:
    leader = pos.leaders[number]
    return Span("slain", "bad") if leader.dead else Span("used", "dim") if leader.attempted else Span("ready")


def _orders_line(pos: Position) -> Line:
    counts = (
        Span(f" {name[0].upper()}:{n}", "bold" if n else "dim")
        for name, n in zip(SECTIONS, orders_left(pos), strict=True)
    )
    return line("Orders left", *counts)


def _goal(pos: Position, rules: Rules) -> str:
    return f"{pos.target} to win; {rules.battle.rounds} rounds"


def summary(pos: Position, rules: Rules, width: int) -> list[Line]:
    signs = tags(pos)
    north, south = (
        [line(signs[n], " ", _attempt_word(pos, n)) for n, leader in enumerate(pos.leaders) if leader.side == side][:4]
        for side in (0, 1)
    )
    lines = [
        _orders_line(pos) if pos.orders else line(Span(_goal(pos, rules), "dim")),
        *side_by_side(north, south, width),
    ]
    effects = in_force(pos)
    for unit, effect in effects[: 3 if len(effects) == 3 else 2]:
        short = {
            "next-turn": f"till {'NS'[pos.leaders[effect.leader].side]}",
            "attack": "once",
            "movement": "1 move",
        }
        end = f" {short.get(effect.until, effect.until)}"
        name = line(Span(f"{BOARD.names[unit.hex]} ", SIDES[unit.side]), effect_name(rules, effect))
        lines.append(line(fitted(name, width - len(end)), Span(end, "dim")))
    if len(effects) > 3:
        lines.append(line(Span(f"{len(effects) - 2} more effects: see info", "dim")))
    return [fitted(spans, width) for spans in lines]


def profile(own: Stats) -> str:
    """A unit's numbers, with its perks counted in."""
    base, save = own.base, max(2, own.base.save - total(own.save))
    parts = [
        f"Move {own.move}",
        f"Attacks {base.attacks + total(own.attacks)}",
        f"Save {save}+" if save < 7 else "no Save",
    ]
    parts.append(
        "no Break Tests" if base.leadership is None else f"Leadership {base.leadership + total(own.leadership)}"
    )
    if base.shots:
        parts.append(f"shoots {base.shots + total(own.shots)} dice {base.range} hexes")
    return ", ".join(parts)


def _perks(perks: tuple[Perk, ...]) -> list[str]:
    return [f"{perk.name} {perk.value:+} {perk.stat}" for perk in perks]


def _leader_lines(pos: Position, rules: Rules, number: int, sign: Span) -> list[Line]:
    leader = pos.leaders[number]
    where = "" if leader.hex is None else f" {BOARD.names[leader.hex]}"
    head = line(
        sign, f" {leader.name}{where} Ld {leadership_roll(pos, rules, number).needs} ", _attempt_word(pos, number)
    )
    names = [rules.council.abilities[key].name for key in leader.abilities] + _perks(leader.perks)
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
    doing = "engaged" if number in pos.lay.foes else "moved" if unit.moved else ""
    card = line(name, f" {BOARD.names[unit.hex]} {unit.strength}/{own.strength} {doing}")
    return [card, *(line(Span(f"    {text}", "dim")) for text in _perks(unit.perks))]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    battle = [line(_goal(pos, rules)), *([_orders_line(pos)] if pos.orders else [])]
    for unit, effect in in_force(pos):
        where = Span(f"{BOARD.names[unit.hex]} ", SIDES[unit.side])
        battle.append(line(where, effect_name(rules, effect), Span(f" {ending(pos, effect)}", "dim")))
    councils, armies, signs = [], [], tags(pos)
    for side, army in enumerate(pos.armies):
        staff = [n for n, leader in enumerate(pos.leaders) if leader.side == side]
        heading = f"{army.name}: {points(pos, side)} of {pos.target} points" + (
            f", {army.council}" if army.council else ""
        )
        councils.append(
            Panel(heading, [row for n in staff for row in _leader_lines(pos, rules, n, signs[n])], SIDES[side])
        )
        units = [row for n, unit in enumerate(pos.units) if unit.side == side for row in _unit_lines(pos, rules, n)]
        armies.append(Panel(f"{army.name}'s units", units, SIDES[side]))
    return [
        Panel(pos.title or "The battle", battle),
        *councils,
        Panel("Key", [line(Span(text, "dim")) for text in KEY]),
        *armies,
    ]


# Sentences


def _about_unit(pos: Position, rules: Rules, number: int) -> list[str]:
    unit = pos.units[number]
    own = stats(rules, unit)
    found = [
        f"{pos.armies[unit.side].name}'s {own.base.banner} banner, Strength {unit.strength} of {own.strength}, "
        f"facing {FACING_NAMES[unit.facing]}.",
        f"{profile(own)}.",
    ]
    if own.perks:
        found.append(f"Counting {', '.join(_perks(own.perks))}.")
    for foe in pos.lay.foes.get(number, ()):
        enemy = pos.units[foe]
        found.append(
            f"Engaged with {enemy.name} at {BOARD.names[enemy.hex]}, to its {arc(unit.hex, unit.facing, enemy.hex)}."
        )
    return found + [f"{effect_name(rules, effect)}, {ending(pos, effect)}." for effect in unit.effects]


def _about_leader(pos: Position, rules: Rules, number: int) -> str:
    leader = pos.leaders[number]
    names = [
        ability.name for key, ability in rules.council.abilities.items() if key in leader.abilities or not ability.list
    ]
    return (
        f"{pos.armies[leader.side].name}'s {title(leader)}, {leader.name}, Leadership "
        f"{leadership_roll(pos, rules, number).needs}, {'no' if leader.attempted else 'one'} attempt left: "
        f"{', '.join(names + _perks(leader.perks))}."
    )


def ground_text(rules: Rules, ground: str | None) -> str:
    cover = rules.battle.forest_cover if ground == "forest" else rules.battle.rampart_cover
    return filled(GROUND[ground], {"cover": cover})


def describe(pos: Position, rules: Rules, cell: int) -> list[str]:
    unit, leader, ground = pos.lay.at.get(cell), pos.leader_at(cell), pos.field.ground.get(cell)
    brief, full = [], []
    if unit is not None:
        brief.append(f"{pos.units[unit].name} {pos.units[unit].strength}/{stats(rules, pos.units[unit]).strength}")
        full += _about_unit(pos, rules, unit)
    if leader is not None:
        brief.append(pos.leaders[leader].name)
        full.append(_about_leader(pos, rules, leader))
    full.append(ground_text(rules, ground))
    for side, army in enumerate(pos.armies):
        if army.marker == cell:
            brief.append("marker")
            full.append(f"A victory marker: a point to {pos.armies[1 - side].name} while one of its units stands here.")
    sections = " and ".join(name for name, cells in zip(SECTIONS, SECTION, strict=True) if cells >> cell & 1)
    return [", ".join([*brief, ground] if ground else brief) or "open ground", *full, f"Section: {sections}."]


def look(pos: Position, rules: Rules) -> list[str]:
    north, south = (f"{army.name} {points(pos, side)}" for side, army in enumerate(pos.armies))
    found = [f"{north}, {south}; {_goal(pos, rules)}."]
    if pos.orders:
        found.append(
            f"Orders left: {', '.join(f'{name} {n}' for name, n in zip(SECTIONS, orders_left(pos), strict=True))}."
        )
    for number, unit in enumerate(pos.units):
        if unit.state != "field":
            found.append(f"{pos.armies[unit.side].name}'s {unit.name} is {ABSENT[unit.state]}.")
            continue
        ground = pos.field.ground.get(unit.hex)
        about = _about_unit(pos, rules, number)
        enemies = [pos.units[n] for n in pos.lay.fielded[1 - unit.side]]
        if enemies and number not in pos.lay.foes:
            enemy = min(enemies, key=lambda enemy: DISTANCE[unit.hex][enemy.hex])
            about.append(f"Nearest enemy: {enemy.name}, {BOARD.way(unit.hex, enemy.hex)}.")
        where = BOARD.names[unit.hex] + (f" ({ground})" if ground else "")
        found.append(" ".join([f"{unit.name} at {where}:", about[0], *about[2:]]))
    for number, leader in enumerate(pos.leaders):
        if leader.hex is not None:
            found.append(f"At {BOARD.names[leader.hex]}, {_about_leader(pos, rules, number)}")
    for kind in GLYPHS:
        if cells := [BOARD.names[patch.hex] for patch in pos.field.patches if patch.kind == kind]:
            found.append(f"{kind.capitalize()}: {', '.join(cells)}.")
    return found + [
        f"{army.name} guards a marker at {BOARD.names[army.marker]}." for army in pos.armies if army.marker is not None
    ]


def public(pos: Position, rules: Rules) -> dict[str, Any]:
    def name(cell: int | None) -> str | None:
        return None if cell is None else BOARD.names[cell]

    return {
        "round": pos.round,
        "phase": pos.phase,
        "active": SIDES[pos.active],
        "first": SIDES[pos.first],
        "target": pos.target,
        "orders": dict(zip(SECTIONS, orders_left(pos), strict=True)),
        "sides": {
            SIDES[side]: {
                "name": army.name,
                "council": army.council,
                "points": points(pos, side),
                "marker": name(army.marker),
            }
            for side, army in enumerate(pos.armies)
        },
        "terrain": [{"hex": name(patch.hex), "kind": patch.kind} for patch in pos.field.patches],
        "units": [
            {
                "id": unit.id,
                "name": unit.name,
                "side": SIDES[unit.side],
                "kind": unit.kind,
                "people": unit.people,
                "banner": stats(rules, unit).base.banner,
                "state": unit.state,
                "hex": name(unit.hex if unit.state == "field" else None),
                "facing": FACINGS[unit.facing],
                "strength": unit.strength,
                "moved": unit.moved,
                "engaged": [pos.units[foe].id for foe in pos.lay.foes.get(number, ())],
                "effects": [{"effect": effect.key, "until": effect.until} for effect in unit.effects],
            }
            for number, unit in enumerate(pos.units)
        ],
        "leaders": [
            {
                "id": leader.id,
                "name": leader.name,
                "side": SIDES[leader.side],
                "title": title(leader),
                "hex": name(leader.hex),
                "dead": leader.dead,
                "attempted": leader.attempted,
                "abilities": list(leader.abilities),
            }
            for leader in pos.leaders
        ],
    }
