"""The view, gathered for the rest of the program."""

from collections.abc import Sequence
from typing import Any

from woth_tui.engine.events import Event
from woth_tui.game.presenter import Presenter
from woth_tui.game.view import Line, Offer, Panel, Preview, Tile, Told
from woth_tui.games.woth.rules import blood, hits
from woth_tui.games.woth.rules.state import PHASES, Play, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import board, previews
from woth_tui.games.woth.view import log as words


class WothPresenter(Presenter[Position, Rules]):
    def tiles(self, pos: Position, rules: Rules, large: bool) -> dict[int, Tile]:
        return board.tiles(pos, rules)

    def summary(self, pos: Position, rules: Rules, width: int) -> list[Line]:
        return board.summary(pos, width)

    def panels(self, pos: Position, rules: Rules) -> list[Panel]:
        return board.panels(pos, rules)

    def describe(self, pos: Position, rules: Rules, cell: int) -> list[str]:
        return board.describe(pos, rules, cell)

    def look(self, pos: Position, rules: Rules) -> list[str]:
        return board.look(pos, rules)

    def public(self, pos: Position, rules: Rules) -> dict[str, Any]:
        return board.public(pos)

    def offers(self, play: Play) -> list[Offer]:
        return previews.offers(play)

    def preview(self, play: Play, answer: str) -> Preview:
        return previews.preview(play, answer)

    def topic(self, play: Play) -> str:
        match play.step:
            case hits.Hit() | hits.Block() | hits.Dodge() | hits.SuperCounter():
                return "Saves"
            case hits.Damage() | hits.Thrown() | hits.Rage():
                return "Damage"
            case blood.Gain():
                return "Too much Blood"
        if not play.pos.turn:
            return "Set-up" if play.pos.deployment == "home" else "Other set-ups"
        return play.pos.phase.title() if play.pos.phase in PHASES else "Events"

    def auto_label(self, play: Play) -> str:
        phase = play.pos.phase
        mine = play.choice.player == play.pos.active
        return (
            "set up for me" if not play.pos.turn else f"all {phase}" if phase in PHASES[1:] and mine else "pick for me"
        )

    def words(self, event: Event, pos: Position, rules: Rules) -> Told:
        return words.tell(event, pos, rules)

    def story(self, events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
        return words.story(events, pos)

    def hint_reasons(self, play: Play, answer: str) -> list[str]:
        return previews.merits(play, answer) or super().hint_reasons(play, answer)
