"""W.O.T.H as the rest of the program sees it."""

from collections.abc import Sequence
from typing import Any, cast

from woth_tui.engine.dice import Stream
from woth_tui.engine.events import Event
from woth_tui.engine.steps import Step
from woth_tui.engine.wording import filled
from woth_tui.errors import UserError
from woth_tui.game import Game, Option, Request
from woth_tui.game.view import SIDES, Line, Offer, Panel, Preview, Status, Tile, Told
from woth_tui.games.woth.ai import features, policy
from woth_tui.games.woth.forces import muster
from woth_tui.games.woth.rules import blood, deployment, hits
from woth_tui.games.woth.rules.state import OFF, Deployment, Play, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import board, previews
from woth_tui.games.woth.view import log as words
from woth_tui.geometry.square import TABLE
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick

PHASES = ("enrage", "lob", "rush", "scrap")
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


class WarOfTheHominids(Game[Position, Rules]):
    id = "woth"
    title = "W.O.T.H"
    folder = "woth"
    package = __package__
    grid = TABLE
    lines = 80
    position_type = Position
    rules_type = Rules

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
        taken = [fold(name) for name in request.names if name]
        spare = [name for name in stream.shuffled(rules.names.tribes) if not taken or fold(name) not in taken]
        tribes = request.names[0] or spare[0], request.names[1] or spare[-1]
        names = stream.shuffled(rules.names.figures)
        figures = [
            figure
            for side in ((0,) if how == "brawl" else (0, 1))
            for figure in muster.recruit(
                rules, rules.factions[request.options[f"{SIDES[side]}-faction"]], side, names, how == "brawl"
            )
        ]
        return muster.starting_position(
            rules, tribes, figures, stream, how, request.on("tiebreak"), request.on("events")
        )

    def opening(self, pos: Position) -> Sequence[Step]:
        return deployment.opening(pos)

    def check(self, pos: Position, rules: Rules) -> None:
        cells = [figure.cell for figure in pos.figures if not figure.dead and figure.cell != OFF]
        if len(set(cells)) < len(cells):
            raise UserError(f"two figures stand at {TABLE.names[max(cells, key=cells.count)]}")
        if len({figure.label for figure in pos.figures} - {""}) < len(pos.figures):
            raise UserError("each figure needs a label of its own")
        for figure in pos.figures:
            if figure.cell == OFF and (pos.turn or figure.dead):
                raise UserError(f"{figure.name} has no cell")
        for number, piece in enumerate(pos.terrain.pieces, 1):
            pick(piece.kind, rules.terrain, "terrain")
            if not piece.cells and (pos.turn or pos.deployment not in muster.DEALT):
                raise UserError(f"piece {number} has no cells")

    def names(self, pos: Position) -> tuple[str, str]:
        return pos.tribes

    def status(self, pos: Position, rules: Rules) -> Status:
        if not pos.turn:
            return Status(0, ("set-up",), "set-up", None, pos.score)
        word = "Last turn" if pos.turn == pos.last_turn else "Turn"
        return Status(pos.turn, PHASES if pos.phase in PHASES else (pos.phase,), pos.phase, pos.active, pos.score, word)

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

    def rank(self, play: Play) -> list[str]:
        return policy.rank(play)

    def merits(self, play: Play, answer: str) -> list[str]:
        return previews.merits(play, answer) or super().merits(play, answer)

    def candidates(self, play: Play) -> list[str]:
        return policy.candidates(play)

    def outlook(self, play: Play) -> dict[str, float]:
        return features.outlook(play)

    def quiet(self, play: Play) -> bool:
        return features.quiet(play)


GAME = WarOfTheHominids()
