"""The view, gathered for the rest of the program."""

from collections.abc import Sequence
from typing import Any

import msgspec

from woth_tui.engine.events import Ended, Event
from woth_tui.game.presenter import Presenter
from woth_tui.game.view import Line, Offer, Panel, Preview, Tile, Told
from woth_tui.games.hexbattle.generator.checks import tally_of
from woth_tui.games.hexbattle.generator.state import Draft, Play
from woth_tui.games.hexbattle.generator.steps.muster import ChooseCouncil, PlaceMarker, PlaceTraded, Trade
from woth_tui.games.hexbattle.generator.steps.placing import ChooseFirstTurn
from woth_tui.games.hexbattle.generator.tables import ScenarioRules
from woth_tui.games.hexbattle.generator.view import log as words
from woth_tui.games.hexbattle.generator.view import panels as view
from woth_tui.games.hexbattle.generator.view import previews
from woth_tui.games.hexbattle.generator.view.board import scenario_tiles

TOPICS = {"rolls": "Terrain", "rivers": "Rivers", "terrain": "Terrain", "armies": "Armies", "placing": "Placing units"}
HANDING_OVER = {"rivers": "lay for me", "armies": "build for me"}


class ScenarioPresenter(Presenter[Draft, ScenarioRules]):
    def tiles(self, pos: Draft, rules: ScenarioRules, large: bool) -> dict[int, Tile]:
        return scenario_tiles(pos.scenario(), rules.council, large)

    def summary(self, pos: Draft, rules: ScenarioRules, width: int) -> list[Line]:
        return view.summary(pos, rules.generator, width)

    def panels(self, pos: Draft, rules: ScenarioRules) -> list[Panel]:
        return view.panels(pos, rules)

    def describe(self, pos: Draft, rules: ScenarioRules, cell: int) -> list[str]:
        return words.describe(pos.scenario(), rules, cell)

    def look(self, pos: Draft, rules: ScenarioRules) -> list[str]:
        return view.look(pos, rules)

    def public(self, pos: Draft, rules: ScenarioRules) -> dict[str, Any]:
        so_far = msgspec.json.decode(msgspec.json.encode(pos.scenario()))
        waiting = {side: list(force.waiting) for side, force in zip(("north", "south"), pos.forces, strict=True)}
        return {"phase": pos.phase, "scenario": so_far, "waiting": waiting}

    def offers(self, play: Play) -> list[Offer]:
        return previews.offers(play)

    def preview(self, play: Play, answer: str) -> Preview:
        return previews.preview(play, answer)

    def topic(self, play: Play) -> str:
        match play.step:
            case Trade() | PlaceTraded() | PlaceMarker():
                return "Trading for terrain"
            case ChooseCouncil():
                return "War councils"
            case ChooseFirstTurn():
                return "The first turn"
        return TOPICS[play.pos.phase]

    def refusal(self, play: Play, answer: str) -> str:
        return previews.refusal(play, answer)

    def auto_label(self, play: Play) -> str:
        return HANDING_OVER.get(play.pos.phase, "place for me")

    def words(self, event: Event, pos: Draft, rules: ScenarioRules) -> Told:
        return words.tell(event, rules)

    def story(self, events: Sequence[Event], pos: Draft, rules: ScenarioRules) -> list[tuple[str, str, str]]:
        north, south = map(tally_of, pos.scenario().armies)
        rows = {"Units": "units", "Cavalry": "cavalry", "Ranged": "ranged", "Dwarves": "dwarves", "Goblins": "goblins"}
        return [(what, str(getattr(north, field)), str(getattr(south, field))) for what, field in rows.items()]

    def verdict(self, ended: Ended, names: tuple[str, str]) -> str:
        return f"{ended.reason}."
