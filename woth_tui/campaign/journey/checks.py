"""Checking what only a campaign that travels has: stops, encounters, a company, a nemesis and a land."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.stops.tables import LEVEL, Effect, Encounter
from woth_tui.aftermath.tables import MOST_JOINING, Enlistment, Reward
from woth_tui.campaign.definition import Definition, Stop, Taunts, check_blanks
from woth_tui.campaign.founding import enlist_all
from woth_tui.campaign.journey import ending, nemesis, squad, stops
from woth_tui.campaign.roster import Roster
from woth_tui.errors import UserError
from woth_tui.text import pick

Checks = Iterator[tuple[str, Callable[[], object]]]  # each with its place; it raises UserError


def check_recruits(rules: Progression, wanted: Sequence[Enlistment]) -> None:
    if any(each.rank == "leader" for each in wanted):
        raise UserError("a recruit cannot be a leader")
    if sum(each.count for each in wanted) > MOST_JOINING:
        raise UserError(f"at most {MOST_JOINING} fighters can join at once")
    enlist_all(rules, rules.nobody(), wanted, (), 1)


def check_reward(rules: Progression, reward: Reward) -> None:
    rules.growth.check_reward(reward)
    check_recruits(rules, reward.recruits)


def _each(keys: Sequence[str], known: Sequence[str], what: str) -> None:
    for key in keys:
        pick(key, known, what)


def _check_effect(rules: Progression, effect: Effect) -> None:
    check_reward(rules, effect)
    check_blanks(effect.text, stops.BLANKS)
    _each(effect.gives, list(rules.growth.traits), "trait")
    _each([effect.rolls] if effect.rolls else [], list(rules.growth.rolls), "table")


def scene_checks(rules: Progression, scene: Encounter, marks: Sequence[str], at: str) -> Checks:
    """`marks` are all that any choice leaves."""
    things = [*rules.growth.traits, *rules.kinds(), *rules.items()]
    yield f"{at}.text", partial(check_blanks, scene.text, stops.BLANKS)
    yield f"{at}.has", partial(_each, scene.has, things, "trait, kind or item")
    yield f"{at}.after", partial(_each, [scene.after] if scene.after else [], marks, "mark")
    yield f"{at}.who", partial(_each, ["officer"] if scene.who == "officer" else [], list(rules.ranks), "rank")
    for number, way in enumerate(scene.choices):
        place = f"{at}.choices[{number}]"
        yield f"{place}.label", partial(check_blanks, way.label, stops.BLANKS)
        yield f"{place}.needs", partial(_each, way.needs, things, "trait, kind or item")
        yield f"{place}.after", partial(_each, [way.after] if way.after else [], marks, "mark")
        yield f"{place}.helped_by", partial(_each, way.helped_by, [*rules.stats, LEVEL], "stat")
        yield f"{place}.then", partial(_check_effect, rules, way.then)
        yield f"{place}.otherwise", partial(_check_effect, rules, way.otherwise)


def marks_left(scenes: Sequence[Encounter]) -> list[str]:
    return [effect.mark for scene in scenes for effect in scene.effects if effect.mark]


def stock_keys(rules: Progression) -> list[str]:
    return [*rules.sections, *rules.kinds(), *rules.items()]


def taunt_checks(says: Taunts, at: str) -> Checks:
    for field in Taunts.__struct_fields__:
        yield f"{at}.{field}", partial(check_blanks, getattr(says, field), nemesis.BLANKS)


def fate_checks(fates: Mapping[str, Sequence[str]]) -> Checks:
    for key, lines in fates.items():
        yield f"fates.{key}", partial(pick, key, ending.FATES, "kind of fate")
        yield from ((f"fates.{key}[{n}]", partial(check_blanks, text, ["who"])) for n, text in enumerate(lines))


def need(holds: object, problem: str) -> None:
    if not holds:
        raise UserError(problem)


def _stop_checks(rules: Progression, definition: Definition, stop: Stop, at: str) -> Checks:
    yield f"{at}.text", partial(check_blanks, stop.text)
    yield f"{at}.next", partial(_each, stop.roads, [*definition.places, *definition.endings], "place or ending")
    yield f"{at}.stock", partial(_each, stop.stock, stock_keys(rules), "thing to sell")
    yield from ((f"{at}.wares[{n}]", partial(check_reward, rules, ware)) for n, ware in enumerate(stop.wares))
    if stop.kind == "camp" or (stop.kind == "encounter" and not definition.encounters):
        yield at, partial(need, stop.scene, "it needs a 'scene'")
    if stop.kind == "market":
        yield at, partial(need, stop.wares or stop.stock, "a market needs 'wares' or 'stock'")
    if stop.kind == "home":
        yield at, partial(need, at == f"stops.{definition.first}", "only the 'first' place can be a home")


def journey_checks(rules: Progression, definition: Definition) -> Checks:
    scenes = {f"encounters.{key}": scene for key, scene in definition.encounters.items()}
    scenes |= {f"stops.{key}.scene": stop.scene for key, stop in definition.stops.items() if stop.scene}
    marks, forces = marks_left(list(scenes.values())), definition.forces
    for at, scene in scenes.items():
        yield from scene_checks(rules, scene, marks, at)
    for key, stop in definition.stops.items():
        yield from _stop_checks(rules, definition, stop, f"stops.{key}")
    yield "first", partial(pick, definition.start, definition.places, "place")
    rivals = [forces[b.opponent] for b in definition.battles.values() if b.opponent in forces]
    yield "forces", partial(need, not rivals or not all(plan.passing for plan in rivals), "not all can be passing")
    if definition.pace:
        yield "pace", partial(need, definition.pace[0] <= definition.pace[1], "give the lesser share first")
    if company := definition.company:
        yield "company", partial(need, company.squad <= company.most, "its 'squad' cannot be more than its 'most'")
        if company.heart or company.broken:
            yield "company.broken", partial(pick, company.broken or "(none)", definition.endings, "ending")
    if plan := definition.nemesis:
        own = [key for key, battle in definition.battles.items() if battle.opponent == plan.force]
        lasting = [key for key, force in forces.items() if not force.passing and key != definition.player]
        yield "nemesis.force", partial(pick, plan.force, lasting, "force")
        yield "nemesis.battles", partial(need, set(own) == set(plan.battles), "list all its force's, and no others")
        yield from taunt_checks(plan.says, "nemesis.says")
    yield from fate_checks(definition.fates)
    if land := definition.land:
        yield "land.spots", partial(_each, list(land.spots), list(definition.places), "place")
        for key, (column, row) in land.spots.items():
            inside = row < len(land.rows) and column < len(land.rows[row])
            yield f"land.spots.{key}", partial(need, inside, "it is off the map")


def check_journey(rules: Progression, roster: Roster) -> None:
    """A roster's own account of where it has been."""
    definition = roster.definition
    _each((*roster.trail, *roster.roads), list(definition.places), "place")
    _each([visited.stop for visited in roster.visits], list(definition.stops), "stop")
    need(roster.stage != "road" or roster.roads, "it is at a fork with no roads")
    need(roster.trek.lead is None or definition.nemesis, "it has a lead on a nemesis that it does not have")
    need(definition.travels or not roster.roads, "it has roads, but does not travel")
    need(not nemesis.at_hand(roster) or roster.roads or roster.stage == "over", "it has no road on from its nemesis")
    if roster.benched:
        squad.benching(roster, roster.benched)
    for fighter in roster.parted:
        rules.check_fighter(fighter)
