"""Scenarios and missions in campaigns, bonuses, the clock, and help turned off."""

import json
import shutil
import tomllib

import pytest
import tomli_w
from msgspec.structs import replace

from tests.campaign.kit import CONTENT, STORIES, definition, play_stage, traits
from tests.campaign.test_course import after, found, text
from tests.cli.command import woth
from tests.frozen.samples import FROZEN, each
from woth_tui.ai.simulate import play_out
from woth_tui.campaign import course, library, missions, pages
from woth_tui.campaign.course import Terms
from woth_tui.campaign.games import aftermath_game, rules_for
from woth_tui.campaign.route import route
from woth_tui.campaign.store import Campaign
from woth_tui.errors import Damaged
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.rules.state import facts_of, situation
from woth_tui.scenarios.rules.steps import REVIEW

MISSION = """
[mission]
briefing = "{us} must leave."
turns = 4
places = { door = ["south"], yard = ["C3-F4"] }
figures = [{ side = "p2", name = "Boss", at = "G7", lives = 2 }]
p1.objectives = [{ kind = "escape", place = "door" }]
p1.bonus = { kind = "survive", figure = "p1-leader" }
triggers = [{ turn = 2, say = "{their-leader} yawns.", bring = [{ side = "p1", at = "A1" }] }]
"""
TABLE_FORCES = 'p1.at = ["C3-F4"]\np2.figures = [{ name = "Guard", at = "M20" }, { at = "D20" }]\n'
FORCES = {
    "woth": TABLE_FORCES,
    "deadwars": TABLE_FORCES,
    "hex": 'armies.north.units.foot = ["C3-F4"]\narmies.south.units.foot = ["E9-H9"]\n',
}
games = pytest.mark.parametrize("game", STORIES)


def scenario(game, mission=MISSION):
    return tomllib.loads(FORCES[game] + mission)


def write(folder, game, top=None, **battle):
    """A story of two battles, the first of which has these keys."""
    road = {"victory": {"next": "last"}, "defeat": {"next": "last"}}
    end = {"victory": {"next": "end"}, "defeat": {"next": "end"}}
    plain = {"name": "Yard", "opponent": "foe", "briefing": "Go."}
    raw = {"format": "woth-campaign", "version": 1, "name": "Mine", "game": game, **(top or {})}
    raw["forces"] = {"player": {"name": "Us"}, "foe": {"name": "Them"}}
    raw["battles"] = {"yard": plain | road | battle, "last": plain | end}
    raw["endings"] = {"end": {"name": "End", "text": "Done.", "won": True}}
    (path := folder / "mine.toml").write_text(tomli_w.dumps(raw))
    return path


def begin(home, path):
    return Campaign.create(home, library.read(home, path), Terms(), 1)


def battle_of(campaign):
    return course.battle_play(campaign.home, campaign.rules, campaign.roster)


def walk_out(play):
    """The player's second figure has left by the door."""
    facts = facts_of(play.pos)
    door = facts.grid.middle(facts.grid.area(("south",)))
    if hasattr(play.pos, "units"):
        pos = play.pos.with_unit(1, hex=door - 4)
    else:
        first, second, *rest = play.pos.figures
        pos = replace(play.pos, figures=(first, replace(second, cell=door), *rest))
    return type(play)(play.rules, pos, [REVIEW])


@games
@pytest.mark.parametrize("where", ["library", "option", "beside", "inline"])
def test_a_campaign_keeps_its_own_copy_of_a_scenario(home, tmp_path, game, where):
    folder = tmp_path if where == "beside" else home.root / "scenarios"
    folder.mkdir(parents=True, exist_ok=True)
    header = {"format": "woth-scenario", "version": 2, "game": game, "name": "The Yard"}
    (file := folder / "yard.toml").write_text(tomli_w.dumps(header | scenario(game)))
    keys = {
        "library": {"scenario": "the yard"},
        "option": {"options": {"scenario": "The Yard"}},
        "beside": {"scenario": "yard.toml"},
        "inline": {"scenario": scenario(game)},
    }
    campaign = begin(home, path := write(tmp_path, game, **keys[where]))
    file.unlink()
    path.unlink()
    assert battle_of(Campaign(home, campaign.folder)).pos.mission.plan.briefing == "Us must leave."


@games
def test_the_roster_is_drawn_up_where_the_scenario_says_and_the_missions_figures_come_on_top(home, tmp_path, game):
    campaign = begin(home, write(tmp_path, game, scenario=scenario(game)))
    pos, (ours, theirs) = battle_of(campaign).pos, campaign.roster.sides
    now, listed = situation(pos), [f.name for side in (ours, theirs) for f in side.fighters if f.kind != "leader"]
    assert [figure.name for figure in now.figures] == [*listed, "Boss"]
    assert all(now.distance(figure.cell, now.place("yard")) <= 1 for figure in now.standing(0))
    assert pos.mission.plan.triggers[0].say == f"{theirs.fighters[0].name} yawns."
    if game != "hex":
        assert (now.named("p1-leader").name, now.named("p2-leader").name) == (listed[0], theirs.fighters[0].name)
        assert now.named("p2-leader").cell == TABLE.index["M20"]


@games
def test_an_escape_wins_is_survived_and_pays_the_bonus(home, tmp_path, game):
    campaign = begin(home, write(tmp_path, game, scenario=scenario(game), bonus={"experience": 9}))
    rules, roster = campaign.rules, campaign.roster
    briefing = text(pages.briefing(rules, roster))
    assert "Objective of Us: Get 1 away by door." in briefing
    assert "It pays 9 experience each." in briefing
    play = walk_out(battle_of(campaign))
    assert (play.result.winner, situation(play.pos).figures[1].state) == (0, "escaped")
    roster = course.after_battle(rules, roster, play, play.events)
    assert {shown.id for shown in roster.report.showings} == {f.id for side in roster.sides for f in side.fighters}
    assert not any(shown.fell or shown.rolls for shown in roster.report.showings)
    aftermath = course.aftermath_play(rules, roster)
    play_out(aftermath_game(game), aftermath, ("normal", "normal"), 1)
    said = [getattr(event, "text", "") for event in aftermath.events]
    assert said[0] == "Yard: victory to Us"
    assert "are paid for the bonus objective: 9 experience each." in said
    roster = course.after_aftermath(rules, roster, aftermath.pos)
    assert roster.sides[0].find("player-2").experience >= 9
    assert roster.log[0].notes[0].startswith("Bonus objective met: Keep ")


@pytest.mark.parametrize(("at", "winner"), [("last-cave", "Ash"), ("ford", "Bog")])
def test_the_briefing_says_who_wins_when_time_is_up(home, at, winner):
    roster = replace(found(home), at=at)
    assert f"turns; then victory to {winner}." in text(pages.briefing(rules_for(CONTENT, roster.definition), roster))


def test_resigning_earns_no_bonus(home, tmp_path):
    campaign = play_stage(begin(home, write(tmp_path, "woth", scenario=scenario("woth"), bonus={"experience": 9})))
    (match := campaign.match()).resign(0)
    campaign.finish(match)
    assert (campaign.roster.report.bonus, campaign.match().play.pos.bonus.experience) == ("", 0)


def test_a_figure_that_the_mission_is_about_stays_and_no_fighter_is_taken_for_it(home, tmp_path):
    mission = '[mission]\nturns = 4\np1.objectives = [{ kind = "slay", figure = "Guard" }]'
    campaign = begin(home, write(tmp_path, "woth", scenario=scenario("woth", mission)))
    campaign.rename("player", "player-2", "guard")
    now = situation(battle_of(campaign).pos)
    assert (now.named("Guard").side, now.named("Guard").cell, now.figures[1].name) == (1, TABLE.index["M20"], "guard 2")


@games
@pytest.mark.parametrize(("kind", "side"), [("hold", "p1"), ("slay", "p2"), ("random", "p1")])
def test_a_battle_can_ask_for_a_generated_mission(home, tmp_path, game, kind, side):
    campaign = begin(home, write(tmp_path, game, options={"mission": kind, "mission-side": side}))
    (task,) = getattr(battle_of(campaign).pos.mission.plan, side).objectives
    laid, name = task.__struct_config__.tag, {"p1": "Us", "p2": "Them"}[side]
    assert kind in (laid, "random")
    assert f"Objective of {name}: {KINDS[laid]}" in text(pages.briefing(campaign.rules, campaign.roster))


def test_a_definition_can_turn_off_help_for_the_side_behind(home, tmp_path):
    helps = []
    for wanted in (True, False):
        campaign = begin(home, write(tmp_path, "woth", {"help": wanted}))
        foe = campaign.roster.sides[1]
        roster = campaign.roster.with_forces(
            foe.having(replace(f, **traits("woth", "thick-hide")) for f in foe.fighters)
        )
        helps.append(list(course.help_for(campaign.rules, roster, 0)))
    assert helps == [["being behind"], []]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ('place = "door"', 'place = "dor"', "scenario.mission.p1.objectives[0].place: unknown place 'dor'"),
        ('"p1-leader"', '"Nobody"', "scenario.mission.p1.bonus.figure: unknown figure 'Nobody'"),
        ("{us}", "{we}", "scenario.mission.briefing: in braces: unknown blank 'we'"),
        ("yawns.", "{us}" * 15, "scenario.mission.triggers[0].say: too long"),
        ("turns = 4", "turn = 4", "scenario.mission: unknown key 'turn'"),
        ('"G7"', '"Z99"', "scenario.mission.figures[0].at: 'Z99' is not on the map"),
        ("p1.bonus", "p2.bonus", "bonus: it would never be paid"),
    ],
)
def test_check_names_a_missions_mistake_by_its_place_in_the_definition(tmp_path, old, new, problem):
    ran = woth(
        "check", write(tmp_path, "woth", scenario=scenario("woth", MISSION.replace(old, new)), bonus={"heal": 1})
    )
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert f"at battles.yard.{problem}" in ran.err


@pytest.mark.parametrize(
    ("battle", "problem"),
    [
        ({"scenario": "Nowhere"}, "scenario: unknown scenario 'Nowhere'"),
        ({"scenario": "Twin Ridges"}, "scenario: "),
        ({"scenario": "bad.toml"}, "scenario: "),
        ({"scenario": {"game": "hex"}}, "scenario: a scenario for 'hex', and not for woth"),
        ({"scenario": {"first": "p1"}, "options": {"mission": "hold"}}, "options: give a battle one scenario"),
        ({"options": {"mission": "dance"}}, "options: unknown mission 'dance'"),
        ({"bonus": {"gifts": ["wings"]}}, "bonus: unknown trait 'wings'"),
    ],
)
def test_check_names_a_scenario_that_cannot_be_used(tmp_path, battle, problem):
    (tmp_path / "bad.toml").write_text("name = ")
    ran = woth("check", write(tmp_path, "woth", **battle))
    assert (ran.status, ran.err.count("\n")) == (1, 1)
    assert f"at battles.yard.{problem}" in ran.err


def test_a_damaged_scenario_in_a_roster_is_refused(home, tmp_path):
    campaign = begin(home, write(tmp_path, "woth", scenario=scenario("woth")))
    raw = json.loads(campaign.path.read_bytes())
    raw["definition"]["battles"]["yard"]["scenario"]["mission"]["places"] = {}
    campaign.path.write_text(json.dumps(raw))
    with pytest.raises(Damaged, match=r"roster.json: in the scenario of 'yard'.*place"):
        Campaign(home, campaign.folder)


def test_a_clock_closes_the_roads_already_taken_and_then_all_of_them(home):
    first, errands = found(home, "crate"), {"underground", "counting-house", "park", "arena"}
    assert "time for 3 more battles after this one, before The Thousand Steps" in text(route(first))
    second = after(first, 0)
    assert set(second.open_roads(second.battle.defeat)) == errands - {second.at}
    last = after(second, 1, 0, 1)
    assert (last.at, len({fought.battle for fought in last.log} & errands)) == ("stair", 3)
    assert "The clock" not in text(route(last))


@pytest.mark.parametrize("name", STORIES.values())
def test_a_shipped_story_is_made_of_missions_on_its_own_maps(name):
    written = [missions.written(definition(name).game, battle, {}) for battle in definition(name).battles.values()]
    plans = [scenario.mission for scenario in written if scenario.mission]
    kinds = [{type(each) for _, goals in plan.all_goals() for each in goals.objectives} for plan in plans]
    assert len(written) - len(plans) <= 2
    assert any(figure.lives for plan in plans for figure in plan.figures if figure.side == "p2")
    assert kinds[-1] not in kinds[:-1]


@each(path.parent for path in FROZEN.glob("v1/campaigns/*/roster.json"))
def test_a_campaign_under_way_finishes_on_its_old_definition(home, tmp_path, path):
    roster = Campaign(home, shutil.copytree(path, tmp_path / "copy")).roster
    old, rules = json.loads((path / "roster.json").read_bytes())["definition"], rules_for(CONTENT, roster.definition)
    roster = replace(roster, length=roster.number) if roster.definition.league and roster.stage != "over" else roster
    while roster.stage != "over":
        assert course.battle_play(home, rules, roster).pos.mission is None
        roster = after(roster, 0)
    assert list(roster.definition.battles) == list(old["battles"])
    assert roster.at in (old.get("endings") or old["battles"])
