"""The one drawing of a board, for every game, editor and replay: ground, then tints, then counters and marks.

It gives each character its tones. `on:FILL` and `ink:FILL` name a colour of the ground, as `GROUND/SHADE/TINT`.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from woth_tui.game.labels import Place, lettering, patches
from woth_tui.game.view import SIDES, WASHES, Mark, Tile, plain
from woth_tui.geometry.grid import Grid
from woth_tui.geometry.layout import NOWHERE, Layout

Spot = tuple[str, str]  # a character and its tones

PAPER = "paper/0/"
DENSE = ("wall", "cover", "bridge", "rampart")  # ground that is drawn with its glyph in every character
BARE = ("open", "zone")  # ground that takes a wash's own colour
TINTS = ("reach", "target", "danger", "actor", "blast", "beacon")
GLYPHS = {"path": "*", "p1": "•", "p2": "•", "fallen": "X"}  # marks that are a glyph and no tint
UNPAINTED = {"reach": "+", "target": "+", "danger": "!", "actor": "+", "blast": "*", "threat": "!", "reach-threat": "!"}
OVER_LABELS = ("title", "bad", "fallen")  # the tones of a cursor, a hint's number and a wound
BESIDE = {"danger": ">", "struck": "x"}  # to the left of a counter


class Look(NamedTuple):
    tile: Tile
    mark: Mark | None = None
    threatened: bool = False
    cursor: bool = False


class Picture:
    """`painted` is for 256 colours, where ground is a background; otherwise it is all glyphs."""

    def __init__(self, layout: Layout, painted: bool, half_blocks: bool) -> None:
        self.layout, self.painted, self.half_blocks = layout, painted, half_blocks
        self.spots: list[list[Spot]] = [[(" ", "")] * layout.size.columns for _ in range(layout.size.rows)]
        self._looks: dict[int, Look] = {}
        self._fills = {NOWHERE: PAPER}
        self._writing: dict[int, dict[Place, Spot]] = {}  # by cell: its counter or sign, and its mark's glyph
        self._written: dict[Place, Spot] = {}
        self._flanks: dict[int, dict[Place, Spot]] = {}  # by cell: what stands beside it, such as the cursor's brackets
        self._tiles: Mapping[int, Tile] = {}
        self._lettering: dict[Place, Spot] = {}  # the tiles' labels
        self._patches: dict[Place, str] = {}  # and the badges that have no room
        self._places: dict[int, set[Place]] = {}
        for half, owners in enumerate(layout.owners):
            for x, cell in enumerate(owners):
                self._places.setdefault(cell, set()).add((x, half // 2))

    def update(
        self, tiles: Mapping[int, Tile], marks: Mapping[int, Mark], threats: int = 0, cursor: int | None = None
    ) -> set[Place]:
        """Draw whatever has changed, and say where that is."""
        stale: set[Place] = set()
        changed = []
        for cell, tile in tiles.items():
            look = tile, marks.get(cell), bool(threats >> cell & 1), cell == cursor
            if look != self._looks.get(cell):
                changed.append(cell)
                self._looks[cell] = Look(*look)
                for place in self._writing.pop(cell, ()):
                    self._written.pop(place, None)
                stale |= self._places[cell] | self._flanks.pop(cell, {}).keys()
        for cell in sorted(changed, key=lambda cell: cell == cursor):  # the cursor must know its neighbours
            self._draw(cell, self._looks[cell])
            stale |= self._flanks.get(cell, {}).keys()
        if tiles is not self._tiles:
            stale |= self._lettering.keys() | self._patches.keys()
            self._tiles, self._lettering, self._patches = (
                tiles,
                lettering(self.layout, tiles),
                patches(self.layout, tiles),
            )
            stale |= self._lettering.keys() | self._patches.keys()
        flanks = {place: spot for each in self._flanks.values() for place, spot in each.items()}
        if cursor is not None:
            flanks |= self._flanks.get(cursor, {})
        redrawn = set()
        for x, y in stale:
            written = self._written.get((x, y)) or flanks.get((x, y))
            if (x, y) in self._lettering and (written is None or written[1] not in OVER_LABELS):
                written = self._lettering[x, y]
            elif written and (x, y) in self._patches:
                written = written[0], f"{written[1]} {self._patches[x, y]}"
            spot = self._spot(x, y, written)
            if spot != self.spots[y][x]:
                self.spots[y][x] = spot
                redrawn.add((x, y))
        return redrawn

    def is_bare(self, x: int, y: int) -> bool:
        """Is there only ground here?"""
        return not any((x, y) in layer for layer in (self._written, self._lettering, *self._flanks.values()))

    def _draw(self, cell: int, look: Look) -> None:
        tile, mark = look.tile, look.mark
        tint = self._tint(look)
        ground = tile.wash if tile.wash and (tile.ground in BARE or tile.wash == "hazard") else tile.ground
        self._fills[cell] = f"{ground}/{self.layout.shades[cell]}/{tint or tile.wash}"
        flanks = dict(self._beside(cell, look))
        if flanks:
            self._flanks[cell] = flanks
        hemmed_in = look.cursor and all(place in self._written for place in flanks)
        writing = dict(self._counter(cell, look, hemmed_in))
        tone = next((tone for tone in (mark.tone, mark.trace) if tone in GLYPHS), "") if mark else ""
        if mark and (mark.glyph or (tone and not tile.rows)) and not tile.solid:
            writing[self._middle(cell)] = mark.glyph or GLYPHS[tone], tone or "title"
        elif tint in UNPAINTED and not (self.painted or tile.rows):
            writing[self._middle(cell)] = UNPAINTED[tint], tint
        self._writing[cell] = writing
        self._written |= writing

    def _tint(self, look: Look) -> str:
        if look.cursor and not look.tile.solid:
            return "cursor"
        tone = look.mark.tone if look.mark and look.mark.tone in TINTS else ""
        if look.threatened and tone in ("", "reach"):
            return "reach-threat" if tone else "threat"
        return tone

    def _middle(self, cell: int) -> Place:
        (left, top), (columns, rows) = self.layout.origins[cell], self.layout.scale.counter
        return left + (columns - 1) // 2, top + (rows - 1) // 2

    def _counter(self, cell: int, look: Look, hemmed_in: bool) -> Iterator[tuple[Place, Spot]]:
        state = self._counter_state(cell, look, hemmed_in) if look.tile.solid else ""
        left, top = self.layout.origins[cell]
        for y, spans in enumerate(look.tile.rows, top):
            x = left
            for text, tone in spans:
                for character in text:
                    if tone or character != " ":  # a blank with no tone lets the ground show
                        yield (x, y), (character, f"{tone} {state}".strip() if state and tone else tone)
                    x += 1

    def _counter_state(self, cell: int, look: Look, hemmed_in: bool) -> str:
        """A tone that the palette lays over a counter's own."""
        tone = look.mark.tone if look.mark else ""
        if tone == "hit":
            return "flash"
        if look.cursor and (hemmed_in or not self.painted):
            return "pointed"
        if look.cursor or tone == "actor":
            return "lit"
        touching = self.layout.scale.across == self.layout.scale.counter.columns
        shade = "darker" if touching and self.layout.shades[cell] % 2 else ""  # so that neighbours are not one word
        return f"{shade} choosable" if tone == "target" else shade

    def _beside(self, cell: int, look: Look) -> Iterator[tuple[Place, Spot]]:
        tile, mark = look.tile, look.mark
        (left, top), (columns, rows) = self.layout.origins[cell], self.layout.scale.counter
        found = []
        if tile.badge:
            opening, closing, y = tile.badge.text[0], tile.badge.text[1], self._middle(cell)[1]
            found += [((left - 1, y), (opening, tile.badge.tone)), ((left + columns, y), (closing, tile.badge.tone))]
        if look.cursor and (tile.solid or not self.painted):
            solid = [y for y, spans in enumerate(tile.rows) if any("counter" in tone for _, tone in spans)]
            for y in solid or range(rows):
                width = len(plain(tile.rows[y])) if tile.solid else columns
                found += [((left - 1, top + y), ("[", "title")), ((left + width, top + y), ("]", "title"))]
        elif mark and tile.solid and (glyph := mark.glyph or BESIDE.get(mark.tone) or BESIDE.get(mark.trace)):
            found.append(((left - 1, self._middle(cell)[1]), (glyph, "title" if mark.glyph else "bad")))
        return ((place, spot) for place, spot in found if 0 <= place[0] < self.layout.size.columns)

    def _spot(self, x: int, y: int, written: Spot | None) -> Spot:
        upper, lower = self.layout.owners[2 * y][x], self.layout.owners[2 * y + 1][x]
        cell = max(upper, lower)
        if not self.painted:
            return self._unpainted(x, y, cell, written)
        above, below = self._fill(upper, x, 2 * y), self._fill(lower, x, 2 * y + 1)
        if written:
            return written[0], f"on:{self._fills[cell]} {written[1]}"
        if above != below and self.half_blocks:
            return "▀", f"on:{below} ink:{above}"
        if cell == NOWHERE:
            return " ", ""
        tile = self._looks[cell].tile
        if tile.wash != "place" and self._washed(cell, x, y):
            return WASHES[tile.wash], f"on:{self._fills[cell]} {tile.wash}"
        if (x, y) in self.layout.seams and tile.ground == "open":
            return "|", f"on:{self._fills[cell]} seam"
        glyph = " " if tile.ground == "wall" else self._texture(tile, x, y)
        return glyph, f"on:{self._fills[cell]}" + (f" {tile.ground}" if tile.glyph else "")

    def _fill(self, cell: int, x: int, half: int) -> str:
        """The colour of half a character."""
        if cell == NOWHERE:
            return PAPER
        tile, (_, down, counter) = self._looks[cell].tile, self.layout.scale
        if tile.ground == "wall" and down >= 4 and half + 1 < len(self.layout.owners):
            next_down = self._looks.get(self.layout.owners[half + 1][x])
            if next_down and next_down.tile.ground != "wall":
                return "wall-face/0/"
        if tile.solid and tile.ground == "open" and down == 3 and counter.rows == 1:  # its spare half row is its base
            side = next((tone.partition("-")[0] for _, tone in tile.rows[0] if "-counter" in tone), "")
            if side in SIDES:  # a figure that is down has none
                return f"{side}-base/0/"
        return self._fills[cell]

    def _texture(self, tile: Tile, x: int, y: int) -> str:
        step = 4 if self.painted else 2
        return tile.glyph if tile.glyph and (tile.ground in DENSE or (x + y * step // 2) % step == 0) else " "

    def _washed(self, cell: int, x: int, y: int) -> bool:
        """Does a wash's glyph go here? It leaves room for the ground's own."""
        tile, (middle, row) = self._looks[cell].tile, self._middle(cell)
        if tile.wash == "hazard" and not (self.painted or tile.glyph):
            return True
        return bool(tile.wash) and (x - middle + 2 * (y - row)) % 4 == 1

    def _unpainted(self, x: int, y: int, cell: int, written: Spot | None) -> Spot:
        if cell == NOWHERE:
            return written or (" ", "")
        look = self._looks[cell]
        over = " cursor" if look.cursor and not look.tile.solid else ""
        if written:
            return written[0], written[1] + over
        if self._washed(cell, x, y):
            return WASHES[look.tile.wash], look.tile.wash + over
        if look.tile.glyph:
            narrow = self.layout.scale.across < 4
            return look.tile.glyph if narrow else self._texture(look.tile, x, y), look.tile.ground + over
        if (x, y) in self.layout.seams:
            return "|", "dim" + over
        return "." if (x, y) == self._middle(cell) else " ", "dim" + over


def top_ruler(layout: Layout) -> str:
    return "".join(layout.letters.get(x, " ") for x in range(layout.size.columns))


def sketch(grid: Grid, tiles: Mapping[int, Tile], scale: int = 0) -> list[str]:
    """The board as plain text. The tiles must be for the grid's scale of that number."""
    layout = grid.layout(grid.scales[scale])
    picture = Picture(layout, painted=False, half_blocks=False)
    picture.update(tiles, {})
    rows = [f"{layout.numbers.get(y, ''):>2} " + "".join(c for c, _ in spots) for y, spots in enumerate(picture.spots)]
    return [row.rstrip() for row in ("   " + top_ruler(layout), *rows)]
