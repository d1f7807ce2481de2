"""Seasons: round robins and knockouts. How one stands is worked out from its file and the record, and never stored."""

from woth_tui.club.seasons.deadlines import advance
from woth_tui.club.seasons.due import Due, due_fixtures
from woth_tui.club.seasons.season import seasons_folder

__all__ = ["Due", "advance", "due_fixtures", "seasons_folder"]
