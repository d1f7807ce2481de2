import os
from collections import Counter
from pathlib import Path

import pytest

from tests.games.hexbattle.generator import checker
from tests.games.hexbattle.generator.helpers import AT, EVERY_KIND, RULES, as_file, faults_of, play_on, sample, start
from woth_tui.games.hexbattle.generator.ai.formation import field_of_fire
from woth_tui.games.hexbattle.generator.checks import broken_rules, check_playable
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.model import SCENARIO
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.generator.view.account import account
from woth_tui.games.hexbattle.rules.council import EMPTY
from woth_tui.geometry.grid import bits
from woth_tui.geometry.hexes import AROUND, XY

CATALOGUE = Path(__file__).with_name("catalogue.txt")
SAMPLES = range(120)


@pytest.mark.parametrize("options", EVERY_KIND, ids=lambda options: "-".join(options.values()))
def test_generated_scenarios_break_no_rule(options):
    first = 1000 * EVERY_KIND.index(options)
    for seed in range(first, first + 40):
        scenario = generate(RULES, seed, options)
        check_playable(scenario, RULES)
        assert (seed, faults_of(scenario), broken_rules(scenario, RULES)) == (seed, [], [])


@pytest.mark.parametrize("options", EVERY_KIND, ids=lambda options: "-".join(options.values()))
def test_random_choices_break_no_rule(options):
    for seed in range(8):
        scenario = play_on(start(seed=seed, **options), seed + 100 * EVERY_KIND.index(options))
        assert (seed, faults_of(scenario), broken_rules(scenario, RULES)) == (seed, [], [])


def test_the_catalogue_of_seeds():
    """After a change that is meant to alter scenarios, run this with WOTH_RECORD=1 and read the diff."""
    made = [generate(RULES, seed, EVERY_KIND[seed % 8], (EMPTY, EMPTY)) for seed in range(1, 17)]
    text = "\n".join(account(scenario, RULES) for scenario in made)
    if os.environ.get("WOTH_RECORD"):
        CATALOGUE.write_text(text)
    assert text == CATALOGUE.read_text()


@pytest.mark.parametrize("seed", [0, -5, 2**63 - 1, 2**127])
def test_the_recorded_seed_makes_the_same_scenario_again(seed):
    scenario = SCENARIO.loads(SCENARIO.dumps(generate(RULES, seed)).decode(), "a test")
    assert generate(RULES, scenario.seed) == scenario


def test_scenarios_vary():
    made = [sample(seed) for seed in SAMPLES]
    armies = {tuple(sorted(unit.troop for unit in army.units)) for scenario in made for army in scenario.armies}
    assert len(armies) > 100
    assert len({scenario.name for scenario in made}) > 100
    assert len({terrain.kind for scenario in made for terrain in scenario.terrain}) == 6
    assert 40 < Counter(scenario.first_turn for scenario in made)["north"] < 80


def test_cavalry_is_on_the_wings_and_shooters_can_see():
    riders, shooters = [], []
    for scenario in map(sample, SAMPLES):
        blocking = bits(cell for cell, kind in scenario.ground.items() if kind in ("hill", "forest"))
        for side, army in enumerate(scenario.armies):
            friends = bits(unit.cell for unit in army.units)
            riders += [abs(XY[unit.cell][0] - 12) > 5 for unit in army.units if unit.arm == "cavalry"]
            shooters += [field_of_fire(unit.cell, side, blocking | friends) > 0 for unit in army.units if unit.ranged]
    assert sum(riders) / len(riders) > 0.98
    assert sum(shooters) / len(shooters) > 0.95


def test_woods_and_ridges_come_in_clumps():
    touching = [
        any(AROUND[cell] >> other & 1 for other in ground if ground[other] == kind)
        for ground in (sample(seed).ground for seed in SAMPLES)
        for cell, kind in ground.items()
        if kind in ("hill", "forest")
    ]
    assert sum(touching) / len(touching) > 0.85


def test_house_rules_change_the_tables(home):
    folder = home.root / "content" / "hex"
    folder.mkdir(parents=True)
    (folder / "mine.toml").write_text(
        "[generator.terrain.6]\nhills = { plus = 30 }\n[generator.allowance]\n8 = { plus = 20 }\n"
    )
    rules = scenario_rules(home.content)
    assert home.content.problems == []
    for seed in range(6):
        scenario = generate(rules, seed, {"vp": "8", "trades": "false"})
        check_playable(scenario, rules)
        assert [len(army.units) for army in scenario.armies] == [20, 20]
        for sector in (sector for sector in scenario.sectors if sector.roll == 6):
            assert {AT[name] for name in checker.SECTOR[sector.half, sector.section]} <= set(scenario.ground)


def test_the_file_always_has_the_keys_in_the_rules():
    file = as_file(sample(1))
    assert {"format", "version", "name", "seed", "victory_points", "first_turn", "sectors", "terrain"} <= set(file)
    assert all({"half", "section", "roll"} <= set(sector) for sector in file["sectors"])
    for army in file["armies"].values():
        assert all(set(unit) == {"hex", "banner", "arm", "ranged", "people"} for unit in army["units"])
