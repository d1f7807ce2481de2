"""Checking that a definition or a roster, which anyone may have edited, can be played."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import MOST_JOINING, Enlistment
from woth_tui.campaign.definition import Battle, Definition, check_blanks, route_problems
from woth_tui.campaign.founding import enlist_all, raise_force
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.roster import ROSTER, Roster
from woth_tui.errors import Damaged, OurFault, UserError
from woth_tui.storage.formats import checking
from woth_tui.storage.home import Home
from woth_tui.text import pick


def problems(rules: Progression, definition: Definition, home: Home | None) -> list[str]:
    """Everything that is wrong, each with its place. With no home, what is needed only to start is passed over."""
    found: list[str] = []

    @contextmanager
    def at(place: str) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            found.append(f"at {place}: {error}")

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
            if home:
                raise_force(rules, home, key, plan, (), 0)
    for key, battle in definition.battles.items():
        for place, check in _battle_checks(rules, definition, battle, home):
            with at(f"battles.{key}.{place}"):
                check()
    for key, ending in definition.endings.items():
        with at(f"endings.{key}.text"):
            check_blanks(ending.text)
    return found + list(route_problems(definition))


def _battle_checks(
    rules: Progression, definition: Definition, battle: Battle, home: Home | None
) -> Iterator[tuple[str, Callable[[], object]]]:
    def check_recruits(wanted: Sequence[Enlistment]) -> None:
        if any(each.rank == "leader" for each in wanted):
            raise UserError("a recruit cannot be a leader")
        if sum(each.count for each in wanted) > MOST_JOINING:
            raise UserError(f"at most {MOST_JOINING} fighters can join at once")
        enlist_all(rules, Force(key="-", name="-", kind=next(iter(rules.kinds())), size=0, salt=0), wanted, (), 1)

    def check_options() -> None:
        options = rules.settle(battle.options)
        if home:
            rules.maps(home, options)

    opponents = [key for key in definition.forces if key != definition.player]
    yield "opponent", partial(pick, battle.opponent, opponents, "opponent")
    yield "briefing", partial(check_blanks, battle.briefing)
    yield "options", check_options
    yield "reinforcements", partial(check_recruits, battle.reinforcements)
    for place, keys in (("ours", battle.ours), ("theirs", battle.theirs)):
        yield from ((place, partial(pick, key, rules.growth.traits, "trait")) for key in keys)
    places = dict.fromkeys((*definition.battles, *definition.endings))
    for result, outcome in battle.outcomes.items():
        yield f"{result}.text", partial(check_blanks, outcome.text)
        yield result, partial(rules.growth.check_reward, outcome)
        yield f"{result}.recruits", partial(check_recruits, outcome.recruits)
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
        maps = {key: rules.checked_map(data, f"{path}: in the map '{key}'") for key, data in roster.maps.items()}
    return replace(roster, maps=maps), rules


def _check(rules: Progression, roster: Roster) -> None:
    definition = roster.definition
    if found := problems(rules, definition, None):
        raise UserError(f"in its definition, {found[0]}")
    if set(roster.forces) != set(definition.forces) or any(key != force.key for key, force in roster.forces.items()):
        raise UserError("its forces are not those of its definition")
    endings = definition.endings if roster.stage == "over" and roster.log else ()
    pick(roster.at, (*definition.battles, *endings), "battle")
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
        if len(force.ranked("leader")) != 1:
            raise UserError(f"{force.name} must have exactly one leader")
    for battle in definition.battles.values():
        for key in rules.map_names(rules.settle(battle.options)):
            pick(key, roster.maps, "map")


def check_roster(home: Home, path: Path) -> str:
    roster, _ = load_roster(home, path)
    return f"campaign roster, {roster.name}: {roster.progress}"
