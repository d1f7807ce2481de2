"""Dead Wars 2000, as the rest of the program knows it."""

from collections.abc import Sequence

from woth_tui.engine.steps import Step
from woth_tui.game import Game
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import SIDES, Status
from woth_tui.games.deadwars.ai.evaluator import DeadWarsEvaluator
from woth_tui.games.deadwars.ai.reactions import REACTIONS
from woth_tui.games.deadwars.forces import muster, warbands
from woth_tui.games.deadwars.forces.warbands import ANY, RANDOM
from woth_tui.games.deadwars.rules.deployment import RollForEdge, set_up
from woth_tui.games.deadwars.rules.state import OFF, Play, Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.scenario import DIRECTOR
from woth_tui.games.deadwars.view.presenter import DeadWarsPresenter
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.referee import with_scenarios
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home

GOAL = "hold shrines"


class DeadWarsReferee(Referee[Position, Rules]):
    packages = ("woth_tui.games.deadwars.rules",)
    position_type = Position
    rules_type = Rules
    reactions = REACTIONS
    check = staticmethod(muster.check)

    def rules(self, content: Content) -> Rules:
        return content.tables("deadwars", Rules)

    def options(self, rules: Rules, home: Home) -> list[Option]:
        about = {ANY: "One of the ready-made warbands, by chance.", RANDOM: "A random legal warband."}
        library = warbands.library(home)
        for item in library.items():
            if item.value:
                about.setdefault(item.name, item.value.about or warbands.makeup(rules, item.value))
        about |= library.offered()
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
        return muster.requested(rules, request)

    def opening(self, pos: Position) -> Sequence[Step]:
        return [RollForEdge()] if pos.picker is None else set_up(pos, pos.picker)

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
    waiting = {figure.side for figure in pos.figures if figure.cell == OFF}
    if pos.picker is None or (waiting and not pos.edges):
        return "edge", pos.picker
    active = pos.picker if pos.picker in waiting or (pos.shrines and not waiting) else 1 - pos.picker
    return "deploy" if waiting else "shrines", active


GAME = with_scenarios(
    Game("deadwars", "Dead Wars 2000", "deadwars", TABLE, DeadWarsReferee(), DeadWarsPresenter(), DeadWarsEvaluator()),
    DIRECTOR,
)
