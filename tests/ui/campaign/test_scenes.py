"""Stops, a company's aftermath and withdrawing, by key presses."""

import pytest
from msgspec.structs import replace

from tests.campaign.kit import play_to, start
from tests.campaign.test_journey import written
from tests.ui.harness import both_sizes, make_app, press, running, screen_text, settle, snapshot
from woth_tui.aftermath.forces import Performance, Report
from woth_tui.aftermath.rolls import TakeTrait
from woth_tui.campaign import course
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import squad, stops
from woth_tui.campaign.store import Campaign
from woth_tui.engine.play import Play
from woth_tui.engine.values import Modifier
from woth_tui.match.match import Match
from woth_tui.ui.campaign.aftermath import AftermathScreen


@pytest.fixture
def walk(home):
    return Campaign.create(home, written(home), course.Terms(), 1)


def match_of(walk, play, dice=(4, 4)):
    return Match.begin(aftermath_game("woth"), play, walk.roster.seats, 1, script=lambda _, count: dice[:count])


def stop(walk, key, die=4):
    return match_of(walk, stops.stop_play(walk.rules, course.go(walk.rules, walk.roster, key)), [die])


def after(walk, key, winner, fell=(), dice=(4, 4), falls=0, caught_on=0):
    """The aftermath of a battle in which these fell: each a side, and a place in its line."""
    roster = course.arrive(walk.rules, replace(walk.roster, grudge=replace(walk.roster.grudge, falls=falls)), key)
    showings = tuple(
        Performance(fighter.id, fell="butchered by Ug", rolls=("fallen",))
        if (side, n) in fell
        else Performance(fighter.id, (Modifier(1, "fighting"),), caught_on=0 if side else caught_on)
        for side, force in enumerate(squad.sides(roster))
        for n, fighter in enumerate(force.fighters)
    )
    report = Report(winner, (0, 0), showings, withdrew=bool(caught_on))
    roster = replace(roster, stage="aftermath", report=report, roads=("ford",))
    return match_of(walk, course.aftermath_play(walk.rules, roster), dice)


async def show(pilot, match):
    pilot.app.push_screen(AftermathScreen(match, [0]))
    await settle(pilot)


def words(pilot):
    return " ".join(screen_text(pilot.app).split())


async def read_through(pilot):
    pages = []
    while isinstance(pilot.app.screen, AftermathScreen):
        assert len(pages) < 30
        pages.append(words(pilot))
        await press(pilot, "enter")
    return pages


@pytest.mark.parametrize(("die", "told"), [(4, "It works."), (3, "It goes wrong.")])
async def test_an_encounter_shows_all_before_the_choice_and_its_roll_stands(home, walk, die, told):
    match = stop(walk, "tree", die)
    who = match.play.pos.fighter(0, match.play.pos.visit.who).name
    async with running(home) as pilot:
        await show(pilot, match)
        page = words(pilot)
        for fact in ("hears humming", "3 in 6", "Otherwise:", "costs 2 figs", "would take yeti", f"{who} Hominid"):
            assert fact in page
        assert "Heart 2 ** Purse 6 figs Lead 2 days on Gor" in page
        assert "After" not in page
        await press(pilot, "enter u")
        assert told in words(pilot)
        assert "undo" not in words(pilot)
        await press(pilot, "enter")
        assert not isinstance(pilot.app.screen, AftermathScreen)


async def test_an_outcome_that_was_not_read_is_told_on_coming_back(home, walk):
    match = stop(walk, "tree")
    match.answer("climb", match.number)
    async with running(home) as pilot:
        await show(pilot, match)
        assert "It works." in (await read_through(pilot))[-1]


async def test_a_market_lists_what_cannot_be_bought_and_the_cursor_passes_over_it(home, walk):
    match = stop(walk, "swap")
    async with running(home) as pilot:
        await show(pilot, match)
        assert "Dear too dear: 9 figs 3 experience each" in words(pilot)
        visited = set()
        for key in ("tab", "tab", "tab", "down", "down", "down", "home", "end", "pageup", "pagedown"):
            await press(pilot, key)
            visited.add(pilot.app.screen.menu.item.text)
        assert visited == {"hide", "wolf", "done"}
        await press(pilot, "home down enter")
        assert "Wolf bought" in words(pilot)
        assert "Purse 4 figs" in words(pilot)
        await press(pilot, "u")
        assert "Purse 6 figs" in words(pilot)
        await press(pilot, "end enter")
        assert not isinstance(pilot.app.screen, AftermathScreen)


async def test_a_market_that_is_all_too_dear_is_still_shown(home, walk):
    walk.roster = walk.roster.with_forces(walk.roster.force.paid(-6))
    async with running(home) as pilot:
        await show(pilot, stop(walk, "swap"))
        [page] = await read_through(pilot)
    assert page.count("too dear") == 3


async def test_a_long_list_scrolls_to_the_cursor(home, walk):
    async with running(home, size=(50, 16)) as pilot:
        walk.roster = walk.roster.with_forces(walk.roster.force.paid(9))
        match = stop(walk, "swap")
        visit = replace(match.play.pos.visit, wares=match.play.pos.visit.wares * 4)
        await show(
            pilot, match_of(walk, aftermath_game("woth").start(walk.rules, replace(match.play.pos, visit=visit)))
        )
        await press(pilot, "end")
        await settle(pilot, lambda: "> Done" in words(pilot), patience=10)


async def test_an_advance_is_chosen_beside_its_fighters_card(home, walk):
    rules, pos = walk.rules, after(walk, "ford", 0).play.pos
    trick = next(key for key, trait in rules.growth.traits.items() if rules.is_trick(trait))
    step = TakeTrait(0, pos.forces[0].fighters[0].id, ("thick-hide", trick))
    async with running(home) as pilot:
        await show(pilot, match_of(walk, Play(rules, pos, [step])))
        assert f"{rules.growth.traits[trick].name} (a trick)" in words(pilot)
        assert "Ug Hominid Chief" in words(pilot)
        assert "Level 0" in words(pilot)


@pytest.mark.parametrize(("falls", "title"), [(0, "Gor lives"), (1, "The end of Gor")])
async def test_a_named_rivals_fate_is_a_scene_and_its_followers_are_not_told_of(home, walk, falls, title):
    match = after(walk, "dawn", 0, [(1, 0), (1, 1), (1, 2)], falls=falls)
    follower = match.record.start.resume(walk.rules).pos.forces[1].fighters[1].name
    async with running(home) as pilot:
        await show(pilot, match)
        pages = await read_through(pilot)
    assert sum(title in page for page in pages) == 1
    assert not any("Meanwhile" in page or f" {follower} " in page for page in pages)


async def test_a_withdrawal_in_which_all_get_away_takes_three_keys(home, walk):
    async with running(home) as pilot:
        await show(pilot, after(walk, "ford", 1, caught_on=2))
        result, escapes, _ = await read_through(pilot)
    assert "lose 1 day of their lead" in result
    assert escapes.count("Gets away") == 4


async def test_a_roll_that_only_leads_to_another_shares_its_scene(home, walk):
    table = walk.rules.growth.rolls["fallen"]
    score = next(score for score in range(2, 13) if table.row(score).then == "scars")
    match = after(walk, "ford", 0, [(0, 1)], dice=[score // 2, score - score // 2])
    async with running(home) as pilot:
        await show(pilot, match)
        await press(pilot, "enter")
        assert "butchered by Ug" in words(pilot)
        assert "rolls on Scars" in words(pilot)


async def test_withdrawing_is_offered_explained_and_called_by_its_name(home, walk):
    walk.go("ford")
    walk.fight()
    async with running(home, "battle", match := walk.match()) as pilot:
        assert "W withdraws" in words(pilot)
        await press(pilot, "m")
        assert ("Withdraw" in words(pilot), "Resign" in words(pilot)) == (True, False)
        await press(pilot, "q : =withdraw enter")
        assert "Withdraw Ash?" in words(pilot)
        await press(pilot, "n W")
        assert all(fighter.name in words(pilot) for fighter in squad.sides(walk.roster)[0].fighters)
        assert "Gor gains a day" in words(pilot)
        await press(pilot, "y")
        assert "Ash withdrew." in words(pilot)
    walk.finish(match)
    assert walk.roster.report.withdrew


async def test_a_storys_battle_has_no_withdrawing(home):
    async with running(home, "battle", play_to(start(home, "woth-league"), "battle").match()) as pilot:
        assert "withdraw" not in words(pilot)
        await press(pilot, "m")
        assert "Resign" in words(pilot)


@both_sizes
@pytest.mark.parametrize(
    ("key", "keys"), [("tree", ""), ("tree", "enter"), ("swap", "")], ids=["bees", "die", "market"]
)
def test_snapshot(snap_compare, home, walk, size, key, keys):
    walk.go(key)
    assert snapshot(snap_compare, make_app(home, "campaign", walk), size, f"enter {keys}")
