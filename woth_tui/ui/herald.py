"""On a server: a note and the bell when something calls for a player who is looking elsewhere."""

from woth_tui.lobby.news import News
from woth_tui.ui.app import WothApp
from woth_tui.ui.screens.match_view import MatchView

WATCH_SECONDS = 2.0


def keep_watch(app: WothApp) -> None:
    news = News(app.lobby)
    lately_open: set[str] = set()

    def look() -> None:
        nonlocal lately_open
        boards = (screen.match for screen in app.screen_stack if isinstance(screen, MatchView))
        now_open = {match.file.path.stem for match in boards if match.remote and match.file}
        # A board rings for itself, and a player who has just left one knows how it stood.
        unheard = [text for key, text in news.fresh().items() if key not in now_open | lately_open]
        lately_open = now_open
        for text in unheard:
            app.tell(text)
        if unheard:
            app.ring()

    app.set_interval(WATCH_SECONDS, look)
