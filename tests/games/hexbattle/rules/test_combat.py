import pytest
from msgspec.structs import replace

from tests.games.hexbattle.field import AT, FAILS, RULES, lay_out, numbers, onward, options, phase, place, unit
from tests.scripted import events, script
from woth_tui.engine.odds import mean, outcomes
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Roll
from woth_tui.engine.values import Modifier
from woth_tui.games.hexbattle.rules.attacks import break_test
from woth_tui.games.hexbattle.rules.combat import Blow, BreakTests, ToHit
from woth_tui.games.hexbattle.rules.events import Destroyed, Hurt, Risked
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.state import Effect, points, stats
from woth_tui.games.hexbattle.rules.turns import EndRound, Turn


def shots(north, south, **more):
    return options(phase(lay_out(north, south, **more), "shooting")) - {"end"}


@pytest.mark.parametrize(
    ("north", "south", "ground", "may"),
    [
        ("G3 archers", "G7 foot", {}, True),
        ("G3 archers", "G8 foot", {}, False),
        ("G3 crossbows", "G7 foot", {}, False),
        ("G3 archers", "J3 foot", {}, False),
        ("G3 archers", "G7 foot", {"G5": "forest"}, False),
        ("G3 archers", "G7 foot", {"G5": "hill"}, False),
        ("G3 archers", "G7 foot", {"G5": "river", "G7": "forest", "G3": "hill"}, True),
        ("G3 archers, G5 foot", "G7 foot", {}, False),
        ("G3 archers, G6 foot", "G7 foot", {}, False),
        ("G3 archers", "G7 foot, G2 foot s", {}, False),
        ("G3 foot", "G5 foot", {}, False),
    ],
)
def test_who_may_shoot(north, south, ground, may):
    assert bool(shots(north, south, ground=ground)) == may


def test_each_unit_shoots_once_and_unsaved_hits_cost_strength():
    play = script(phase(lay_out("G3 archers", "G7 foot"), "shooting"), "G3 at G7", 4, 5, 6, 6, 4, 5, 1)
    assert events(play, Hurt) == [Hurt(1, 0, AT["G7"], 2, 5)]
    assert play.question is None


def test_forest_covers_against_shots_only():
    pos = lay_out("G3 archers, G6 foot", "G7 foot", ground={"G7": "forest"})
    assert (numbers(pos, "G3", "G7", True).save, numbers(pos, "G6", "G7").save) == (4, 5)


@pytest.mark.parametrize(("cell", "save"), [("G6", 4), ("H7", 5), ("G8", 5)])
def test_a_rampart_covers_against_the_enemy_side_of_the_board(cell, save):
    assert numbers(lay_out(f"{cell} foot", "G7 foot", ground={"G7": "rampart"}), cell, "G7").save == save


@pytest.mark.parametrize(
    ("facing", "ground", "advantage"),
    [
        ("n", {}, ""),
        ("ne", {}, "flank"),
        ("s", {}, "rear"),
        ("n", {"G5": "hill"}, "hill"),
        ("n", {"G5": "hill", "G6": "hill"}, ""),
        ("n", {"G6": "ford"}, "ford"),
        ("n", {"G5": "ford", "G6": "ford"}, ""),
        ("s", {"G6": "hill"}, ""),
    ],
)
def test_advantage_hits_on_three_unless_both_have_it(facing, ground, advantage):
    blow = numbers(lay_out("G5 foot", f"G6 foot {facing}", ground=ground), "G5", "G6")
    assert (blow.advantage, blow.hit) == (advantage, 3 if advantage else 5)


def test_a_flanked_unit_strikes_to_its_front_with_half_its_attacks():
    play = phase(lay_out("G5 foot", "G6 foot, H5 foot nw"), "melee")
    assert (play.step, play.question.count) == (ToHit(Blow(0, 1)), 2)


def test_an_enemy_beside_it_that_is_not_engaged_halves_nothing():
    assert numbers(lay_out("G5 foot", "G6 foot, H5 foot n"), "G5", "G6").dice == 3


def test_with_nobody_in_front_it_strikes_its_attacker():
    play = phase(lay_out("G5 heavy-foot", "G4 foot s"), "melee")
    assert play.question == Roll(2, cuts=(5,))


def test_only_a_choice_of_targets_is_asked_and_only_the_active_side_strikes():
    play = phase(lay_out("G5 foot, H5 foot", "F6 foot, G6 foot"), "melee")
    assert options(script(play, 1, 1, 1)) == {"G5 at F6", "G5 at G6"}
    assert script(play, "G5 at F6", 1, 1, 1).question is None


def test_a_joined_leader_adds_an_attack():
    assert numbers(lay_out("G5 foot", "G6 foot", ["n G5"]), "G5", "G6").modifiers == (Modifier(1, "leader"),)


def test_at_no_strength_a_unit_is_destroyed_and_scores():
    play = script(phase(lay_out("G5 foot", "G6 foot 2"), "melee"), 6, 6, 6, 1, 1, 1)
    assert events(play, Destroyed) == [Destroyed(1, 0, AT["G6"], "melee")]
    assert points(play.pos, 0) == 1


def after_losing(south, lost, **more):
    return phase(lay_out("G5 foot", south, **more).with_unit(1, lost=lost, hurt_by=0), "break")


def test_losing_two_calls_for_a_break_test():
    assert after_losing("G6 foot", 1).question is None
    assert place(script(after_losing("G6 foot", 2), 3, 4), "G6") == "G6 n"
    assert events(script(after_losing("G6 foot", 2), 4, 4), Destroyed) == [Destroyed(1, 0, AT["G6"], "break")]


def test_losses_add_up_over_a_turn_and_no_longer():
    play = script(onward(lay_out("G5 foot, F5 foot", "F6 foot, M9 foot"), "melee"), 6, 1, 1, 1, 6, 1, 1, 1)
    assert unit(play, "F6").lost == 2
    assert unit(script(play, 1, 1), "F6").lost == 0


def test_creatures_take_no_break_tests():
    assert after_losing("G6 troll", 4).question is None


@pytest.mark.parametrize(("people", "move", "strength", "needs"), [("dwarf", 1, 8, 8), ("goblin", 3, 7, 6)])
def test_peoples(people, move, strength, needs):
    pos = lay_out(f"G5 {people}:foot", "M9 foot")
    assert (stats(RULES, pos.units[0]).move, pos.units[0].strength, break_test(pos, RULES, 0).needs) == (
        move,
        strength,
        needs,
    )


def test_terror_and_regrowth():
    pos = lay_out("G5 war-mammoth, F5 war-mammoth, A1 troll 3, B1 troll", "F6 foot")
    assert break_test(pos, RULES, 4).modifiers == (Modifier(-1, "Terror"),)
    assert [each.strength for each in Play(RULES, pos, [Turn(1, 0)]).pos.units[2:4]] == [4, 5]


@pytest.mark.parametrize(
    ("strength", "dice", "died"), [(7, (1, 1), True), (7, (1, 2), False), (1, (3,), True), (1, (4,), False)]
)
def test_a_joined_leader_is_at_risk(strength, dice, died):
    play = script(phase(lay_out("G5 foot", f"G6 foot {strength}", ["s G6"]), "melee"), 6, 1, 1, 1, *dice)
    assert [(risk.by, risk.died) for risk in events(play, Risked)] == [(0, died)]
    assert points(play.pos, 0) == (strength == 1) + died


def test_a_leader_is_safe_if_every_hit_is_saved_but_not_if_his_unit_breaks():
    assert script(phase(lay_out("G5 foot", "G6 foot", ["s G6"]), "melee"), 6, 1, 1, 6).question is None
    play = script(after_losing("G6 foot", 2, leaders=["s M9", "s G6"]), *FAILS, "pass", 3)
    assert (play.pos.leaders[1].dead, points(play.pos, 0)) == (True, 1)


def ending(north_dead, south_dead, round=1, target=2):
    pos = replace(
        lay_out("A1 foot, B1 foot, C1 foot, D1 foot", "A9 foot, B9 foot, C9 foot, D9 foot", target=target), round=round
    )
    for number in [*range(north_dead), *range(4, 4 + south_dead)]:
        pos = pos.with_unit(number, state="destroyed", strength=0)
    result = Play(RULES, pos, [EndRound()]).result
    return result and result.winner


def test_winning():
    assert [ending(0, 1), ending(1, 2), ending(2, 2), ending(3, 2)] == [None, 0, None, 1]
    assert [ending(0, 1, round=10), ending(1, 1, round=10), ending(0, 4, target=9)] == [0, 1, 0]


def test_the_marker_counts_only_while_it_is_stood_on():
    pos = lay_out("G7 foot", "A9 foot").with_army(1, marker=AT["G7"])
    assert (points(pos, 0), points(pos, 1), points(pos.with_unit(0, hex=AT["G6"]), 0)) == (1, 0, 0)


@pytest.mark.parametrize("mine", [None, "berserkergang"])
@pytest.mark.parametrize("theirs", [None, "berserkergang", "heroic-resistance"])
@pytest.mark.parametrize("south", ["G6 foot 3", "G6 light-foot s", "G6 troll"])
def test_the_forecast_is_exactly_what_the_dice_steps_give(mine, theirs, south):
    pos = lay_out("G5 heavy-foot", south, ["n A1"])
    for number, key in enumerate((mine, theirs)):
        pos = pos.with_effect(number, Effect(key, 0, "turn")) if key else pos
    ends = list(outcomes(Play(RULES, pos, [ToHit(Blow(0, 1)), BreakTests()])))
    odds = forecast(pos, RULES, numbers(pos, "G5", "G6"), 1)
    assert odds.losses == pytest.approx(mean(ends, lambda end: end.pos.units[1].lost))
    for cause, chance in (("melee", odds.destroyed), ("break", odds.breaks)):
        assert chance == pytest.approx(
            mean(ends, lambda end, c=cause: any(e.cause == c for e in events(end, Destroyed)))
        )
