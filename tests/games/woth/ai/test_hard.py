"""`hard`'s rules of thumb, with no search, in positions where `normal` sees less."""

import pytest

from tests.games.woth.table import RULES, at, b, table
from tests.games.woth.test_missions import EXIT, FIRE, LAVA, QUEEN, ROCK, staged
from woth_tui.ai.simulate import new_play
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Choice
from woth_tui.engine.values import Perk
from woth_tui.games.woth.ai.hard import weights
from woth_tui.games.woth.ai.hard.moves import Move
from woth_tui.games.woth.ai.hard.outlook import outlook
from woth_tui.games.woth.ai.hard.policy import candidates, default_policy
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.hits import Thrown, flight
from woth_tui.games.woth.rules.turn import Aim, Enrage, Rush, Scraps
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import BIT, CONTACT, TABLE, XY, gap2
from woth_tui.scenarios.generate import KINDS
from woth_tui.storage.home import Home


def said(play):
    return play.text(default_policy(play))


@pytest.mark.parametrize(("full", "target"), [("X2", "oo"), ("A2", "nn")])
def test_it_lobs_at_the_one_whose_death_would_overfill_a_friend(full, target):
    play = table(Aim(0), aa=b("L20", 2), nn="A1", oo="X1", pp=b(full, 3), qq=b("L1", 1))
    gains = outlook(play.pos, RULES, 0).lobs(0)
    assert play.text(max((1, 2), key=gains.get)) == target


def test_it_risks_a_bad_scrap_for_a_draw_and_not_when_it_has_won():
    figures = {"aa": "A1", "nn": b("B1", 2), "bb": "X1", "oo": "X9"}
    assert said(table(Scraps(), given={"score": (10, 12), "last_turn": 1}, **figures)) == "aa"
    assert said(table(Scraps(), given={"score": (12, 10), "last_turn": 2}, **figures)) == "end"


def test_it_keeps_out_of_the_reach_of_a_stronger_enemy():
    play = table(Rush(0), aa="L3", NN=b("S3", 3))
    assert gap2(default_policy(play), at("S3")) > 11**2


def test_it_strikes_a_prop_from_where_no_enemy_keeps_it_busy():
    cell = default_policy(staged(ROCK, Rush(0), aa="L7", nn=b("K8", 2)))
    assert CONTACT[at("L10")] & ~CONTACT[at("K8")] & BIT[cell]


def test_it_enrages_the_runner_for_whom_an_inch_saves_a_turn():
    assert said(staged(EXIT, Enrage(), aa="A5", bb="L8", nn="X24")) == "bb"


def test_it_picks_up_a_prop_but_not_in_a_hazard():
    assert said(staged(FIRE, Rush(0), aa="L6", nn="X24")) == "L10"
    assert not TABLE.area(("J8-N12",)) & BIT[default_policy(staged(EXIT | LAVA, Rush(0), aa="L15", nn="X24"))]


def test_it_throws_a_runner_back():
    play = staged(EXIT, Thrown(0, 2), aa="L6", bb="A20", nn="X24")
    assert XY[flight(play.pos, 0, default_policy(play))[0]][1] == 8


def test_each_side_plays_its_own_part():
    pos = staged(QUEEN, Enrage(), aa="A1", bb="B1", oo="X1").pos
    assert [weights.weights_for(pos, RULES, side).hunt for side in (0, 1)] == [weights.HUNT.hunt, weights.PROTECT.hunt]


def test_a_cell_is_worth_the_sum_of_the_reasons_for_it():
    play = staged(ROCK, Rush(0), aa=b("L7", 2), bb="M9", nn="K8", oo=b("S9", 3))
    move, reach = Move(outlook(play.pos, RULES, 0), 0, True, ()), play.choice.options.mask
    reasons = [*move.raids(), *move.fights(), *move.dangers(), *move.errand()]
    found = {cell: worth for worth, cells in move.regions(reach).items() for cell in cells_of(cells)}
    assert found == pytest.approx({c: sum(worth for at_, worth in reasons if at_ & BIT[c]) for c in cells_of(reach)})


def test_it_still_uses_tricks():
    taunter = b("A1", 0, perks=(Perk("Taunt", "taunt", 1),))
    play = table(Enrage(), Aim(0), aa=taunter, bb="B1", NN=b("D1", 4))
    assert said(play) == play.text(GAME.evaluator.best(play)) == "taunt aa"


@pytest.mark.parametrize(
    "given", [{"events": "true"}, {"deployment": "brawl"}, *({"mission": kind} for kind in KINDS)], ids=str
)
def test_its_candidates_are_legal_and_begin_with_its_default(given, tmp_path):
    home, stream = Home(tmp_path), Stream(3)
    play = new_play(GAME, home, GAME.settle(RULES, (home, home), given), 3)
    while (question := play.question) is not None and play.pos.turn < 5:
        if isinstance(question, Choice):
            answers = candidates(play)
            assert answers[0] == default_policy(play)
            assert all(answer in question.options for answer in answers)
            play.choose(answers[0])
        else:
            play.roll(stream.dice(question))
