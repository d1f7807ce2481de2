"""Keeping what the step-by-step generator has made."""

from functools import partial

from msgspec.structs import replace

from woth_tui.games.hexbattle.generator.checks import check_playable
from woth_tui.games.hexbattle.generator.model import Scenario, hex_only
from woth_tui.games.hexbattle.generator.state import Draft
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.scenarios.library import ScenarioLibrary
from woth_tui.storage.home import Home
from woth_tui.storage.library import Item


def keep_made(home: Home, draft: Draft) -> Item[Scenario]:
    """Keep what a finished step-by-step match has made. Its seed alone would not make it again, so it says so."""
    library = ScenarioLibrary(home, hex_only, partial(check_playable, rules=scenario_rules(home.content)))
    return library.keep(replace(draft.scenario(), notes="Made step by step."))
