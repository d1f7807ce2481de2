"""The hex game's scenario file, and its director."""

import json

import pytest
from msgspec.structs import replace

from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.model import SCENARIO
from woth_tui.games.hexbattle.rules.orders import Orders
from woth_tui.geometry.hexes import BOARD
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.rules.mission import Mission, Recruit

REFEREE = GAME.referee
DIRECTOR = REFEREE.director
SMALL = """
format = "woth-scenario"
version = 2
name = "Small"
terrain = { river = ["A5-D5"], ford = ["B5"] }
armies.north.units = { foot = ["F3-G3"], dwarf-crossbows = ["H3"] }
armies.south.units = { light-horse = ["G7"] }
mission = { turns = 3 }
"""


def read(home, tmp_path, text=SMALL):
    (tmp_path / "small.toml").write_text(text)
    return REFEREE.library(home).read(tmp_path / "small.toml")


def test_a_hand_written_one_gives_terrain_and_units_by_area_and_opens_on_its_first_turn(home, tmp_path):
    scenario = read(home, tmp_path)
    assert {t.hex: t.kind for t in scenario.terrain} == {"A5": "river", "B5": "ford", "C5": "river", "D5": "river"}
    assert [(r.kind, r.at) for r in DIRECTOR.recruits(scenario, 0)] == [
        ("foot", "F3"),
        ("foot", "G3"),
        ("dwarf-crossbows", "H3"),
    ]
    play = GAME.start(REFEREE.rules(home.content), REFEREE.start_of(home, scenario))
    assert (play.step, play.pos.round) == (Orders(), 1)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("river =", "lava =", "terrain.*lava"),
        ("light-horse", "tank", "armies.south.*tank"),
        ("G7", "Z7", "'Z7' is not on the map"),
    ],
)
def test_a_mistake_in_the_shorthand_is_named(home, tmp_path, old, new, said):
    with pytest.raises(UserError, match=said):
        read(home, tmp_path, SMALL.replace(old, new))


def test_one_that_version_1_can_hold_is_written_just_as_it_was(home):
    item = REFEREE.library(home).find("Ford of Crows")
    assert list(json.loads(SCENARIO.dumps(item.value)).items()) == list(json.loads(item.path.read_text()).items())


def test_a_mission_or_a_named_unit_needs_version_2(home):
    ford = REFEREE.library(home).get("Ford of Crows")
    named = DIRECTOR.with_recruits(home, ford, 0, [Recruit(name="Greys")])
    for scenario in (named, replace(ford, mission=Mission(turns=4))):
        text = SCENARIO.dumps(scenario).decode()
        assert json.loads(text)["version"] == 2 and SCENARIO.loads(text, "text") == scenario


def test_recruits_take_the_field_as_they_were_given(home, tmp_path):
    given = [
        Recruit(name="Greys", kind="horse", at="C8", facing="ne", hurt=2),
        Recruit(name="Grim", kind="troll", at="G8", lives=3, traits={"save": 1}),
    ]
    scenario = DIRECTOR.with_recruits(home, read(home, tmp_path), 1, given)
    assert DIRECTOR.recruits(scenario, 1) == given
    units = REFEREE.start_of(home, scenario).units[3:]
    assert [(u.name, BOARD.names[u.hex], u.facing, u.strength) for u in units] == [
        ("Greys", "C8", 1, 4),
        ("Grim", "G8", 0, 8),
    ]


def test_a_river_cannot_be_painted_under_a_unit(home, tmp_path):
    scenario = read(home, tmp_path)
    assert DIRECTOR.painted(home, scenario, "open", BOARD.area(("A5-D5",))).terrain == ()
    with pytest.raises(UserError, match="river at G7"):
        DIRECTOR.painted(home, scenario, "river", BOARD.area(("G7",)))


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("side", ["p1", "p2"])
def test_a_generated_mission_passes_its_checks(home, kind, side):
    request = REFEREE.plain_request(home, 3, {"mission": kind, "mission-side": side})
    scenario = REFEREE.generate(REFEREE.rules(home.content), request)
    REFEREE.check_scenario(home, scenario)
    assert getattr(scenario.mission, side).objectives[0].__struct_config__.tag == kind


def test_the_sheet_has_a_box_for_each_point_of_strength_and_the_abilities_in_use(home):
    pos = REFEREE.start_of(home, REFEREE.library(home).get("The Toll Bridge"))
    text = "\n".join(plain(row) for panel in DIRECTOR.sheet(pos, REFEREE.rules(home.content)) for row in panel.lines)
    assert text.count("[ ]") == sum(unit.strength for unit in pos.units)
    assert "Testudo" in text and "Rain of Arrows" not in text and "4. Break Tests" in text
