import pytest

from tests.games.hexbattle.field import AT, lay_out, options, phase, place
from tests.scripted import events, script
from woth_tui.games.hexbattle.rules.events import LeaderMoved
from woth_tui.games.hexbattle.rules.orders import orders_left

FAR = "M9 foot"


def moves(north, south=FAR, **more):
    return options(script(phase(lay_out(north, south, **more), "movement"), north.split()[0]))


def test_each_section_gives_an_order_and_each_leader_another():
    play = phase(lay_out("A1 foot", FAR, ["n A2", "n B2", "n G1", "s L9"]), "movement")
    assert orders_left(play.pos) == (3, 2, 1)


def test_an_order_is_spent_in_the_section_where_the_unit_starts():
    play = script(phase(lay_out("A1 foot, D1 foot, G1 foot", FAR), "movement"), "D1", "E1", "s")
    assert options(play) == {"G1", "end"}


@pytest.mark.parametrize(("second", "shut_out"), [("A1", "G1"), ("G1", "A1")])
def test_a_unit_on_a_shared_hex_is_paid_for_by_whichever_section_can_spare_it(second, shut_out):
    play = script(phase(lay_out("D2 foot, A1 foot, G1 foot, M1 foot", FAR), "movement"), "D2", "D3", "s")
    assert {second, shut_out} <= options(play)
    assert options(script(play, second, second, "s")) == {"M1", "end"}


def test_a_leader_on_a_shared_hex_gives_one_order_to_either_section():
    play = phase(lay_out("A1 foot, A3 foot, G1 foot, G3 foot", FAR, ["n D2"]), "movement")
    script(play, "G1", "G1", "s", "G3", "G3", "s", "A1", "A1", "s")
    assert options(play) == {"warlord", "end"}


def test_a_unit_moves_once():
    play = script(phase(lay_out("G1 foot, M1 foot", FAR, ["n G2"]), "movement"), "G1", "H1", "sw")
    assert place(play, "G1") == "H1 sw"
    assert "H1" not in options(play)


@pytest.mark.parametrize(
    ("kind", "count"), [("heavy-foot", 7), ("foot", 19), ("horse", 37), ("dwarf:foot", 7), ("goblin:foot", 37)]
)
def test_a_standard_move_goes_up_to_move_hexes(kind, count):
    assert len(moves(f"G5 {kind}")) == count


@pytest.mark.parametrize(
    ("kind", "entered", "crossed"),
    [("forest", 1, 0), ("ford", 1, 0), ("river", 0, 0), ("bridge", 1, 1), ("hill", 1, 1)],
)
def test_terrain_and_movement(kind, entered, crossed):
    found = moves("G5 foot", ground={"H5": kind})
    assert ("H5" in found, "I5" in found) == (entered, crossed)


def test_a_move_is_through_empty_hexes():
    assert not {"H5", "I5"} & moves("G5 foot, H5 foot")


def test_a_move_stops_on_entering_an_enemy_front_hex_but_not_a_flank():
    assert "H5" not in moves("F5 foot", "G6 foot")
    assert "H5" in moves("F5 foot", "G6 foot s")


@pytest.mark.parametrize(("mine", "theirs", "engaged"), [("s", "n", 1), ("n", "n", 1), ("s", "s", 1), ("n", "s", 0)])
def test_an_engaged_unit_cannot_move_or_turn(mine, theirs, engaged):
    play = phase(lay_out(f"G5 foot {mine}, A1 foot", f"G6 foot {theirs}"), "movement")
    assert ("G5" not in options(play)) == engaged


def test_a_line_advances_for_one_order_even_across_sections():
    play = script(
        phase(lay_out("C3 foot, D3 foot, E3 foot, F3 foot, M1 foot", FAR), "movement"), "line C3-F3", "C3-F3 sw"
    )
    assert [place(play, cell) for cell in ("C3", "D3", "E3", "F3")] == ["B4 s", "C4 s", "D4 s", "E4 s"]
    assert sum(orders_left(play.pos)) == 2


def test_part_of_a_line_may_advance_where_the_whole_is_blocked():
    play = script(phase(lay_out("E3 foot, F3 foot, G3 foot", FAR, ground={"G4": "river"}), "movement"), "line E3-G3")
    assert options(play) == {"E3-G3 sw", "E3-F3 sw", "F3-G3 sw", "E3-F3 se"}


@pytest.mark.parametrize(
    "north", ["E3 foot, F3 foot n", "E3 foot se, F3 foot se", "E3 foot, G3 foot", "E3 foot, E4 foot"]
)
def test_what_is_not_a_line(north):
    assert not [word for word in options(phase(lay_out(north, FAR), "movement")) if word.startswith("line")]


def test_a_leader_moves_three_hexes_with_no_order():
    play = script(phase(lay_out("F5 foot, H5 foot", "G6 foot", ["n G5", "n F5"]), "movement"), "warlord")
    assert {"J5", "H5", "D5"} <= options(play)
    assert not {"K5", "F5", "G6"} & options(play)
    script(play, "H5")
    assert (play.pos.joined(0), sum(orders_left(play.pos))) == (1, 5)
    assert "warlord" not in options(play)


def test_a_joined_leader_moves_with_his_unit():
    play = script(phase(lay_out("G3 foot", FAR, ["n G3"]), "movement"), "G3", "G5", "s")
    assert play.pos.leaders[0].hex == AT["G5"]


def test_a_lone_leader_is_driven_off_toward_his_own_edge():
    play = script(phase(lay_out("G3 foot", FAR, ["s G5"]), "movement"), "G3", "G5", "s")
    assert events(play, LeaderMoved) == [LeaderMoved(0, AT["G5"], AT["F6"], None, displaced=True)]


def test_a_unit_never_holds_two_leaders():
    play = script(phase(lay_out("G3 foot", FAR, ["n G3", "n G5"]), "movement"), "G3", "G5", "s")
    assert [leader.hex for leader in play.pos.leaders] == [AT["G5"], AT["F4"]]
