"""The scenarios of every game, as one library."""

from woth_tui.game import AnyGame
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.library import ScenarioLibrary
from woth_tui.scenarios.referee import ScenarioReferee
from woth_tui.storage.home import Home
from woth_tui.text import pick


def game_of(scenario: Scenario) -> AnyGame:
    return find_game(scenario.game_id)


def referee_of(game_id: str) -> ScenarioReferee:
    """Raises UserError for a game that there is not."""
    referee = GAMES[pick(game_id, GAMES, "game")].load().referee
    assert isinstance(referee, ScenarioReferee)
    return referee


def all_scenarios(home: Home) -> ScenarioLibrary:
    """A game is imported only when one of its files is read."""
    return ScenarioLibrary(
        home,
        lambda game_id: referee_of(game_id).director.scenario_type,
        lambda scenario: referee_of(scenario.game_id).check_scenario(home, scenario),
    )
