"""The view, gathered for the rest of the program."""

from woth_tui.game.presenter import Presenter
from woth_tui.games.deadwars.rules.state import Play, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view import (
    board,
    hint_reasons,
    log,
    offers,
    panels,
    previews,
    protocol,
    recap,
    sentences,
    shortcuts,
    threats,
)


class DeadWarsPresenter(Presenter[Position, Rules]):
    tiles = staticmethod(board.tiles)
    summary = staticmethod(panels.summary)
    panels = staticmethod(panels.panels)
    describe = staticmethod(sentences.describe)
    look = staticmethod(sentences.look)
    public = staticmethod(protocol.public)
    topic = staticmethod(offers.topic)
    refusal = staticmethod(offers.refusal)
    offers = staticmethod(offers.offers)
    preview = staticmethod(previews.preview)
    unfinished = staticmethod(hint_reasons.unfinished)
    account = staticmethod(hint_reasons.account)
    routine = staticmethod(shortcuts.routine)
    shortcuts = staticmethod(shortcuts.shortcuts)
    threats = staticmethod(threats.threats)
    recap = staticmethod(recap.recap)
    words = staticmethod(log.words)
    story = staticmethod(log.story)

    def auto_label(self, play: Play) -> str:
        return "auto" if play.pos.round else "set up for me"
