"""Checking that a definition or a roster, which anyone may have edited, can be played."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import Reward
from woth_tui.campaign import missions
from woth_tui.campaign.definition import Battle, Definition, check_blanks, route_problems
from woth_tui.campaign.founding import raise_force
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.journey.checks import check_journey, check_recruits, journey_checks
from woth_tui.campaign.roster import ROSTER, Roster
from woth_tui.errors import Damaged, OurFault, UserError
from woth_tui.scenarios.checks import check_progress, refuse, staging_mistakes
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.prospects import Prospects
from woth_tui.scenarios.referee import CLASSIC
from woth_tui.scenarios.rules.situation import LEADERS
from woth_tui.storage.formats import blaming, checking
from woth_tui.storage.home import Home
from woth_tui.text import pick


def problems(rules: Progression, definition: Definition, home: Home | None) -> list[str]:
    """Everything that is wrong, each with its place. With no home, what is needed only to start is passed over."""
    if definition.unrolled:
        return []
    found: list[str] = []
    forces: dict[str, Force] = {}

    @contextmanager
    def at(place: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            found.append(within(place, error))

    with at("player"):
        pick(definition.player, definition.forces, "force")
    with at("prologue"):
        check_blanks(definition.prologue)
    for key, trait in definition.traits.items():
        with at(f"traits.{key}"):
            rules.check_trait(trait)
    for key, plan in definition.forces.items():
        with at(f"forces.{key}"):
            if plan.fighters and plan.origin:
                raise UserError("give its 'fighters' or its 'origin', not both")
            if plan.passing and (key == definition.player or not plan.fighters):
                raise UserError("a passing force is an opponent, and must list its fighters")
            if home:
                forces[key] = raise_force(rules, home, key, plan, (), 0)
    if definition.clock:
        with at("clock.then"):
            pick(definition.clock.then, definition.battles, "battle")
    for place, check in journey_checks(rules, definition):
        with at(place):
            check()
    for key, battle in definition.battles.items():
        before = len(found)
        for place, check in _battle_checks(rules, definition, battle):
            with at(f"battles.{key}.{place}"):
                check()
        if home and len(found) == before and {definition.player, battle.opponent} <= set(forces):
            with at(f"battles.{key}.scenario"):
                scenario = missions.written(rules.game, battle, missions.copies(home, rules.game, battle))
                if scenario:
                    sides = forces[definition.player], forces[battle.opponent]
                    _check_scenario(home, rules, battle, sides, scenario)
            with at(f"battles.{key}.bonus"):
                if len(found) == before and battle.bonus != Reward() and not _has_bonus(scenario):
                    raise UserError("it would never be paid, since no mission gives p1 a bonus objective")
    for key, ending in definition.endings.items():
        with at(f"endings.{key}.text"):
            check_blanks(ending.text)
    return found + list(route_problems(definition))


def within(place: str, error: UserError) -> str:
    """A mistake that knows its own place within this one is given the whole of it."""
    text = str(error).removeprefix(": ")
    return f"at {place}.{text[3:]}" if text.startswith("at ") else f"at {place}: {text}"


def _has_bonus(scenario: Scenario | None) -> bool:
    every = scenario.mission.all_goals() if scenario and scenario.mission else ()
    return any(goals.bonus for side, goals in every if side == 0)


def _check_field(rules: Progression, battle: Battle, forces: tuple[Force, Force], scenario: Scenario) -> None:
    """Can these forces take the field? A campaign under way is asked no more, since the rest changes with them."""
    referee = missions.referee_of(rules.game)
    rules.check_map(scenario)
    if plan := scenario.mission:
        refuse(staging_mistakes(referee.director.facts, rules.battle, plan))
        lines = {f"triggers[{number}].say": trigger.say for number, trigger in enumerate(plan.triggers)}
        for place, text in ({"briefing": plan.briefing} | lines).items():
            try:
                missions.check_words(text)
            except UserError as error:
                raise UserError(f"at mission.{place}: {error}") from None
    if (pos := missions.staged(rules, forces, rules.settle(battle.options), 0, scenario)).mission:
        check_progress(pos, rules.battle)


def _check_scenario(
    home: Home, rules: Progression, battle: Battle, forces: tuple[Force, Force], scenario: Scenario
) -> None:
    """As it is written, and then with the campaign's first forces in place of its own."""
    referee, options = missions.referee_of(rules.game), rules.settle(battle.options)
    referee.check_scenario(home, scenario)
    _check_field(rules, battle, forces, scenario)
    referee.check(missions.staged(rules, forces, options, 0, scenario), rules.battle)
    pos, plan = missions.drawn_up(rules, forces, options, 0, scenario)
    if plan:
        if strangers := sorted(missions.mentioned(plan) - missions.brought(plan) - set(LEADERS)):
            raise UserError(f"at mission: '{strangers[0]}' is of a force that the roster replaces. Add it to figures")
        refuse(Prospects(pos, rules.battle, plan).mistakes())


def _battle_checks(
    rules: Progression, definition: Definition, battle: Battle
) -> Iterator[tuple[str, Callable[[], object]]]:
    def check_options() -> None:
        options = rules.settle(battle.options)
        if (bool(battle.scenario), bool(options["scenario"]), options["mission"] != CLASSIC).count(True) > 1:
            raise UserError("give a battle one scenario, or else a kind of mission")

    opponents = [key for key in definition.forces if key != definition.player]
    yield "opponent", partial(pick, battle.opponent or "(none)", opponents, "opponent")
    yield "briefing", partial(check_blanks, battle.briefing)
    yield "options", check_options
    yield "reinforcements", partial(check_recruits, rules, battle.reinforcements)
    for place, keys in (("ours", battle.ours), ("theirs", battle.theirs)):
        yield from ((place, partial(pick, key, rules.growth.traits, "trait")) for key in keys)
    yield "bonus", partial(rules.growth.check_reward, battle.bonus)
    yield "bonus.recruits", partial(check_recruits, rules, battle.bonus.recruits)
    places = dict.fromkeys((*definition.places, *definition.endings))
    for result, outcome in battle.outcomes.items():
        yield f"{result}.text", partial(check_blanks, outcome.text)
        yield result, partial(rules.growth.check_reward, outcome)
        yield f"{result}.recruits", partial(check_recruits, rules, outcome.recruits)
        yield from ((f"{result}.next", partial(pick, road, places, "battle or ending")) for road in outcome.roads)


def load_roster(home: Home, path: Path) -> tuple[Roster, Progression]:
    """Read a roster, and the rules that it is played by."""
    roster = ROSTER.load(path)
    with checking(path):
        try:
            rules = rules_for(home.content, roster.definition)
        except Damaged as error:  # our tables, not this file
            raise OurFault(path, error) from error
        _check(rules, roster)
        for key, battle in roster.definition.battles.items():
            name = missions.map_key(battle.scenario_name)
            where = f"{path}: in the map '{name}'" if name else f"{path}: in the scenario of '{key}'"
            with blaming(where):
                if scenario := missions.written(rules.game, battle, roster.maps, where):
                    plan = roster.definition.forces[battle.opponent]
                    if plan.passing and roster.stage != "over" and key not in roster.behind:
                        rival = raise_force(rules, None, battle.opponent, plan, (), 0)
                    elif not (rival := roster.forces.get(battle.opponent, roster.force.having(()))).ranked("leader"):
                        continue  # it will not be fought again
                    _check_field(rules, battle, (roster.force, rival), scenario)
    return roster, rules


def _check(rules: Progression, roster: Roster) -> None:
    definition = roster.definition
    if definition.unrolled:
        raise UserError("its definition has no battles")
    if found := problems(rules, definition, None):
        raise UserError(f"in its definition, {found[0]}")
    lasting = {key for key, plan in definition.forces.items() if not plan.passing}
    misfiled = any(key != force.key for key, force in roster.forces.items())
    if misfiled or not lasting <= set(roster.forces) <= set(definition.forces):
        raise UserError("its forces are not those of its definition")
    endings = definition.endings if roster.stage == "over" and roster.behind else ()
    stops = definition.stops if roster.stage in ("road", "stop", "over") else ()
    pick(roster.at, (*(() if roster.stage == "stop" else definition.battles), *stops, *endings), "battle")
    if roster.stage in ("briefing", "battle", "aftermath"):
        pick(roster.battle.opponent, roster.forces, "force")
    for fought in roster.log:
        pick(fought.battle, definition.battles, "battle")
        pick(fought.opponent, roster.forces, "force")
    if (roster.report is not None) != (roster.stage == "aftermath"):
        raise UserError("it must have a report during an aftermath, and only then")
    for key in (key for performance in (roster.report.showings if roster.report else ()) for key in performance.rolls):
        pick(key, rules.growth.rolls, "table")
    for grave in roster.graves:
        pick(grave.force, roster.forces, "force")
        rules.check_fighter(grave.fighter)
    rules.check_forces(roster.forces.values())
    for fighter in (fighter for force in roster.forces.values() for fighter in force.fighters):
        pick(fighter.born, roster.forces, "force")
        key, _, number = fighter.id.rpartition("-")
        if key in roster.forces and number.isdecimal() and int(number) > roster.forces[key].enlisted:
            raise UserError(f"{roster.forces[key].name} cannot have a fighter {key}-{number}: it has enlisted fewer")
    for force in roster.forces.values():
        pick(force.kind, rules.kinds(), "kind")
        leaders = len(force.ranked("leader"))
        if leaders > 1 or (leaders == 0 and force.key in _to_fight(roster)):
            raise UserError(f"{force.name} must have exactly one leader")
    check_journey(rules, roster)
    for battle in definition.battles.values():
        if battle.scenario_name:
            pick(missions.map_key(battle.scenario_name), roster.maps, "map")


def _to_fight(roster: Roster) -> set[str]:
    """The forces that may yet take the field. One that will not may have lost its leader for good."""
    definition = roster.definition
    if definition.league:
        return set(roster.forces)
    ahead = definition.onward((*roster.roads, *([] if roster.stage in ("road", "over") else [roster.at])))
    keys = {battle.opponent for key, battle in definition.battles.items() if key in ahead}
    chasing = [definition.nemesis.force] if definition.nemesis and roster.trek.lead is not None else []
    return {definition.player, *keys, *chasing}


def check_roster(home: Home, path: Path) -> str:
    roster, _ = load_roster(home, path)
    return f"campaign roster, {roster.name}: {roster.progress}"
