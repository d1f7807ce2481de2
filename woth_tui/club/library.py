"""Who may add to the club's library, and who may take from it."""

from typing import Any

from woth_tui.errors import UserError
from woth_tui.games.scenarios import all_scenarios
from woth_tui.lobby.lobby import Lobby
from woth_tui.scenarios.file import Scenario
from woth_tui.storage import files
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item, Library
from woth_tui.storage.published import Publication
from woth_tui.text import fold


def publish(library: Library[Any], item: Item[Any]) -> Item[Any]:
    if item.shipped:
        raise UserError(f"Everyone has '{item.name}' already. Publish something of your own.")
    value = library.fresh(item).usable
    if isinstance(value, Scenario):
        _check_for_others(library.home, value)
    return library.publish(value)


def _check_for_others(home: Home, scenario: Scenario) -> None:
    """A side's force may be one of the author's own warbands, by name."""
    newcomer = Home(home.root / "nobody", content=home.content, remote=True, club=home.club)
    try:
        all_scenarios(newcomer).check(scenario)
    except UserError as error:
        raise UserError(
            "Others could not play it, as it names a warband that only you have. Publish the warband, "
            "and then choose the published one in the scenario's editor, under o."
        ) from error


def is_author(lobby: Lobby, publication: Publication) -> bool:
    return fold(publication.author) == fold(lobby.name)


def check_withdrawal(lobby: Lobby, item: Item[Any]) -> Publication:
    """Its author may withdraw it, and an organiser may take it down."""
    if (publication := item.publication) is None:
        raise UserError(f"'{item.name}' is not published.")
    if not publication.author:
        raise UserError(f"'{item.name}' is one of the host's own files, so only the host can remove it.")
    if not is_author(lobby, publication):
        lobby.server_home.organisers.require(lobby.name, f"take down what {publication.author} has published")
    return publication


def may_withdraw(lobby: Lobby, item: Item[Any]) -> bool:
    try:
        check_withdrawal(lobby, item)
    except UserError:
        return False
    return True


def withdraw(lobby: Lobby, item: Item[Any]) -> None:
    """A game under way holds all that it needs, and a copy that someone has made is their own."""
    files.remove(check_withdrawal(lobby, item).path)
