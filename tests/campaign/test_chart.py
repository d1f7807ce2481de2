"""The map: laying out a land, what it tells and hides, and the briefing of a company."""

import pytest
from msgspec.structs import replace

from tests.campaign.kit import SHIPPED, definition, start
from tests.campaign.test_journey import WALK, fought, stop, written
from tests.campaign.trek import trek
from tests.cli.command import woth
from woth_tui.campaign import course, pages
from woth_tui.campaign.chart.drawing import CHASER, Drawing, nickname
from woth_tui.campaign.chart.layout import exits, land_of
from woth_tui.campaign.chart.survey import Survey
from woth_tui.campaign.definition import Clock, Land, Outcome
from woth_tui.campaign.journey import squad
from woth_tui.campaign.route import route
from woth_tui.game.view import plain

MAPPED = [name for name in SHIPPED if not definition(name).league]


def text(lines):
    return "\n".join(map(plain, lines))


@pytest.mark.parametrize("land", [None, Land(("&",), {"ford": (0, 0)}), Land(("....", "^^"))])
def test_places_with_no_spot_are_laid_out_from_west_to_east(home, land):
    walk = replace(written(home), land=land)
    laid, given = land_of(walk), land.spots if land else {}
    assert given.items() <= laid.spots.items()
    assert len(set(laid.spots.values())) == len(walk.places)
    assert all(column < len(laid.rows[row]) for column, row in laid.spots.values())
    roads = [(key, road) for key in walk.places for road in exits(walk, key) if not given.keys() & {key, road}]
    assert roads
    assert all(laid.spots[west][0] < laid.spots[east][0] for west, east in roads)


def test_loops_and_a_crowd_of_places_each_get_a_spot_and_a_sign(home):
    walk = written(home)
    ford, keys = walk.battles["ford"], [f"b{n}" for n in range(12)]
    looped = replace(ford, victory=Outcome(next=("ford", "peak", *keys[:3])), defeat=Outcome(next=tuple(keys)))
    crowd = replace(walk, battles=walk.battles | dict.fromkeys(("ford", *keys), looped))
    roster = replace(trek(home).roster, definition=crowd)
    signs = Drawing(Survey(roster), 120, 18).signs
    assert len({at for at, _ in signs.values()}) == len(crowd.places) + 1  # and the nemesis


@pytest.mark.parametrize("name", MAPPED)
def test_every_shipped_map_hides_all_but_the_next_fork_and_the_end_and_fits_any_size(home, name):
    roster = course.found(home, definition(name), course.Terms(), 1)
    survey, page = Survey(roster), text(route(roster))
    told = page + text(pages.in_a_line(survey.note(key)) for key in survey.places)
    known = " ".join(f"{place.name} {place.teaser}" for key, place in survey.places.items() if survey.known(key))
    known += pages.time_left(roster)
    far = [place for key, place in survey.places.items() if not survey.known(key)]
    assert far
    assert survey.ends
    assert [
        words for place in far for words in (place.name, place.teaser) if words in told and words not in known
    ] == []
    assert all(survey.places[key].name in page for key in (*survey.near, *survey.ends))
    assert ("YOU" in page, "END" in page) == (True, True)
    for width, height, painted in ((7, 1, True), (46, 9, False), (198, 36, True)):
        rows = Drawing(survey, width, height, painted, painted).rows()
        assert [len(plain(row)) for row in rows] == [width] * height


def test_under_a_clock_no_road_is_drawn_back_among_the_errands(home):
    walk = written(home)
    errands, ford = ("a", "b", "c"), walk.battles["ford"]
    errand = replace(ford, victory=Outcome(next=errands), defeat=Outcome(next=errands))
    timed = replace(walk, battles=walk.battles | dict.fromkeys(("ford", *errands), errand), clock=Clock(3, "peak"))
    survey = Survey(replace(trek(home).roster, definition=timed, roads=("ford",)))
    there, on = {("ford", key) for key in errands}, {(key, "peak") for key in errands}
    assert set(survey.roads) == {("cave", "ford")} | there | on
    spoke = replace(ford, victory=Outcome(next="ford"), defeat=Outcome(next="ford"))
    hub = replace(timed, battles=timed.battles | dict.fromkeys(errands, spoke))
    survey = Survey(replace(survey.roster, definition=hub, trail=("cave", "ford"), roads=errands))
    assert (set(survey.roads), survey.ends) == (there | on, ["peak"])


def test_the_trail_has_its_results_and_the_nemesis_follows_by_its_lead(home):
    campaign = trek(home)
    rules, roster = campaign.rules, campaign.roster
    assert Drawing(Survey(roster), 120, 18).signs[CHASER][1].text == "<Gor"
    roster, _ = fought(rules, course.go(rules, stop(rules, roster, "spring"), "ford"), 1)
    survey = Survey(roster)
    assert (survey.walked, roster.trek.lead, survey.chased_from) == (["cave", "spring", "ford"], 1, 1)
    drawing = Drawing(survey, 120, 18)
    assert drawing.middle(CHASER)[0] == drawing.middle("spring")[0]
    assert {key: sign.text for key, (_, sign) in drawing.signs.items()} == {
        "cave": "home", "spring": "camp", "ford": "YOU", "peak": "END", CHASER: "Gor",
    }  # fmt: skip
    assert Survey(course.go(rules, roster, "peak")).sign("ford").text == "lost"


@pytest.mark.parametrize(("name", "short"), [("Gor Ear-Taker", "Gor"), ("The Missing Link", "Link"), ("石", "Foe")])
def test_a_nemesis_has_one_ascii_word_on_the_map(name, short):
    assert nickname(name) == short


def test_a_companys_briefing_counts_its_squad_and_tells_the_stakes(home):
    campaign = trek(home, "ford")
    rules, roster = campaign.rules, campaign.roster
    page = text(pages.briefing(rules, roster))
    assert f"Ash: 4 strong, might {rules.might(squad.sides(roster)[0]):.0f}," in page
    assert "Mission: Fetch the Egg home." in page
    assert "Defeat: costs a heart (you have 2) and 3 figs." in page
    assert "Withdrawal: costs only the prize and a day's lead" in page
    roster, _ = fought(rules, roster, 1)
    meeting = course.go(rules, roster, "dawn")
    assert "Defeat: ends the journey" in text(pages.briefing(rules, meeting))
    assert "last life" not in text(pages.briefing(rules, meeting))
    scarred = replace(meeting, grudge=replace(meeting.grudge, falls=1))
    assert "Gor: last life" in text(pages.briefing(rules, scarred))
    last = text(pages.briefing(rules, course.go(rules, roster, "peak")))
    assert "Beware: Old Reek: He sits on" in last
    assert "Withdrawal:" not in last


def test_plain_play_and_show_draw_the_same_land(home):
    page = text(route(start(home, "woth-expedition").roster))
    assert all(sign in page for sign in ("YOU", "Further east:", "END"))
    assert max(len(row) for row in page.partition("the way you came")[0].splitlines()) < 80
    assert page in woth("campaign", "show", "--page", "map").out
    assert page in woth("campaign", "play", "--plain", lines=["map"]).out


def test_a_stop_at_the_start_and_an_ending_have_maps(home):
    campaign = trek(home, text=WALK.replace('cave = { kind = "home",', "cave = {"))
    assert campaign.roster.stage == "stop"
    assert "+ Smoke." in text(route(campaign.roster))
    assert "# Home" in text(route(replace(campaign.roster, stage="over", at="home")))
