from fractions import Fraction
from itertools import product

import pytest

from tests.games.hexbattle.generator import checker
from tests.games.hexbattle.generator.helpers import AT, RULES, TABLE, as_file, faults_of, play_on, start, texts
from tests.scripted import script
from woth_tui.engine.odds import mean, outcomes
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.game import GAME
from woth_tui.games.hexbattle.generator.sectors import AREA, dues
from woth_tui.games.hexbattle.generator.steps.terrain import RollSector, terrain_steps
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.hexes import AROUND, BOARD, DISTANCE, EVERYWHERE, HEXES, pieces, spread


def names(hexes):
    return {BOARD.names[cell] for cell in cells_of(hexes)}


def test_the_board_is_the_one_in_the_rules():
    assert len(HEXES) == 113
    assert names(AROUND[AT["A2"]]) == {"A1", "B1", "B2", "A3", "B3"}
    assert [area.bit_count() for area in AREA] == [20, 27, 20] * 2
    assert [names(area) for area in AREA] == list(checker.SECTOR.values())
    assert all(DISTANCE[AT[a]][AT[b]] == checker.distance(a, b) for a in AT for b in AT)


def test_sets_of_hexes_spread_and_split():
    assert all(spread(1 << cell) == AROUND[cell] | 1 << cell for cell in HEXES)
    middle_row = bits(cell for name, cell in AT.items() if name.endswith("5"))
    assert [part.bit_count() for part in pieces(EVERYWHERE & ~middle_row)] == [50, 50]


@pytest.mark.parametrize(
    ("dice", "due"),
    [
        ((1, 2), "river, 2 hills"),
        ((1, 3), "river, 2 forests"),
        ((1, 5), "river, 2 forests"),
        ((1, 6), "river"),
        ((2, 4, 2), "3 forests, 1 hill"),
        ((2, 1, 1), "clear"),
        ((3, 4), "4 hills"),
        ((4, 1), "1 forest"),
        ((5, 3), "3 forests or hills"),
        ((6,), "clear"),
    ],
)
def test_each_row_of_the_terrain_table(dice, due):
    play = script(start([RollSector(0)]), *dice)
    assert play.question is None
    assert [str(each) for each in dues(play.pos.sectors[0], TABLE)] == [due]


def test_a_sectors_odds_are_the_exact_values():
    endings = list(outcomes(start([RollSector(0)])))

    def due(play):
        return dues(play.pos.sectors[0], TABLE)[0]

    river = mean(endings, lambda play: due(play).river)
    assert river == Fraction(1, 6)
    assert mean(endings, lambda play: not any(due(play))) == Fraction(17, 96)
    assert mean(endings, lambda play: sum(due(play)[1:])) == Fraction(73, 36)
    assert 1 - (1 - river) ** 6 == Fraction(31031, 46656)


def test_all_six_are_rolled_then_rivers_are_laid_then_flank_flank_centre():
    play = script(start(terrain_steps()), 3, 1, 3, 1, 4, 1, 6, 6, 1, 6)
    assert (play.choice.player, play.step.prompt(play)) == (1, "Where does the south-east river meet the board's edge?")
    script(play, "K9", "K8", "L7", "done", "ford", "K8")
    asked = []
    while play.question:
        asked.append((play.choice.player, play.step.sector))
        play.choose(play.choice.options[0])
    assert asked == [(0, 0), (0, 2), (0, 1)]


def test_the_placer_splits_a_five():
    play = script(start(terrain_steps()), 5, 3, 6, 6, 6, 6, 6)
    assert texts(play) == ["3-forests", "2-forests", "1-forest", "0-forests"]
    script(play, "1-forest", "A1", "D4", "D5")
    assert [(t.hex, t.kind) for t in play.pos.terrain] == [("A1", "forest"), ("D4", "hill"), ("D5", "hill")]


@pytest.mark.parametrize(("die", "placer"), [(3, 0), (4, 1)])
def test_contested_terrain_goes_to_the_opponent_on_four(die, placer):
    play = script(start(terrain_steps(), contested_terrain="true"), 3, 1, die, *[6, 1] * 5)
    assert play.choice.player == placer


def test_a_river_says_why_it_cannot_go_somewhere():
    play = script(start(terrain_steps()), 1, 6, 6, 6, 6, 6, 6)
    assert GAME.presenter.refusal(play, "b3") == "Not B3: a river is laid from the board's edge."
    script(play, "C1", "C2")
    assert "outside the north-west" in GAME.presenter.refusal(play, "G4")
    assert "one hex wide" in GAME.presenter.refusal(play, "B2")
    assert "runs on from C2" in GAME.presenter.refusal(play, "B5")
    assert GAME.presenter.refusal(play, "done") == "The river must cover 3 hexes here first."
    assert not {"G4", "B2", "B5", "done"} & set(texts(play))


def test_a_shared_hex_counts_in_both_sectors_and_a_crossing_serves_one():
    play = script(start(terrain_steps()), 1, 6, 6, 6, 1, 6, 6, 6, "A4", "B5", "D5", "done")  # C5 is forced
    script(play, "done", "bridge", "B5", "ford")  # three hexes of row 5 are enough for the south-west too
    assert texts(play) == ["C5", "D5"]


@pytest.mark.parametrize("sense", [0, 0.5, 1])
def test_every_pattern_of_river_sectors_can_be_finished_whatever_is_chosen(sense):
    for seed, rolls in enumerate(product((2, 1), repeat=6)):
        scenario = play_on(start(seed=seed, vp="6"), seed, sense, rolls)
        assert (rolls, faults_of(scenario), broken_rules(scenario, RULES)) == (rolls, [], [])
        assert [sector["roll"] for sector in as_file(scenario)["sectors"]] == list(rolls)
