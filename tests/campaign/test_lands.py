"""Rolled lands, in every game."""

import pytest

from tests.campaign.kit import COMPUTER, STORIES, definition, play_stage, start
from woth_tui.campaign import course, simulate
from woth_tui.campaign.checks import problems
from woth_tui.campaign.course import Terms
from woth_tui.campaign.definition import Battle
from woth_tui.campaign.expedition import land
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.store import Campaign


def rolled(home, game, number, origin=""):
    return land.roll(home, definition(f"{game}-expedition"), number, origin)


@pytest.mark.parametrize("game", STORIES)
def test_every_land_is_a_sound_definition_with_forks(home, game):
    for number in range(12):
        made = rolled(home, game, number)
        places, spots = made.places, made.land.spots
        assert problems(rules_for(home.content, made), made, None) == []
        assert 19 <= len(places) <= 27
        assert len(set(spots.values())) == len(places)
        assert sum(len(set(place.roads)) > 1 for place in places.values()) >= 8
        for key, place in places.items():
            column, row = spots[key]
            assert all(spots[road][0] > column for road in place.roads if road in places)
            if isinstance(place, Battle):
                assert land.GLYPHS[place.ground] == made.land.rows[row][column]
        names = [place.name for place in places.values() if isinstance(place, Battle)]
        assert len(set(names)) == len(names)


@pytest.mark.parametrize("game", STORIES)
def test_there_is_enough_to_meet(home, game):
    content = land.content_of(home, game)
    lasts = [boss.last for boss in content.bosses.values()]
    assert len(content.encounters) >= 20
    assert min(lasts.count(True), lasts.count(False)) >= 3


def test_a_number_gives_one_land_whatever_the_origin_and_the_dice(home):
    origin = list(land.content_of(home, "woth").origins)[1]
    one, other = (
        course.found(home, definition("woth-expedition"), terms, seed).definition
        for terms, seed in ((Terms(land=7), 1), (Terms(land=7, origins=(origin, "")), 2))
    )
    assert (one.land, one.places) == (other.land, other.places)
    assert one.land != rolled(home, "woth", 8).land


def test_reopening_at_every_stage_changes_nothing(home):
    campaign = start(home, "woth-expedition", players=COMPUTER)
    straight = start(home, "woth-expedition", players=COMPUTER)
    stages = set()
    while campaign.roster.stage != "over":
        stages.add(campaign.roster.stage)
        campaign = play_stage(Campaign(home, campaign.folder))
        play_stage(straight)
    assert stages == {"road", "stop", "briefing", "battle", "aftermath"}
    assert (campaign.roster.forces, campaign.roster.log) == (straight.roster.forces, straight.roster.log)


@pytest.mark.parametrize("game", STORIES)
def test_careless_choices_still_reach_an_ending(home, game):
    roster = course.found(home, definition(f"{game}-expedition"), Terms(players=COMPUTER), 3)
    *_, last = simulate.stages(home, roster, "random")
    met = [visited.encounter for visited in last.visits if visited.encounter]
    assert last.at in last.definition.endings
    assert len(set(met)) == len(met)


def test_a_site_lends_its_traits_to_each_side(home):
    sites = land.content_of(home, "hex").sites
    ferry, wedding = (land.site_battle(sites[key], "foe") for key in ("ferry-rope", "wedding"))
    assert (ferry.ours, ferry.theirs, wedding.ours, wedding.theirs) == (("guided",), (), (), ("full-cry",))
