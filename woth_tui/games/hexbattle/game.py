"""Hex battles as the rest of the program sees them."""

from collections.abc import Mapping

from woth_tui.errors import UserError
from woth_tui.game import Game
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import SIDES, Status
from woth_tui.games.hexbattle.ai.evaluator import HexEvaluator
from woth_tui.games.hexbattle.forces import councils, muster
from woth_tui.games.hexbattle.forces.councils import NONE, OWN
from woth_tui.games.hexbattle.generator import library
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.model import SEED_LIMIT, VARIANTS, Scenario
from woth_tui.games.hexbattle.generator.tables import generator_options, scenario_rules
from woth_tui.games.hexbattle.rules import deployment
from woth_tui.games.hexbattle.rules.state import PHASES, Play, Position, points
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view.presenter import HexPresenter
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home

GENERATED = "generated"


def terms_of(scenario: Scenario) -> dict[str, str]:
    """The generator's options, as a finished scenario has settled them."""
    hired = {(side, unit.people) for side, army in enumerate(scenario.armies) for unit in army.units}
    hired -= {(0, "human"), (1, "human")}
    hiring: dict[str, set[tuple[int, str]]] = {
        "none": set(),
        "north-dwarves": {(0, "dwarf"), (1, "goblin")},
        "north-goblins": {(0, "goblin"), (1, "dwarf")},
    }
    switches = {"trades": any(terrain.traded for terrain in scenario.terrain)}
    switches |= {variant: variant in scenario.variants for variant in VARIANTS}
    return {
        "vp": str(scenario.victory_points),
        "mercenaries": next((name for name, allowed in hiring.items() if hired <= allowed), "mixed"),
        **{key: "true" if on else "false" for key, on in switches.items()},
    }


class HexReferee(Referee[Position, Rules]):
    packages = ("woth_tui.games.hexbattle.rules",)
    position_type = Position
    rules_type = Rules
    opening = staticmethod(deployment.opening)
    check = staticmethod(muster.check)

    def rules(self, content: Content) -> Rules:
        return content.tables("hex", Rules)

    def options(self, rules: Rules, home: Home) -> list[Option]:
        scenarios = (GENERATED, *library.ScenarioLibrary(home).names())
        fresh = {GENERATED: "A new map and new armies, made with the options below."}
        about = {key: doctrine.about for key, doctrine in rules.council.doctrines.items()}
        about |= {OWN: "The council that the scenario gives this side.", NONE: "No abilities or creatures."}
        choices, text = (OWN, *councils.names(home)), "The leaders' abilities, and any creatures."
        return [
            Option("scenario", "Scenario", "The map and the armies.", scenarios, fresh, open=True, editor="scenarios"),
            *(
                Option(f"{side}-council", "War council", text, choices, about, open=True, editor="councils")
                for side in SIDES
            ),
            *generator_options(scenario_rules(home.content)),
        ]

    def fixed(self, home: Home, given: Mapping[str, str]) -> dict[str, str]:
        if (name := given.get("scenario", GENERATED)) == GENERATED:
            return {}
        try:
            return terms_of(library.ScenarioLibrary(home).get(name))
        except UserError:  # starting the game says what is wrong with it
            return {}

    def setup(self, rules: Rules, request: Request) -> Position:
        options, home = request.options, request.homes[0]
        north, south = (
            None if (name := options[f"{side}-council"]) == OWN else councils.find(own, name)
            for side, own in zip(SIDES, request.homes, strict=True)
        )
        if options["scenario"] == GENERATED:
            scenario = generate(scenario_rules(home.content), request.seed % SEED_LIMIT, options, (north, south))
        else:
            scenario = library.ScenarioLibrary(home).get(options["scenario"])
        return muster.from_scenario(rules, scenario, request.seed, (north, south), request.names)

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


GAME = Game("hex", "Hex battles", "hex", BOARD, HexReferee(), HexPresenter(), HexEvaluator())
