"""Hex battles as the rest of the program sees them."""

from woth_tui.game import Game
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import SIDES, Status
from woth_tui.games.hexbattle.ai.evaluator import HexEvaluator
from woth_tui.games.hexbattle.ai.reactions import REACTIONS
from woth_tui.games.hexbattle.forces import councils, muster
from woth_tui.games.hexbattle.forces.councils import NONE, OWN
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.tables import generator_options, scenario_rules
from woth_tui.games.hexbattle.rules import deployment
from woth_tui.games.hexbattle.rules.state import PHASES, Play, Position, points
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.scenario import HexDirector, councils_of
from woth_tui.games.hexbattle.view.presenter import HexPresenter
from woth_tui.geometry.hexes import BOARD
from woth_tui.scenarios.file import SEED_LIMIT
from woth_tui.scenarios.referee import with_scenarios
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home


class HexReferee(Referee[Position, Rules]):
    packages = ("woth_tui.games.hexbattle.rules",)
    position_type = Position
    rules_type = Rules
    reactions = REACTIONS
    opening = staticmethod(deployment.opening)
    check = staticmethod(muster.check)

    def rules(self, content: Content) -> Rules:
        return content.tables("hex", Rules)

    def options(self, rules: Rules, home: Home) -> list[Option]:
        about = {key: doctrine.about for key, doctrine in rules.council.doctrines.items()}
        about |= {OWN: "The council that the scenario gives this side.", NONE: "No abilities or creatures."}
        about |= councils.library(home).offered()
        choices, text = (OWN, *councils.names(home)), "The leaders' abilities, and any creatures."
        return [
            *(
                Option(f"{side}-council", "War council", text, choices, about, open=True, editor="councils")
                for side in SIDES
            ),
            *generator_options(scenario_rules(home.content)),
        ]

    def setup(self, rules: Rules, request: Request) -> Position:
        tables, chosen = scenario_rules(request.homes[0].content), councils_of(request)
        scenario = generate(tables, request.seed % SEED_LIMIT, request.options, chosen)
        return muster.from_scenario(rules, scenario, request.seed, chosen, request.names)

    def names(self, pos: Position) -> tuple[str, str]:
        return pos.armies[0].name, pos.armies[1].name

    def status(self, pos: Position, rules: Rules) -> Status:
        score = points(pos, 0), points(pos, 1)
        goal = f"{pos.target} to win"
        if not pos.round:
            return Status(0, ("set-up",), pos.phase, None, score, "Round", goal=goal)
        return Status(pos.round, PHASES, pos.phase, pos.active, score, "Round", rules.battle.rounds, goal)

    def stage(self, play: Play) -> str:
        return f"{play.pos.round} {play.pos.active} {play.pos.phase}"


GAME = with_scenarios(
    Game("hex", "Hex battles", "hex", BOARD, HexReferee(), HexPresenter(), HexEvaluator()), HexDirector()
)
