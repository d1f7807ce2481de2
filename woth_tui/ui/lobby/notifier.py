"""On a server: a banner, and perhaps the bell, when something calls for a player who is looking elsewhere."""

from contextlib import suppress
from pathlib import Path

from woth_tui.club.hall import Hall
from woth_tui.club.news import NOTICE, Item, News
from woth_tui.errors import FileError
from woth_tui.ui.app import WothApp
from woth_tui.ui.lobby.banner import Banner
from woth_tui.ui.watching import Watch

NEWS_GAP = 0.25  # the least seconds between two looks
CHATTER_GAP = 15.0  # and of peace, after a line of chat has been announced


class Notifier:
    def __init__(self, app: WothApp) -> None:
        self.app, self.hall = app, Hall(app.lobby)
        self.news, self.banner = News(self.hall), Banner(app)
        self._in_lobby = False
        self._followed: list[Path] = []
        self._news_watch, self._chatter_watch = Watch(app, self.look, NEWS_GAP), Watch(app, self.listen, NEWS_GAP)
        self._follow_news()
        self._follow_chatter()

    # What screens say

    def visit(self, key: str) -> None:
        """This game or league is now on the screen; or, with no key, none is."""
        self.hall.lobby.visiting = key
        self.seen(key)

    def seen(self, key: str) -> None:
        """The player knows how this game or challenge stands, so that is not news."""
        self.banner.drop(key)
        self.look(but=key)

    def in_lobby(self, there: bool) -> None:
        """The lobby shows the chat and the notice itself."""
        self._in_lobby = there
        if there:
            self.banner.drop(NOTICE)
        self._follow_chatter()

    @property
    def muted(self) -> bool:
        return self.hall.chat.muted(self.hall.lobby.name)

    def toggle_mute(self) -> None:
        self.hall.chat.mute(self.hall.lobby.name, not self.muted)
        self._follow_chatter()
        told = "are no longer announced" if self.muted else "are announced on every screen"
        self.banner.add(Item(f"Chat and open challenges {told}.", "mute", calls=False))

    # Looking

    def look(self, but: str = "") -> None:
        with suppress(FileError):  # the lobby says what is wrong
            known = (but, NOTICE) if self._in_lobby else (but,)
            if items := [item for item in self.news.fresh() if item.about not in known]:
                self.banner.add(*items)
            if any(item.calls for item in items):
                self.app.ring()
            self._follow_news()

    def _follow_news(self) -> None:
        if (files := self.news.files()) != self._followed:
            self._followed = files
            self._news_watch.follow(files, (self.hall.challenges_folder, self.hall.seasons_folder))
            self.app.call_later(self.look)  # a move may have been made just before

    def listen(self) -> None:
        if not (self._in_lobby or self.muted):
            with suppress(FileError):
                text = self.news.chatter()
                self._chatter_watch.gap = CHATTER_GAP if text else NEWS_GAP
                if text:
                    self.banner.add(Item(text, calls=False))

    def _follow_chatter(self) -> None:
        self.banner.drop("")
        if self._in_lobby or self.muted:
            self._chatter_watch.follow()
            return
        self._chatter_watch.follow([self.hall.chat.path], [self.hall.challenges_folder])
        with suppress(FileError):
            self.news.chatter()  # what was said until now has been seen, or was not wanted


def keep_watch(app: WothApp) -> None:
    app.notifier = Notifier(app)
