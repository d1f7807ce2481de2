"""`woth check`: is a file of ours valid, and if not, what is wrong and where?"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click
from msgspec import Struct

from woth_tui.campaign.checks import check_roster
from woth_tui.campaign.expedition import checks as expeditions
from woth_tui.campaign.expedition.hall import check_entry
from woth_tui.campaign.games import CampaignTables
from woth_tui.campaign.library import check_definition
from woth_tui.campaign.roster import ROSTER
from woth_tui.cli.shared import complain
from woth_tui.club.chat import CHAT
from woth_tui.club.notice import NOTICE
from woth_tui.club.notify import SENT
from woth_tui.club.seasons.season import SEASON
from woth_tui.errors import FileError, Mistakes, UserError
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.generator import model
from woth_tui.games.hexbattle.generator.checks import broken_rules
from woth_tui.games.hexbattle.generator.tables import ScenarioRules, scenario_rules
from woth_tui.games.scenarios import all_scenarios, referee_of
from woth_tui.lobby.challenges import CHALLENGE
from woth_tui.lobby.invitations import INVITATION
from woth_tui.lobby.orders import ORDERS
from woth_tui.lobby.organisers import ORGANISERS, Organisers
from woth_tui.lobby.players import PLAYER
from woth_tui.lobby.results import Results
from woth_tui.lobby.uptime import UPTIME
from woth_tui.match.match import Match
from woth_tui.match.summary import SAVE
from woth_tui.storage.files import SIZE_LIMIT
from woth_tui.storage.formats import Format, Raw, checking, format_of, read_raw
from woth_tui.storage.home import Home
from woth_tui.text import fold, one_line, plural
from woth_tui.ui.settings import SETTINGS


def _save(home: Home, path: Path) -> str:
    summary = Match.open(path).record.summary
    return f"save of {summary.title}, {summary.progress}"


def _settings(home: Home, path: Path) -> str:
    SETTINGS.load(path)
    return "settings"


def _warband(home: Home, path: Path) -> str:
    return f"warband, {warbands.library(home).read(path).name}"


def _council(home: Home, path: Path) -> str:
    return f"war council, {councils.library(home).read(path).name}"


def _scenario(home: Home, path: Path) -> str:
    scenario = all_scenarios(home).form.load(path)
    with checking(path):
        mistakes = list(referee_of(scenario.game_id).mistakes(home, scenario))
    if mistakes:
        raise Mistakes(*(f"{path}: {mistake}" for mistake in mistakes))
    classic = isinstance(scenario, model.Scenario) and scenario.mission is None
    broken = broken_rules(scenario, scenario_rules(home.content)) if classic else []
    bent = f". It bends the generator's rules: {' '.join(broken)}" if broken else ""
    if broken and not scenario.sectors:  # made by hand, so those rules were never its own
        bent = f". It bends {plural(len(broken), 'rule')} of the generator's, which is allowed"
    return f"scenario, {scenario.name}{bent}"


def _results(path: Path) -> str:
    if not path.is_file():
        raise FileError(f"{path}: no such file")
    results = Results(path, Organisers(path.with_name("organisers.json")))
    count = len(results.all())
    if damaged := results.damaged():
        raise Mistakes(*(f"{path}: line {number} cannot be read, and is passed over" for number in damaged))
    return f"record of {plural(count, 'result')}"


def _address(path: Path, raw: Raw) -> str:
    if not (isinstance(raw.get("host"), str) and isinstance(raw.get("port"), int)):
        raise FileError(f"{path}: it should have a 'host' and a 'port'. The server writes it afresh when it starts.")
    return "address of the server"


def _loads(form: Format[Any], what: str) -> Callable[[Home, Path], str]:
    def check(home: Home, path: Path) -> str:
        form.load(path)
        return what

    return check


CHECKS: dict[str, Callable[[Home, Path], str]] = {
    "woth-save": _save,
    "woth-settings": _settings,
    "woth-warband": _warband,
    "woth-council": _council,
    "woth-scenario": _scenario,
    "woth-campaign": check_definition,
    "woth-roster": check_roster,
    "woth-hall": check_entry,
    "woth-player": lambda _, path: f"player, {PLAYER.load(path).name}",
    "woth-challenge": lambda _, path: f"challenge, from {CHALLENGE.load(path).by}",
    "woth-season": _loads(SEASON, "season"),
    "woth-invitation": _loads(INVITATION, "invitation"),
    "woth-organisers": _loads(ORGANISERS, "list of organisers"),
    "woth-orders": _loads(ORDERS, "standing orders"),
    "woth-chat": _loads(CHAT, "chat"),
    "woth-notice": _loads(NOTICE, "notice"),
    "woth-uptime": _loads(UPTIME, "record of the server's time"),
    "woth-notified": _loads(SENT, "list of notifications"),
}


def table_types() -> list[tuple[str, type[Struct]]]:
    """Each content folder, with each type that is read from it."""
    games = [(game.folder, game.referee.rules_type) for game in map(find_game, GAMES)]
    return [*games, ("hex", ScenarioRules), ("campaign", CampaignTables)]


def _house_rules(home: Home, path: Path, raw: Raw) -> str:
    """They are for the folder that holds the file, or else for the one whose tables it names."""

    def claim(folder: str) -> tuple[bool, int]:
        tables = set(map(fold, home.content.shipped_tables(folder)))
        return path.parent.name == folder, len(tables & set(map(fold, raw)))

    owner = max((*(folder for folder, _ in table_types()), expeditions.FOLDER), key=claim)
    if claim(owner) == (False, 0):
        raise FileError(f"{path}: not a woth-tui file: it has no 'format', and names no table of any game")
    if owner == expeditions.FOLDER:
        expeditions.check_house_file(home, path)
    for folder, kind in table_types():
        if folder == owner:
            home.content.check(folder, kind, path)
    return f"house rules for {owner}"


def check_file(home: Home, path: Path) -> str:
    if path.suffix.lower() == ".jsonl":
        return _results(path)
    raw = read_raw(path, max(SAVE.limit, ROSTER.limit) if path.suffix.lower() != ".toml" else SIZE_LIMIT)
    if (kind := format_of(raw)) in CHECKS:
        return CHECKS[kind](home, path)
    if path.name == "address.json" and not kind:
        return _address(path, raw)
    if path.suffix.lower() == ".toml" and not kind:
        return _house_rules(home, path, raw)
    raise FileError(f"{path}: not a woth-tui file: 'format' should be one of {', '.join(CHECKS)}")


@click.command()
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path))
@click.pass_context
def command(context: click.Context, paths: tuple[Path, ...]) -> None:
    """Check saves, warbands, councils, scenarios, campaigns, settings, house rules and a server's files."""
    failed = False
    for path in paths:
        try:
            click.echo(one_line(f"{path}: valid {check_file(context.obj, path)}"))
        except UserError as error:
            for problem in error.args if isinstance(error, Mistakes) else [error]:
                complain(problem)
            failed = True
    context.exit(int(failed))
