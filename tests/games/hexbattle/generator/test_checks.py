"""Each mistake is put into a good file. The program must name it, and the separate checker must notice it too."""

import json
from pathlib import Path

import pytest

from tests.games.hexbattle.generator.checker import faults
from tests.games.hexbattle.generator.helpers import RULES, as_file, faults_of, sample
from woth_tui.errors import FileError
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.scenarios import referee_of
from woth_tui.scenarios.sheet.exports import EXPORTS

FROZEN = Path(__file__).parents[3] / "frozen" / "v1" / "scenario.json"


def units(text):
    kinds = {"f": ("blue", "foot", False), "a": ("green", "foot", True), "h": ("blue", "cavalry", False)}
    keys = ("banner", "arm", "ranged")
    return [{"hex": w[1:], **dict(zip(keys, kinds[w[0]], strict=True)), "people": "human"} for w in text.split()]


def good():
    dice = [(1, [6]), (3, [2]), (6, []), (6, []), (4, [1]), (6, [])]
    places = [(half, section) for half in ("north", "south") for section in ("west", "centre", "east")]
    ground = {"B1": "river", "B2": "bridge", "B3": "river", "A4": "river", "D4": "hill", "G5": "hill", "F5": "forest"}
    return {
        "format": "woth-scenario",
        "version": 1,
        "name": "Test",
        "victory_points": 5,
        "first_turn": "north",
        "allowance": 11,
        "variants": [],
        "sectors": [
            {"half": half, "section": section, "roll": roll, "dice": more}
            for (half, section), (roll, more) in zip(places, dice, strict=True)
        ],
        "terrain": [{"hex": name, "kind": kind} for name, kind in ground.items()],
        "armies": {
            "north": {"units": units("hA3 fC3 fD3 fE3 aF3 fG3 aH3 fI3 fJ3 fK3 hL3")},
            "south": {"units": units("hB7 fC7 fD7 fE7 aF7 fG7 aH7 fI7 fJ7 fK7 hL7")},
        },
    }


def paint(**hexes):
    def change(file):
        file["terrain"] = [terrain for terrain in file["terrain"] if terrain["hex"] not in hexes]
        file["terrain"] += [{"hex": name, "kind": kind} for name, kind in hexes.items() if kind]

    return change


def unit(number, half="north", **changes):
    return lambda file: file["armies"][half]["units"][number].update(changes)


def army(**changes):
    return lambda file: file["armies"]["north"].update(changes)


def both(*changes):
    return lambda file: [change(file) for change in changes]


def load(home, change=lambda file: None):
    change(file := good())
    return referee_of("hex").library(home).paste(json.dumps(file)), file


def test_the_good_file_is_good(home):
    scenario, file = load(home)
    assert (broken_rules(scenario, RULES), faults(file)) == ([], [])


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (paint(L8="hill"), "The south-east rolled clear, but has 1 hill."),
        (paint(D4=None), "The north-centre rolled 2 hills, but has 1 hill."),
        (paint(M9="river"), "The river at M9 is in no sector that rolled one."),
        (paint(B3=None, A4=None), "The north-west river covers 2 hexes; it needs 3."),
        (paint(D1="river"), "The north-west river is in 2 pieces; it should be one."),
        (paint(B2="river"), "The river cuts off A1, A2, A3."),
        (paint(B3="ford"), "The north-west river needs one bridge or ford only; it has B2, B3."),
        (paint(C1="river"), "The river is more than one hex wide at B1, C1, B2."),
        (paint(G2="rampart"), "North: a unit is traded for 2 ramparts or 2 hills or 3 forests, not rampart G2."),
        (paint(G2="rampart", H2="rampart"), "North: having traded for terrain, it must place a victory marker."),
        (both(paint(G2="rampart", H2="rampart"), army(marker="G3")), "North: the victory marker at G3 must be"),
        (army(marker="G1"), "North: it has a victory marker at G1, but traded for no terrain."),
        (unit(1, banner="red", arm="cavalry"), "North: 1 red cavalry needs 2 green cavalry, not 0."),
        (unit(1, hex="C5"), "North: units start in the four northern rows, not at C5."),
        (unit(1, hex="B2"), "North: units do not start on a bridge or ford, as at B2."),
        (unit(1, hex="G1"), "North: the west has 2 units; each section needs 3."),
        (unit(5, hex="G4"), "Enemies start at least 4 hexes apart; not so G4 and F7"),
        (
            both(unit(1, people="dwarf"), unit(2, people="goblin")),
            "North: a side may hire dwarves or goblins, not both.",
        ),
        (both(unit(1, people="dwarf"), unit(1, "south", people="dwarf")), "Both sides have hired the same people"),
        (lambda file: file["armies"]["south"]["units"].pop(5), "South: it spends 10 of an allowance of 11 units."),
        (lambda file: file.update(victory_points=6), "At 6 victory points a side has D6+12 units, not 11."),
        (lambda file: file.update(victory_points=9), "A battle is to 5 or 6 victory points, not 9."),
        (lambda file: file["sectors"].pop(), "No roll is on record for south-east."),
    ],
)
def test_a_broken_rule_is_listed_and_the_file_still_loads(home, change, said):
    scenario, file = load(home, change)
    assert any(rule.startswith(said) for rule in broken_rules(scenario, RULES))
    assert faults(file)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (unit(1, hex="Z9"), r"north.units\[1\] \(Z9\).hex: unknown value 'Z9'"),
        (unit(1, hex="M2"), "'M2'"),
        (unit(1, banner="purple"), r"\(C3\).banner: unknown value 'purple'.*blue, green, red"),
        (unit(1, hex="D3"), "D3 has two units"),
        (unit(1, hex="D7"), "D7 has two units"),
        (unit(1, hex="B3"), "cannot stand in the river at B3"),
        (unit(0, ranged=True), "North's unit at A3: only green or blue foot can be ranged"),
        (unit(0, people="dwarf"), "North's unit at A3: dwarves fight only on foot"),
        (paint(C5="swamp"), r"\(C5\).kind: unknown value 'swamp'"),
        (lambda file: file["terrain"].append({"hex": "d4", "kind": "Forest"}), "D4 has two terrains"),
        (lambda file: file["sectors"].append(file["sectors"][0]), "north-west sector is listed twice"),
        (army(units=[]), "North has 0 units"),
        (army(creatures=[{"hex": "G1", "kind": "troll"}]), "troll at G1 is not among its council's creatures"),
        (army(council={"name": "X", "creatures": ["troll"]}), "has a troll that stands on no hex"),
        (army(council={"name": "X", "warlord": ["fireball"]}), "North's council: 'fireball'"),
    ],
)
def test_what_cannot_be_played_is_refused_by_name(home, change, said):
    with pytest.raises(FileError, match=said):
        load(home, change)


def test_a_file_with_only_the_keys_in_the_rules_is_judged_by_what_its_rolls_allow(home):
    file = as_file(sample(3, "6"))
    for key in ("allowance", "variants", "notes"):
        del file[key]
    for sector in file["sectors"]:
        sector.pop("dice", None)
    scenario = referee_of("hex").library(home).paste(json.dumps(file))
    assert broken_rules(scenario, RULES) == []
    assert all(export(GAME, home, scenario) for export in EXPORTS.values())


def test_six_scenarios_ship_and_keep_every_rule(home):
    shipped = [item.value for item in referee_of("hex").library(home).items() if item.path.suffix == ".json"]
    assert len(shipped) == 6
    assert all(scenario.notes for scenario in shipped)
    assert [(broken_rules(scenario, RULES), faults_of(scenario)) for scenario in shipped] == [([], [])] * 6
    councils = {army.council for scenario in shipped for army in scenario.armies}
    assert councils <= set(RULES.council.doctrines.values()), "a scenario has an old copy of a doctrine"


def test_a_version_1_file_still_loads(home):
    scenario = referee_of("hex").library(home).read(FROZEN)
    assert as_file(scenario) == json.loads(FROZEN.read_text())
    assert any(army.marker for army in scenario.armies)
    assert any(army.creatures for army in scenario.armies)
