"""What a player is shown before choosing."""

import pytest

from tests.games.deadwars.table import CELL, RULES, activate, figure, previewed, roll, shown
from tests.scripted import script
from woth_tui.ai.hints import hint_reason
from woth_tui.engine.values import Perk
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME

FAR = figure("zz", "X24")


def test_an_action_shows_its_ap_and_the_chance_of_blocking_and_gods_dice_update_them():
    play = activate(figure("AA", "A1", danger=(1,) * 4), FAR, gods=(2, 0))
    assert "Shoot 4+: 3.0 AP" in [offer.label for offer in GAME.presenter.offers(play)]
    assert "Block all 4: 34%" in shown(play, "shoot")  # 22/64
    assert "Knock-out risk 11%" in shown(play, "shoot")  # 7/64
    assert "Block all 4: 98%" in shown(play, "dodge")
    assert "Block all 4: 64%" in shown(script(play, "shoot"), "2")  # 163/256
    assert [offer.label for offer in GAME.presenter.offers(play)] == [
        "Add none: 3.0 AP",
        "Add 1: 3.5 AP",
        "Add 2: 4.0 AP",
    ]


def test_a_perk_shows_in_the_preview_and_on_the_card():
    play = activate(figure("AA", "A1", "rifle", perks=(Perk("Dead Eye", "sh", 1),)), FAR)
    assert "SH 4+ +2 Rifle +1 Dead Eye, 1 reroll" in shown(play, "shoot")
    assert any("Dead Eye (+1 SH)" in plain(spans) for spans in GAME.presenter.panels(play.pos, RULES)[2].lines)


def test_reach_is_marked_with_its_cost_in_ap():
    marks = {
        offer.cell: offer.mark.glyph
        for offer in GAME.presenter.offers(roll(activate(figure("AA", "A1"), FAR), "sprint", 3))
    }
    assert [marks[CELL[cell]] for cell in ("D1", "E1", "G1", "J1")] == ["1", "", "2", "3"]


def test_a_shot_shows_its_line_its_saves_and_whom_a_blast_would_catch():
    me, target = figure("AA", "A1", "missile-launcher"), figure("yy", "A9", "medium-armour")
    play = roll(activate(me, target, figure("BB", "B9"), hard="A8"), "shoot", 3)
    text, marks = shown(play, "shoot yy all"), previewed(play, "shoot yy all").marks
    assert "1.0 danger (33% each) | Hard cover 4+, armour 5+" in text
    assert "Blast catches BB" in text
    assert "3 danger on your own BB" in text
    assert [marks[CELL[cell]].tone for cell in ("A4", "A9", "B9")] == ["path", "target", "danger"]


def test_ending_with_danger_and_ap_left_asks_first():
    assert (
        "lose 2 lives" in previewed(roll(activate(figure("AA", "A1", danger=(1, 1)), FAR), "shoot", 1), "end").confirm
    )
    assert not previewed(roll(activate(figure("AA", "A1"), FAR), "shoot", 1), "end").confirm


def test_spending_the_ap_that_blocking_needs_is_warned_of():
    play = roll(activate(figure("AA", "A1", danger=(1, 1, 1)), FAR), "shoot", 4)
    assert not previewed(play, "shoot zz").warning
    assert "knocked out" in previewed(play, "shoot zz all").warning


def test_the_summary_shows_pools_lives_danger_the_bag_shrines_dice_and_ap():
    me = figure("AA", "L12", "energy-gun", lives=2, danger=(1,))
    play = activate(me, FAR, figure("yy", "A9", lives=0), bag=(1,), gods=(0, 2), shrines=(CELL["A1"],))
    script(play, "shoot", 6, 2, 1, 3, 1, 4, 1, "block all")
    assert [" ".join(plain(spans).split()) for spans in GAME.presenter.summary(play.pos, RULES, 28)] == [
        "0 gods' dice 2 gods' dice",
        ">AA **. +zz ***",
        "yy down",
        "<> mid:AA A1:-",
        "Shoot 1+ 6432/11",
        "AP 3 D##-",
    ]


@pytest.mark.parametrize(
    ("action", "cell", "reason"),
    [
        ("shoot", "B1", "a wall"),
        ("shoot", "D1", "A wall hides xx"),
        ("shoot", "A20", "beyond the Flamethrower's 6\""),
        ("shoot", "A3", "knocked out"),
        ("shoot", "A2", "Shoot action has no move"),
        ("charge", "A5", "into contact"),
        ("sprint", "A5", "no attack"),
        ("sprint", "X23", "cannot get there"),
    ],
)
def test_a_refused_cell_says_why(action, cell, reason):
    enemies = figure("xx", "D1"), figure("yy", "A20"), figure("ww", "A3", lives=0), figure("vv", "A5")
    play = roll(activate(figure("AA", "A1", "flamethrower"), *enemies, wall="B1"), action, 2)
    assert reason in GAME.presenter.refusal(play, cell)


def test_a_hint_says_what_an_action_would_do():
    play = activate(figure("AA", "L12", danger=(1,) * 4), FAR)
    assert hint_reason(GAME, play, play.answer_called("dodge")).startswith("with 4 AP, block 4 danger")
