"""The computer follows a mission in set positions, by `normal`'s weights and by `hard`'s."""

import pytest

from tests.games.deadwars.table import CELL, figure, on_mission
from woth_tui.engine.questions import Roll
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.ground import ground
from woth_tui.geometry.square import TABLE, XY
from woth_tui.scenarios.rules.mission import Goals, Hazard, Prop
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold, Slay, Survive


@pytest.fixture(params=["best", "default_policy"])
def played(request):
    """Plays the first figure's activation, with every other die a 5."""

    def play_out(play):
        while play.question:
            if isinstance(play.question, Roll):
                play.roll(((5, 2) * 9)[: play.question.count])
            else:
                play.choose(getattr(GAME.evaluator, request.param)(play))
        return play

    return play_out


def row(play):
    return XY[play.pos.figures[0].cell][1] + 1


def test_it_picks_up_the_prop_and_runs_from_the_shrine_with_it(played):
    mission = {"props": (Prop("can", "L9", carried=True),), "places": {"home": ("north",)}}
    play = played(on_mission(figure("AA", "L11"), figure("zz", "X24"), p1=Goals((Carry("can", "home"),)), **mission))
    assert (play.pos.mission.props[0].carrier, row(play)) == (0, 5)


def test_a_doomed_runner_leaves_rather_than_blocks(played):
    runner = figure("AA", "L9", lives=1, danger=(1,) * 9)
    play = played(on_mission(runner, figure("zz", "X24"), places={"out": ("north",)}, p1=Goals((Escape("out"),))))
    assert play.result.winner == 0


def test_it_gets_between_a_runner_and_the_exit(played):
    mission = {"places": {"out": ("A24-C24",)}, "p1": Goals((Escape("out"),))}
    walls = " ".join(f"D{n}" for n in range(1, 15))
    play = played(on_mission(figure("zz", "H18", "melee-weapon"), figure("AA", "B10"), wall=walls, **mission))
    x, y = XY[play.pos.figures[0].cell]
    assert x <= 3 and y >= 10


def test_it_shoots_its_quarry_and_not_an_easier_target(played):
    figures = figure("AA", "L2", "mg"), figure("zz", "L20", race="revenant"), figure("yy", "M12", lives=1)
    play = played(on_mission(*figures, p1=Goals((Slay("zz"),))))
    assert play.pos.figures[1].danger
    assert not play.pos.figures[2].danger


def test_a_guard_joins_its_charge(played):
    figures = figure("AA", "C10"), figure("QQ", "C3"), figure("zz", "X24")
    walls = " ".join(f"F{n}" for n in range(1, 24))
    play = played(on_mission(*figures, wall=walls, p1=Goals((Survive(figure="QQ"),))))
    assert TABLE.distance(play.pos.figures[0].cell, CELL["C3"]) == 1


def test_the_charge_leaves_a_shrine_to_get_out_of_sight(played):
    figures = figure("QQ", "L12"), figure("zz", "L24", "mg"), figure("yy", "M24", "mg")
    walls = " ".join(f"{column}11" for column in "CDEFGHIJ")
    play = played(on_mission(*figures, wall=walls, p1=Goals((Survive(figure="QQ"),))))
    assert not ground(play.pos.terrain).sees(CELL["L24"], play.pos.figures[0].cell)


@pytest.mark.parametrize("start", ["C8", "C4"])
def test_it_goes_beside_a_prop_and_stays_there(played, start):
    mission = {"props": (Prop("idol", "C3", hits=5),), "p1": Goals((Destroy("idol"),))}
    play = played(on_mission(figure("AA", start), figure("zz", "X24"), **mission))
    assert TABLE.distance(play.pos.figures[0].cell, CELL["C3"]) == 1


def test_it_holds_a_place_from_the_part_that_is_not_burning(played):
    mission = {"places": {"yard": ("C3-C7",)}, "hazards": (Hazard("fire", ("A4-F9",)),)}
    play = played(on_mission(figure("AA", "C7"), figure("zz", "X24"), p1=Goals((Hold("yard", 2),)), **mission))
    assert play.pos.figures[0].cell == CELL["C3"]
