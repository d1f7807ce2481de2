"""A scenario as a sheet to print: the map, both armies and the rolls, on A4. It reads without colour too."""

from math import hypot, sqrt
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rich.cells import cell_len, chop_cells

from woth_tui.games.hexbattle.generator.model import Scenario
from woth_tui.games.hexbattle.generator.sectors import SECTOR_NAMES, number_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.generator.view import sentences
from woth_tui.games.hexbattle.generator.view.board import muster_roll
from woth_tui.games.hexbattle.generator.view.counters import Kind, code
from woth_tui.games.hexbattle.rules.troops import GROUNDS, WATER, Ground
from woth_tui.geometry.hexes import BESIDE, BOARD, EDGE, HEXES, STEPS, XY
from woth_tui.text import one_line, plural

# Lengths are in tenths of a millimetre.
WIDTH, HEIGHT, MARGIN = 2100, 2970, 140
HALF_HEX = (WIDTH - 2 * MARGIN) / 26
RADIUS = HALF_HEX * 2 / sqrt(3)
ROW, TYPE = 48, 30  # a line of text, and its letters
INK, FAINT, STREAM = "#222", "#777", "#5b9bd0"
FILLS = {"hill": "#e9d5a5", "forest": "#c3dcae", "rampart": "#e2ddd5", **dict.fromkeys(WATER, "#e3f0f8")}
BANNERS = {"green": "#2c7a39", "blue": "#234f9e", "red": "#b3261e"}
Point = tuple[float, float]


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    shown = {k.replace("_", "-"): f"{round(v, 1):g}" if isinstance(v, float) else str(v) for k, v in attributes.items()}
    return SubElement(parent, tag, shown)


def _text(parent: Element, x: float, y: float, text: str, size: float = TYPE, **attributes: object) -> None:
    _add(parent, "text", x=x, y=y, font_size=size, **attributes).text = one_line(text)


def _at(parent: Element, x: float, y: float, scale: float = 1) -> Element:
    return _add(parent, "g", transform=f"translate({x:.1f} {y:.1f}) scale({scale:g})")


def _wrapped(text: str, width: float) -> list[str]:
    columns, rows = int(width / (0.56 * TYPE)), [""]
    for word in (part for whole in text.split() for part in chop_cells(whole, columns)):
        if cell_len(rows[-1] + word) > columns:
            rows.append("")
        rows[-1] += f"{word} "
    return rows


def _paragraph(page: Element, x: float, y: float, width: float, text: str, **attributes: object) -> float:
    """Write wrapped text below `y`, and say where it ends."""
    for row in _wrapped(text, width):
        y += ROW
        _text(page, x, y, row, TYPE, **attributes)
    return y


# The map


def _hexagon(spot: Element, kind: Ground | None) -> None:
    corners = [(0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1)]
    points = " ".join(f"{x * HALF_HEX:.1f},{y * RADIUS / 2:.1f}" for x, y in corners)
    _add(spot, "polygon", points=points, fill=FILLS.get(kind or "", "#fff"), stroke="#999", stroke_width=2)


def _toward(way: int) -> Point:
    """The middle of one side of a hex."""
    return STEPS[way][0] * HALF_HEX / 2, STEPS[way][1] * RADIUS * 0.75


def _banks(cell: int, ground: dict[int, Ground]) -> list[Point]:
    """The sides of a river hex that the water flows through."""
    wet = [way for way, other in enumerate(BESIDE[cell]) if other is not None and ground.get(other) in WATER]
    if EDGE >> cell & 1 and len(wet) < 2:
        off = [way for way, other in enumerate(BESIDE[cell]) if other is None]
        wet.append(min(off, key=lambda way: abs((way - wet[0]) % 6 - 3)) if wet else off[0])
    return [_toward(way) for way in wet]


def _water(spot: Element, ends: list[Point]) -> None:
    if len(ends) == 2:
        path = "M{:.1f} {:.1f}Q0 0 {:.1f} {:.1f}".format(*ends[0], *ends[1])
    else:  # a spring or a fork
        path = "".join(f"M0 0L{x:.1f} {y:.1f}" for x, y in ends)
        _add(spot, "circle", r=19 if len(ends) > 2 else 32, fill=STREAM)
    _add(spot, "path", d=path or "M0 0", fill="none", stroke=STREAM, stroke_width=38)


def _crossing(spot: Element, kind: Ground, ends: list[Point]) -> None:
    (ax, ay), (bx, by) = ends if len(ends) == 2 else (_toward(1), _toward(4))
    length = hypot(bx - ax, by - ay)
    cos, sin = (bx - ax) / length, (by - ay) / length
    turned = _add(
        spot, "g", transform=f"matrix({cos:.3f} {sin:.3f} {-sin:.3f} {cos:.3f} {(ax + bx) / 4:.1f} {(ay + by) / 4:.1f})"
    )
    if kind == "bridge":
        _add(turned, "rect", x=-15, y=-34, width=30, height=68, fill="#e8dcc4")
        rails = "M-24 -42l9 9v66l-9 9M24 -42l-9 9v66l9 9"
        _add(turned, "path", d=rails, fill="none", stroke=INK, stroke_width=5)
    else:
        for y in (-30, -10, 10, 30):
            _add(turned, "ellipse", cy=y, rx=12, ry=7, fill="#fff", stroke=INK, stroke_width=3)


def _symbol(spot: Element, kind: Ground, ends: list[Point]) -> None:
    if kind == "hill":
        slopes = "M-58 38Q-26 -36 8 38M-8 8Q22 -50 58 38"
        _add(spot, "path", d=slopes, fill="none", stroke="#8a6a2c", stroke_width=5, stroke_linecap="round")
    elif kind == "forest":
        for x, y in ((-42, -24), (42, -24), (0, -4), (-26, 26), (26, 26)):
            _add(spot, "path", d=f"M{x} {y - 18}l15 36h-12v9h-6v-9h-12z", fill="#3f7a3a")
    elif kind == "rampart":
        wall = "M-60 40v-36h17v14h17v-14h17v14h18v-14h17v14h17v-14h17v36z"
        _add(spot, "path", d=wall, fill="#8d857a", stroke=INK, stroke_width=3)
    else:
        _water(spot, ends)
        if kind != "river":
            _crossing(spot, kind, ends)


def _counter(spot: Element, kind: Kind, side: int) -> None:
    """North's are solid and South's hollow. Each points at the enemy."""
    colour, shape = BANNERS[kind.banner], "M-42 {0}h84v{1}l-42 {2}l-42 {3}z"
    outline = shape.format(22, -42, -14, 14) if side else shape.format(-22, 42, 14, -14)
    _add(spot, "path", d=outline, fill="#fff" if side else colour, stroke=colour, stroke_width=5)
    _text(spot, 0, 8, code(kind, side), 21, text_anchor="middle", font_weight="bold", fill=colour if side else "#fff")


def _star(spot: Element) -> None:
    points = "0,-24 6,-8 23,-7 10,3 14,19 0,10 -14,19 -10,3 -23,-7 -6,-8"
    _add(spot, "polygon", points=points, fill="#f4c430", stroke=INK, stroke_width=3)


def _map(page: Element, scenario: Scenario, rules: ScenarioRules, top: float) -> float:
    ground, bottom = scenario.ground, top + 14 * RADIUS

    def spot(cell: int, down: float = 0) -> Element:
        x, y = XY[cell]
        return _at(page, MARGIN + (x + 1) * HALF_HEX, top + RADIUS * (1 + 1.5 * y) + down)

    for cell in HEXES:
        _hexagon(here := spot(cell), ground.get(cell))
        if cell in ground:
            _symbol(here, ground[cell], _banks(cell, ground))
    for x in (8, 18):
        dashed = {"stroke": "#a33", "stroke_width": 4, "stroke_dasharray": "16 12"}
        _add(page, "path", d=f"M{MARGIN + x * HALF_HEX:.1f} {top - 10:.1f}V{bottom + 10:.1f}", **dashed)
    for cell in HEXES:
        # The halo is a text of its own, since some programs ignore `paint-order` and would put it on top.
        here, paper = spot(cell), FILLS.get(ground.get(cell, ""), "#fff")
        halo = {"fill": paper, "stroke": paper, "stroke_width": 7, "aria_hidden": "true"}
        _text(here, 0, -44, BOARD.names[cell], 21, text_anchor="middle", **halo)
        _text(here, 0, -44, BOARD.names[cell], 21, text_anchor="middle", fill="#555")
    for side, army in enumerate(scenario.armies):
        for kind, _, hexes in muster_roll(army, rules.council):
            for name in hexes:
                _counter(spot(BOARD.index[name]), kind, side)
        if army.marker:
            _star(spot(BOARD.index[army.marker], 50))
    for x, section in ((4, "west"), (13, "centre"), (22, "east")):
        for y, half in ((top - 16, "north"), (bottom + 36, "south")):
            name = f"{half}-{section}".upper()
            _text(page, MARGIN + x * HALF_HEX, y, name, 22, text_anchor="middle", fill=FAINT, letter_spacing=3)
    return bottom + 40


def _legend(page: Element, y: float) -> float:
    for place, kind in enumerate((*GROUNDS, None)):
        x = MARGIN + 30 + place * 250
        spot = _at(page, x, y + 60, 0.42 if kind else 1)
        if kind:
            _hexagon(spot, kind)
            _symbol(spot, kind, [_toward(1), _toward(4)])
        else:
            _star(spot)
        _text(page, x + 42, y + 70, kind or "victory marker", 27)
    return y + 110


# The lists


def _heading(page: Element, x: float, y: float, width: float, text: str) -> float:
    _text(page, x, y + 80, text, 38, font_weight="bold")
    _add(page, "path", d=f"M{x:.1f} {y + 96:.1f}h{width:.1f}", stroke=INK, stroke_width=2)
    return y + 100


def _army(page: Element, scenario: Scenario, rules: ScenarioRules, side: int, y: float) -> float:
    army, width = scenario.armies[side], WIDTH / 2 - MARGIN - 30
    x = MARGIN + side * (width + 60)
    y = _heading(page, x, y, width, f"{SIDE_NAMES[side]}: {plural(len(army.units), 'unit')}")
    for kind, title, hexes in muster_roll(army, rules.council):
        _counter(_at(page, x + 26, y + ROW - 10, 0.6), kind, side)
        y = _paragraph(page, x + 70, y, width - 70, f"{len(hexes)} {title} ({kind.banner}): {' '.join(hexes)}")
    for text in (*sentences.trade_words(scenario, side), f"Council: {army.council.name}"):
        y = _paragraph(page, x, y, width, text, font_weight="bold" if text.startswith("Council") else "normal")
    for text in sentences.council_lines(army.council, rules.council):
        y = _paragraph(page, x + 24, y, width - 24, text)
    return y


def _rolls(page: Element, scenario: Scenario, rules: ScenarioRules, y: float) -> float:
    width = (WIDTH - 2 * MARGIN) / 3
    y = _heading(page, MARGIN, y, 3 * width, "Terrain rolls")
    ends = [y] * 3
    for sector in sorted(scenario.sectors, key=number_of):
        column = number_of(sector) % 3
        x, top = MARGIN + column * width, ends[column]
        _text(page, x, top + ROW, SECTOR_NAMES[number_of(sector)].capitalize(), font_weight="bold")
        ends[column] = _paragraph(page, x, top + ROW, width - 20, sentences.roll_words(sector, rules.generator))
    return max(ends)


def as_svg(scenario: Scenario, rules: ScenarioRules) -> str:
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width="210mm", height="297mm")
    SubElement(svg, "title").text = one_line(scenario.name)
    _add(svg, "rect", width="100%", height="100%", fill="#fff")
    page, width = _add(svg, "g", font_family="Helvetica, Arial, sans-serif", fill=INK), WIDTH - 2 * MARGIN
    _text(page, MARGIN, 170, scenario.name, min(76, 1.4 * width / cell_len(scenario.name + " ")), font_weight="bold")
    y = _paragraph(page, MARGIN, 185, width, f"{sentences.headline(scenario)} Seed {scenario.seed}.")
    if scenario.notes:
        y = _paragraph(page, MARGIN, y, width, scenario.notes, font_style="italic")
    y = _legend(page, _map(page, scenario, rules, y + 70))
    y = max(_army(page, scenario, rules, side, y) for side in (0, 1))
    if scenario.sectors:
        y = _rolls(page, scenario, rules, y)
    scale = max(1, (y + 100) / HEIGHT)  # a crowded sheet shrinks to fit the page
    svg.set("viewBox", f"0 0 {WIDTH * scale:.0f} {HEIGHT * scale:.0f}")
    indent(svg)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(svg, encoding="unicode") + "\n"
