"""The view, gathered for the rest of the program."""

from woth_tui.game.presenter import Presenter
from woth_tui.games.woth.rules.state import Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import (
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


class WothPresenter(Presenter[Position, Rules]):
    tiles = staticmethod(board.tiles)
    summary = staticmethod(panels.summary)
    panels = staticmethod(panels.panels)
    describe = staticmethod(sentences.describe)
    look = staticmethod(sentences.look)
    public = staticmethod(protocol.public)
    topic = staticmethod(offers.topic)
    auto_label = staticmethod(offers.auto_label)
    offers = staticmethod(offers.offers)
    preview = staticmethod(previews.preview)
    account = staticmethod(hint_reasons.account)
    words = staticmethod(log.tell)
    recap = staticmethod(recap.recap)
    threats = staticmethod(threats.threats)
    leads = staticmethod(shortcuts.leads)
    routine = staticmethod(shortcuts.routine)
    shortcuts = staticmethod(shortcuts.shortcuts)
    story = staticmethod(log.story)
