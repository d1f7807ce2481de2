"""The view, gathered for the rest of the program."""

from collections.abc import Sequence
from typing import Any

from woth_tui.engine.events import Event
from woth_tui.game.presenter import Presenter
from woth_tui.game.view import Line, Offer, Panel, Preview, Tile, Told
from woth_tui.games.deadwars.rules.state import Play, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view import board, offers, refusals
from woth_tui.games.deadwars.view import log as words
from woth_tui.games.deadwars.view.hint_reasons import merits


class DeadWarsPresenter(Presenter[Position, Rules]):
    def tiles(self, pos: Position, rules: Rules, large: bool) -> dict[int, Tile]:
        return board.tiles(pos, rules)

    def summary(self, pos: Position, rules: Rules, width: int) -> list[Line]:
        return board.summary(pos, rules, width)

    def panels(self, pos: Position, rules: Rules) -> list[Panel]:
        return board.panels(pos, rules)

    def describe(self, pos: Position, rules: Rules, cell: int) -> list[str]:
        return board.describe(pos, rules, cell)

    def look(self, pos: Position, rules: Rules) -> list[str]:
        return board.look(pos, rules)

    def public(self, pos: Position, rules: Rules) -> dict[str, Any]:
        return board.public(pos, rules)

    def offers(self, play: Play) -> list[Offer]:
        return offers.offers(play)

    def preview(self, play: Play, answer: str) -> Preview:
        return offers.preview(play, answer)

    def topic(self, play: Play) -> str:
        return offers.topic(play)

    def refusal(self, play: Play, answer: str) -> str:
        return refusals.refusal(play, answer)

    def auto_label(self, play: Play) -> str:
        return "auto figure" if play.pos.round else "set up for me"

    def words(self, event: Event, pos: Position, rules: Rules) -> Told:
        return words.words(event, pos)

    def story(self, events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
        return words.story(events, pos, rules)

    def hint_reasons(self, play: Play, answer: str) -> list[str]:
        return merits(play, answer) or super().hint_reasons(play, answer)
