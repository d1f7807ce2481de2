import pytest

from tests.games.hexbattle.field import AT, RULES, lay_out, number, phase
from woth_tui.games.hexbattle.ai import general, policy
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
