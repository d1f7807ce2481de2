"""What each ability does, in the rulebook's order."""

import pytest
from msgspec.structs import replace

from tests.games.hexbattle.field import (
    AT,
    EVERY_USE,
    FAILS,
    PASSES,
    RULES,
    effects,
    idle,
    lay_out,
    numbers,
    offered,
    onward,
    options,
    phase,
    place,
    unit,
    window,
)
from tests.scripted import events, script
from woth_tui.engine.values import Modifier
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules import events as ev
from woth_tui.games.hexbattle.rules.attacks import break_test
from woth_tui.games.hexbattle.rules.orders import orders_left
from woth_tui.games.hexbattle.rules.state import Effect, points

SURPRISE = Modifier(RULES.battle.surprise_dice, "Surprise")


def use(pos, key, when, *answers):
    return script(window(pos, when), f"{key} warlord", *answers)


def set_up(*arguments, **more):
    return GAME.start(RULES, replace(lay_out(*arguments, **more), round=0))


# Bolster Morale


def failed(north, leaders):
    return script(phase(lay_out(north, "G6 foot", leaders, active=1).with_unit(0, lost=2), "break"), *FAILS)


@pytest.mark.parametrize(
    ("kind", "leaders", "needs"),
    [
        ("foot", ["n G4"], 9),
        ("foot", ["n A1", "n G4"], 8),
        ("dwarf:heavy-foot", ["n A1", "n G4"], 9),
        ("foot", ["n G5"], 11),
        ("foot", ["n A1", "n G5"], 9),
    ],
)
def test_bolster_morale_retakes_the_test_on_the_better_leadership(kind, leaders, needs):
    for total, fate in ((needs, "G5 s"), (needs + 1, "destroyed")):
        play = failed(f"G5 {kind}", leaders)
        assert place(script(play, play.text(play.question.options[0]), 6, total - 6), "G5") == fate


def test_a_leader_who_has_joined_another_unit_cannot_bolster():
    assert place(failed("G5 foot, H5 foot", ["n H5"]), "G5") == "destroyed"


def test_one_leader_at_most_bolsters_a_test():
    play = script(failed("G5 foot", ["n G4", "n F4"]), "bolster-morale warlord", *FAILS)
    assert (place(play, "G5"), play.question) == ("destroyed", None)


# Deployment


def test_lateral_move_stays_in_the_zone_and_within_a_move():
    play = use(
        lay_out("G3 foot", "G7 foot", ["n G2 lateral-deployment-move"]),
        "lateral-deployment-move",
        "deployment",
        *PASSES,
    )
    assert {"E3", "I3", "G1", "G3"} <= options(play)
    assert not {"D3", "G4", "G5"} & options(play)
    assert place(script(play, "I3", "sw"), "G3") == "I3 sw"


def test_lateral_move_places_the_unit_whatever_lies_between():
    pos = lay_out("F2 foot, G2 foot, H2 foot", "G8 foot", ["n G1 lateral-deployment-move"], {"G3": "river"})
    play = use(pos, "lateral-deployment-move", "deployment", "G2", *PASSES)
    assert {"E2", "I2", "G4"} <= options(play)
    assert not {"D2", "F2", "G3"} & options(play)


@pytest.mark.parametrize("key", ["lateral-deployment-move", "scouting-deployment-move"])
@pytest.mark.parametrize(("cell", "earned"), [("G3", set()), ("H3", {"surprise"})])
def test_only_a_move_to_another_hex_earns_surprise(key, cell, earned):
    play = use(lay_out("G3 foot", "G8 foot", [f"n G2 {key}"]), key, "deployment", *PASSES, cell, "sw")
    assert effects(play, "G3") == earned


def test_an_ambush_from_the_units_old_hex_is_no_surprise():
    play = set_up("G3 foot, A1 foot", "G7 foot", ["n - ambush-reserve"])
    assert not effects(script(play, "ambush-reserve warlord", "G3", "A2", "G3", "s"), "G3")


@pytest.mark.parametrize(
    ("key", "cell"), [("rear-deployment-swap", "G2"), ("lateral-deployment-swap", "H3"), ("deployment-trickery", "K3")]
)
@pytest.mark.parametrize(("kind", "earned"), [("foot", set()), ("dwarf:foot", {"surprise"}), ("horse", {"surprise"})])
def test_only_a_swap_of_unlike_units_earns_surprise(key, cell, kind, earned):
    play = use(lay_out(f"G3 foot, {cell} {kind}", "G8 foot", [f"n H2 {key}"]), key, "deployment", "G3", *PASSES)
    assert effects(play, "G3") == effects(play, cell) == earned


def test_scouting_may_leave_the_zone_but_not_engage():
    play = use(
        lay_out("G3 horse", "G7 foot", ["n G2 scouting-deployment-move"]),
        "scouting-deployment-move",
        "deployment",
        *PASSES,
    )
    assert {"G5", "E6", "H6"} <= options(play)
    assert not {"F6", "G6"} & options(play)
    assert place(script(play, "H6", "sw"), "G3") == "H6 sw"


@pytest.mark.parametrize(("key", "partner"), [("rear-deployment-swap", "G2"), ("lateral-deployment-swap", "H3")])
def test_a_swap_is_of_neighbours_who_keep_their_facings(key, partner):
    pos = lay_out("G3 foot, G2 horse sw, H3 archers n, E3 foot", "G8 foot", [f"n G3 {key}"])
    play = use(pos, key, "deployment")
    assert "E3" not in options(play)
    script(play, "G3", *PASSES)
    assert (place(play, "G3"), place(play, partner)) == (f"{partner} s", "G3 sw" if partner == "G2" else "G3 n")
    assert play.pos.leaders[0].hex == AT[partner]


def test_a_lateral_swap_needs_each_on_the_others_flank():
    assert not offered(
        window(lay_out("G3 foot, H3 foot sw", "G8 foot", ["n G2 lateral-deployment-swap"]), "deployment")
    )


def test_trickery_swaps_any_two_with_any_facings():
    pos = lay_out("C3 foot, K3 horse", "G8 foot", ["n G3 deployment-trickery"])
    play = use(pos, "deployment-trickery", "deployment", "C3", *PASSES, "sw", "se")
    assert (place(play, "C3"), place(play, "K3")) == ("K3 sw", "C3 se")
    assert effects(play, "C3") == effects(play, "K3") == {"surprise"}


def test_surprise_adds_dice_to_the_next_attack_only():
    pos = lay_out("G5 foot", "G6 foot", ["n A1"]).with_effect(0, Effect("surprise", 0, "attack"))
    assert numbers(pos, "G5", "G6").modifiers == (SURPRISE,)
    assert not effects(script(phase(pos, "melee"), *[1] * (3 + SURPRISE.value)), "G5")


def test_the_winner_of_the_roll_off_picks_who_starts_and_they_alternate():
    leaders = [
        f"{side} {cell} scouting-deployment-move" for side, cell in (("n", "G2"), ("n", "F2"), ("n", "G3"), ("s", "G8"))
    ]
    play = script(set_up("G3 foot", "G7 foot", leaders), 3, 3, 2, 5)
    assert (play.question.player, options(play)) == (1, {"we start", "they start"})
    script(play, "they start")
    asked = []
    while not play.pos.round:
        asked.append(play.question.player)
        script(play, play.text(play.question.options[0]), *FAILS)
    assert asked == [0, 1, 0, 0]


def test_one_side_alone_needs_no_roll_off_and_passing_ends_it():
    play = set_up("G3 foot", "G7 foot", ["s G8 scouting-deployment-move"])
    assert script(play, "pass").pos.round == 1


# Reserve


def test_an_ambush_is_hidden_before_leaders_are_placed_and_must_come_out_in_the_zone():
    play = script(
        set_up("G3 foot, A1 foot", "G7 foot", ["n - ambush-reserve scouting-deployment-move"]),
        "ambush-reserve warlord",
        "G3",
    )
    assert place(play, "G3") == "ambush"
    script(play, "A2")  # the Warlord, whose one attempt is now the ambush
    assert {"A4", "G3", "M1"} <= options(play)
    assert not {"G4", "A5", "A1", "pass"} & options(play)
    script(play, "L4", "sw")
    assert (place(play, "G3"), effects(play, "G3"), play.pos.round) == ("L4 sw", {"surprise"}, 1)
    assert len(events(play, ev.Attempted)) == 1


def flank_march():
    return script(set_up("G3 horse, A1 foot", "G7 foot", ["n - flank-reserve"]), "flank-reserve warlord", "G3", "A2")


def test_a_flank_reserve_marches_on_from_any_edge_without_an_order():
    play = script(flank_march(), "flank-reserve warlord", *PASSES)
    assert {"G9", "G8", "H7", "C5", "M5"} <= options(play)
    assert not {"G6", "D5"} & options(play)
    script(play, "G8", "n")
    assert (place(play, "G3"), orders_left(play.pos)) == ("G8 n", (2, 1, 1))
    assert SURPRISE in numbers(play.pos, "G3", "G7").modifiers


def test_a_flank_reserve_that_fails_may_try_again_in_its_own_next_turn_and_meanwhile_scores_for_nobody():
    play = script(flank_march(), "flank-reserve warlord", *FAILS)
    assert (place(play, "G3"), offered(play), points(play.pos, 1)) == ("flank", set(), 0)
    idle(play, lambda pos: offered(play))
    assert (play.pos.round, play.pos.active, play.pos.phase) == (2, 0, "movement")


def test_a_unit_that_has_marched_on_has_moved():
    assert "M5" not in options(script(flank_march(), "flank-reserve warlord", *PASSES, "M5", "s"))


# Lead from the Front


def test_genius_for_murder_gives_advantage_over_one_enemy():
    pos = use(
        lay_out("G5 foot", "F6 foot, G6 foot", ["n G5 genius-for-murder"]), "genius-for-murder", "melee", "F6", *PASSES
    ).pos
    assert (numbers(pos, "G5", "F6").hit, numbers(pos, "G5", "G6").hit) == (3, 5)


def test_genius_for_murder_cancels_a_flankers_advantage_in_the_enemys_turn():
    pos = lay_out("G5 foot", "H5 foot nw", ["n G5 genius-for-murder"], active=1)
    assert numbers(pos, "H5", "G5").hit == 3
    assert numbers(use(pos, "genius-for-murder", "melee", *PASSES).pos, "H5", "G5").hit == 5


@pytest.mark.parametrize(("south", "dice"), [("G6 foot", 7), ("G6 foot, H5 foot nw", 4)])
def test_retinue_adds_three_attacks_before_any_halving(south, dice):
    assert script(phase(lay_out("G5 foot", south, ["n G5 retinue"]), "melee"), "retinue warlord").question.count == dice


def test_heroic_resistance_rerolls_failed_saves_once():
    play = phase(lay_out("G5 foot", "G6 foot", ["n G5 heroic-resistance"], active=1), "melee")
    script(play, "heroic-resistance warlord", *PASSES, 6, 6, 6, 5, 1, 1, 5, 1, 3, 3)
    assert (unit(play, "G5").strength, play.question) == (6, None)


def test_rally_passes_break_tests_and_brings_back_stragglers():
    play = onward(lay_out("G5 foot 5", "G6 foot", ["n G5 rally"], active=1), "melee")
    assert unit(script(play, "rally warlord", *PASSES), "G5").strength == 5 + RULES.battle.rally_recovery
    script(play, 6, 6, 6, 1, 1, 1, 3, 3)
    assert events(play, ev.Tested) == [ev.Tested(0, AT["G5"], True, leader=0)]


# Defensive


def test_testudo_rerolls_failed_saves_against_shooting():
    play = phase(lay_out("G5 foot", "G8 archers", ["n G4 testudo"], active=1), "shooting")
    script(play, "testudo warlord", *PASSES, "G8 at G5", 6, 6, 1, 1, 1, 1, 6, 1)
    assert unit(play, "G5").strength == 6


def test_change_facing_turns_an_engaged_unit_and_the_enemy_strikes_the_new_facing():
    play = use(
        lay_out("G5 foot", "H5 foot nw", ["n G4 change-facing"], active=1), "change-facing", "melee", *PASSES, "se"
    )
    assert (place(play, "G5"), place(play, "H5"), numbers(play.pos, "H5", "G5").hit) == ("G5 se", "H5 nw", 5)


def test_change_facing_can_bring_a_target_into_arc():
    assert offered(phase(lay_out("G5 archers", "J5 foot", ["n G4 change-facing"]), "shooting")) == {"change-facing"}


SURROUNDED = ("G5 foot", "G6 foot, H5 foot nw, G4 foot s")


def test_flank_protection_makes_one_side_a_front():
    play = use(lay_out(*SURROUNDED, ["n E5 flank-protection"]), "flank-protection", "melee")
    assert options(play) == {"left", "rear"}
    pos = script(play, "left", *PASSES).pos
    assert (numbers(pos, "H5", "G5").hit, numbers(pos, "G4", "G5").hit, numbers(pos, "G5", "G6").dice) == (5, 3, 2)
    assert numbers(pos.with_unit(3, hex=AT["A1"]), "G5", "G6").dice == 3


def test_immovable_mountain_makes_every_side_a_front_and_turns_nobody():
    play = use(lay_out(*SURROUNDED, ["n E5 immovable-mountain"]), "immovable-mountain", "melee", *PASSES)
    assert [numbers(play.pos, cell, "G5").hit for cell in ("H5", "G4")] == [5, 5]
    assert (numbers(play.pos, "G5", "G6").dice, place(play, "G5")) == (3, "G5 s")


def test_immovable_mountain_costs_the_next_movement_phase_and_no_more():
    play = onward(lay_out("G5 foot", "M9 foot", ["n E5 immovable-mountain"]), "melee", asking=EVERY_USE)
    script(play, "immovable-mountain warlord", *PASSES)
    idle(play, lambda pos: pos.active == 1)
    assert "G5" not in options(idle(play, lambda pos: pos.active == 0))
    idle(play, lambda pos: pos.active == 1)
    assert "G5" in options(idle(play, lambda pos: pos.active == 0))


def test_narrow_frontage_silences_the_enemy_that_the_opponent_picks():
    play = phase(lay_out("G5 foot", "F6 foot, G6 foot", ["n G4 narrow-frontage"], active=1), "melee")
    script(play, "narrow-frontage warlord", *PASSES)
    assert (play.question.player, options(play)) == (1, {"F6", "G6"})
    script(play, "F6", 1, 1, 1)
    assert ([attack.unit for attack in events(play, ev.Attacked)], play.question) == ([2], None)


def test_narrow_frontage_needs_two_enemies_to_the_front():
    assert not offered(window(lay_out(*SURROUNDED, ["n E5 narrow-frontage"]), "melee", asking=EVERY_USE))


# Offensive


@pytest.mark.parametrize(
    ("north", "south", "ground", "ends"),
    [
        ("G5 horse", "G6 foot", {}, ("H7", "H8")),
        ("G5 horse", "G6 horse", {}, ("H8", "I9")),
        ("G5 light-horse", "G6 light-horse", {}, ("H8", "I9")),
        ("G5 heavy-foot", "G6 horse", {}, ("G6", "H7")),
        ("G5 foot", "G6 foot, H8 foot s", {}, ("G6", "H7")),
        ("G5 foot", "G6 foot", {"H8": "river"}, ("G6", "H7")),
        ("G5 foot", "G6 foot", {"H7": "forest"}, ("G6", "H7")),
        ("G5 foot", "G6 foot", {"G6": "ford"}, ("G6", "H7")),
        ("G5 foot", "G6 foot, H7 foot", {}, ("G5", "G6")),
    ],
)
def test_push_drives_both_back_by_the_lower_move(north, south, ground, ends):
    play = window(lay_out(north, south, ["n G5 push", "s G6"], ground), "melee", asking=EVERY_USE)
    script(play, "push warlord", *PASSES)
    assert (place(play, "G5"), place(play, "G6")) == (f"{ends[0]} s", f"{ends[1]} n")
    assert [leader.hex for leader in play.pos.leaders] == [AT[end] for end in ends]
    assert break_test(play.pos, RULES, 1).needs == 7 - RULES.battle.push_penalty * (ends[0] != "G5")


@pytest.mark.parametrize("south", ["F6 foot, G6 foot", "G6 foot, H5 foot nw", "H5 foot nw"])
def test_push_needs_a_single_enemy_to_the_front(south):
    assert not offered(window(lay_out("G5 foot", south, ["n G4 push"]), "melee", asking=EVERY_USE))


def test_push_is_worth_offering_in_the_enemys_turn_to_get_it_off_a_hill():
    assert offered(window(lay_out("G5 foot", "G6 foot", ["n G4 push"], {"G6": "hill"}, active=1), "melee")) == {"push"}


def test_berserkergang_rerolls_misses_and_successful_saves():
    play = onward(lay_out("G5 foot", "G6 foot", ["n G4 berserkergang"]), "melee")
    script(play, "berserkergang warlord", *PASSES, 6, 1, 1, 5, 1, 6, 1)
    assert unit(play, "G6").strength == 6
    script(play, 6, 6, 1, 5, 6, 6, 1)  # South strikes back
    assert unit(play, "G5").strength == 6


def test_opposed_rerolls_cancel():
    pos = lay_out("G5 foot", "G6 foot", ["n A1"], active=1)
    for key in ("berserkergang", "heroic-resistance"):
        pos = pos.with_effect(0, Effect(key, 0, "next-turn"))
    play = script(phase(pos, "melee"), 6, 6, 1, 6, 1)
    assert (unit(play, "G5").strength, play.question) == (6, None)


def test_rain_of_arrows_rerolls_misses():
    play = phase(lay_out("G5 archers", "G8 foot", ["n G4 rain-of-arrows"]), "shooting")
    script(play, "rain-of-arrows warlord", *PASSES, "G5 at G8", 6, 1, 1, 1, 5, 5, 1, 1, 1, 1)
    assert unit(play, "G8").strength == 4


# Support

HELPERS = "E5 foot n, I5 foot, J5 foot, G3 foot n, F4 horse, G2 foot, F5 foot"
KILLED = (6, 1, 1, 1)


@pytest.mark.parametrize(("key", "able"), [("bolster-the-line", {"E5", "I5"}), ("shorten-the-line", {"G3", "F4"})])
def test_an_unengaged_friend_in_the_right_arc_takes_a_destroyed_units_place_and_facing(key, able):
    pos = lay_out(f"G5 foot 1, {HELPERS}", "G6 foot, E6 foot ne", [f"n H4 {key}"], active=1)
    play = script(phase(pos, "melee"), *KILLED, f"{key} warlord")
    assert options(play) == able
    helper = min(able & {"E5", "G3"})
    script(play, helper, *PASSES)
    assert (place(play, helper), effects(play, helper)) == ("G5 s", {"surprise"})


def test_a_gap_left_by_a_break_can_be_filled_and_a_second_leader_may_try():
    pos = lay_out("G5 foot, G3 foot", "G6 foot", ["n D5 shorten-the-line", "n J5 shorten-the-line"], active=1)
    play = script(phase(pos.with_unit(0, lost=2), "break"), *FAILS, "shorten-the-line warlord", *FAILS)
    assert place(script(play, "shorten-the-line commander-1", *PASSES), "G3") == "G5 s"


def test_rest_and_refit_swaps_after_losses_and_the_tired_unit_still_tests():
    play = onward(lay_out("G5 foot, G3 foot sw, I5 foot", "G6 foot", ["n E4 rest-and-refit"], active=1), "melee")
    script(play, 6, 6, 1, 1, 1, "rest-and-refit warlord", *PASSES)
    assert (place(play, "G5"), place(play, "G3"), unit(play, "G5").strength) == ("G3 sw", "G5 s", 5)
    assert place(script(play, *FAILS), "G5") == "destroyed"


def test_rest_and_refit_needs_a_hit():
    play = phase(lay_out("G5 foot 3, G3 foot", "G6 foot", ["n E4 rest-and-refit"], active=1), "melee")
    assert script(play.copy(), 1, 1, 1).question is None
    assert offered(script(play, 6, 1, 1, 6)) == {"rest-and-refit"}


@pytest.mark.parametrize(("helper", "lent"), [("foot", 2), ("heavy-foot", 2), ("archers", 1)])
def test_strengthen_lends_half_the_helpers_dice_while_it_is_free(helper, lent):
    pos = use(
        lay_out(f"G5 foot, G3 {helper}, I5 foot", "G6 foot, A9 foot", ["n G4 strengthen"]),
        "strengthen",
        "melee",
        *PASSES,
    ).pos
    assert numbers(pos, "G5", "G6").modifiers == (Modifier(lent, "Strengthen"),)
    assert numbers(pos.with_unit(4, hex=AT["F4"]).with_unit(4, facing=0), "G5", "G6").modifiers == ()
