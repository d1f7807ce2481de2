"""The screens on which a game is offered, seen and accepted."""

from contextlib import asynccontextmanager

import pytest

from tests.lobby.people import begin, join
from tests.lobby.test_challenges import CUP, fielded, members, own_scenario
from tests.lobby.test_lobby import own_warband
from tests.ui.harness import LARGE, SMALL, make_app, press, running, screen_text, settle
from woth_tui.lobby.challenges import Challenge
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.match import Match
from woth_tui.match.table.timing import Timing
from woth_tui.scenarios.table import Force
from woth_tui.ui.battle.result import REMATCH, ResultScreen
from woth_tui.ui.lobby.challenge import AcceptScreen, ChallengeScreen, FixtureScreen, OwnChallengeScreen


@pytest.fixture
def ann(home):
    return join(ServerHome(home), "ann")


@pytest.fixture
def bob(ann):
    return join(ann.server_home, "bob")


@asynccontextmanager
async def showing(lobby, make, size=SMALL):
    """Yields the pilot, and a list that gets what the screen dismisses with."""
    async with running(lobby.home, lobby=lobby, size=size) as pilot:
        left = []
        await pilot.app.push_screen(make(), left.append)
        await settle(pilot)
        yield pilot, left


def accepting(lobby, key, size=SMALL):
    return showing(lobby, lambda: AcceptScreen(key, lobby.standing(key)), size)


def beside(pilot):
    """The words that are in view beside the map, however they are wrapped."""
    left, top, width, height = pilot.app.screen.words.scrollable_content_region
    rows = screen_text(pilot.app).splitlines()[top : top + height]
    return " ".join(word for row in rows for word in row[left : left + width].split())


def told(pilot):
    return " ".join(note.message for note in pilot.app._notifications)


async def choose(pilot, key, value):
    form = pilot.app.screen.form
    form.menu.highlighted = [field.key for field in form.fields].index(key)
    form.field.value = form.field.choices[form.field.choices.index(value) - 1]  # one press away, to save time
    await press(pilot, "right")
    assert form.field.value == value


async def test_the_form_offers_a_timing_and_a_side_and_the_map_that_was_seen(ann, bob):
    async with showing(ann, lambda: ChallengeScreen(to="bob")) as (pilot, left):
        await choose(pilot, "p1-faction", "yeti")
        await choose(pilot, "timing", "5 min each +5 s")
        assert "Live: 5 min each" in screen_text(pilot.app)
        await choose(pilot, "side", "second")
        await press(pilot, "v")
        seen = pilot.app.screen.setup.play.pos
        assert "You second" in beside(pilot)
        await press(pilot, "q home enter")
    offered = bob.standing(*left)
    assert (offered.to, offered.side, offered.timing) == ("bob", 1, Timing(5, 5))
    assert offered.options["p2-faction"] == "yeti" and offered.options["mission-side"] == "p2"
    assert bob.preview(*left).play.pos.terrain == seen.terrain


@pytest.mark.parametrize("side", [0, 1])
async def test_a_lot_is_drawn_as_the_game_is_offered(ann, bob, side, monkeypatch):
    monkeypatch.setattr("secrets.randbelow", lambda _: side)
    own_scenario(ann, p1=Force(origin="Scrap Rats"))
    async with showing(ann, ChallengeScreen) as (pilot, left):
        pilot.app.screen.change("game", "Dead Wars 2000")
        pilot.app.screen.change("scenario", "Mine")
        await choose(pilot, "side", "by lot")
        await choose(pilot, "p2-warband", "random")
        await press(pilot, "home enter")
        assert f"The lot gives you the {('first', 'second')[side]} side" in told(pilot)
    offered = bob.standing(*left)
    assert (offered.side, offered.options.get("p2-warband")) == (side, [None, "random"][side])


async def test_an_opponent_is_found_by_typing(ann):
    for name in ("jo-anne", "joe", "jo", *(f"a{n}" for n in range(45))):
        join(ann.server_home, name)
    async with showing(ann, ChallengeScreen) as (pilot, left):
        await press(pilot, "down down down enter")
        assert "9 more are not listed" in screen_text(pilot.app)
        await press(pilot, "=jq enter")
        assert "Nobody has such a name" in screen_text(pilot.app)
        await press(pilot, "backspace o up enter home enter")
    assert ann.standing(*left).to == "joe"


async def test_a_league_is_offered_and_accepted_with_no_map_or_clock(ann, bob):
    async with showing(ann, ChallengeScreen) as (pilot, left):
        await choose(pilot, "timing", "5 min each +5 s")
        await press(pilot, "up up right")
        assert "Timing" not in screen_text(pilot.app) and "see the map" not in screen_text(pilot.app)
        await press(pilot, "home enter")
    async with accepting(bob, *left) as (pilot, _):
        assert "Battles 5" in beside(pilot)
        await press(pilot, "tab i enter")
    assert bob.my_games()[0].league


async def test_the_preview_follows_my_force_and_that_game_begins(ann, bob):
    mine = own_warband(bob, "Mine", "Scrap Rats")
    key = ann.challenge("deadwars", {"mission": "hold"}, side=1)
    async with accepting(bob, key, LARGE) as (pilot, left):
        await choose(pilot, "p1-warband", "Mine")
        assert f"You first, {len(members(mine))} strong, Mine" in beside(pilot) and "You must" in beside(pilot)
        shown = pilot.app.screen.setup.play.pos
        await press(pilot, "i")
        assert members(mine)[0] in screen_text(pilot.app)
        await press(pilot, "q home enter")
    assert left == [key] and bob.open(key).record.start.position == shown


async def test_a_change_while_i_look_is_told_and_shown(ann, bob):
    first = own_warband(ann, "Mine", "Iron Watch")
    key = ann.challenge("deadwars", {"p1-warband": "Mine"})
    async with accepting(bob, key) as (pilot, left):
        screen = pilot.app.screen
        first.path.unlink()
        second = own_warband(ann, "Mine", "Scrap Rats")
        await press(pilot, "enter")
        assert "a force changed while" in screen_text(pilot.app) and not left
        assert fielded(screen.setup.play, 0) == members(second)


async def test_a_challenge_that_cannot_begin_says_why(ann, bob):
    band = own_warband(ann, "Mine", "Iron Watch")
    key = ann.challenge("deadwars", {"p1-warband": "Mine"})
    band.path.unlink()
    async with accepting(bob, key) as (pilot, left):
        assert "ann has changed or deleted something" in beside(pilot)
        await press(pilot, "tab left tab i space down right home enter")
        assert not left and not bob.my_games()


async def test_all_of_it_can_be_seen_in_the_smallest_window(ann, bob):
    key = ann.challenge("hex", {"mercenary-costs": "true"}, timing=Timing(5))
    async with accepting(bob, key, (50, 16)) as (pilot, _):
        assert "Run out" not in beside(pilot)
        await press(pilot, "space")
        assert "Run out" in beside(pilot)
        await press(pilot, "tab" + " right" * 7)
        assert "M5:" in beside(pilot) and " M" in screen_text(pilot.app).splitlines()[1]


async def test_i_can_look_at_my_own_and_withdraw_it(ann, bob):
    key = ann.challenge("woth", {})
    async with showing(ann, lambda: OwnChallengeScreen(key, ann.standing(key))) as (pilot, left):
        assert "You first" in beside(pilot) and "Anyone second" in beside(pilot)
        await press(pilot, "d y")
    assert left == [None] and not bob.challenges()


def fixture_for(lobby, rival, side):
    return Challenge(lobby.name, "woth", 0, {"events": "true"}, rival, None, side, Timing(days=3), fixture=CUP)


async def test_a_fixture_asks_only_for_my_force(ann, bob):
    async with showing(bob, lambda: FixtureScreen("cup-1", fixture_for(bob, "ann", 1))) as (pilot, left):
        assert [*pilot.app.screen.form.values] == ["p2-faction"] and CUP in beside(pilot)
        await choose(pilot, "p2-faction", "yeti")
        await press(pilot, "home enter")
    assert left == ["cup-1"] and ann.standing("cup-1").options == {"events": "true", "p2-faction": "yeti"}


async def test_a_fixture_offered_meanwhile_leads_on_to_accepting(ann, bob):
    async with showing(bob, lambda: FixtureScreen("cup-1", fixture_for(bob, "ann", 1))) as (pilot, left):
        await choose(pilot, "p2-faction", "yeti")
        ann.offer(fixture_for(ann, "bob", 0), "cup-1")
        await press(pilot, "home enter")
        assert isinstance(pilot.app.screen, AcceptScreen) and not left
        await press(pilot, "enter")
    assert left == ["cup-1"] and bob.open("cup-1").record.options["p2-faction"] == "yeti"


@pytest.mark.parametrize("who", ["player", "spectator", "copy"])
async def test_only_a_player_has_a_rematch(ann, bob, who):
    match = begin(ann, bob)
    match.resign(0)
    match = Match.open(match.copy_to(ann.home, "kept")) if who == "copy" else match
    lobby = join(ann.server_home, "cat") if who == "spectator" else ann
    async with showing(lobby, lambda: ResultScreen(match)) as (pilot, left):
        assert ("rematch" in screen_text(pilot.app)) == (who == "player")
        await press(pilot, "r")
        assert left == ([REMATCH] if who == "player" else [])


@pytest.mark.parametrize(
    ("shown", "size"), [("form", SMALL), ("opponent", SMALL), ("deadwars", SMALL), ("hex", LARGE), ("fixture", SMALL)]
)
def test_snapshot(snap_compare, ann, bob, shown, size):
    def screen():
        if shown in ("form", "opponent"):
            return ChallengeScreen(to="ann")
        if shown == "fixture":
            return FixtureScreen("cup-1", fixture_for(bob, "ann", 1))
        key = ann.challenge(shown, {"mission": "hold"}, "bob", timing=Timing(15, 10), key="shown")
        return AcceptScreen(key, bob.standing(key))

    async def run(pilot):
        await settle(pilot)
        await pilot.app.push_screen(screen())
        await press(pilot, "down down down enter" if shown == "opponent" else "")

    assert snap_compare(make_app(bob.home, lobby=bob), terminal_size=size, run_before=run)
