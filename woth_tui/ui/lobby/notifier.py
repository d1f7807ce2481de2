"""On a server: a note and the bell when something calls for a player who is looking elsewhere."""

from woth_tui.lobby.news import News
from woth_tui.ui.app import WothApp

WATCH_SECONDS = 2.0


def keep_watch(app: WothApp) -> None:
    news = News(app.lobby)

    def look() -> None:
        if fresh := news.fresh():
            app.ring()
        for text in filter(None, (*fresh.values(), news.company())):
            app.tell(text)

    app.set_interval(WATCH_SECONDS, look)
