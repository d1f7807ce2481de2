"""The club's standings."""

from woth_tui.ui.page import Page


class StandingsScreen(Page[None]):
    heading = "Standings"
