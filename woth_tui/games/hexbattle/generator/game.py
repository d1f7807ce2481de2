"""Making a scenario step by step, as the rest of the program sees it: a game that nobody wins."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from woth_tui.engine.events import Ended, Event
from woth_tui.engine.steps import Step
from woth_tui.errors import UserError
from woth_tui.game import Game, Option, Request
from woth_tui.game.view import Line, Offer, Panel, Preview, Span, Status, Tile, Told, line
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.generator import library
from woth_tui.games.hexbattle.generator.ai import policy
from woth_tui.games.hexbattle.generator.checks import check_board, check_council, tally_of
from woth_tui.games.hexbattle.generator.draft import SIDE_NAMES, Draft, Play
from woth_tui.games.hexbattle.generator.generate import SHORT_SEEDS, all_steps, blank
from woth_tui.games.hexbattle.generator.steps.muster import ChooseCouncil, PlaceMarker, PlaceTraded, Trade
from woth_tui.games.hexbattle.generator.steps.placing import ChooseFirstTurn
from woth_tui.games.hexbattle.generator.tables import ScenarioRules, generator_options, scenario_rules
from woth_tui.games.hexbattle.generator.view import log as words
from woth_tui.games.hexbattle.generator.view import panels as view
from woth_tui.games.hexbattle.generator.view import previews
from woth_tui.games.hexbattle.generator.view.drawing import scenario_tiles
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import pick

TOPICS = {"rolls": "Terrain", "rivers": "Rivers", "terrain": "Terrain", "armies": "Armies", "placing": "Placing units"}
HANDING_OVER = {"rivers": "lay for me", "armies": "build for me"}


class ScenarioWorkshop(Game[Draft, ScenarioRules]):
    id = "scenario"
    title = "Scenario"
    folder = "scenario"
    package = __package__
    grid = BOARD
    position_type = Draft
    rules_type = ScenarioRules

    def rules(self, content: Content) -> ScenarioRules:
        return scenario_rules(content)  # its tables are the hex game's

    def options(self, rules: ScenarioRules, home: Home) -> list[Option]:
        return generator_options(rules)

    def setup(self, rules: ScenarioRules, request: Request) -> Draft:
        north, south = (tuple(i.value for i in councils.shelf(home).items() if i.value) for home in request.homes)
        return replace(blank(rules, request.seed % SHORT_SEEDS, request.options), own_councils=(north, south))

    def opening(self, pos: Draft) -> Sequence[Step]:
        return all_steps()

    def check(self, pos: Draft, rules: ScenarioRules) -> None:
        pick(str(pos.victory_points), rules.generator.allowance, "number of victory points")
        check_board(pos.scenario(), rules)
        for name, own in zip(SIDE_NAMES, pos.own_councils, strict=True):
            for council in own:
                check_council(council, rules, name)
        if pos.phase != "rolls" and len(pos.sectors) < 6:
            raise UserError("all six sectors are rolled before anything is placed")

    def names(self, pos: Draft) -> tuple[str, str]:
        return SIDE_NAMES

    def status(self, pos: Draft, rules: ScenarioRules) -> Status:
        return Status(0, (pos.phase,), pos.phase, pos.active, None)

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

    def refusal(self, play: Play, answer: str) -> str:
        return previews.refusal(play, answer)

    def topic(self, play: Play) -> str:
        match play.step:
            case Trade() | PlaceTraded() | PlaceMarker():
                return "Trading for terrain"
            case ChooseCouncil():
                return "War councils"
            case ChooseFirstTurn():
                return "The first turn"
        return TOPICS[play.pos.phase]

    def auto_label(self, play: Play) -> str:
        return HANDING_OVER.get(play.pos.phase, "place for me")

    def words(self, event: Event, pos: Draft, rules: ScenarioRules) -> Told:
        return words.tell(event, rules)

    def tell(self, event: Event, pos: Draft, rules: ScenarioRules) -> Told:
        if isinstance(event, Ended):
            return Told(line(Span(f"{event.reason}.", "title")))
        return super().tell(event, pos, rules)

    def story(self, events: Sequence[Event], pos: Draft, rules: ScenarioRules) -> list[tuple[str, str, str]]:
        north, south = map(tally_of, pos.scenario().armies)
        rows = {"Units": "units", "Cavalry": "cavalry", "Ranged": "ranged", "Dwarves": "dwarves", "Goblins": "goblins"}
        return [(what, str(getattr(north, field)), str(getattr(south, field))) for what, field in rows.items()]

    def keepsake(self, home: Home, pos: Draft) -> str:
        return f"Saved '{library.keep_made(home, pos).name}' in the scenario library." if pos.name else ""

    def rank(self, play: Play) -> list[str]:
        return policy.ranked(play)


GAME = ScenarioWorkshop()
