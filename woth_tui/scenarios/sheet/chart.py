"""A sheet's map, in black and greys. A cell is 100 wide, and whoever draws the map scales it."""

from collections import Counter
from math import atan2, degrees, sqrt
from xml.etree.ElementTree import Element

from rich.cells import cell_len

from woth_tui.game.view import Tile, plain
from woth_tui.geometry import hexes, square
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.layout import Size
from woth_tui.scenarios.rules.state import hazard_cells, situation
from woth_tui.scenarios.sheet.contents import Sheet
from woth_tui.scenarios.sheet.pen import FIXED, GREY, INK, LETTER, PAPER, add, at, label, stroke, write

Point = tuple[float, float]
RADIUS = 100 / sqrt(3)  # of a hex
HEXAGON: list[Point] = [(x * 50, y * RADIUS / 2) for x, y in ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))]
SQUARE: list[Point] = [(-50.0, -50.0), (50, -50), (50, 50), (-50, 50)]
WET = ("water", "ford", "bridge")
FILLS = {"wall": "#444", "zone": "#eee", "site": "#eee", "open": PAPER}
SYMBOLS = {
    "hill": "M-41 27Q-18 -26 6 27M-6 6Q16 -36 41 27",
    "forest": "M-20 -30l14 34h-28zM-20 4v12M20 -12l14 34h-28zM20 22v12",
    "rock": "M-36 26l10 -34l20 -12l14 20l4 26zM10 8l14 -8l12 26h-24",
    "water": "M-36 -14q12 -14 24 0t24 0t24 0M-36 16q12 -14 24 0t24 0t24 0",
    "cover": "M-38 -22h76v44h-76zM-38 0h76M0 -22v22M-19 0v22M19 0v22",
    "rampart": "M-42 28v-26h12v10h12v-10h12v10h12v-10h12v10h12v-10h12v26z",
}


class Chart:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet, self.grid, self.hexed = sheet, sheet.grid, sheet.grid is hexes.BOARD
        self.corners = HEXAGON if self.hexed else SQUARE
        self.tiles = sheet.bare.tiles(sheet.pos, sheet.rules, Size(6, 3) if self.hexed else Size(4, 2))
        if self.hexed:
            self.centres = [(55 + x * 50.0, RADIUS * (1.1 + 1.5 * y)) for x, y in hexes.XY]
        else:
            self.centres = [(130 + x * 100.0, 120 + y * 100.0) for x, y in square.XY]
        self.width, self.height = (max(axis) + 62 for axis in zip(*self.centres, strict=True))
        self.type = 22 if self.hexed else 48  # of the names of things

    def draw(self, chart: Element) -> None:
        for cell, tile in self.tiles.items():
            self.ground(at(chart, *self.centres[cell]), tile, self._banks(cell) if self.hexed else None)
        if self.hexed:
            for x in (405, 905):  # the sections
                stroke(chart, f"M{x} 0V{self.height:.0f}", 2, GREY, stroke_dasharray="4 8")
        names = self._areas(chart) if self.sheet.pos.mission else []
        self._rulers(chart)
        for cell, tile in self.tiles.items():
            self.counter(at(chart, *self.centres[cell]), tile)
        if self.sheet.pos.mission:
            self._name(chart, [*names, *self._props(chart)])

    # Ground

    def ground(self, spot: Element, tile: Tile, banks: list[Point] | None = None) -> None:
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in self.corners)
        add(spot, "polygon", points=points, fill=FILLS.get(tile.ground, "#e4e4e4"), stroke="#999", stroke_width=1.5)
        if self.hexed and tile.ground in WET:
            _river(spot, tile.ground, banks or [(-50, 0), (50, 0)])
        elif tile.ground in SYMBOLS:
            stroke(spot, SYMBOLS[tile.ground], 3 if self.hexed else 5, GREY, stroke_linejoin="round")

    def _banks(self, cell: int) -> list[Point]:
        """The middles of the sides of a hex that water would flow through."""
        beside = hexes.BESIDE[cell]
        wet = [way for way, other in enumerate(beside) if other is not None and self.tiles[other].ground in WET]
        if None in beside and len(wet) < 2:
            off = [way for way, other in enumerate(beside) if other is None]
            wet.append(min(off, key=lambda way: abs((way - wet[0]) % 6 - 3)) if wet else off[0])
        return [(hexes.STEPS[way][0] * 25, hexes.STEPS[way][1] * RADIUS * 0.75) for way in wet]

    def _rulers(self, chart: Element) -> None:
        for name, (x, y) in zip(self.grid.names, self.centres, strict=True):
            if self.hexed:
                label(chart, x, y - 35, name, 14, GREY)
                continue
            if name[1:] == "1":
                write(chart, x, 52, name[0], 48, text_anchor="middle")
            if name[0] == "A":
                write(chart, 68, y + 16, name[1:], 48, text_anchor="end")

    def counter(self, spot: Element, tile: Tile) -> None:
        """As on the screen. p1's are solid and p2's hollow."""
        rows = [text for row in tile.rows if (text := plain(row).strip())]
        first = tile.solid and any("p1" in tone for row in tile.rows for _, tone in row)
        (across, down), size = ((78, 60), 19) if self.hexed else ((96, 90), 37)
        if tile.solid:
            box = {"x": -across / 2, "y": -down / 2, "width": across, "height": down, "rx": 10}
            add(spot, "rect", fill=INK if first else PAPER, stroke=INK, stroke_width=3, **box)
        for number, text in enumerate(rows):
            y = (number - len(rows) / 2 + 0.85) * size
            if tile.solid:
                write(spot, 0, y, text, size, text_anchor="middle", font_family=FIXED, fill=PAPER if first else INK)
            else:
                label(spot, 0, y, text, size, font_family=FIXED, font_weight="bold")

    # The mission

    def _outline(self, cells: int) -> str:
        edges: Counter[tuple[tuple[int, int], ...]] = Counter()
        for x, y in (self.centres[cell] for cell in cells_of(cells)):
            ring = [(round(x + dx), round(y + dy)) for dx, dy in self.corners]
            edges.update(tuple(sorted(pair)) for pair in zip(ring, ring[1:] + ring[:1], strict=True))
        return "".join("M{} {}L{} {}".format(*edge[0], *edge[1]) for edge, count in edges.items() if count == 1)

    def _areas(self, chart: Element) -> list[tuple[str, int]]:
        pos, names, width = self.sheet.pos, [], self.type / 5
        for hazard in pos.mission.plan.hazards:
            cells = hazard_cells(pos, hazard, hazard.starts)
            for cell in cells_of(cells):
                stroke(at(chart, *self.centres[cell]), "M-40 0l34 -34M-30 30l60 -60M6 34l34 -34", width / 2)
            stroke(chart, self._outline(cells) or "M0 0", width / 2)
            names += [(hazard.name, cells)] if cells else []
        for name, area in pos.mission.plan.places.items():
            cells = self.grid.area(area)
            stroke(chart, self._outline(cells), width * 1.2, stroke_linecap="round")
            names.append((name, cells))
        return names

    def _props(self, chart: Element) -> list[tuple[str, int]]:
        """A diamond can be carried, and a disc is in the way."""
        now, names = situation(self.sheet.pos), []
        for prop in self.sheet.pos.mission.plan.props:
            cell = now.prop_cell(prop.name)
            x, y = self.centres[cell]
            spot = (
                at(chart, x + 36, y + 36, 0.5) if self.tiles[cell].solid else at(chart, x, y, 0.7 if self.hexed else 1)
            )
            if prop.carried:
                add(spot, "path", d="M0 -42l42 42l-42 42l-42 -42z", fill=PAPER, stroke=INK, stroke_width=9)
                add(spot, "circle", r=11)
            else:
                add(spot, "circle", r=40, fill=GREY, stroke=INK, stroke_width=9)
            names.append((prop.name, 1 << cell))
        return names

    def _name(self, chart: Element, names: list[tuple[str, int]]) -> None:
        """Each name goes as near to its thing as it can without covering a counter, a prop or another name."""
        busy = [cell for cell, tile in self.tiles.items() if tile.rows]
        busy += [state.cell for state in self.sheet.pos.mission.props]
        taken = [(x, y, 48.0) for x, y in (self.centres[cell] for cell in busy)]
        for name, cells in names:
            half = cell_len(name) * self.type * LETTER / 2
            free = 0
            for cell, (x, y) in enumerate(self.centres):
                if half <= x <= self.width - half and not any(
                    abs(y - down) < 50 and abs(x - across) < half + reach for across, down, reach in taken
                ):
                    free |= 1 << cell
            nearest = self.grid.nearest(cells, free if self.hexed or cells.bit_count() > 9 else free & ~cells)
            x, y = self.centres[self.grid.middle(cells) if nearest is None else nearest]
            label(chart, x, y + self.type / 3, name, self.type, font_weight="bold")
            taken.append((x, y, half))


def _river(spot: Element, ground: str, ends: list[Point]) -> None:
    if len(ends) == 2:
        path = "M{:.1f} {:.1f}Q0 0 {:.1f} {:.1f}".format(*ends[0], *ends[1])
    else:  # a spring or a fork
        path = "".join(f"M0 0L{x:.1f} {y:.1f}" for x, y in ends)
        add(spot, "circle", r=14 if len(ends) > 2 else 23, fill="#888")
    stroke(spot, path, 27, "#888")
    (ax, ay), (bx, by) = ends if len(ends) == 2 else ((-50, 0), (50, 0))
    turn = f"translate({(ax + bx) / 4:.1f} {(ay + by) / 4:.1f}) rotate({degrees(atan2(by - ay, bx - ax)):.0f})"
    if ground == "bridge":
        deck = add(spot, "g", transform=turn)
        add(deck, "rect", x=-11, y=-24, width=22, height=48, fill=PAPER)
        stroke(deck, "M-17 -30l6 6v48l-6 6M17 -30l-6 6v48l6 6", 4)
    elif ground == "ford":
        stones = add(spot, "g", transform=turn)
        for y in (-21, -7, 7, 21):
            add(stones, "ellipse", cy=y, rx=9, ry=5, fill=PAPER, stroke=INK, stroke_width=2)
