"""Raising and training the forces that a definition lists."""

from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice

from woth_tui.aftermath.forces import Force, Report
from woth_tui.aftermath.phases import Close
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.rolls import Advance
from woth_tui.aftermath.state import Aftermath, Play
from woth_tui.aftermath.tables import MOST_FIGHTERS, Enlistment
from woth_tui.ai.simulate import play_out
from woth_tui.campaign.definition import ForcePlan
from woth_tui.campaign.games import aftermath_game
from woth_tui.engine.dice import Stream
from woth_tui.errors import UserError
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick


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


def raise_force(
    rules: Progression, home: Home | None, key: str, plan: ForcePlan, others: Sequence[Force], seed: int
) -> Force:
    """Whatever the plan leaves open is settled by the seed. Only an origin needs a home."""
    stream, wanted = Stream(seed, "force", key), list(plan.fighters)
    if not wanted:
        if home is None:
            raise UserError("a passing force must list its fighters")
        own = Home(home.root, content=home.content)  # chance never takes what another player has published
        wanted = rules.founders(home, plan.origin or stream.pick(list(rules.origins(own))), stream)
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
        name=plan.name or stream.pick(banners),
        kind=kinds[0][0] if kinds else next(iter(rules.kinds())),
        size=len(rankers),
        salt=stream.below(10**6),
    )
    return enlist_all(rules, force, wanted, others, 0)


def train(rules: Progression, force: Force, advances: int, battle: int, seed: int) -> Force:
    """Advances gained out of sight, by the aftermath's own steps. At the start the leader is first."""
    if not advances:
        return force
    leader, *others = force.fighters
    others = Stream(seed, "pupils").shuffled(others)
    pupils = [*others, leader] if battle else [leader, *others]
    steps = [Advance(0, fighter.id) for fighter in islice(cycle(pupils), advances)]
    aftermath = Aftermath(
        number=battle, name=force.name, forces=(force, force.having(())), report=Report(None, (0, 0), ())
    )
    play = Play(rules, aftermath, [*steps, Close()])
    play_out(aftermath_game(rules.game), play, ("normal", "normal"), seed)
    return play.pos.forces[0]
