"""A game's presenter, with the mission drawn and told on top of it."""

from collections.abc import Sequence
from typing import Any

from woth_tui.engine.events import Event
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyPlay
from woth_tui.game.account import Account, Course
from woth_tui.game.presenter import Presenter
from woth_tui.game.referee import Referee
from woth_tui.game.view import Beat, Card, Line, Offer, Panel, Preview, Shortcut, Threat, Tile, Told, line
from woth_tui.geometry.layout import Size
from woth_tui.scenarios.rules.events import MissionEvent
from woth_tui.scenarios.rules.state import facts_of
from woth_tui.scenarios.rules.steps import StrikeProp
from woth_tui.scenarios.view import board, briefing, hint_reasons, log, previews, progress, protocol, sentences
from woth_tui.scenarios.view.things import capital
from woth_tui.text import one_line

KEY = "Key"  # the panel that explains a board's signs
STRIKING = "Destroying a prop"  # in content/missions/rulebook.md


class MissionPresenter(Presenter[Any, Any]):
    def __init__(self, classic: Presenter[Any, Any], referee: Referee[Any, Any]) -> None:
        self.classic, self.referee = classic, referee

    def _terms(self, pos: Any, rules: Any) -> tuple[tuple[str, str], str]:
        """What the sides are called, and what a turn is."""
        return self.referee.names(pos), self.referee.status(pos, rules).turn_word

    def briefing(self, pos: Any, rules: Any, you: int | None) -> Card | None:
        return briefing.briefing(pos, *self._terms(pos, rules), you) if pos.mission else None

    def progress(self, pos: Any, rules: Any, room: Size) -> list[Line]:
        return progress.rows(pos, *self._terms(pos, rules), room) if pos.mission else []

    def standings(self, pos: Any, rules: Any) -> list[Line]:
        return progress.in_full(pos, self.referee.names(pos)) if pos.mission else []

    def ending(self, pos: Any, rules: Any) -> list[Line]:
        return progress.ending(pos, self.referee.names(pos)) if pos.mission else []

    def tiles(self, pos: Any, rules: Any, counter: Size) -> dict[int, Tile]:
        tiles = self.classic.tiles(pos, rules, counter)
        return board.overlaid(tiles, pos, counter) if pos.mission else tiles

    def summary(self, pos: Any, rules: Any, room: Size) -> list[Line]:
        return self.classic.summary(pos, rules, room)

    def panels(self, pos: Any, rules: Any) -> list[Panel]:
        panels = self.classic.panels(pos, rules)
        if not pos.mission:
            return panels
        table = sentences.on_the_table(pos, *self._terms(pos, rules))
        told = [line(sentences.sentence(thing)) for thing in table if thing.where]
        mission = Panel("The mission", [*self.standings(pos, rules), *told])
        own = next((panel.lines for panel in panels if panel.title == KEY), [])
        return [mission, *(panel for panel in panels if panel.title != KEY), Panel(KEY, [*board.key(pos), *own])]

    def describe(self, pos: Any, rules: Any, cell: int) -> list[str]:
        table = sentences.on_the_table(pos, *self._terms(pos, rules)) if pos.mission else []
        here = [thing for thing in table if thing.cells >> cell & 1]
        return sentences.described(self.classic.describe(pos, rules, cell), here)

    def look(self, pos: Any, rules: Any) -> list[str]:
        return self.classic.look(pos, rules)

    def public(self, pos: Any, rules: Any) -> dict[str, Any]:
        return self.classic.public(pos, rules) | (protocol.public(pos) if pos.mission else {})

    def threats(self, pos: Any, rules: Any, side: int) -> list[Threat]:
        return self.classic.threats(pos, rules, side)

    def offers(self, play: AnyPlay) -> list[Offer]:
        return self.classic.offers(play)

    def preview(self, play: AnyPlay, answer: Answer) -> Preview:
        preview = self.classic.preview(play, answer)
        if not play.pos.mission:
            return preview
        return previews.with_notes(preview, previews.notes(play, answer, preview, self.leads(play)))

    def topic(self, play: AnyPlay) -> str:
        return STRIKING if isinstance(play.step, StrikeProp) else self.classic.topic(play)

    def refusal(self, play: AnyPlay, typed: str) -> str:
        if play.pos.mission:
            cell = facts_of(play.pos).grid.index.get(typed.upper())
            for prop, state in zip(play.pos.mission.plan.props, play.pos.mission.props, strict=True):
                if state.cell == cell and play.pos.mission.blocked >> cell & 1:
                    return f"{capital(one_line(prop.name))} is in the way."
        return self.classic.refusal(play, typed)

    def auto_label(self, play: AnyPlay) -> str:
        return self.classic.auto_label(play)

    def unfinished(self, play: AnyPlay) -> bool:
        return self.classic.unfinished(play)

    def account(self, course: Course[Any, Any]) -> Account:
        told = self.classic.account(course)
        return hint_reasons.with_mission(course, told) if course.start.pos.mission else told

    def leads(self, play: AnyPlay) -> bool:
        return self.classic.leads(play)

    def routine(self, play: AnyPlay) -> Answer | None:
        return self.classic.routine(play)

    def shortcuts(self, play: AnyPlay, selected: Answer | None) -> list[Shortcut]:
        return self.classic.shortcuts(play, selected)

    def words(self, event: Event, pos: Any, rules: Any) -> Told:
        if isinstance(event, MissionEvent):
            return log.words(event, *self._terms(pos, rules), facts_of(pos).grid)
        return self.classic.words(event, pos, rules)

    def recap(self, beats: Sequence[Beat], rules: Any, side: int) -> list[Line]:
        classic = self.classic.recap([beat for beat in beats if not isinstance(beat.event, MissionEvent)], rules, side)
        if not (happened := [beat.event for beat in beats if isinstance(beat.event, MissionEvent)]):
            return classic
        return log.recap(happened, classic, *self._terms(beats[-1].pos, rules), facts_of(beats[-1].pos).grid)

    def story(self, events: Sequence[Event], pos: Any, rules: Any) -> list[tuple[str, str, str]]:
        return self.classic.story(events, pos, rules)
