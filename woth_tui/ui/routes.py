"""The screens that are opened by name, and imported only then."""

from pkgutil import resolve_name
from typing import Any

from textual.screen import Screen

ROUTES = {
    "new-game": "menus.new_game:NewGameScreen",
    "saves": "libraries.saves:SavesScreen",
    "help": "menus.help:HelpScreen",
    "settings": "menus.settings:SettingsScreen",
    "lesson": "battle.lesson:LessonScreen",
    "battle": "battle.screen:BattleScreen",
    "result": "battle.result:ResultScreen",
    "replay": "battle.replay:ReplayScreen",
    "campaigns": "campaign.campaigns:CampaignsScreen",
    "warbands": "libraries.warbands:WarbandsScreen",
    "scenarios": "libraries.scenarios:ScenariosScreen",
    "scenario-ending": "libraries.scenarios:ScenarioMadeScreen",
    "councils": "libraries.councils:CouncilsScreen",
    "lobby": "lobby.screen:LobbyScreen",
}


def screen_for(route: str, *arguments: object) -> Screen[Any]:
    """A route is a name above, or else `module:Class` within ui."""
    screen: Screen[Any] = resolve_name(f"woth_tui.ui.{ROUTES.get(route, route)}")(*arguments)
    return screen
