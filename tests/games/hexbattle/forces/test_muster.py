from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.games.hexbattle.field import AT, RULES, SHIPPED, options
from woth_tui.ai.simulate import new_play, play_out
from woth_tui.engine.values import Modifier, Perk
from woth_tui.errors import UserError
from woth_tui.game.referee import Request
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.forces.muster import Force, Officer, Recruit, from_scenario, muster, numbered
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.rules.abilities.deployment import RearDeploymentSwap
from woth_tui.games.hexbattle.rules.attacks import attack, break_test, leadership_roll
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.games.hexbattle.rules.moves import Move, standard_move
from woth_tui.games.hexbattle.rules.troops import GROUNDS
from woth_tui.games.scenarios import all_scenarios
from woth_tui.geometry.hexes import BACK_ROWS, HEXES
from woth_tui.storage.home import Home


def force(count, kind="foot", **more):
    return Force("Army", [Recruit(f"u{n}", f"Unit {n}", kind) for n in range(count)], **more)


def test_units_without_a_hex_form_up_in_their_own_rows():
    pos = muster(RULES, {AT["G3"]: "river"}, (force(20), force(3, "horse")), 5)
    assert all(unit.state == "field" and BACK_ROWS[unit.side] >> unit.hex & 1 for unit in pos.units)
    assert AT["G3"] not in pos.layout.at


def test_an_army_too_big_for_the_board_is_refused():
    with pytest.raises(UserError, match="no room on the board"):
        muster(RULES, {}, (force(100), force(20)), 5)


def test_perks_are_read_and_named():
    perks = tuple(
        Perk(f"Old {stat}", stat, 1) for stat in ("attacks", "save", "leadership", "strength", "move", "shots")
    )
    veterans = Recruit("v", "Veterans", "crossbows", hex=AT["G5"], strength=3, perks=perks)
    warlord = Officer("w", "Wulf", perks=(Perk("Lame", "leadership", -1),))
    pos = muster(
        RULES, {}, (Force("A", [veterans], warlord), Force("B", [Recruit("e", "Foes", "foot", hex=AT["G9"])])), 5
    )
    mine, theirs = pos.stand(0), pos.stand(1)
    assert attack(pos, RULES, mine, theirs).modifiers == (Modifier(1, "Old attacks"),)
    assert attack(pos, RULES, mine, theirs, True).dice == 6
    assert attack(pos, RULES, theirs, mine).save == 4
    assert (break_test(pos, RULES, 0).needs, leadership_roll(pos, RULES, 0).needs) == (8, 8)
    assert standard_move(pos, RULES, 0).bit_count() == 19
    cards = "\n".join(plain(row) for panel in GAME.presenter.panels(pos, RULES) for row in panel.lines)
    assert all(text in cards for text in ("G5 3/7", "Old save +1 save", "Lame -1 leadership"))


@pytest.mark.parametrize(
    ("army", "problem"),
    [
        (force(1, "pikes"), "unknown unit 'pikes'"),
        (force(1, warlord=Officer("w", "Wulf", ("magic",))), "Wulf has an unknown ability"),
        (Force("A", [Recruit("a", "Lucky", "foot", perks=(Perk("Charm", "luck", 1),))]), "Charm changes 'luck'"),
    ],
)
def test_what_makes_no_sense_is_refused(army, problem):
    with pytest.raises(UserError, match=problem):
        muster(RULES, {}, (army, force(1)), 5)


def test_only_units_of_which_there_are_several_are_numbered():
    assert numbered(["Foot", "Horse", "Foot"]) == ["1st Foot", "Horse", "2nd Foot"]


def test_a_saved_scenario_keeps_its_councils_unless_replaced_and_new_creatures_are_placed(home, tmp_path):
    old = Council("Old", ("push",), creatures=("troll",))
    scenario = all_scenarios(home).add(generate(scenario_rules(home.content), 3, {}, (old, old))).value
    guest = Home(tmp_path / "guest")
    councils.library(guest).add(Council("New", creatures=("troll", "wolf-pack")))
    chosen = GAME.settle(SHIPPED, (home, guest), {"scenario": scenario.name, "p2-council": "new"})
    play = GAME.start(SHIPPED, GAME.referee.setup(SHIPPED, Request(chosen, 1, (home, guest))))
    pos = play.pos
    assert (pos.title, pos.first, pos.field.ground) == (scenario.name, scenario.first, scenario.ground)
    assert [leader.abilities for leader in pos.leaders if not leader.rank] == [("push",), ()]
    assert set(pos.layout.at) == {each.cell for army in scenario.armies for each in (*army.units, *army.creatures)}
    assert (play.step, pos.units[-1].kind) == (Move(len(pos.units) - 1, "creature"), "wolf-pack")
    assert all(BACK_ROWS[1] >> AT[cell] & 1 for cell in options(play))


@pytest.mark.parametrize("seed", range(8))
def test_an_army_with_a_rear_swap_is_drawn_up_with_one_unit_behind_another(home, seed):
    council = Council("Deep", ("rear-deployment-swap",))
    scenario = generate(scenario_rules(home.content), seed, {}, (council, council))
    units = from_scenario(SHIPPED, scenario, seed).units
    pairs = [pair for pair in combinations(units, 2) if pair[0].side == pair[1].side]
    assert {one.side for one, other in pairs if RearDeploymentSwap().may_swap(one, other)} == {0, 1}


def test_six_points_bring_larger_armies(home):
    pos = new_play(GAME, home, GAME.settle(SHIPPED, (home, home), {"vp": "6", "p1-council": "none"}), 1).pos
    assert pos.target == 6
    assert len(pos.layout.fielded[0]) >= 12


abilities = st.lists(st.sampled_from(list(SHIPPED.council.abilities)), max_size=8, unique=True).map(tuple)
officers = st.builds(Officer, st.just("id"), st.just("[b]名"), abilities)
recruits = st.builds(
    Recruit,
    st.just("id"),
    st.just("[/]"),
    st.sampled_from(list(SHIPPED.troops)),
    hex=st.none() | st.sampled_from(HEXES),
    strength=st.integers(1, 9),
)
forces = st.builds(
    Force,
    st.just("x"),
    st.lists(recruits, min_size=1, max_size=9),
    st.none() | officers,
    st.lists(officers, max_size=3),
)


@settings(max_examples=20)
@given(
    st.dictionaries(st.sampled_from(HEXES), st.sampled_from(GROUNDS), max_size=50),
    forces,
    forces,
    st.sampled_from(["random", "normal"]),
)
def test_any_armies_on_any_ground_fight_to_a_result(ground, north, south, seat):
    play = GAME.start(SHIPPED, muster(SHIPPED, ground, (north, south), 4))
    assert play_out(GAME, play, (seat, "normal"), 1).winner is not None
    GAME.referee.check(play.pos, SHIPPED)
    assert all(GAME.tell(event, play.pos, SHIPPED).line for event in play.events)
