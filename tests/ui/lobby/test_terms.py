"""The terms shown for a scenario are the scenario's own."""

import pytest
from msgspec.structs import replace

from tests.lobby.people import join
from tests.ui.harness import press, running, screen_text
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.scenarios import all_scenarios
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ui.menus.new_game import NewGameScreen


def keep_scenario(home, points):
    options = {"vp": "6", "mercenaries": "none", "trades": "false", "contested-terrain": "true"}
    made = generate(scenario_rules(home.content), 1, options)
    all_scenarios(home).add(replace(made, name="Mine", victory_points=points))


def words(pilot):
    return " ".join(screen_text(pilot.app).replace("<", "").replace(">", "").split())


def check_terms(pilot, points):
    for term in (f"Victory points {points}", "Mercenaries none", "Trade for terrain off", "Contested terrain on"):
        assert term in words(pilot)


@pytest.mark.parametrize("points", [6, 11])
async def test_a_new_game_shows_and_plays_the_scenarios_terms(home, points):
    keep_scenario(home, points)
    async with running(home) as pilot:
        await pilot.app.push_screen(NewGameScreen("hex", {"scenario": "Mine"}))
        await press(pilot, "down " * 9 + "right")
        check_terms(pilot, points)
        await press(pilot, "s")
        assert pilot.app.screen.match.play.pos.target == points


async def test_a_challenge_shows_the_terms_of_the_challengers_scenario(home):
    server_home = ServerHome(home)
    ann, bob = join(server_home, "ann"), join(server_home, "bob")
    keep_scenario(ann.home, 6)
    ann.challenge("hex", {"scenario": "Mine", "vp": "5"}, "bob")
    async with running(bob.home, "lobby", lobby=bob) as pilot:
        await press(pilot, "enter")
        check_terms(pilot, 6)
