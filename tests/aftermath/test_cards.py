"""Fighters at a glance."""

import pytest
from rich.cells import cell_len

from tests.campaign.kit import RULES, force, traits
from woth_tui.aftermath import cards
from woth_tui.game.view import plain

WOTH = RULES["woth"]
TRICK = next(key for key, trait in WOTH.growth.traits.items() if WOTH.is_trick(trait))
SCAR = next(key for key, trait in WOTH.growth.traits.items() if trait.injury and not trait.how_long)
VETERAN = traits("woth", SCAR, "hurt", TRICK) | {"kills": 3, "battles": 4, "level": 2, "experience": 9}


def test_a_card_reads_in_plain_text_and_has_its_trick_first():
    veteran = force("woth", "a", a1=VETERAN).find("a1")
    lines = cards.card(WOTH, veteran, 1)
    assert lines[0][0] == (" A1 ", "p2-counter")
    assert [plain(spans) for spans in lines[:3]] == [
        f" A1  {WOTH.title(veteran)} HURT",
        "Level 2 **.... xp 9/12 ######--",
        "4 battles, 3 kills xxx",
    ]
    assert [plain(spans).split()[0] for spans in lines[4:7]] == ["Trick", "Scar", "Hurt"]
    assert f". {WOTH.growth.traits[TRICK].name} (trick), " in plain(cards.small_card(WOTH, veteran, 0)[-1])


def test_a_row_needs_no_key():
    rows = [" ".join(plain(row).split()) for row in cards.rows(WOTH, force("woth", "a", a1=VETERAN), 44)]
    assert rows[:3] == ["A@ A0 Chief lv0", "A A1 lv2 HURT trick scar 3 kills", "A A2 lv0"]


@pytest.mark.parametrize("width", [5, 20, 33, 70])
def test_rows_fit_and_cut_no_word(width):
    company = force("woth", "a", a1=VETERAN | {"name": "長い名前の戦士 the Very Long Indeed"})
    rows = [plain(row) for row in cards.rows(WOTH, company, width)]
    assert {cell_len(row) for row in rows} == {width}
    assert set(rows[1].partition("lv2")[2].split()) <= {"HURT", "trick", "scar", "3", "kills"}


def test_a_trick_is_called_one_wherever_it_is_offered():
    assert "(a trick: " in WOTH.explain(WOTH.growth.traits[TRICK])
    assert "trick" not in WOTH.explain(WOTH.growth.traits[SCAR])
