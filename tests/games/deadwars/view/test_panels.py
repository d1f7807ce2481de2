"""The panel beside the board."""

import pytest

from tests.games.deadwars.table import CELL, RULES, activate, figure, roll
from tests.scripted import script
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.geometry.layout import Size

ROOMS = [Size(24, 5), Size(29, 8), Size(44, 14), Size(76, 21)]


def rows(play, room):
    return [" ".join(plain(spans).split()) for spans in GAME.presenter.summary(play.pos, RULES, room)]


def test_the_summary_shows_pools_lives_danger_the_bag_shrines_dice_and_ap():
    me = figure("AA", "L12", "energy-gun", lives=2, danger=(1,))
    play = activate(me, figure("zz", "X24"), figure("yy", "A9", lives=0), bag=(1,), gods=(0, 2), shrines=(CELL["A1"],))
    script(play, "shoot", 6, 2, 1, 3, 1, 4, 1, "block all")
    assert rows(play, Size(29, 8)) == [
        "no gods' dice gods' [?][?]",
        ">AA **. energy +zz *** gun",
        "y_ down",
        "/\\ centre Ours /\\ A1 empty",
        "* life ! danger",
        "─ AA: Shoot ─────────────────",
        "[6][2][1][3][1][4]",
        "AP D##. 3 to spend, 1 Deadly",
    ]
    faces = GAME.presenter.summary(play.pos, RULES, Size(29, 8))[-2]
    assert [tone for _, tone in faces[:6]] == ["die", "die", "dull-die", "die", "dull-die", "die"]


@pytest.mark.parametrize("room", ROOMS)
def test_a_great_force_keeps_its_height_its_actor_and_its_ap_and_counts_the_rest(room):
    ours = [figure(f"A{letter}", f"{letter}1") for letter in "ABCDEFGHIJKLMNOPQRSTUVWX"]
    play = activate(*ours, figure("zz", "X24"))
    before, after = rows(play, room), rows(roll(play, "sprint", 3), room)
    assert len(before) == len(after)
    listed = [row for row in after if "***" in row]
    assert listed[0].startswith(">AA")
    assert f"and {len(ours) - len(listed)} more" in after
    assert "AP ###" in after[-1]
