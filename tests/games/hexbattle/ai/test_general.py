import pytest

from tests.games.hexbattle.field import AT, GAME, RULES, lay_out, number, onward, phase
from tests.scripted import script
from woth_tui.ai import planning, search
from woth_tui.games.hexbattle.ai import general, policy
from woth_tui.games.hexbattle.ai.features import measure
from woth_tui.games.hexbattle.ai.manoeuvre import Manoeuvres
from woth_tui.games.hexbattle.ai.outlook import Outlook
from woth_tui.games.hexbattle.rules.state import Stand
from woth_tui.geometry.arcs import SOUTH


def moved(pos):
    """After `hard`'s Movement phase."""
    play = phase(pos, "movement")
    while play.question:
        play.choose(general.best(play))
    return play.pos


def test_no_shot_is_spent_on_forcing_a_break_test_that_is_certain_already():
    pos = lay_out("G3 archers", "F6 foot, H6 foot")
    shaken, nicked = number(pos, "F6"), number(pos, "H6")
    play = phase(pos.with_unit(shaken, lost=2).with_unit(nicked, lost=1), "shooting")
    assert policy.best(play).target == shaken
    assert general.best(play).target == nicked


def test_a_blow_is_worth_more_on_an_enemy_that_a_friend_will_strike_too():
    pos = lay_out("G4 foot", "G5 foot")
    fate = Outlook(pos, RULES, 0).fate(1)
    assert fate.added(0.6, 0.6) > 1.3 * fate.added(0, 0.6)


def test_a_free_unit_takes_a_held_enemy_in_the_flank():
    pos = moved(lay_out("G4 foot, I3 horse", "G5 foot"))
    play = phase(pos, "melee")
    play.roll((1,) * play.question.count)
    assert play.step.blow.unit == number(pos, "I3")
    assert play.step.blow.attack(pos, RULES).advantage in ("flank", "rear")


def test_only_an_enemy_that_can_get_round_threatens_a_flank():
    def hits(enemy):
        pos = lay_out("G3 foot", f"G5 {enemy}")
        return Manoeuvres(pos, RULES, 0).charges(Stand(0, AT["G3"], SOUTH), friends=0, held=0)

    assert hits("light-horse") > 2 * hits("foot") > 0  # both have three Attacks


def test_a_leader_with_a_retinue_joins_the_fight():
    pos = moved(lay_out("G4 foot, A1 foot", "G5 foot", ["n G2 retinue"]))
    assert pos.joined(0) == number(pos, "G4")


@pytest.mark.parametrize(("round_", "charges"), [(2, False), (RULES.battle.rounds, True)])
def test_a_frail_unit_charges_only_when_there_can_be_no_reply(round_, charges):
    pos = lay_out("G4 heavy-foot 3", "G6 light-foot 1", active=1).changed(first=0, round=round_)
    assert bool(moved(pos).layout.foes) is charges


@pytest.mark.parametrize("ground", [{"G4": "hill"}, {"G3": "ford"}])
def test_a_charge_is_feared_more_where_the_ground_favours_it(ground):
    def hits(ground):
        pos = lay_out("G3 foot", "G5 heavy-foot", ground=ground)
        return Manoeuvres(pos, RULES, 0).charges(Stand(0, AT["G3"], SOUTH), friends=0, held=0)

    assert hits(ground) > 2 * hits(None) > 0


@pytest.mark.parametrize(("enemies", "flanks"), [("G5 foot", 0), ("G5 horse", 1), ("G5 horse, H5 horse", 1)])
def test_the_evaluation_counts_each_unit_with_a_flank_open_to_a_charge(enemies, flanks):
    play = onward(lay_out("G3 foot", enemies, active=1), "movement")
    found = measure(play)
    assert found.get("reply-flanks-free", 0) / found["moved-last"] == pytest.approx(-flanks, abs=0.3)


def test_an_answer_that_the_rules_of_thumb_reject_is_not_weighed():
    play = script(phase(lay_out("G4 foot, I4 foot", "G5 foot"), "movement"), "I4")
    weighed = set(map(play.text, general.candidates(play)))
    assert "H5" in weighed
    assert weighed <= {"H5", "H6", "G6"}


@pytest.mark.parametrize(
    ("north", "south", "answers", "at_stake"),
    [
        ("G3 foot", "G5 foot", ["G3"], True),  # charge, or wait
        ("G1 foot", "G9 foot", ["G1"], False),
        ("G1 foot", "G9 foot", [], False),
    ],
)
def test_only_a_choice_that_settles_a_charge_is_planned(north, south, answers, at_stake):
    play = script(onward(lay_out(north, south), "movement"), *answers)
    assert bool(GAME.evaluator.effort(play).work) is at_stake


@pytest.mark.parametrize(("answers", "planned"), [(["G3"], True), ([], False)])
def test_hard_plays_out_the_reply_to_a_charge_but_not_to_every_order(monkeypatch, answers, planned):
    ends, played_on = [], planning.played_on

    def watched(*line):
        ends.append(played_on(*line))
        return ends[-1]

    monkeypatch.setattr(planning, "played_on", watched)
    pos = lay_out("G3 horse, F3 foot, A4 foot", "G6 foot, H6 foot, A5 foot")
    search.strongest(GAME, script(onward(pos, "movement"), *answers))
    assert bool(ends) is planned
    assert all(end.question is None or end.pos.round > 1 for end, _ in ends)
