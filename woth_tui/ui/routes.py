"""The screens that are opened by name. Each is imported only then, so that the menu opens quickly."""

from woth_tui.ui.app import ScreenClass


def screen_class(route: str) -> ScreenClass | None:
    found: ScreenClass | None = None
    match route:
        case "menu":
            from woth_tui.ui.menus.main import MenuScreen as found
        case "notice":
            from woth_tui.ui.dialogs import Notice as found
        case "choose-game":
            from woth_tui.ui.menus.choose_game import ChooseGameScreen as found
        case "new-game":
            from woth_tui.ui.menus.new_game import NewGameScreen as found
        case "help":
            from woth_tui.ui.menus.help import HelpScreen as found
        case "settings":
            from woth_tui.ui.menus.settings import SettingsScreen as found
        case "lesson":
            from woth_tui.ui.battle.lesson import LessonScreen as found
        case "battle":
            from woth_tui.ui.battle.screen import BattleScreen as found
        case "result":
            from woth_tui.ui.battle.result import ResultScreen as found
        case "replay":
            from woth_tui.ui.review.replay import ReplayScreen as found
        case "campaigns":
            from woth_tui.ui.campaign.campaigns import CampaignsScreen as found
        case "campaign":
            from woth_tui.ui.campaign.screen import CampaignScreen as found
        case "saves":
            from woth_tui.ui.libraries.saves import SavesScreen as found
        case "warbands":
            from woth_tui.ui.libraries.warbands import WarbandsScreen as found
        case "councils":
            from woth_tui.ui.libraries.councils import CouncilsScreen as found
        case "scenarios":
            from woth_tui.ui.libraries.scenarios import ScenariosScreen as found
        case "scenario-ending":
            from woth_tui.ui.libraries.scenarios import ScenarioMadeScreen as found
        case "scenario-editor":
            from woth_tui.ui.editors.scenario_hex import editor_for as found
        case "campaign-result":
            from woth_tui.ui.campaign.screen import BattleResult as found
        case "refit":
            from woth_tui.ui.editors.refit import RefitScreen as found
        case "lobby":
            from woth_tui.ui.lobby.screen import LobbyScreen as found
        case "challenge":
            from woth_tui.ui.lobby.challenge import ChallengeScreen as found
        case "accept":
            from woth_tui.ui.lobby.challenge import AcceptScreen as found
        case "own-challenge":
            from woth_tui.ui.lobby.challenge import OwnChallengeScreen as found
        case "seasons":
            from woth_tui.ui.club.seasons import SeasonsScreen as found
        case "standings":
            from woth_tui.ui.club.standings import StandingsScreen as found
        case "player":
            from woth_tui.ui.club.standings_player import PlayerScreen as found
        case "club-library":
            from woth_tui.ui.club.library import ClubLibraryScreen as found
    return found
