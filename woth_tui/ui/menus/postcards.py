"""A small picture of each game, by the board's own drawing. The scenes are written here, so no game is imported."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from woth_tui.game.picture import Picture
from woth_tui.game.view import Line, Mark, Span, Tile, line
from woth_tui.geometry.layout import NOWHERE, Layout, Scale, Size

SMALL, LARGE = Size(32, 10), Size(64, 20)  # a whole scene, at each of its two scales
SQUARES = Scale(2, 2, Size(2, 1)), Scale(4, 4, Size(4, 2))
HEXES = Scale(4, 4, Size(3, 2)), Scale(8, 8, Size(6, 3))
GROUND = {
    '"': Tile("forest", '"'), "~": Tile("water", "~"), "^": Tile("rock", "^"), "n": Tile("hill", "^"),
    "#": Tile("wall", "#"), "=": Tile("cover", "="), "$": Tile("zone", rows=(line(Span("<>", "title")),)),
}  # fmt: skip
MARKS = {"*": Mark("path"), "+": Mark("reach")}


class Counter(NamedTuple):
    """Its rows at each scale, with `/` between them. What follows a `|` is on the `patch`."""

    side: str
    small: str
    large: str
    patch: str = "hurt"

    def tile(self, large: bool) -> Tile:
        tone, rows = f"{self.side}-counter", []
        for row in (self.large if large else self.small).split("/"):
            text, _, patched = row.partition("|")
            rows.append(line(Span(text, tone), Span(patched, f"{tone} {self.patch}")))
        return Tile(rows=tuple(rows), solid=True)


class Scene(NamedTuple):
    scales: tuple[Scale, Scale]
    cells: tuple[str, ...]  # a character for each: ground, a mark or a counter
    counters: dict[str, Counter]


SCENES = {
    "woth": Scene(
        SQUARES,
        (
            '.""".......~~...',
            '""""......~~~~..',
            '."""S......~~~..',
            "..P..*..........",
            "......**.....d..",
            '...R....**.""...',
            '....a.....o"""".',
            '..^^....T..""e".',
            '.^^^^......."...',
            "..^^............",
        ),
        {
            "S": Counter("p1", "S ", "Snu /... "),
            "P": Counter("p1", "P|1", "Pog /|*.. "),
            "R": Counter("p1", "R|3", "Ruh /|*** ", "alarm"),
            "T": Counter("p1", "T ", "Thok/... "),
            "a": Counter("p2", "@|2", "Awk /|**.."),
            "o": Counter("p2", "o|3", "ogg /|*** ", "alarm"),
            "d": Counter("p2", "d ", "dug /... "),
            "e": Counter("p2", "e|1", "eek /|*.. "),
        },
    ),
    "deadwars": Scene(
        SQUARES,
        (
            "..........#.....",
            ".####.##..#..y..",
            ".#.....#..####..",
            ".#.B...#...a....",
            "....+.....==....",
            "...+++..$....f..",
            "..++H++.....=...",
            "...+++==...###.#",
            '.""T+......#...#',
            '."""....K..#...#',
        ),
        {
            "B": Counter("p1", "B4", "Brok/****"),
            "H": Counter("p1", "H3", "Hild/***."),
            "T": Counter("p1", "T4", "Torv/****"),
            "K": Counter("p1", "K2", "Kurn/**.."),
            "a": Counter("p2", "a|1", "aeli/*.|!2", "alarm"),
            "f": Counter("p2", "f2", "fael/**  "),
            "y": Counter("p2", "y2", "ysol/**  "),
        },
    ),
    "hex": Scene(
        HEXES,
        ('"".A..~.', '".HF.F~.', "n.....~~", 'nnf.fh."', 'n..a..""'),
        {
            "A": Counter("p1", "BOW/5v|L", "BOW   /5    |L/  vv  ", "green-banner"),
            "F": Counter("p1", "INF/7v|M", "INF   /7    |M/  vv  ", "blue-banner"),
            "H": Counter("p1", "CAV/4v|H", "CAV   /4    |H/  vv  ", "red-banner"),
            "a": Counter("p2", "bow/5^|L", "  ^^  /bow   /5    |L", "green-banner"),
            "f": Counter("p2", "inf/6^|M", "  ^^  /inf   /6    |M", "blue-banner"),
            "h": Counter("p2", "cav/3^|H", "  ^^  /cav   /3    |H", "red-banner"),
        },
    ),
}
EMPTY = Scene(SQUARES, ("." * 16,) * 10, {})


def _layout(scene: Scene, large: bool) -> Layout:
    """Hexes are laid as bricks, with every other row half a cell along."""
    scale, size, columns = scene.scales[large], LARGE if large else SMALL, len(scene.cells[0])
    hexes, rows = scene.scales == HEXES, scale.down // 2
    owners = [[NOWHERE] * size.columns for _ in range(2 * size.rows)]
    origins, shades = [], []
    for y in range(len(scene.cells)):
        shift = scale.across // 2 if hexes and y % 2 else 0
        row = [y * columns + max(x - shift, 0) // scale.across for x in range(size.columns)]
        owners[y * scale.down : (y + 1) * scale.down] = [row] * scale.down
        inset = (scale.across - scale.counter.columns) // 2
        origins += [(x * scale.across + shift + inset, y * rows) for x in range(columns)]
        shades += [(x + 2 * (y % 2)) % 3 if hexes else (x + y) % 2 for x in range(columns)]
    return Layout(scale, owners, origins, shades, {}, {}, 0)


@lru_cache(maxsize=8)
def postcard(game_id: str, size: Size, large: bool, painted: bool) -> tuple[Line, ...]:
    """The middle of a game's scene, as much as fills `size`."""
    scene, tiles, marks = SCENES.get(game_id, EMPTY), {}, {}
    for cell, character in enumerate("".join(scene.cells)):
        counter = scene.counters.get(character)
        tiles[cell] = counter.tile(large) if counter else GROUND.get(character, Tile())
        if character in MARKS:
            marks[cell] = MARKS[character]
    picture = Picture(layout := _layout(scene, large), painted, half_blocks=False)
    picture.update(tiles, marks)
    step = 2 if large else 1  # whole squares are cut off
    left = (layout.size.columns - size.columns) // (4 * step) * 2 * step
    top = (layout.size.rows - size.rows) // (2 * step) * step
    rows = (groupby(row[left : left + size.columns], lambda spot: spot[1]) for row in picture.spots[top:][: size.rows])
    return tuple(tuple(Span("".join(text for text, _ in run), tone) for tone, run in runs) for runs in rows)
