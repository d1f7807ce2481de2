"""Counters, signs and the panel."""

from itertools import product
from string import ascii_lowercase

import pytest
from msgspec.structs import replace
from rich.cells import cell_len

from tests.games.woth.table import RULES, at, b, table
from woth_tui.game.view import plain
from woth_tui.games.woth.forces.muster import line_up
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.view.board import chip, tiles
from woth_tui.games.woth.view.panels import summary
from woth_tui.geometry.layout import Size
from woth_tui.geometry.square import TABLE

COUNTERS = sorted({scale.counter for scale in TABLE.scales})
ROOMS = [Size(24, 5), Size(25, 8), Size(29, 8), Size(38, 14), Size(76, 21)]


def drawn(pos, cell, size):
    return [plain(row) for row in tiles(pos, RULES, Size(*size))[at(cell)].rows]


def crowd(names):
    figures = [
        Figure(str(n), name, n % 2, n < 2, cell=n, blood=n % 5, blinded=n % 3 == 0) for n, name in enumerate(names)
    ]
    return replace(table().pos, figures=line_up(RULES, figures))


def panel(pos, room):
    return "\n".join(map(plain, summary(pos, RULES, room)))


@pytest.mark.parametrize(
    "size, chief, grunt",
    [
        ((2, 1), ["A@"], ["n2"]),
        ((3, 1), ["A@ "], ["n/2"]),
        ((4, 2), ["AA @", "    "], ["nn  ", "## /"]),
        ((6, 3), ["  AA  ", "@CHIEF", "      "], ["  nn  ", " lame ", "  ##  "]),
    ],
)
def test_a_counter_carries_what_it_has_room_for(size, chief, grunt):
    pos = table(AA="A1", nn=b("C1", 2, crippled=True)).pos
    assert (drawn(pos, "A1", size), drawn(pos, "C1", size)) == (chief, grunt)


@pytest.mark.parametrize("size", COUNTERS)
def test_only_a_figure_that_is_full_of_blood_is_red(size):
    board = tiles(table(AA=b("A1", 3), bb=b("B1", 3), NN=b("C1", 4), oo=b("D1", 2)).pos, RULES, size)
    assert [any("alarm" in tone for row in board[cell].rows for _, tone in row) for cell in range(4)] == [0, 1, 1, 0]


@pytest.mark.parametrize("size", COUNTERS)
@pytest.mark.parametrize(
    "names",
    [
        ["Zoë", "Zoe", "石", "岩", "Grumble I", "Grumble II", "z", "Z"],
        [f"Ug{a}{b}" for a, b in product(ascii_lowercase[:6], ascii_lowercase[:10])],
    ],
)
def test_no_two_counters_are_alike_whatever_the_names(names, size):
    pos = crowd(names)
    board = tiles(pos, RULES, size)
    assert len({plain(board[figure.cell].rows[0]) for figure in pos.figures}) == len(names)
    assert len({chip(pos, figure).text for figure in pos.figures}) == len(names)
    rows = [plain(row) for figure in pos.figures for row in board[figure.cell].rows]
    assert all(row.isascii() and len(row) == size.columns for row in rows)


def test_pieces_show_their_number_and_raider_clear_of_the_figures_and_the_dead_leave_remains():
    pos = table(aa="C15", nn=b("A1", 0, gone=True), given={"raids": ((), (0,))}).pos
    assert (drawn(pos, "E15", (4, 2)), drawn(pos, "J15", (4, 2))) == (["1$", "bog"], ["2"])
    assert drawn(pos, "A1", (4, 2)) == ["%%", "nn"]


@pytest.mark.parametrize("room", ROOMS)
def test_the_panel_names_who_would_burst_and_keeps_its_height(room):
    fresh = table(aa="A1", bb="A2", nn="A3", oo="A4").pos
    later = table(aa=b("A1", 3), bb=b("A2", 3, gone=True), nn=b("A3", 2), oo="A4").pos
    [warning] = [row for row in panel(later, room).splitlines() if "burst" in row and "Blood" in row and "aa" in row]
    assert "bb" not in warning
    assert "nn" not in warning
    assert "**." in panel(later, room)
    assert len(summary(fresh, RULES, room)) == len(summary(later, RULES, room))


@pytest.mark.parametrize("room", ROOMS)
def test_a_horde_fits_and_says_how_many_more_there_are(room):
    rows = panel(crowd([f"Great Ugly Ape {n}" for n in range(60)]), room).splitlines()
    assert len(rows) <= room.rows
    assert max(map(cell_len, rows)) <= room.columns
    shown = room.rows - (5 if room.rows > 8 else 2)
    assert "\n".join(rows).count(f"and {30 - shown} more") == 2
