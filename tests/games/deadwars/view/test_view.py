"""What a player is shown before choosing."""

import re

import pytest

from tests.games.deadwars.table import CELL, RULES, activate, figure, previewed, roll, shown
from tests.scripted import script
from woth_tui.ai.hints import compare
from woth_tui.engine.values import Perk
from woth_tui.game.view import Mark, plain
from woth_tui.games.deadwars.game import GAME

FAR = figure("zz", "X24")


def test_an_action_shows_its_ap_and_the_chance_of_blocking_and_gods_dice_update_them():
    play = activate(figure("AA", "A1", danger=(1,) * 4), FAR, gods=(2, 0))
    assert previewed(play, "shoot").brief == "3.0 AP, 1 foe"
    assert previewed(play, "sprint").brief == '3.0 AP, go 9"'
    assert "AP on 4+" in shown(play, "shoot")
    assert "Blocks all 4 danger: 34%" in shown(play, "shoot")  # 22/64
    assert "Knock-out risk 11%" in shown(play, "shoot")  # 7/64
    assert "Blocks all 4 danger: 98%" in shown(play, "dodge")
    assert "Blocks all 4 danger: 64%" in shown(script(play, "shoot"), "2")  # 163/256
    assert [offer.label for offer in GAME.presenter.offers(play)] == ["Add none", "Add 1", "Add 2"]
    assert [previewed(play, count).brief[:6] for count in "012"] == ["3.0 AP", "3.5 AP", "4.0 AP"]


def test_a_perk_shows_in_the_preview_and_on_the_card():
    play = activate(figure("AA", "A1", "rifle", perks=(Perk("Dead Eye", "sh", 1),)), FAR)
    assert "AP on 2+ with 1 reroll | Rifle: 2 easier | Dead Eye: 1 easier" in shown(play, "shoot")
    assert any("Dead Eye (+1 SH)" in plain(spans) for spans in GAME.presenter.panels(play.pos, RULES)[0].lines)


def test_reach_is_a_tint_and_its_cost_is_told_in_words():
    play = roll(activate(figure("AA", "A1"), FAR), "sprint", 3)
    assert {offer.mark for offer in GAME.presenter.offers(play) if offer.cell} == {Mark("reach")}
    assert [previewed(play, cell).brief for cell in ("D1", "E1", "G1", "J1")] == ["1 AP", "2 AP", "2 AP", "3 AP"]
    assert "Costs 2 AP, leaving 1" in shown(play, "E1")


def test_a_shot_gives_the_chance_that_a_dodge_will_not_save_its_target():
    play = roll(activate(figure("AA", "A1"), figure("yy", "A9", race="orc", lives=1)), "shoot", 3)
    assert "Falls despite a Dodge: 11%" in shown(play, "shoot yy all")  # fewer than 2 AP: 7/64
    assert "Falls despite a Dodge: 2%" in shown(play, "shoot yy")  # none: 1/64


def test_a_shot_shows_its_line_its_saves_and_whom_a_blast_would_catch():
    me, target = figure("AA", "A1", "missile-launcher"), figure("yy", "A9", "medium-armour")
    play = roll(activate(me, target, figure("BB", "B9"), hard="A8"), "shoot", 3)
    text, marks = shown(play, "shoot yy all"), previewed(play, "shoot yy all").marks
    assert previewed(play, "shoot yy all").brief == "1 danger"
    assert "Hard cover 4+, armour 5+ | 33% of 3 attacks get past" in text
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
    assert re.match(
        "with 4 AP: .*blocks all 4 danger", compare(GAME, play, *map(play.answer_called, ("shoot", "dodge")))
    )
