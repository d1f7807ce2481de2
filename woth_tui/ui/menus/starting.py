"""Starting a lesson or a fight with no form to fill in."""

from collections.abc import Mapping

from woth_tui.errors import FileError
from woth_tui.games.catalogue import find_game
from woth_tui.match.lesson import Lesson, unfinished
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.ui.app import WothApp


def quick_match(app: WothApp, game_id: str, options: Mapping[str, str] | None = None, set_up: bool = True) -> Match:
    """The player against the computer, saved, and at its first turn if `set_up`."""
    match = Match.new(find_game(game_id), app.home, (Seat("human"), Seat("normal")), options)
    if set_up:
        match.set_up()
    match.keep_in(app.home)
    return match


def start_lesson(app: WothApp, game_id: str) -> None:
    """From its beginning, in place of any that was left."""
    left, lesson = unfinished(app.home, game_id), Lesson(game_id, app.home)
    try:
        lesson.keep(replacing=left)
    except FileError as error:
        app.tell(f"This lesson is not being saved. {error}")
    app.open("lesson", lesson, then=app.play_rematch)
