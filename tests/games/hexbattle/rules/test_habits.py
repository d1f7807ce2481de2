import pytest

from tests.games.hexbattle.field import AT, RULES, lay_out, number, numbers, options, phase, place, unit
from tests.scripted import events, script
from woth_tui.engine.play import Play
from woth_tui.engine.values import Modifier, Perk
from woth_tui.game.view import Beat, plain
from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.marching import MoveScorer
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.attacks import break_test, shooting_targets
from woth_tui.games.hexbattle.rules.events import Acted, Destroyed, Hurt
from woth_tui.games.hexbattle.rules.moves import standard_move
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.state import points
from woth_tui.games.hexbattle.rules.turns import Turn
from woth_tui.games.hexbattle.view.recap import recap
from woth_tui.games.hexbattle.view.sentences import describe
from woth_tui.games.hexbattle.view.threats import dangers_to


def given(pos, first_hex, **traits):
    return pos.with_unit(number(pos, first_hex), perks=tuple(Perk("Gift", *each) for each in traits.items()))


def turn_of(pos, side=0):
    return Play(RULES, pos, [Turn(1, side)])


def told(play):
    return [plain(GAME.tell(event, play.pos, RULES).line) for event in play.events]


def previewed(play, answer):
    return [plain(row) for row in GAME.presenter.preview(play, play.answer_called(answer)).lines]


def test_a_charge_counts_only_in_the_turn_of_its_order():
    pos = given(lay_out("G5 horse", "G6 foot"), "G5", charge=3)
    assert numbers(pos, "G5", "G6").dice == 3
    assert numbers(pos.with_unit(0, moved=True), "G5", "G6").modifiers == (Modifier(3, "Charge"),)


def test_a_charge_is_in_the_preview_of_the_move_and_in_the_threat():
    plain_horse = lay_out("G3 horse", "G6 foot")
    pos = given(plain_horse, "G3", charge=3)
    assert "6 dice on 5+, save 5+" in previewed(script(phase(pos, "movement"), "G3"), "G5")
    assert dangers_to(pos, RULES, [1])[0].losses == pytest.approx(2 * dangers_to(plain_horse, RULES, [1])[0].losses)


@pytest.mark.parametrize(("enemy", "ours", "theirs"), [("horse", 5, 1), ("troll", 5, 0), ("foot", 3, 3)])
def test_pikes_tell_against_horse_and_creatures(enemy, ours, theirs):
    pos = given(lay_out("G5 foot", f"G6 {enemy}"), "G5", pikes=2)
    assert (numbers(pos, "G5", "G6").dice, numbers(pos, "G6", "G5").dice) == (ours, theirs)


def test_pikes_are_no_use_to_the_rear():
    assert numbers(given(lay_out("G5 foot n", "G6 horse"), "G5", pikes=2), "G6", "G5").dice == 3


def test_a_square_has_no_rear():
    pos = lay_out("G5 foot n", "G6 foot")
    square = given(pos, "G5", square=1)
    assert [(numbers(p, "G6", "G5").hit, numbers(p, "G5", "G6").dice) for p in (pos, square)] == [(3, 2), (5, 3)]


def test_woodcraft_crosses_a_forest_and_has_advantage_in_one():
    pos = lay_out("G3 foot", "A9 foot", ground={"F4": "forest", "G4": "forest"})
    assert [standard_move(p, RULES, 0) >> AT["G5"] & 1 for p in (pos, given(pos, "G3", woodcraft=1))] == [0, 1]
    pos = given(lay_out("G5 foot", "G6 foot", ground={"G5": "forest"}), "G5", woodcraft=1)
    assert numbers(pos, "G5", "G6").advantage == "Woodcraft"


def test_a_unit_that_disengages_may_be_ordered_out_of_a_melee():
    pos = lay_out("G5 horse, A1 foot", "G6 foot, D5 archers")
    assert "G5" not in options(phase(pos, "movement"))
    assert not dangers_to(pos, RULES, [3])
    pos = given(pos, "G5", disengage=1)
    assert place(script(phase(pos, "movement"), "G5", "G3", "s"), "G5") == "G3 s"
    assert [danger.verb for danger in dangers_to(pos, RULES, [3])] == ["can charge"]


def test_a_standard_heartens_its_neighbours_once():
    pos = given(given(lay_out("F5 foot, G5 foot, H5 foot, J5 foot", "F6 foot"), "F5", standard=2), "H5", standard=1)
    assert [break_test(pos, RULES, n).needs for n in range(5)] == [7, 9, 7, 7, 7]


def test_range_lets_a_shooter_reach_farther():
    pos = lay_out("G3 archers", "G8 foot")
    assert [shooting_targets(p, RULES, 0) for p in (pos, given(pos, "G3", range=1))] == [[], [1]]


def trampler():
    return given(lay_out("G5 foot", "G6 foot, H6 foot 2, G7 foot, J6 foot"), "G5", trample=2)


def test_a_wound_tramples_the_targets_neighbours():
    play = script(phase(trampler(), "melee"), 6, 1, 1, 1)
    assert [(each.strength, each.lost) for each in play.pos.units[1:]] == [(6, 1), (0, 2), (5, 2), (7, 0)]
    assert [(fall.unit, fall.by) for fall in events(play, Destroyed)] == [(2, 0)]
    assert "Foot G5 tramples H6, G7!" in told(play)


def test_nobody_is_trampled_if_every_hit_is_saved():
    assert not events(script(phase(trampler(), "melee"), 6, 1, 1, 6), Hurt)


@pytest.mark.parametrize(("facing", "dice"), [("n", 0), ("ne", 0), ("s", 3)])
def test_a_shell_is_open_only_behind(facing, dice):
    pos = given(lay_out("G5 foot, G3 archers", f"G6 foot {facing}"), "G6", shell=1)
    assert numbers(pos, "G5", "G6").dice == dice
    assert bool(numbers(pos, "G3", "G6", shooting=True).dice) == bool(dice)


def test_the_preview_says_why_a_blow_on_a_shell_is_wasted():
    play = script(phase(given(lay_out("G3 foot", "G6 foot"), "G6", shell=1), "movement"), "G3")
    assert "Shell: no use from this side" in previewed(play, "G5")


def test_each_wound_calls_cubs_until_there_are_no_more():
    pos = given(lay_out("F5 foot, G5 foot, E7 foot se", "F6 foot"), "F6", brood=1)
    play = script(phase(pos, "melee"), 6, 1, 1, 1, 6, 1, 1, 1)
    assert [(each.name, each.side, each.strength) for each in play.pos.units[4:]] == [("Cubs", 1, 3)]
    assert (unit(play, "F6").strength, len(events(play, Acted))) == (5, 1)


def test_a_killing_blow_calls_no_cubs():
    play = script(phase(given(lay_out("G5 foot", "G6 foot 1"), "G6", brood=3), "melee"), 6, 1, 1, 1)
    assert len(play.pos.units) == 2


def test_the_computer_holds_a_shot_that_would_only_call_cubs():
    pos = lay_out("G3 archers", "G6 heavy-foot")
    assert policy.best(phase(pos, "shooting")) is not Word.END
    assert policy.best(phase(given(pos, "G6", brood=3), "shooting")) is Word.END


def test_a_blink_ends_behind_the_weakest_enemy_in_reach():
    pos = given(lay_out("G5 foot", "G6 foot, J7 foot 4, A9 foot 1"), "G5", blink=4)
    assert [(each.verb, each.target, each.arc) for each in dangers_to(pos, RULES, [1, 2, 3])] == [
        ("blinks to", 2, "rear")
    ]
    play = turn_of(pos)
    assert (place(play, "G5"), numbers(play.pos, "G5", "J7").advantage) == ("I8 n", "rear")


def test_two_enemies_stop_a_blink():
    assert place(turn_of(given(lay_out("G5 foot", "F6 foot, G6 foot"), "G5", blink=4)), "G5") == "G5 s"


def breather():
    return given(lay_out("G3 foot, F4 foot", "G5 foot, G7 foot, J3 foot"), "G3", breath=3)


def test_breath_burns_the_enemies_in_front_and_calls_for_no_test():
    play = script(turn_of(breather()), 1, 1, 1, 6)
    assert [(each.strength, each.lost) for each in play.pos.units] == [(7, 0), (7, 0), (4, 0), (7, 0), (7, 0)]
    assert "1st Foot G3 breathes fire on G5!" in told(play)
    beats = [Beat(event, breather(), play.pos) for event in play.events]
    assert "1st Foot G3 burned G5!" in map(plain, recap(beats, RULES, 1))


def test_breath_is_a_threat_and_the_computer_minds_it():
    pos = given(lay_out("G3 heavy-foot", "G6 foot"), "G3", breath=3)
    assert [(each.verb, each.losses) for each in dangers_to(pos, RULES, [1])] == [("burns", pytest.approx(8 / 3))]
    cold, hot = (MoveScorer(each, RULES, 1).now(1) for each in (given(pos, "G3"), pos))
    assert hot < cold


def test_the_fallen_nearby_get_up_once():
    pos = given(lay_out("G3 foot", "G5 foot, G8 foot, A9 foot"), "G3", **{"raise": 3})
    for fallen in (1, 2):
        pos = pos.with_unit(fallen, state="destroyed", strength=0)
    pos = turn_of(pos).pos
    assert [(each.name, each.side, each.hex, each.strength) for each in pos.units[4:]] == [("Risen", 0, AT["G5"], 3)]
    assert points(pos, 0) == 2
    assert len(turn_of(pos.with_unit(4, state="destroyed", strength=0)).pos.units) == 5


def test_a_habit_is_described_and_is_in_the_protocol():
    pos = given(lay_out("G5 foot", "G9 foot"), "G5", shell=1)
    assert "Shell: can be struck or shot only from its rear." in describe(pos, RULES, AT["G5"])
    assert [each.get("habits") for each in GAME.presenter.public(pos, RULES)["units"]] == [{"shell": 1}, None]
