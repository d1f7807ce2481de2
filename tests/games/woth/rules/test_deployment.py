from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.games.woth.table import RULES, TERRAIN, at, fig, options
from tests.scripted import events, script
from woth_tui.ai.simulate import play_out
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Roll
from woth_tui.game.referee import Request
from woth_tui.games.woth.game import DEPLOYMENTS, GAME, starting_position
from woth_tui.games.woth.generator.terrain import scatter
from woth_tui.games.woth.rules.deployment import wedge
from woth_tui.games.woth.rules.events import Killed, SetUpRolled
from woth_tui.games.woth.rules.state import Figure, Piece, Terrain
from woth_tui.games.woth.rules.tables import area
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import EVERYWHERE, XY, spread

P1_FIRST = (6, 1)


def begin(deployment="home", sizes=(2, 2), terrain=TERRAIN):
    names = [
        [side + letter for letter in "abcdefghijklmnopqrstuvwxyz"[:size]]
        for side, size in zip("an", sizes, strict=True)
    ]
    figures = [Figure(name, name, side) for side in (0, 1) for name in names[side]]
    pos = starting_position(RULES, ("Ash", "Bog"), figures, Stream(1), deployment)
    return GAME.start(RULES, replace(pos, terrain=terrain) if pos.terrain.everything else pos)


def fresh(home, **given):
    return GAME.referee.setup(RULES, Request(GAME.settle(RULES, (home, home), given), 1, (home, home)))


def offered(play):
    return bits(map(at, options(play)))


def check_pieces(pieces):
    boxes = []
    for piece in pieces:
        xs, ys = zip(*(XY[cell] for cell in cells_of(piece)), strict=True)
        assert {max(xs) - min(xs) + 1, max(ys) - min(ys) + 1} <= {3, 4}
        boxes.append(piece)
    assert len(boxes) == 6
    assert not any(spread(spread(spread(a))) & b for a, b in combinations(boxes, 2))


@given(st.integers())
def test_six_pieces_are_three_or_four_across_and_three_apart(seed):
    check_pieces(scatter(Stream(seed)))


def test_a_tribe_is_a_chief_and_five_grunts_in_number_order(home):
    assert [(f.side, f.chief) for f in fresh(home).figures] == [(s, n == 0) for s in (0, 1) for n in range(6)]


def test_a_roll_off_is_rerolled_on_a_tie_and_its_winner_places_first():
    assert script(begin(), 3, 3, 2, 5).question.player == 1


def test_players_alternate_rolling_for_a_piece_and_reroll_one_an_enemy_touches():
    play = script(begin(), *P1_FIRST, "ab", 2)
    assert offered(play) == area("J15-L17")
    script(play, "K16", "na", 2)
    assert events(play, SetUpRolled)[-1].again
    script(play, 3, "Q15", 2, "J15", 6, "Q22")
    assert isinstance(play.question, Roll)
    script(play, 1, 2)
    assert (play.pos.active, play.pos.turn, play.pos.raids) == (1, 1, ((2, 5), (1,)))


def test_a_figure_stands_next_to_a_full_piece():
    play = script(begin(sizes=(10, 1)), *P1_FIRST, "aa", 1, "C15", 6, "Q22")
    for _ in range(7):
        script(play, options(play)[0], 1)
        script(play, options(play)[0])
    script(play, options(play)[0], 1, 1)
    assert offered(play) == area("B14-F18") ^ area("C15-E17")


def test_clock_wedges_share_out_the_table_and_run_clockwise():
    assert sum(wedge(hour) for hour in range(1, 13)) == EVERYWHERE
    assert [wedge(h) >> at(c) & 1 for h, c in ((12, "L1"), (3, "X12"), (6, "M24"), (9, "A13"))] == [1] * 4


def test_clock_rerolls_a_wedge_with_an_enemy_and_keeps_three_inches_away():
    play = script(begin("clock"), *P1_FIRST, "aa", 12)
    assert offered(play) == wedge(12)
    script(play, "O2", "na", 12, 1)
    assert "S2" in options(play)
    assert "R2" not in options(play)


def test_quarters_takes_a_quarter_of_a_quarter():
    play = script(begin("quarters"), *P1_FIRST, "aa", 2, 3)
    assert offered(play) == area("M7-R12")
    script(play, "R7", "na", 2, 3, 2, 4)
    assert offered(play) == area("S7-X12") & ~bits(map(at, ["S7", "T7", "U7", "S8", "T8", "S9", "T9"]))


def test_terrain_type_offers_every_piece_of_the_type_that_no_enemy_touches():
    kinds = ["rocks", "rocks", "swamp", "trees", "trees", "trees"]
    terrain = Terrain(tuple(Piece(kind, piece.cells) for kind, piece in zip(kinds, TERRAIN.pieces, strict=True)))
    play = script(begin("terrain-type", terrain=terrain), *P1_FIRST, "aa")
    assert play.question.sides == 3
    assert offered(script(play, 1)) == area("B14-F18") | area("I14-M18")
    assert offered(script(play, "B14", "na", 1)) == area("I14-M18")


def test_cards_gives_the_terrain_and_both_zones():
    play = begin("cards")
    assert play.question.sides == 12
    script(play, 1, *P1_FIRST, "aa")
    assert (play.pos.terrain.inside[0], offered(play)) == (area("C3-F5"), area("A1-X5"))
    assert offered(script(play, "A1", "na")) == area("A20-X24")


@pytest.mark.parametrize("layout", RULES.layouts.values(), ids=RULES.layouts)
def test_every_layout_keeps_the_terrain_rule_and_its_zones_apart(layout):
    check_pieces(list(map(area, layout.pieces)))
    assert not spread(area(layout.zones[0])) & area(layout.zones[1])


def test_encounter_deals_the_terrain_and_brings_figures_on_clear_of_it():
    play = begin("encounter")
    assert play.question.sides == 16
    script(play, 1, 1, 4, 4, 4, 11)
    assert [play.pos.terrain.inside[n] for n in (0, 1, 5)] == [area("B2-D4"), area("H2-J4"), area("U21-W23")]
    check_pieces(play.pos.terrain.inside)
    script(play, 1, 1, 1, 18)
    assert [figure.cell for figure in play.pos.figures] == list(map(at, ["F1", "L1", "A24", "S24"]))


def test_assault_posts_the_defenders_before_the_deal_and_brings_attackers_on_at_random_edges():
    play = script(begin("assault"), *P1_FIRST, "attack")
    assert (play.question.player, play.pos.terrain.everything) == (1, 0)
    script(play, "piece 2", "piece 2", 1, 1, 4, 4, 4, 11)
    assert offered(play) == area("H2-J4")
    script(play, "H2", "I2", 3)
    assert (play.question.player, offered(play)) == (0, area("A6-A24"))
    assert script(play, "A9", 2, "B24", *P1_FIRST).pos.raids == ((1,), ())


def test_a_brawl_places_ten_grunts_then_deals_them_and_scores_nothing(home):
    play, placers = script(GAME.start(RULES, fresh(home, deployment="brawl")), *P1_FIRST), []
    for row in range(1, 11):
        placers.append(play.question.player)
        assert len(options(play)) == 577 - row
        script(play, f"A{row}")
    script(play, 10, 9, 1, 1, 3)
    assert placers == [0, 1] * 5
    assert [figure.side for figure in play.pos.figures] == [0, 0, 1, 1, 0, 1, 1, 1, 0, 0]
    assert not any(figure.chief for figure in play.pos.figures)
    outcome = play_out(GAME, play, ("normal", "normal"), 1)
    assert events(play, Killed)
    assert play.pos.score == (0, 0)
    assert {figure.side for figure in play.pos.figures if not figure.dead} == {outcome.winner}


@pytest.mark.parametrize("deployment", [name for name in DEPLOYMENTS if name != "brawl"])
def test_set_up_never_loops_however_many_figures_there_are(deployment):
    play, whim = begin(deployment, (26, 26)), Stream(2)
    for _ in range(5000):
        if play.pos.turn:
            break
        play.roll(whim.dice(play.question)) if isinstance(play.question, Roll) else play.choose(
            whim.pick(play.choice.options)
        )
    assert play.pos.turn == 1
    GAME.referee.check(play.pos, RULES)
    assert fig(play, "az").cell >= 0
