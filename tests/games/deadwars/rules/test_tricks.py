"""Each trick, with scripted dice."""

import pytest

from tests.games.deadwars.table import (
    CELL,
    RULES,
    activate,
    best,
    dangers,
    figure,
    lives,
    on_mission,
    options,
    previewed,
    roll,
    shown,
)
from tests.scripted import events, script
from woth_tui.engine.values import Perk
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.events import ActionRolled, Sprung
from woth_tui.games.deadwars.rules.rounds import Draw
from woth_tui.scenarios.rules.mission import Goals
from woth_tui.scenarios.rules.objectives import Escape

ACTIONS = {"sprint", "charge", "assault", "shoot", "dodge"}


def knows(*keys):
    return tuple(Perk(key, key, 1) for key in keys)


def test_a_trick_is_offered_once_a_battle_and_an_activation_has_only_one():
    perks = knows("both-ends", "silver-bullet")
    play = activate(figure("AA", "A1", perks=perks), figure("yy", "A5"))
    assert options(play) == ACTIONS | {"both ends", "silver bullet"}
    assert options(script(play, "both ends")) == ACTIONS
    later = activate(play.pos.figures[0], figure("yy", "A5"))
    assert options(later) == ACTIONS | {"silver bullet"}


def test_an_unspent_trick_is_marked_described_and_in_the_protocol():
    play = activate(figure("AA", "A1", perks=knows("both-ends")), figure("yy", "A5"))

    def signs():
        cards = " ".join(plain(row) for row in GAME.presenter.panels(play.pos, RULES)[0].lines)
        described = " ".join(GAME.presenter.describe(play.pos, RULES, CELL["A1"]))
        return (
            "^" in cards,
            "once a battle" in described,
            GAME.presenter.public(play.pos, RULES)["figures"][0]["tricks"],
        )

    assert signs() == (True, True, ["both-ends"])
    script(play, "both ends")
    assert signs() == (False, False, [])


def test_overwatch_takes_the_action_and_blocks_nothing():
    play = activate(figure("AA", "A1", perks=knows("overwatch"), danger=(1,)), figure("yy", "A9"))
    assert "costs 1 life" in shown(play, "overwatch")
    script(play, "overwatch")
    assert (play.question, lives(play), play.pos.figures[0].watching) == (None, [2, 3], True)


def test_overwatch_fires_once_on_a_move_that_ends_in_sight():
    watcher = figure("yy", "A20", "rifle", watching=True)
    play = roll(activate(figure("AA", "C1"), watcher, wall="B3 C3 D3 E3"), "sprint", 5)
    assert "Overwatch" not in previewed(play, "D2").warning
    assert dangers(script(play, "D2")) == [0, 0]
    assert "yy fires 4 shots: 4.0 danger" in shown(play, "A2")
    assert dangers(script(play, "A2")) == [4, 0]
    script(play, "A3")
    assert len(events(play, Sprung)) == 1


def test_overwatch_ends_when_its_figure_is_drawn():
    play = roll(activate(figure("AA", "A1"), figure("yy", "A20", watching=True), bag=(1,)), "sprint", 1)
    play.stack.insert(0, Draw())
    assert not script(play, "end").pos.figures[1].watching


def test_one_who_escapes_is_not_fired_on():
    way_out = {"places": {"out": ("A2",)}, "p1": Goals((Escape("out", 2),))}
    play = on_mission(figure("AA", "A1"), figure("BB", "C1"), figure("yy", "A20", watching=True), **way_out)
    script(roll(play, "sprint", 1), "A2")
    assert play.pos.figures[0].escaped
    assert play.pos.figures[2].watching


def test_quick_draw_changes_places_with_the_drawn_friend():
    figures = figure("AA", "A1"), figure("BB", "C1", perks=knows("quick-draw")), figure("yy", "A9")
    assert options(activate(*figures, bag=(2,))) == ACTIONS
    play = script(activate(*figures, bag=(1, 2)), "quick draw bb", "sprint")
    assert (play.pos.acting.figure, play.pos.bag, play.question.count) == (1, (0, 2), 8)


def test_a_grenade_goes_over_walls_and_cover_and_catches_friends():
    foes = figure("yy", "A9"), figure("zz", "B9", "heavy-armour"), figure("xx", "A12")
    play = activate(figure("AA", "A1", perks=knows("grenade")), figure("BB", "A7"), *foes, wall="A4", hard="A9")
    assert options(play) - ACTIONS == {"grenade yy"}
    assert previewed(play, "grenade yy").brief == "4.5 danger"
    assert previewed(play, "grenade yy").warning == "3 danger on your own BB"
    assert dangers(script(play, "grenade yy", 4, 3, 3)) == [0, 3, 3, 2, 0]
    assert options(play) == ACTIONS


def test_a_bodyguard_takes_half_rounded_up():
    play = activate(
        figure("AA", "A1", perks=knows("bodyguard")), figure("BB", "A9", danger=(2,) * 5), figure("yy", "X9")
    )
    assert dangers(script(play, "bodyguard bb")) == [3, 0, 0]


def test_the_buck_is_passed_with_no_saves_and_the_credit():
    me = figure("AA", "A1", perks=knows("pass-the-buck"), danger=(1,) * 5)
    play = activate(me, figure("yy", "A7", "heavy-armour"), figure("zz", "C1"), wall="B1")
    assert options(play) - ACTIONS == {"pass the buck yy"}
    script(play, "pass the buck yy")
    assert [each.danger for each in play.pos.figures] == [(1,), (0,) * 4, ()]


def test_a_transfusion_costs_a_life_and_the_action():
    others = figure("BB", "A9", lives=0), figure("yy", "A5", lives=0), figure("zz", "X5")
    assert options(activate(figure("AA", "A1", perks=knows("transfusion"), lives=1), *others)) == ACTIONS
    play = activate(figure("AA", "A1", perks=knows("transfusion")), *others)
    assert options(play) - ACTIONS == {"transfusion bb"}
    assert (lives(script(play, "transfusion bb")), play.question) == ([2, 2, 0, 3], None)


def test_a_hook_drags_to_the_nearest_free_cell_in_contact():
    play = activate(figure("AA", "C1", perks=knows("meat-hook")), figure("yy", "C9"), figure("BB", "C2"), wall="B2")
    assert script(play, "meat hook yy").pos.figures[1].cell == CELL["D2"]
    assert "break away" in options(play)


def test_both_ends_buys_six_dice_with_a_life():
    play = activate(figure("AA", "A1", perks=knows("both-ends")), figure("yy", "A9"))
    assert "6.0 AP, not 3.0" in shown(play, "both ends")
    script(play, "both ends", "sprint", *[4] * 12)
    assert (lives(play), play.pos.acting.ap) == ([2, 3], 12)


@pytest.mark.parametrize(("perk", "deadly"), [(0, 3), (-2, 1)])
def test_a_silver_bullet_makes_successful_5s_deadly(perk, deadly):
    perks = (*knows("silver-bullet"), Perk("Eye", "sh", perk))
    play = script(activate(figure("AA", "A1", perks=perks), figure("yy", "A9")), "silver bullet", "shoot")
    assert events(script(play, 6, 5, 5, 4, 2, 2), ActionRolled)[0].deadly == deadly


def test_the_computer_keeps_a_grenade_for_a_crowd():
    me = figure("AA", "A1", perks=knows("grenade"))
    assert best(activate(me, figure("yy", "A8", "heavy-armour"))) in ACTIONS
    crowd = [figure(label, cell, danger=(0, 0, 0)) for label, cell in (("xx", "A8"), ("yy", "B8"), ("zz", "A9"))]
    assert best(activate(me, *crowd)).startswith("grenade")


def test_the_computer_does_not_die_of_giving_blood():
    others = figure("BB", "L12", "mg", lives=0), figure("yy", "X24")
    assert best(activate(figure("AA", "L10", perks=knows("transfusion")), *others)) == "transfusion bb"
    assert best(activate(figure("AA", "L10", perks=knows("transfusion"), danger=(2, 2)), *others)) in ACTIONS
