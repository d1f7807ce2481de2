"""Dead Wars 2000, as the rest of the program knows it."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.events import Event
from woth_tui.engine.steps import Step
from woth_tui.game import Game, Option, Request
from woth_tui.game.view import SIDES, Line, Offer, Panel, Preview, Status, Tile, Told
from woth_tui.games.deadwars.ai import features, policy
from woth_tui.games.deadwars.ai.weights import KEEN
from woth_tui.games.deadwars.forces import warbands
from woth_tui.games.deadwars.forces.warbands import ANY, RANDOM
from woth_tui.games.deadwars.rules import deployment as setup
from woth_tui.games.deadwars.rules.spending import Spend
from woth_tui.games.deadwars.rules.state import Play, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view import board, offers, refusals
from woth_tui.games.deadwars.view import log as words
from woth_tui.games.deadwars.view.hint_reasons import merits
from woth_tui.geometry.square import TABLE
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold


class DeadWars(Game[Position, Rules]):
    id = "deadwars"
    title = "Dead Wars 2000"
    folder = "deadwars"
    package = "woth_tui.games.deadwars"
    grid = TABLE
    lines = 40
    position_type = Position
    rules_type = Rules

    def options(self, rules: Rules, home: Home) -> list[Option]:
        about = {ANY: "One of the ready-made warbands, by chance.", RANDOM: "A random legal warband."}
        for item in warbands.shelf(home).items():
            if item.value:
                about.setdefault(item.name, item.value.about or warbands.makeup(rules, item.value))
        bands = [
            Option(f"{side}-warband", f"{side} warband", "A warband's name or file.", [*about], about, True, "warbands")
            for side in SIDES
        ]
        return [
            *bands,
            Option(
                "table", "Table", "The kind of place that is fought over.", list(dict.fromkeys([ANY, *rules.places]))
            ),
            Option("aimed-shots", "Aimed shots", 'The Shoot action\'s "+1 to hit" improves SH by 1.'),
        ]

    def setup(self, rules: Rules, request: Request) -> Position:
        wanted = [request.options[f"{side}-warband"] for side in SIDES]
        bands: dict[int, warbands.Warband] = {}
        for side in sorted((0, 1), key=lambda side: wanted[side] == ANY):  # chance avoids a warband that was named
            rival = bands[1 - side].name if bands else ""
            bands[side] = warbands.choose(rules, request.homes[side], wanted[side], Stream(request.seed, side), rival)
        first, second = (request.names[side] or bands[side].name for side in (0, 1))
        if fold(first) == fold(second):
            second = f"{second[: NAME_LIMIT - 2]} 2"
        place = "" if request.options["table"] == ANY else request.options["table"]
        # Ids are given afresh, since those in two files may be the same.
        p1, p2 = ([replace(fighter, id="") for fighter in bands[side].figures] for side in (0, 1))
        return setup.muster(rules, (first, second), (p1, p2), request.seed, (0, 0), request.on("aimed-shots"), place)

    def opening(self, pos: Position) -> Sequence[Step]:
        return [setup.RollForEdge()]

    def check(self, pos: Position, rules: Rules) -> None:
        setup.check(pos, rules)

    def names(self, pos: Position) -> tuple[str, str]:
        return pos.names

    def status(self, pos: Position, rules: Rules) -> Status:
        return board.status(pos, rules)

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

    def refusal(self, play: Play, answer: str) -> str:
        return refusals.refusal(play, answer)

    def topic(self, play: Play) -> str:
        return offers.topic(play)

    def stage(self, play: Play) -> str:
        """The whole set-up, or one figure's activation."""
        pos = play.pos
        return f"round {pos.round}, figure {pos.act and pos.act.figure}" if pos.round else "set-up"

    def auto_label(self, play: Play) -> str:
        return "auto figure" if play.pos.round else super().auto_label(play)

    def words(self, event: Event, pos: Position, rules: Rules) -> Told:
        return words.words(event, pos)

    def story(self, events: Sequence[Event], pos: Position, rules: Rules) -> list[tuple[str, str, str]]:
        return words.story(events, pos, rules)

    def rank(self, play: Play) -> list[str]:
        return policy.rank(play)

    def best(self, play: Play) -> str:
        return next(policy.answers(play))

    def hunch(self, play: Play) -> str:
        return next(policy.answers(play, KEEN))

    def candidates(self, play: Play) -> list[str]:
        return list(dict.fromkeys([*policy.rank(play, KEEN), self.best(play)]))

    def margin(self, play: Play) -> float:
        """The evaluation is nearly exact in the last round, and rough in the first."""
        return 0.002 + 0.003 * max(play.rules.battle.rounds - play.pos.round, 0)

    def merits(self, play: Play, answer: str) -> list[str]:
        return merits(play, answer) or super().merits(play, answer)

    def quiet(self, play: Play) -> bool:
        """Not in the middle of an action, whose AP and unblocked danger the evaluation does not weigh."""
        return super().quiet(play) and not isinstance(play.step, Spend)

    def outlook(self, play: Play) -> dict[str, float]:
        return features.outlook(play.pos, play.rules)


GAME = DeadWars()
