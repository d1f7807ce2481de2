"""W.O.T.H as the rest of the program sees it."""

from collections.abc import Sequence
from typing import cast

from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.wording import filled
from woth_tui.errors import UserError
from woth_tui.game import Game
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import SIDES, Status
from woth_tui.games.woth.ai.evaluator import WothEvaluator
from woth_tui.games.woth.ai.reactions import REACTIONS
from woth_tui.games.woth.forces.muster import line_up, recruit, tribe_names
from woth_tui.games.woth.generator.terrain import DEALT, make_terrain
from woth_tui.games.woth.rules import deployment
from woth_tui.games.woth.rules.state import OFF, PHASES, PIECES, Deployment, Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.scenario import WothDirector
from woth_tui.games.woth.view.presenter import WothPresenter
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.referee import with_scenarios
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import pick

DEPLOYMENTS = {
    "home": "A D6 puts each figure in a terrain piece. The designer's own.",
    "clock": "A D12 gives each figure a wedge of the table.",
    "quarters": "Two D4 give each figure a sixteenth of the table.",
    "terrain-type": "A roll gives each figure a type of terrain.",
    "cards": "A card gives the terrain and both zones.",
    "encounter": "Terrain is dealt, and figures wander in from their edges.",
    "assault": "Defenders hold the terrain; attackers come from anywhere.",
    "brawl": "{brawlers} Grunts are placed, and only then dealt. Last side standing wins.",
}


def starting_position(
    rules: Rules,
    tribes: tuple[str, str],
    figures: Sequence[Figure],
    stream: Stream,
    how: Deployment = "home",
    tiebreak: bool = False,
    events: bool = False,
) -> Position:
    terrain = make_terrain(rules, stream, how)
    pos = Position(tribes=tribes, figures=line_up(rules, figures), terrain=terrain, deployment=how)
    return replace(pos, tiebreak=tiebreak, events=events, undealt=how == "brawl")


class WothReferee(Referee[Position, Rules]):
    packages = ("woth_tui.games.woth.rules",)
    position_type = Position
    rules_type = Rules
    reactions = REACTIONS
    opening = staticmethod(deployment.opening)

    def rules(self, content: Content) -> Rules:
        return content.tables("woth", Rules)

    def options(self, rules: Rules, home: Home) -> list[Option]:
        about = {key: faction.about for key, faction in rules.factions.items()}
        set_ups = {key: filled(text, {"brawlers": rules.numbers.brawlers}) for key, text in DEPLOYMENTS.items()}
        tiebreak = f"When both tribes reach {rules.numbers.target_score}, the higher score wins instead of a draw."
        return [
            *(Option(f"{side}-faction", "Faction", "A strength and a flaw.", list(about), about) for side in SIDES),
            Option("deployment", "Set-up", "How figures reach the table.", list(set_ups), set_ups),
            Option("events", "Events", "Roll for beasts, weather and worse at the end of each turn."),
            Option("tiebreak", "Tiebreak", tiebreak),
        ]

    def setup(self, rules: Rules, request: Request) -> Position:
        stream, how = Stream(request.seed), cast(Deployment, request.options["deployment"])
        tribes = tribe_names(rules, stream, request.names)
        names = stream.shuffled(rules.names.figures)
        figures = []
        for side in (0,) if how == "brawl" else (0, 1):
            faction = rules.factions[request.options[f"{SIDES[side]}-faction"]]
            figures += recruit(rules, faction, side, names, brawl=how == "brawl")
        return starting_position(rules, tribes, figures, stream, how, request.on("tiebreak"), request.on("events"))

    def check(self, pos: Position, rules: Rules) -> None:
        cells = [figure.cell for figure in pos.figures if not figure.gone and figure.cell != OFF]
        if len(set(cells)) < len(cells):
            raise UserError(f"two figures stand at {TABLE.names[max(cells, key=cells.count)]}")
        if len({figure.label for figure in pos.figures} - {""}) < len(pos.figures):
            raise UserError("each figure needs a label of its own")
        for figure in pos.figures:
            if figure.cell == OFF and (pos.turn or figure.gone):
                raise UserError(f"{figure.name} has no cell")
            if figure.escaped and not figure.gone:
                raise UserError(f"{figure.name} has escaped, but is still on the table")
        if pos.deployment in DEALT and len(pos.terrain.pieces) != PIECES:
            raise UserError(f"this set-up needs {PIECES} pieces")
        for raided in (*pos.raids[0], *pos.raids[1]):
            if raided >= len(pos.terrain.pieces) or not pos.terrain.inside[raided]:
                raise UserError(f"there is no piece {raided + 1} to raid")
        for number, piece in enumerate(pos.terrain.pieces, 1):
            pick(piece.kind, rules.terrain, "terrain")
            if not piece.cells and not pos.mission and (pos.turn or pos.deployment not in DEALT):
                raise UserError(f"piece {number} has no cells")

    def names(self, pos: Position) -> tuple[str, str]:
        return pos.tribes

    def status(self, pos: Position, rules: Rules) -> Status:
        goal = "last alive wins" if pos.deployment == "brawl" else f"first to {rules.numbers.target_score}"
        if pos.last_turn > pos.turn:
            goal = f"ends on turn {pos.last_turn}"
        if not pos.turn:
            return Status(0, ("set-up",), "set-up", None, pos.score, goal=goal)
        word = "Last turn" if pos.turn == pos.last_turn else "Turn"
        phases = PHASES if pos.phase in PHASES else (pos.phase,)
        return Status(pos.turn, phases, pos.phase, pos.active, pos.score, word, goal=goal)


GAME = with_scenarios(
    Game("woth", "W.O.T.H", "woth", TABLE, WothReferee(), WothPresenter(), WothEvaluator()), WothDirector()
)
