"""The screens that are opened by name, and imported only then."""

from pkgutil import resolve_name
from typing import Any

from textual.screen import Screen

ROUTES = {
    "new-game": "new_game:NewGameScreen",
    "saves": "saves:SavesScreen",
    "help": "help:HelpScreen",
    "settings": "settings:SettingsScreen",
    "lesson": "lesson:LessonScreen",
    "battle": "battle:BattleScreen",
    "result": "result:ResultScreen",
    "replay": "replay:ReplayScreen",
    "campaigns": "campaigns:CampaignsScreen",
    "warbands": "warbands:WarbandsScreen",
    "scenarios": "scenarios:ScenariosScreen",
    "scenario-ending": "scenarios:ScenarioMadeScreen",
    "councils": "councils:CouncilsScreen",
    "lobby": "lobby:LobbyScreen",
}


def screen_for(route: str, *arguments: object) -> Screen[Any]:
    """A route is a name above, or else `module:Class` within ui.screens."""
    screen: Screen[Any] = resolve_name(f"woth_tui.ui.screens.{ROUTES.get(route, route)}")(*arguments)
    return screen
