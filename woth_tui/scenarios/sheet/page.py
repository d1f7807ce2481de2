"""A sheet on one A4 page of SVG: the map at the top left, and all else in columns around it."""

from itertools import count
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring

from rich.cells import cell_len

from woth_tui.game import AnyGame
from woth_tui.game.view import Tile
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.sheet.chart import Chart
from woth_tui.scenarios.sheet.contents import Sheet
from woth_tui.scenarios.sheet.pen import FIXED, INK, LETTER, PAPER, add, at, stroke, write
from woth_tui.scenarios.sheet.wrapping import wrapped
from woth_tui.storage.home import Home
from woth_tui.text import one_line

TYPE, ROW, GAP, MARGIN = 24, 31, 40, 110
NARROWEST = 2300  # a page's width, in the same measure; it has three columns
LETTERS = 44  # to a column, at the least
KEPT = 8  # a section of so few rows is never split
Entry = tuple[Tile | None, str]  # some words, perhaps after a sample of ground


class Row(NamedTuple):
    text: str
    heading: bool = False
    swatch: Tile | None = None
    kept: int = 1  # how many rows, from this one on, stay in one column


class Page:
    """A crowded sheet is laid out on a wider page, which prints smaller."""

    def __init__(self, sheet: Sheet, chart: Chart, width: int) -> None:
        self.sheet, self.chart, self.width, self.height = sheet, chart, width, width * 297 / 210
        inside = width - 2 * MARGIN
        columns = int((inside + GAP) // (LETTERS * TYPE * LETTER + GAP))
        self.pitch = (inside + GAP) / columns
        self.letters = int((self.pitch - GAP) / (TYPE * LETTER))
        about = (sheet.headline, one_line(sheet.scenario.notes))
        self.about = [row for text in about for row in wrapped(text, int(inside / (TYPE * LETTER)))]
        self.top = MARGIN + 90 + ROW * len(self.about)
        spanned = columns * 2 // 3 + (columns % 3 == 1)
        self.scale = (spanned * self.pitch - GAP) / chart.width
        below = self.top + self.scale * chart.height
        beside = [(column, float(self.top)) for column in range(spanned, columns)]
        # Read down beside the map, and then across the page under it.
        self.frames = [(column, top, below) for column, top in beside]
        self.frames += [(column, below + ROW, self.height - MARGIN) for column in range(columns)]

    def _rows(self, title: str, entries: list[Entry]) -> list[Row]:
        rows = [Row(text, heading=True) for text in wrapped(title, self.letters)]
        for tile, text in entries:
            parts = wrapped(f"   {text}" if tile else text, self.letters, "   " if tile else "  ")
            rows += [Row(part, swatch=tile, kept=min(len(parts), KEPT)) for part in parts[:1]]
            rows += map(Row, parts[1:])
        opening = len(rows) if len(rows) <= KEPT else 1 + max(rows[1].kept, 2)
        return [rows[0]._replace(kept=opening), *rows[1:]]

    def flow(self, blocks: list[tuple[str, list[Entry]]]) -> list[tuple[float, float, Row]] | None:
        """Where each row goes; None if they do not all fit."""
        placed, frames = [], iter(self.frames)
        column, y, bottom = next(frames)
        for title, entries in blocks:
            for row in self._rows(title, entries):
                if y + ROW * row.kept > bottom:
                    if (frame := next(frames, None)) is None:
                        return None
                    column, y, bottom = frame
                y += ROW
                placed.append((MARGIN + column * self.pitch, y, row))
            y += ROW / 2
        return placed

    def draw(self, page: Element, placed: list[tuple[float, float, Row]]) -> None:
        name = self.sheet.scenario.name
        size = min(70, (self.width - 2 * MARGIN) / (LETTER * cell_len(name + " ")))
        write(page, MARGIN, MARGIN + 50, name, size, font_weight="bold")
        for number, text in enumerate(self.about):
            write(page, MARGIN, MARGIN + 95 + ROW * number, text, TYPE)
        self.chart.draw(at(page, MARGIN, self.top, self.scale))
        for x, y, (text, heading, swatch, _) in placed:
            indent = (len(text) - len(text.lstrip())) * TYPE * LETTER
            write(page, x + indent, y, text.lstrip(), TYPE, font_weight="bold" if heading else "normal")
            if heading:
                stroke(page, f"M{x:.1f} {y + 7:.1f}h{self.pitch - GAP:.1f}", 1.5)
            if swatch:
                self.chart.ground(spot := at(page, x + 16, y - 8, 0.3), swatch)
                self.chart.counter(spot, swatch)


def as_svg(game: AnyGame, home: Home, scenario: Scenario) -> str:
    sheet = Sheet(game, home, scenario)
    chart = Chart(sheet)
    blocks: list[tuple[str, list[Entry]]] = [(title, [(None, row) for row in rows]) for title, rows in sheet.sections()]
    blocks.append(("Key", [(None, f"Black counters: {sheet.names[0]}. White: {sheet.names[1]}."), *sheet.key()]))
    pages = (Page(sheet, chart, width) for width in count(NARROWEST, 100))
    page, placed = next((page, placed) for page in pages if (placed := page.flow(blocks)))
    svg = Element("svg", xmlns="http://www.w3.org/2000/svg", width="210mm", height="297mm")
    svg.set("viewBox", f"0 0 {page.width} {page.height:.0f}")
    svg.set("xml:space", "preserve")
    SubElement(svg, "title").text = one_line(scenario.name)
    add(svg, "rect", width="100%", height="100%", fill=PAPER)
    page.draw(add(svg, "g", font_family=FIXED, fill=INK), placed)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + tostring(svg, encoding="unicode") + "\n"
