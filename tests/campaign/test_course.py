"""Roads, rivals, help and one-off battles."""

import pytest
from msgspec import convert
from msgspec.structs import replace

from tests.campaign.kit import CONTENT, RULES, STORIES, definition, play_off, play_to, start, traits
from woth_tui.aftermath.forces import Report
from woth_tui.ai.simulate import play_out
from woth_tui.campaign import course, export, pages, simulate
from woth_tui.campaign.course import Terms
from woth_tui.campaign.games import aftermath_game, rules_for
from woth_tui.campaign.journey import stops
from woth_tui.campaign.route import route
from woth_tui.errors import UserError
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.generator.model import Scenario
from woth_tui.match.match import Match
from woth_tui.match.record import Seat

SEATS = (Seat("human"), Seat("normal"))


def found(home, name="fire", **terms):
    return course.found(home, definition(name), Terms(**terms), 1)


def after(roster, *winners):
    """The roster after battles with these results, in which nothing else happened."""
    rules = rules_for(CONTENT, roster.definition)
    for winner in winners:
        roster = replace(roster, stage="aftermath", report=Report(winner, (0, 0), ()))
        aftermath = course.aftermath_play(rules, roster)
        play_out(aftermath_game(rules.game), aftermath, ("normal", "normal"), 1)
        roster = course.after_aftermath(rules, roster, aftermath.pos)
        while roster.stage in ("road", "stop"):
            roster = travelled(rules, roster)
    return roster


def travelled(rules, roster):
    """Take the first road, or play the stop at hand."""
    if roster.stage == "road":
        return course.go(rules, roster, roster.roads[0])
    play_out(aftermath_game(rules.game), stop := stops.stop_play(rules, roster), ("normal", "normal"), 1)
    return course.after_stop(rules, roster, stop.pos)


def text(lines):
    return "\n".join(map(plain, lines))


@pytest.mark.parametrize("name", STORIES.values())
def test_a_shipped_story_is_won_by_winning_and_lost_by_losing_on_another_road(home, name):
    won = lost = found(home, name)
    while won.stage != "over":
        won = after(won, 0)
    while lost.stage != "over":
        lost = after(lost, 1)
    assert (won.winner, lost.winner) == (0, 1)
    assert len(won.log) >= 5
    assert {fought.battle for fought in lost.log} - {fought.battle for fought in won.log}


def test_a_draw_takes_the_road_of_defeat_unless_it_has_its_own(home):
    drawn = after(found(home), None)
    assert (drawn.at, drawn.log[0].story.startswith("A draw is not enough.")) == ("stinking-fen", True)
    assert after(replace(found(home), at="volcano"), None).at == "two-sticks"


def test_a_league_plays_every_fixture_before_any_twice_and_stops_at_its_length(home):
    roster = after(found(home, "woth-league", length=11), *[0, 1] * 5, 1)
    assert {fought.battle for fought in roster.log[:10]} == set(roster.definition.battles)
    assert (roster.stage, roster.winner) == ("over", 1)


def test_a_rival_keeps_pace_while_the_player_is_elsewhere(home):
    unpaced = replace(definition("fire"), pace=None)  # so that rivals grow by the battles that they miss
    roster = after(course.found(home, unpaced, Terms(), 1), 1, 1)
    assert roster.sides[1].key == "bog"
    assert sum(f.level for f in roster.sides[1].fighters) + sum(f.level for f in found(home).sides[1].fighters) >= 3
    assert sum(f.level for f in roster.forces["nit"].fighters) == 0


def test_the_side_that_is_behind_gets_help_for_one_battle(home):
    rules, even = RULES["woth"], found(home, "woth-league", origins=("hominid", "hominid"))
    assert [course.help_for(rules, even, side) for side in (0, 1)] == [{}, {}]
    strong = even.sides[1].having(replace(f, **traits("woth", "thick-hide")) for f in even.sides[1].fighters)
    behind = even.with_forces(strong)
    points = round(6 * rules.growth.help.share)
    assert [course.help_for(rules, behind, side) for side in (0, 1)] == [{"being behind": points}, {}]
    figures = course.battle_play(home, rules, behind).pos.figures
    assert sum(len(figure.perks) for figure in figures if figure.side == 0) == points
    assert "for being behind: Desperate (+1 to Lobs)" in text(pages.briefing(rules, behind))
    assert not any(fighter.traits for fighter in behind.sides[0].fighters)


def test_defeats_bring_help_too(home):
    rules, even = RULES["woth"], found(home, "woth-league", origins=("hominid", "hominid"))
    beaten = replace(even, log=after(even, 0, 0, 0).log)
    assert course.help_for(rules, beaten, 1) == {"being behind": 2 * rules.growth.help.after_defeat}


@pytest.mark.parametrize(
    ("difficulty", "seat", "helps"),
    [("easy", "easy", [2, 0]), ("Normal", "normal", [0, 0]), ("hard", "hard", [0, 0]), ("brutal", "hard", [0, 4])],
)
def test_the_difficulty_sets_the_computers_level_and_help(home, difficulty, seat, helps):
    roster = found(home, difficulty=difficulty)
    assert roster.seats[1].kind == seat
    assert [sum(course.help_for(RULES["woth"], roster, side).values()) for side in (0, 1)] == helps


@pytest.mark.parametrize(
    ("name", "terms", "problem"),
    [
        ("fire", {"difficulty": "cruel"}, "unknown difficulty"),
        ("fire", {"length": 3}, "only a league"),
        ("crate", {"origins": ("Pale Hunt", "")}, "comes with its own warband"),
        ("woth-league", {"origins": ("", "gnome")}, "unknown faction"),
    ],
)
def test_bad_terms_are_refused(home, name, terms, problem):
    with pytest.raises(UserError, match=problem):
        found(home, name, **terms)


def test_a_battles_options_and_conditions_reach_the_table(home):
    roster = found(home)
    fen = replace(roster.definition.battles["stinking-fen"], scenario="")
    fen = replace(fen, options={"deployment": "terrain-type", "events": True})
    roster = replace(roster, at="fen", definition=replace(roster.definition, battles={"fen": fen}))
    pos = course.battle_play(home, rules_for(CONTENT, roster.definition), roster).pos
    assert (pos.deployment, pos.events) == ("terrain-type", True)
    assert {figure.side for figure in pos.figures if "Knee deep" in [perk.name for perk in figure.perks]} == {0}


def test_a_hex_battle_can_be_fought_on_a_saved_scenario(home):
    league = definition("hex-league")
    battle = replace(league.battles["harvest"], options={"scenario": "Twin Ridges"})
    roster = course.found(home, replace(league, battles={"harvest": battle}), Terms(), 1)
    pos = course.battle_play(home, RULES["hex"], roster).pos
    assert (pos.title, pos.field.ground) == ("Twin Ridges", convert(roster.maps["twin-ridges"], Scenario).ground)


@pytest.mark.parametrize("name", STORIES.values())
def test_a_one_off_battle_fields_the_veterans_and_changes_no_roster(home, name):
    campaign = play_to(start(home, name), "briefing", 2)
    before, ours = campaign.path.read_bytes(), campaign.roster.sides[0]
    for rival in (None, ours):  # strangers, and a force with the very same ids and name
        match = campaign.skirmish(0, SEATS, rival, 5)
        match.keep_in(home)
        saved = match.file.path.read_text()
        assert all(f.name in saved and all(trait.name in saved for trait in f.traits) for f in ours.fighters)
        assert len(set(match.names)) == 2
        assert play_off(Match.open(match.file.path)).play.result
    assert campaign.path.read_bytes() == before


def test_a_leagues_map_is_its_fixtures(home):
    rows = text(route(after(found(home, "woth-league", length=4), 1))).splitlines()
    assert [row[:5] for row in rows] == ["  1 *", "  2 @", "  3 o", "  4 o"]


def test_the_export_tells_everything_and_keeps_names_as_text(home):
    roster = found(home, names=("[a](b) | *c*", ""), players=(Seat("normal"), None))
    roster = simulate.play_through(home, roster)
    markdown = export.markdown(rules_for(CONTENT, roster.definition), roster)
    assert "[a](b)" not in markdown
    assert r"## \[a\](b) \| \*c\*" in markdown
    assert all(f"\n### {n}. " in markdown for n in range(1, len(roster.log) + 1))
    assert markdown.partition("## Graveyard")[2].count("\n- **") == len(roster.graves) > 0
    assert f"### {roster.definition.endings[roster.at].name}" in markdown


def test_the_snowball_counts_the_first_winners_points_in_a_later_battle():
    results = [(0, 0), (1, 1), (1, 0), (0, None), (None, 1), (0,)]
    careers = [simulate.Career(None, "", tuple(("", winner) for winner in each), 0) for each in results]
    assert simulate.first_winner_points(careers, 2) == (2.5, 4)
