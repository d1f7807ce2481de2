"""A battle's scenario: finding it, keeping a copy, and putting the roster's forces in place of its own."""

import os
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from statistics import fmean
from typing import Any, cast

from msgspec import json
from msgspec.structs import asdict, replace

from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign.definition import BLANKS, Battle, Definition, check_blanks, fill
from woth_tui.campaign.roster import Roster
from woth_tui.engine.dice import Stream
from woth_tui.errors import FileError, UserError
from woth_tui.game import AnyPlay
from woth_tui.games.catalogue import find_game
from woth_tui.scenarios.file import SEED_LIMIT, Scenario
from woth_tui.scenarios.generate import KINDS, SUBJECT
from woth_tui.scenarios.prospects import arrivals_in, names_of
from woth_tui.scenarios.referee import CLASSIC, ScenarioReferee
from woth_tui.scenarios.rules.mission import PLAYERS, Arrival, Mission
from woth_tui.scenarios.rules.state import bonus_met, situation, with_mission
from woth_tui.scenarios.rules.steps import verdict
from woth_tui.storage.formats import Raw, convert
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold

WORDS_LIMIT = 600  # of a mission's briefing, or a trigger's line


def referee_of(game: str) -> ScenarioReferee:
    return cast(ScenarioReferee, find_game(game).referee)


# Copies


def map_key(name: str) -> str:
    return fold(name)[-60:]


def as_data(scenario: Scenario) -> Raw:
    return json.decode(json.encode(scenario), type=Raw)


def with_files_beside(home: Home, definition: Definition, path: Path) -> Definition:
    """With each scenario that is a file beside the definition written into its battle."""
    battles = dict(definition.battles)
    for key, battle in battles.items():
        beside = path.absolute().parent / battle.scenario_name
        is_file = os.path.isfile(beside)  # noqa: PTH113 - Path.is_file raises on a name that is too long
        if is_file and beside.suffix.lower() in (".json", ".toml") and not home.remote:
            try:
                scenario = referee_of(definition.game).library(home).read(beside)
            except FileError as error:
                raise FileError(f"{path}: at battles.{key}.scenario: {error}") from error
            battles[key] = battle.with_scenario(as_data(scenario))
    return replace(definition, battles=battles)


def copies(home: Home, game: str, *battles: Battle) -> dict[str, Raw]:
    """The scenarios that these battles name, for a roster to keep."""
    names = {battle.scenario_name for battle in battles} - {""}
    return {map_key(name): as_data(referee_of(game).library(home).get(name)) for name in sorted(names)}


def decoded(game: str, data: Raw, source: str) -> Scenario:
    if fold(str(data.get("game", game))) != game:
        raise UserError(f"a scenario for {str(data['game'])[:40]!r}, and not for {game}")
    kind: type[Scenario] = referee_of(game).director.scenario_type
    return convert(kind.longhand(data), kind, source)


def written(game: str, battle: Battle, maps: Mapping[str, Raw], source: str = "") -> Scenario | None:
    """A battle's scenario as its author wrote it, if it has one."""
    if isinstance(battle.scenario, dict):
        unnamed = all(fold(key) != "name" for key in battle.scenario)
        return decoded(game, ({"name": battle.name} if unnamed else {}) | battle.scenario, source)
    return decoded(game, maps[map_key(battle.scenario_name)], source) if battle.scenario_name else None


# Taking the field


def kind_of(options: Mapping[str, str], seed: int) -> str:
    """The kind of mission to generate, settled early so that the briefing can tell it."""
    return Stream(seed, "kind").pick(list(KINDS)) if options["mission"] == "random" else options["mission"]


def generated(home: Home, rules: Progression, battle: Battle, seed: int) -> Scenario | None:
    """The figures by which the generator would have one side outnumber the other come on top of its roster."""
    options = rules.settle(battle.options)
    if options["mission"] == CLASSIC and not battle.ground:
        return None
    referee = referee_of(rules.game)
    given = {"mission": kind_of(options, seed), "mission-side": options["mission-side"]}
    if battle.ground:
        country, seed = rules.table_for(battle.ground, seed)
        given |= country
    if battle.subject:
        given[SUBJECT] = battle.subject
    director, request = referee.director, referee.plain_request(home, seed % SEED_LIMIT, given)
    usual = director.generate(rules.battle, request)
    if options["mission"] == CLASSIC:
        return cast(Scenario, usual)
    scenario = referee.generate(rules.battle, request)
    if battle.subject and battle.teaser:
        scenario = replace(scenario, mission=replace(scenario.mission, briefing=battle.teaser, told_to="p1"))
    if battle.ground:
        scenario = replace(scenario, name=battle.name)
    ours, theirs = (len(director.recruits(scenario, side)) - len(director.recruits(usual, side)) for side in (0, 1))
    side = int(theirs > ours)
    extras = director.recruits(scenario, side)[::-1][: abs(ours - theirs)]
    figures = [_arrival(side, asdict(recruit) | {"name": None}) for recruit in extras]
    return cast(Scenario, replace(scenario, mission=_with_figures(scenario.mission, figures)))


def _arrival(side: int, recruit: dict[str, Any]) -> Arrival:
    fields: dict[str, Any] = recruit | {"at": recruit["at"] or ("north", "south")[side]}
    return Arrival(side=PLAYERS[side], **fields)


def _with_figures(plan: Mission, figures: list[Arrival]) -> Mission:
    return replace(plan, figures=(*plan.figures, *figures)[:12])


def mentioned(plan: Mission) -> set[str]:
    """The figures that a mission is about."""
    objectives = (objective for _, goals in plan.all_goals() for objective in goals.everything)
    names = (*(getattr(each, "figure", None) for each in objectives), *(each.falls for each in plan.triggers))
    return {fold(name) for name in names if name}


def brought(plan: Mission) -> set[str]:
    """The figures that it adds and names."""
    return {fold(name) for _, arrival in arrivals_in(plan) for name in names_of(arrival)}


def _with_principals(game: str, scenario: Scenario, plan: Mission) -> Mission:
    """A mission takes over those of the scenario's own forces that it is about."""
    wanted, director = mentioned(plan), referee_of(game).director
    own = ((side, recruit) for side in (0, 1) for recruit in director.recruits(scenario, side))
    return _with_figures(plan, [_arrival(side, asdict(r)) for side, r in own if r.name and fold(r.name) in wanted])


def _clear_of(plan: Mission, force: Force) -> Force:
    """A fighter with the name of one of the mission's figures is numbered for the day, so as not to be taken for it."""
    taken = mentioned(plan) | brought(plan)
    for fighter in force.fighters:
        if fold(fighter.name) in taken:
            used = taken | {fold(other.name) for other in force.fighters}
            names = (f"{fighter.name[: NAME_LIMIT - 4]} {n}" for n in count(2))
            force = force.changed(replace(fighter, name=next(name for name in names if fold(name) not in used)))
    return force


def check_words(text: str) -> None:
    check_blanks(text)
    if len(fill(text, dict.fromkeys(BLANKS, "x" * NAME_LIMIT))) > WORDS_LIMIT:
        raise UserError(f"too long; the limit is {WORDS_LIMIT} characters, of which each blank may take {NAME_LIMIT}")


def spoken(scenario: Scenario, names: Mapping[str, str]) -> Scenario:
    """With the blanks in its mission's words filled in."""
    if (plan := scenario.mission) is None:
        return scenario
    triggers = tuple(replace(trigger, say=fill(trigger.say, names)) for trigger in plan.triggers)
    return replace(scenario, mission=replace(plan, briefing=fill(plan.briefing, names), triggers=triggers))


def drawn_up(
    rules: Progression, forces: tuple[Force, Force], options: Mapping[str, str], seed: int, scenario: Scenario | None
) -> tuple[Any, Mission | None]:
    """The two forces on the field, and the mission that is yet to be laid on it."""
    if scenario is None or scenario.mission is None:
        return rules.field(forces, options, seed, scenario), None
    plan = _with_principals(rules.game, scenario, scenario.mission)
    forces = _clear_of(plan, forces[0]), _clear_of(plan, forces[1])
    return rules.field(forces, options, seed, replace(scenario, mission=plan)), plan


def staged(
    rules: Progression, forces: tuple[Force, Force], options: Mapping[str, str], seed: int, scenario: Scenario | None
) -> Any:
    """A battle's starting position."""
    pos, plan = drawn_up(rules, forces, options, seed, scenario)
    return with_mission(pos, rules.battle, plan) if plan else pos


def at_hand(roster: Roster) -> Scenario | None:
    """The scenario written for the battle at hand."""
    scenario = written(roster.definition.game, roster.battle, roster.maps)
    return spoken(scenario, roster.blanks()) if scenario else None


def extra_might(rules: Progression, roster: Roster, battle: Battle, forces: tuple[Force, Force]) -> tuple[float, float]:
    """Of the figures that a written mission starts with, such as a boss. Each counts as so many rankers."""
    scenario = written(rules.game, battle, roster.maps)
    if scenario is None or scenario.mission is None:
        return 0, 0
    bare, plan = drawn_up(rules, forces, rules.settle(battle.options), 0, scenario)
    assert plan is not None
    pos, facts = with_mission(bare, rules.battle, plan), referee_of(rules.game).director.facts
    common = fmean(map(rules.base_might, forces[0].ranked("ranker") or forces[0].fighters))
    added = facts.figures(pos)[len(facts.figures(bare)) :]
    ours, theirs = (sum(facts.strength(pos, rules.battle, f.who) for f in added if f.side == side) for side in (0, 1))
    return ours * common, theirs * common


def bonus_won(play: AnyPlay) -> str:
    """The player's bonus objective, if it was met in a mission that ran its course: resigning earns nothing."""
    pos = play.pos
    if not pos.mission or not bonus_met(pos, 0):
        return ""
    fought_out = verdict(pos.mission, situation(pos)) is not None or (play.result and play.result.winner == 0)
    return str(pos.mission.goals(0).bonus.goal(situation(pos))) if fought_out else ""
