"""Giving a game scenarios and missions: its three parts, each wrapped in one that knows of them."""

import dataclasses
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import msgspec

from woth_tui.engine.steps import Step
from woth_tui.errors import UserError
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.referee import RULES, Option, Referee, Request
from woth_tui.game.view import SIDES, Status
from woth_tui.scenarios import checks
from woth_tui.scenarios.ai.evaluator import MissionEvaluator
from woth_tui.scenarios.file import Director, Scenario
from woth_tui.scenarios.generate import KINDS, generate
from woth_tui.scenarios.library import ScenarioLibrary
from woth_tui.scenarios.rules.state import with_mission
from woth_tui.scenarios.view.presenter import MissionPresenter
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import fold

GENERATED, CLASSIC = "generated", "classic"
MISSIONS = {CLASSIC: "Won as the game's own rules say.", **KINDS, "random": "One of the six, by chance."}


class _Scenarios(Sequence[str]):
    """The choices of scenario. A classic battle needs only the first, and so never waits for the library."""

    def __init__(self, library: ScenarioLibrary) -> None:
        self.library = library

    @cached_property
    def names(self) -> tuple[str, ...]:
        return (GENERATED, *self.library.names())

    def __len__(self) -> int:
        return len(self.names)

    def __getitem__(self, index: Any) -> Any:
        return GENERATED if index == 0 else self.names[index]


class ScenarioReferee(Referee[Any, Any]):
    """With neither a scenario nor a mission, everything is left to the game's own referee."""

    def __init__(self, classic: Referee[Any, Any], director: Director[Any]) -> None:
        self.classic, self.director = classic, director
        self.packages = (*classic.packages, "woth_tui.scenarios")
        self.position_type, self.rules_type = classic.position_type, classic.rules_type
        self.game_id = str(director.scenario_type.__struct_config__.tag)
        self.reactions = classic.reactions

    # Scenarios

    def library(self, home: Home) -> ScenarioLibrary:
        """This game's scenarios. Another game's file is in it only as one that cannot be used."""

        def type_of(game: str) -> type[Scenario]:
            if fold(game) != self.game_id:
                raise UserError(f"a scenario for {game[:40]}, and not for {self.game_id}")
            return self.director.scenario_type

        return ScenarioLibrary(home, type_of, lambda scenario: self.check_scenario(home, scenario), self.game_id)

    def check_scenario(self, home: Home, scenario: Scenario) -> None:
        """Raise UserError for one that cannot be played."""
        checks.refuse(self.mistakes(home, scenario))

    def mistakes(self, home: Home, scenario: Scenario) -> Iterator[str]:
        """All that keeps a scenario from being played."""
        rules, request = self.rules(home.content), self.plain_request(home, scenario.seed)
        try:
            yield from (found := list(checks.scenario_mistakes(self.director, rules, scenario, request)))
            if not found:
                self.classic.check(self.staged(rules, scenario, request), rules)
        except UserError as error:
            yield str(error)

    def plain_request(self, home: Home, seed: int, given: Mapping[str, str] | None = None) -> Request:
        """With the usual options, but for those given, which must be valid."""
        alone = Home(home.root, content=home.content)  # no usual choice is the club's, so that need not be listed
        usual = {option.key: option.choices[0] for option in self.classic.options(self.rules(home.content), alone)}
        return Request(usual | {"mission": CLASSIC, "mission-side": "p1", **(given or {})}, seed, (home, home))

    def start_of(self, home: Home, scenario: Scenario) -> Any:
        """A scenario's starting position with the usual options, to draw it by."""
        return self.staged(self.rules(home.content), scenario, self.plain_request(home, scenario.seed))

    def staged(self, rules: Any, scenario: Scenario, request: Request) -> Any:
        if scenario.mission:
            checks.refuse(checks.staging_mistakes(self.director.facts, rules, scenario.mission))
        pos = self.director.position(rules, scenario, request)
        return with_mission(pos, rules, scenario.mission) if scenario.mission else pos

    def generate(self, rules: Any, request: Request) -> Any:
        kind, side = request.options["mission"], SIDES.index(request.options["mission-side"])
        if kind == CLASSIC:
            return self.director.generate(rules, request)
        return generate(self.director, rules, request, kind, side)

    # As a referee

    def rules(self, content: Content) -> Any:
        return self.classic.rules(content)

    def options(self, rules: Any, home: Home) -> list[Option]:
        scenarios = _Scenarios(self.library(home))
        browse = f"scenarios {self.game_id}"
        fresh = {GENERATED: "A new map and new forces, made with the options below."}
        return [
            Option("scenario", "Scenario", "The map and the forces.", scenarios, fresh, open=True, editor=browse),
            Option("mission", "Mission", "What a generated battle is fought for.", list(MISSIONS), MISSIONS),
            Option("mission-side", "Task for", "Who has the mission's task. The other side opposes it.", SIDES),
            *self.classic.options(rules, home),
            RULES,
        ]

    def fixed(self, home: Home, given: Mapping[str, str]) -> dict[str, str]:
        if (name := given.get("scenario", GENERATED)) == GENERATED:
            return {}
        try:
            scenario = self.library(home).get(name)
        except UserError:  # starting the game says what is wrong with it
            return {}
        own = "the scenario's" if scenario.mission else CLASSIC
        return {"mission": own, "mission-side": "-", **self.director.terms(scenario)}

    def setup(self, rules: Any, request: Request) -> Any:
        name = request.options.get("scenario", GENERATED)
        if name != GENERATED:
            return self.staged(rules, self.library(request.homes[0]).get(name), request)
        if request.options.get("mission", CLASSIC) == CLASSIC:
            return self.classic.setup(rules, request)
        return self.staged(rules, self.generate(rules, request), request)

    def opening(self, pos: Any) -> Sequence[Step]:
        return self.classic.opening(pos)

    def check(self, pos: Any, rules: Any) -> None:
        if pos.mission:  # first, since the game's own checks read it
            checks.check_progress(pos, rules)
        self.classic.check(pos, rules)

    def names(self, pos: Any) -> tuple[str, str]:
        return self.classic.names(pos)

    def status(self, pos: Any, rules: Any) -> Status:
        status, progress = self.classic.status(pos, rules), pos.mission
        if progress is None:
            return status
        score = status.score if progress.scored else None
        return msgspec.structs.replace(status, turns=progress.plan.turns, goal="", score=score)

    def stage(self, play: AnyPlay) -> str:
        return self.classic.stage(play)


def with_scenarios(game: AnyGame, director: Director[Any]) -> AnyGame:
    return dataclasses.replace(
        game,
        referee=ScenarioReferee(game.referee, director),
        presenter=MissionPresenter(game.presenter, game.referee),
        evaluator=MissionEvaluator(game.evaluator, game.referee),
    )
