"""Counters and shrines."""

import pytest

from tests.games.deadwars.table import CELL, RULES, figure, position
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.geometry.layout import Size

SIZES = sorted({scale.counter for scale in GAME.grid.scales})


def drawn(pos, cell, size):
    return GAME.presenter.tiles(pos, RULES, Size(*size))[CELL[cell]].rows


@pytest.mark.parametrize(
    ("size", "rows"),
    [
        ((2, 1), ["VA"]),
        ((3, 1), ["VA!"]),
        ((4, 2), ["VA!2", "3 sn"]),
        ((5, 2), ["VAS!2", "3 snp"]),
        ((6, 3), ["VASKO ", "sniper", "3/3 !2"]),
    ],
)
def test_a_counter_uses_its_room(size, rows):
    pos = position(figure("VA", "A1", "sniper-rifle", name="Vasko", danger=(1, 1)), figure("zz", "X24"))
    assert list(map(plain, drawn(pos, "A1", size))) == rows


def test_no_two_weapons_look_alike():
    weapons = [key for key, item in RULES.items.items() if item.kind in ("gun", "melee")]
    for size in SIZES[2:]:
        assert len({drawn(position(figure("AA", "A1", key)), "A1", size) for key in weapons}) == len(weapons)


@pytest.mark.parametrize("size", SIZES)
def test_the_fresh_the_hurt_the_dying_and_the_fallen_all_differ(size):
    assert len({drawn(position(figure("AA", "A1", lives=lives)), "A1", size) for lives in range(4)}) == 4
    assert any("alarm" in tone for row in drawn(position(figure("AA", "A1", lives=1)), "A1", size) for _, tone in row)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("lives", [0, 3])
def test_like_and_foreign_names_give_distinct_ascii_counters(size, lives):
    names = {"ZO": "Zoë", "ZE": "Zoë", "XA": "石"}
    pos = position(*(figure(key, f"A{n}", name=name, lives=lives) for n, (key, name) in enumerate(names.items(), 1)))
    texts = {"".join(map(plain, drawn(pos, f"A{n}", size))) for n in (1, 2, 3)}
    assert len(texts) == 3
    assert all(text.isascii() for text in texts)


def test_a_shrine_shows_who_holds_it():
    figures = figure("AA", "B2"), figure("yy", "K11"), figure("BB", "N13")
    pos = position(*figures, shrines=(CELL["A1"], CELL["X24"]))
    signs = [drawn(pos, cell, (2, 1))[0][0] for cell in ("A1", "L12", "X24")]
    assert signs == [("/\\", "p1-counter"), ("}{", "site"), ("/\\", "site")]
