"""The view, gathered for the rest of the program."""

from woth_tui.engine.events import Ended
from woth_tui.game.presenter import Presenter
from woth_tui.game.view import Tile
from woth_tui.games.hexbattle.generator.state import Draft
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.generator.view import board, log, offers, panels, previews, protocol, sentences
from woth_tui.geometry.layout import Size


class ScenarioPresenter(Presenter[Draft, ScenarioRules]):
    summary = staticmethod(panels.summary)
    look = staticmethod(sentences.look)
    public = staticmethod(protocol.public)
    panels = staticmethod(panels.panels)
    topic = staticmethod(offers.topic)
    refusal = staticmethod(offers.refusal)
    auto_label = staticmethod(offers.auto_label)
    offers = staticmethod(offers.offers)
    preview = staticmethod(previews.preview)
    words = staticmethod(log.words)
    story = staticmethod(log.story)

    def tiles(self, pos: Draft, rules: ScenarioRules, counter: Size) -> dict[int, Tile]:
        return board.scenario_tiles(pos.scenario(), rules.council, counter)

    def describe(self, pos: Draft, rules: ScenarioRules, cell: int) -> list[str]:
        return sentences.describe(pos.scenario(), rules, cell)

    def verdict(self, ended: Ended, names: tuple[str, str]) -> str:
        return f"{ended.reason}."
