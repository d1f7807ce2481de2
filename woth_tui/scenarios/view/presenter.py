"""A game's presenter, with the mission drawn and told on top of it."""

from collections.abc import Sequence
from typing import Any

from woth_tui.engine.events import Event
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyPlay
from woth_tui.game.presenter import Presenter
from woth_tui.game.referee import Referee
from woth_tui.game.view import Beat, Line, Offer, Panel, Preview, Shortcut, Threat, Tile, Told, line
from woth_tui.geometry.layout import Size
from woth_tui.scenarios.rules.events import MissionEvent
from woth_tui.scenarios.view import board


class MissionPresenter(Presenter[Any, Any]):
    def __init__(self, classic: Presenter[Any, Any], referee: Referee[Any, Any]) -> None:
        self.classic, self.referee = classic, referee

    def tiles(self, pos: Any, rules: Any, counter: Size) -> dict[int, Tile]:
        tiles = self.classic.tiles(pos, rules, counter)
        return board.overlaid(tiles, pos, counter) if pos.mission else tiles

    def summary(self, pos: Any, rules: Any, room: Size) -> list[Line]:
        return self.classic.summary(pos, rules, room)

    def panels(self, pos: Any, rules: Any) -> list[Panel]:
        return self.classic.panels(pos, rules)

    def describe(self, pos: Any, rules: Any, cell: int) -> list[str]:
        return self.classic.describe(pos, rules, cell)

    def look(self, pos: Any, rules: Any) -> list[str]:
        return self.classic.look(pos, rules)

    def public(self, pos: Any, rules: Any) -> dict[str, Any]:
        return self.classic.public(pos, rules)

    def threats(self, pos: Any, rules: Any, side: int) -> list[Threat]:
        return self.classic.threats(pos, rules, side)

    def offers(self, play: AnyPlay) -> list[Offer]:
        return self.classic.offers(play)

    def preview(self, play: AnyPlay, answer: Answer) -> Preview:
        return self.classic.preview(play, answer)

    def topic(self, play: AnyPlay) -> str:
        return self.classic.topic(play)

    def refusal(self, play: AnyPlay, typed: str) -> str:
        return self.classic.refusal(play, typed)

    def auto_label(self, play: AnyPlay) -> str:
        return self.classic.auto_label(play)

    def hint_reasons(self, play: AnyPlay, answer: Answer) -> list[str]:
        return self.classic.hint_reasons(play, answer)

    def leads(self, play: AnyPlay) -> bool:
        return self.classic.leads(play)

    def routine(self, play: AnyPlay) -> Answer | None:
        return self.classic.routine(play)

    def shortcuts(self, play: AnyPlay, selected: Answer | None) -> list[Shortcut]:
        return self.classic.shortcuts(play, selected)

    def words(self, event: Event, pos: Any, rules: Any) -> Told:
        return Told(line(str(event))) if isinstance(event, MissionEvent) else self.classic.words(event, pos, rules)

    def recap(self, beats: Sequence[Beat], rules: Any, side: int) -> list[Line]:
        return self.classic.recap([beat for beat in beats if not isinstance(beat.event, MissionEvent)], rules, side)

    def story(self, events: Sequence[Event], pos: Any, rules: Any) -> list[tuple[str, str, str]]:
        return self.classic.story(events, pos, rules)
