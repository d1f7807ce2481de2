"""The player's scenarios, and those that ship."""

from msgspec.structs import replace

from woth_tui.scenarios.checks import broken_rules, check_playable
from woth_tui.scenarios.draft import Draft
from woth_tui.scenarios.model import SCENARIO, Scenario
from woth_tui.scenarios.tables import scenario_rules
from woth_tui.storage.home import Home
from woth_tui.storage.shelf import Item, Shelf

__all__ = ["broken_rules", "keep", "keep_made", "shelf"]


def shelf(home: Home) -> Shelf[Scenario]:
    return Shelf(home, "scenarios", SCENARIO, lambda scenario: check_playable(scenario, scenario_rules(home.content)))


def keep(home: Home, scenario: Scenario) -> Item[Scenario]:
    """Add a scenario to the library, unless it is there already under any name."""
    library = shelf(home)
    for item in library.items():
        if item.value and not item.shipped and replace(item.value, name=scenario.name) == scenario:
            return item
    return library.add(scenario)


def keep_made(home: Home, draft: Draft) -> Item[Scenario]:
    """Keep what a finished step-by-step match has made. Its seed alone would not make it again, so it says so."""
    return keep(home, replace(draft.scenario(), notes="Made step by step."))
