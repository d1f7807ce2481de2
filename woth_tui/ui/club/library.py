"""The club's library."""

from woth_tui.ui.libraries.scenarios import ScenariosScreen


class ClubLibraryScreen(ScenariosScreen):
    heading = "Club library"
