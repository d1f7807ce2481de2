import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.games.hexbattle.generator.helpers import AT, EVERY_KIND, RULES, faults_of, sample
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.generator import edits
from woth_tui.games.hexbattle.generator.checks import broken_rules, check_playable
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.sectors import AREA
from woth_tui.games.hexbattle.generator.view.account import account
from woth_tui.games.hexbattle.rules.council import EMPTY, Council
from woth_tui.games.hexbattle.rules.troops import GROUNDS, TROOPS


@pytest.mark.parametrize("seed", range(16))
def test_rerolling_sectors_keeps_every_rule(seed):
    scenario = generate(RULES, seed, EVERY_KIND[seed % 8])
    for turn in range(12):
        number = (seed + turn) % 6
        before, scenario = scenario, edits.reroll_sector(scenario, RULES, number, 100 * seed + turn)
        assert (turn, faults_of(scenario), broken_rules(scenario, RULES)) == (turn, [], [])
        assert all(
            old == new for n, (old, new) in enumerate(zip(before.sectors, scenario.sectors, strict=True)) if n != number
        )
        if 1 not in (before.sectors[number].roll, scenario.sectors[number].roll):
            changed = set(before.terrain) ^ set(scenario.terrain)
            assert all(AREA[number] >> terrain.cell & 1 or terrain.traded for terrain in changed)
            assert [army.units for army in scenario.armies] == [army.units for army in before.armies]


@pytest.mark.parametrize("seed", range(16))
def test_rerolling_an_army_keeps_every_rule_and_all_else(seed):
    scenario, side = generate(RULES, seed, EVERY_KIND[seed % 8]), seed // 8
    rerolled = edits.reroll_army(scenario, RULES, side, seed + 50)
    assert faults_of(rerolled) == []
    assert rerolled.armies[side].units != scenario.armies[side].units
    assert rerolled.armies[side].council == scenario.armies[side].council
    assert rerolled.with_army(side, scenario.armies[side]) == scenario


def test_a_council_brings_its_creatures_and_takes_them_away():
    scenario = edits.set_council(sample(1), RULES, 1, Council("Beasts", creatures=("troll", "wolf-pack")))
    troll, wolves = scenario.armies.south.creatures
    assert faults_of(scenario) == []
    assert edits.set_council(scenario, RULES, 1, Council("One", creatures=("troll",))).armies.south.creatures == (
        troll,
    )
    assert edits.remove_piece(scenario, wolves.cell).armies.south.council.creatures == ("troll",)
    assert edits.set_council(scenario, RULES, 1, EMPTY) == sample(1)


def test_moving_onto_a_unit_swaps_the_two():
    north, south = (army.units[0] for army in sample(1).armies)
    moved = edits.move_piece(sample(1), north.cell, south.cell)
    assert edits.piece_at(moved, south.cell)[0] == 0
    assert edits.piece_at(moved, north.cell)[1].troop == south.troop


def test_a_marker_belongs_to_the_half_it_is_put_in():
    scenario = edits.toggle_marker(edits.toggle_marker(sample(0), AT["A9"]), AT["A8"])
    assert scenario.armies.south.marker == "A8"
    assert edits.toggle_marker(scenario, AT["A8"]).armies.south.marker is None


cells, sides = st.integers(0, 112), st.integers(0, 1)
any_edit = st.one_of(
    st.tuples(st.just(edits.paint), cells, st.sampled_from([*GROUNDS, None])),
    st.tuples(st.sampled_from([edits.toggle_marker, edits.toggle_traded, edits.remove_piece]), cells),
    st.tuples(st.just(edits.put_unit), cells, sides, st.sampled_from(list(TROOPS.values()))),
    st.tuples(st.just(edits.move_piece), cells, cells),
    st.tuples(st.just(edits.reroll_sector), st.just(RULES), st.integers(0, 5), cells),
    st.tuples(st.just(edits.reroll_army), st.just(RULES), sides, cells),
)


@given(st.integers(0, 20), st.lists(any_edit, min_size=10, max_size=30))
def test_any_edits_leave_a_scenario_that_can_be_judged_and_shown(seed, changes):
    scenario = sample(seed)
    for edit, *arguments in changes:
        try:
            check_playable(changed := edit(scenario, *arguments), RULES)
        except UserError:
            assert edit not in (edits.reroll_sector, edits.reroll_army)
        else:
            scenario = changed
    assert all(rule.endswith(".") for rule in broken_rules(scenario, RULES))
    assert account(scenario, RULES).startswith(scenario.name)
