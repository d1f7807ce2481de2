"""The view, gathered for the rest of the program."""

from woth_tui.game.presenter import Presenter
from woth_tui.games.hexbattle.rules.state import Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view import (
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
    summary,
    threats,
)


class HexPresenter(Presenter[Position, Rules]):
    tiles = staticmethod(board.tiles)
    summary = staticmethod(summary.summary)
    panels = staticmethod(panels.panels)
    describe = staticmethod(sentences.describe)
    look = staticmethod(sentences.look)
    public = staticmethod(protocol.public)
    preview = staticmethod(previews.preview)
    account = staticmethod(hint_reasons.account)
    topic = staticmethod(offers.topic)
    refusal = staticmethod(offers.refusal)
    auto_label = staticmethod(offers.auto_label)
    offers = staticmethod(offers.offers)
    threats = staticmethod(threats.threats)
    leads = staticmethod(shortcuts.leads)
    routine = staticmethod(shortcuts.routine)
    shortcuts = staticmethod(shortcuts.shortcuts)
    words = staticmethod(log.tell)
    recap = staticmethod(recap.recap)
    story = staticmethod(log.story)
