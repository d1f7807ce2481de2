"""The view, gathered for the rest of the program."""

from collections.abc import Sequence
from typing import Any

from woth_tui.engine.events import Event
from woth_tui.game.presenter import Presenter
from woth_tui.game.view import Line, Offer, Panel, Preview, Tile, Told
from woth_tui.games.hexbattle.rules.state import Play, Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Aim, Window
from woth_tui.games.hexbattle.view import board, previews
from woth_tui.games.hexbattle.view import log as words
from woth_tui.games.hexbattle.view import offers as prompts


class HexPresenter(Presenter[Position, Rules]):
    def tiles(self, pos: Position, rules: Rules, large: bool) -> dict[int, Tile]:
        return board.tiles(pos, rules, large)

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
        return prompts.offers(play)

    def preview(self, play: Play, answer: str) -> Preview:
        return previews.preview(play, answer)

    def topic(self, play: Play) -> str:
        return prompts.topic(play)

    def refusal(self, play: Play, answer: str) -> str:
        return prompts.refusal(play, answer)

    def auto_label(self, play: Play) -> str:
        if not play.pos.round:
            return "set up for me"
        if isinstance(play.step, Window | Aim) or play.choice.player != play.pos.active:
            return "pick for me"
        return {"movement": "move for me", "shooting": "all shoot", "melee": "all strike"}.get(
            play.pos.phase, "pick for me"
        )

    def words(self, event: Event, pos: Position, rules: Rules) -> Told:
        return words.tell(event, pos, rules)

    def story(self, events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
        return words.story(events, pos)
