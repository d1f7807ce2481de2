"""Dead Wars 2000, as the rest of the program knows it."""

from collections.abc import Sequence

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.steps import Step
from woth_tui.game import Game
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import SIDES, Status
from woth_tui.games.deadwars.ai.evaluator import DeadWarsEvaluator
from woth_tui.games.deadwars.forces import muster, warbands
from woth_tui.games.deadwars.forces.warbands import ANY, RANDOM
from woth_tui.games.deadwars.rules.deployment import RollForEdge
from woth_tui.games.deadwars.rules.state import OFF, Play, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view.presenter import DeadWarsPresenter
from woth_tui.geometry.square import TABLE
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold

GOAL = "hold shrines"


class DeadWarsReferee(Referee[Position, Rules]):
    packages = ("woth_tui.games.deadwars.rules",)
    position_type = Position
    rules_type = Rules
    check = staticmethod(muster.check)

    def rules(self, content: Content) -> Rules:
        return content.tables("deadwars", Rules)

    def options(self, rules: Rules, home: Home) -> list[Option]:
        about = {ANY: "One of the ready-made warbands, by chance.", RANDOM: "A random legal warband."}
        for item in warbands.library(home).items():
            if item.value:
                about.setdefault(item.name, item.value.about or warbands.makeup(rules, item.value))
        bands = [
            Option(f"{side}-warband", f"{side} warband", "A warband's name or file.", [*about], about, True, "warbands")
            for side in SIDES
        ]
        places = list(dict.fromkeys([ANY, *rules.places]))
        return [
            *bands,
            Option("table", "Table", "The kind of place that is fought over.", places),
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
        return muster.muster(rules, (first, second), (p1, p2), request.seed, request.on("aimed-shots"), place)

    def opening(self, pos: Position) -> Sequence[Step]:
        return [RollForEdge()]

    def names(self, pos: Position) -> tuple[str, str]:
        return pos.names

    def status(self, pos: Position, rules: Rules) -> Status:
        if not pos.round:
            phase, active = _set_up_phase(pos)
            return Status(
                0, ("edge", "deploy", "shrines"), phase, active, pos.earned, "Round", rules.battle.rounds, GOAL
            )
        phase, active = "draw", None
        if pos.act:
            phase = "spend" if pos.act.dice else "declare"
            active = pos.actor.side
        # Only the present phase is listed, since the prompt says as much and the row is needed.
        return Status(pos.round, (phase,), phase, active, pos.earned, "Round", rules.battle.rounds, GOAL)

    def stage(self, play: Play) -> str:
        """The whole set-up, or one figure's activation."""
        pos = play.pos
        return f"round {pos.round}, figure {pos.act and pos.act.figure}" if pos.round else "set-up"


def _set_up_phase(pos: Position) -> tuple[str, int | None]:
    """The phase, and the side that is to choose."""
    if not pos.edges or pos.picker is None:
        return "edge", pos.picker
    waiting = {figure.side for figure in pos.figures if figure.cell == OFF}
    active = pos.picker if pos.picker in waiting or pos.shrines else 1 - pos.picker
    return "deploy" if waiting else "shrines", active


GAME = Game(
    "deadwars", "Dead Wars 2000", "deadwars", TABLE, DeadWarsReferee(), DeadWarsPresenter(), DeadWarsEvaluator()
)
