"""The roads that are open at a fork: what is known of each, and what the computer makes of it."""

from msgspec.structs import replace

from woth_tui.aftermath.market import ware_words
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.spoils import reward_words
from woth_tui.aftermath.state import Road
from woth_tui.aftermath.stops import worth
from woth_tui.aftermath.stops.encounters import way_item
from woth_tui.campaign import missions
from woth_tui.campaign.definition import Battle, Definition, Stop
from woth_tui.campaign.journey import foes, nemesis, stops
from woth_tui.campaign.roster import Roster
from woth_tui.scenarios.generate import KINDS
from woth_tui.text import plural, some

UNKNOWN = 0.8  # what the computer expects of an encounter
LESSONS = 2  # and of a battle, won or lost, after paying for its dead


def days_left(definition: Definition, key: str) -> int:
    """How many more places there are on the shortest way from here to a good end."""
    places, reached, seen = definition.places, {key}, {key}
    for days in range(len(places)):
        reached = {road for each in reached if each in places for road in places[each].roads} - seen
        if not reached or any(road in definition.endings and definition.endings[road].won for road in reached):
            return days
        seen |= reached
    return len(places)


def a_day_on(roster: Roster, key: str) -> Roster:
    """Each place takes a day, in which the nemesis gains one."""
    trek = roster.trek
    lead = None if trek.lead is None else max(trek.lead - 1, 0)
    trek = replace(trek, lead=lead, days_left=days_left(roster.definition, key))
    return replace(roster, trail=(*roster.trail, key), roads=(), trek=trek)


def fork_of(roster: Roster) -> tuple[object, ...]:
    """What tells one fork from the next."""
    return roster.day, roster.number, roster.grudge.fled


def open_keys(roster: Roster) -> tuple[str, ...]:
    """A nemesis in sight can be fought. One that has caught up must be, though the force can run once."""
    if (meeting := nemesis.next_battle(roster)) is None:
        return roster.roads
    if nemesis.caught_up(roster):
        return (meeting,) if roster.grudge.fled else (meeting, nemesis.FLEE)
    return (*roster.roads, meeting)


def open_roads(rules: Progression, roster: Roster) -> tuple[Road, ...]:
    """It raises each road's enemy, so keep the result for as long as the fork lasts."""
    roads = []
    for key in open_keys(roster):
        if key == nemesis.FLEE:
            roads.append(_flight(rules, roster))
        elif key in roster.definition.stops:
            roads.append(_to_stop(rules, roster, key))
        else:
            roads.append(_to_battle(rules, roster, key))
    return tuple(roads)


def _flight(rules: Progression, roster: Roster) -> Road:
    price, days = nemesis.price_of_flight(roster), nemesis.DAYS_GAINED
    facts = (f"Costs {rules.coins(price)}, half the purse.", f"Gains {plural(days, 'day')}, and will not work twice.")
    value = worth.of_coins(roster.force, roster.trek, -price) + (3 if roster.trek.days_left <= days else 0)
    return Road(nemesis.FLEE, "Run for it", "Drop what is heavy, and go on all night.", facts, value)


def task(rules: Progression, roster: Roster, battle: Battle) -> str:
    """What a battle is fought for, unless its teaser has said so."""
    options = rules.settle(battle.options)
    if options["mission"] in KINDS:
        whose = "Task" if options["mission-side"] == "p1" else "Their task"
        return "" if battle.subject else f"{whose}: {KINDS[options['mission']]}"
    scenario = missions.written(rules.game, battle, roster.maps)
    return "" if battle.teaser or (scenario and scenario.mission) else "A pitched battle."


def _to_battle(rules: Progression, roster: Roster, key: str) -> Road:
    battle, rival = roster.definition.battles[key], foes.opponent(rules, roster, key)
    ours, theirs = foes.mights(rules, roster, battle, rival)
    prize = reward_words(rules, battle.victory)
    facts = [
        task(rules, roster, battle),
        battle.habit,
        f"Against: {rival.name}, {len(rival.fighters)} strong and {foes.strength(ours, theirs)}.",
        f"Prize: {'; '.join(prize)}." if prize else "",
    ]
    chance = min(max(0.55 + 1.2 * (1 - theirs / max(ours, 1)), 0.1), 0.9)
    won = worth.of_reward(rules, roster.force, roster.trek, battle.victory)
    lost = worth.of_coins(roster.force, roster.trek, -roster.force.purse // 2)
    lost += -20 if roster.trek.heart == 1 else worth.of_heart(roster.trek, -1)
    value = LESSONS + chance * won + (1 - chance) * lost
    if key not in roster.definition.places:
        name = f"Face {roster.grudge.name}"[:40].strip()
        return Road(key, name, battle.teaser, tuple(filter(None, facts)), value if nemesis.caught_up(roster) else -9)
    return Road(key, battle.name, battle.teaser, tuple(filter(None, facts)), value)


def _to_stop(rules: Progression, roster: Roster, key: str) -> Road:
    stop = roster.definition.stops[key]
    if stop.kind == "market":
        return Road(key, stop.name, stop.teaser, _on_sale(rules, stop), _shopping(rules, roster, stop))
    if stop.kind == "camp" and stop.scene:
        pos = stops.at_stop(rules, roster, key, stop.scene)
        items = [way_item(rules, pos, number) for number in range(len(stop.scene.choices))]
        facts = tuple(f"{item.label}: {' '.join(item.details)}" for item in items)
        return Road(key, stop.name, stop.teaser, facts, max(item.worth for item in items))
    return Road(key, stop.name, stop.teaser or "Nobody knows what is there.", (), UNKNOWN)


def _on_sale(rules: Progression, stop: Stop) -> tuple[str, ...]:
    facts = [f"{ware.name}, {rules.coins(ware.cost)}: {ware_words(rules, ware)}." for ware in stop.wares]
    if stop.stock:
        stock = [rules.sections.get(key, key.replace("-", " ")).lower() for key in stop.stock]
        facts.append(f"Also: {some(stock, 12)}.")
    return tuple(facts)


def _shopping(rules: Progression, roster: Roster, stop: Stop) -> float:
    """What the purse would buy, the best bargains first."""
    purse, value = roster.force.purse, 0.0
    bargains = [(worth.of_reward(rules, roster.force, roster.trek, ware), ware.cost) for ware in stop.wares]
    for gained, cost in sorted(bargains, key=lambda bargain: -bargain[0] / (bargain[1] + 1)):
        if cost <= purse and gained > 0:
            purse, value = purse - cost, value + gained
    return value + (purse * worth.COIN / 2 if stop.stock else 0)
