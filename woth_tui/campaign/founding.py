"""Starting a campaign: its rules, its forces, and checking that a definition names nothing unknown."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec.structs import replace

from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import MOST_FIGHTERS, MOST_JOINING, Enlistment
from woth_tui.campaign.definition import Battle, Definition, Muster, check_blanks, route_problems
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.roster import Force
from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick


def rules_for(content: Content, definition: Definition) -> Progression:
    """The game's progression, with the definition's own traits added."""
    rules = aftermath_game(definition.game).referee.rules(content)
    return replace(rules, growth=replace(rules.growth, traits=rules.growth.traits | definition.traits))


def enlist_all(
    rules: Progression, force: Force, wanted: Sequence[Enlistment], others: Sequence[Force], battle: int
) -> Force:
    for each in wanted:
        for key in each.traits:
            pick(key, rules.growth.traits, "trait")
        pick(rules.kind_for(force, each), rules.kinds(), "kind")
        for _ in range(each.count):
            force, fighter = rules.enlist(force, each, others)
            rules.check_fighter(fighter)
            deed = each.about or (f"Joined {force.name}." if battle else f"Was with {force.name} from the start.")
            force = force.changed(fighter.remembering(battle, deed))
    return force


def raise_force(rules: Progression, home: Home, key: str, muster: Muster, others: Sequence[Force], seed: int) -> Force:
    """Whatever the muster leaves open is settled by the seed."""
    stream, wanted = Stream(seed, "force", key), list(muster.fighters)
    if not wanted:
        wanted = rules.founders(home, muster.origin or stream.pick(list(rules.origins(home))), stream)
    if sum(each.count for each in wanted) > MOST_FIGHTERS:
        raise UserError(f"a force has at most {MOST_FIGHTERS} fighters")
    rankers = [each.kind for each in wanted if each.rank == "ranker" for _ in range(each.count)]
    if sum(each.count for each in wanted if each.rank == "leader") != 1 or not rankers:
        raise UserError('a force needs exactly one fighter with rank = "leader", and at least one with no rank')
    kinds = Counter(kind for kind in rankers if kind).most_common(1)
    taken = {fold(other.name) for other in others}
    banners = [name for name in rules.growth.banners if fold(name) not in taken] or rules.growth.banners
    force = Force(
        key=key,
        name=muster.name or stream.pick(banners),
        kind=kinds[0][0] if kinds else next(iter(rules.kinds())),
        size=len(rankers),
        salt=stream.below(10**6),
    )
    return enlist_all(rules, force, wanted, others, 0)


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
    for key, muster in definition.forces.items():
        with at(f"forces.{key}"):
            if muster.fighters and muster.origin:
                raise UserError("give its 'fighters' or its 'origin', not both")
            if home:
                raise_force(rules, home, key, muster, (), 0)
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

    yield (
        "opponent",
        partial(pick, battle.opponent, (key for key in definition.forces if key != definition.player), "opponent"),
    )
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
