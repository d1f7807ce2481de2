"""The opponent as a battle finds it: grown while it was away, and keeping pace with the player."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec.structs import replace

from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import MOST_FIGHTERS
from woth_tui.campaign import missions
from woth_tui.campaign.definition import Battle
from woth_tui.campaign.founding import enlist_all, raise_force, train
from woth_tui.campaign.journey import squad
from woth_tui.campaign.roster import Roster, seed_for
from woth_tui.engine.dice import derive

FEWEST = 2  # of the rank and file, in a force that is cut down to size
DRILLS = 3  # since an advance is worth about 1, and not exactly
NEMESIS_PACE = 0.95  # the least share of the player's might that a nemesis comes with
STRENGTHS = (
    (0.8, "much weaker than you"),
    (0.93, "a little weaker than you"),
    (1.07, "a match for you"),
    (1.2, "a little stronger than you"),
)


def opponent(rules: Progression, roster: Roster, key: str) -> Force:
    """The same whether it is looked at from the fork or met."""
    battle = roster.definition.battles[key]
    plan, done = roster.definition.forces[battle.opponent], len(roster.log)
    if plan.passing and battle.opponent not in roster.forces:
        known = roster.force.having((*roster.force.fighters, *roster.parted, *(g.fighter for g in roster.graves)))
        rival = raise_force(rules, None, battle.opponent, plan, [known], int(roster.seed))
    else:
        rival = _grown(rules, roster, key)
    if roster.definition.pace is None:
        return rival
    ours, theirs = mights(rules, roster, battle, rival)
    least, most = (ours * share for share in roster.definition.pace)
    if key not in roster.definition.places:
        least = min(max(least, ours * NEMESIS_PACE), most)
    wanted = min(max(battle.might or theirs, least), most) * roster.difficulty.foes - (theirs - rules.might(rival))
    while plan.passing and rules.might(rival) > wanted + 0.5 and len(rival.ranked("ranker")) > FEWEST:
        rival = rival.without(rival.fighters[-1].id)
    for drill in range(DRILLS):
        advances = max(round(wanted - rules.might(rival)), 0)
        rival = train(rules, rival, advances, done, derive(seed_for(roster, "pace"), drill))
    return rival


def _grown(rules: Progression, roster: Roster, key: str) -> Force:
    """An opponent who has been elsewhere has been growing there."""
    definition, done = roster.definition, len(roster.log)
    battle = definition.battles[key]
    rival = roster.forces[battle.opponent]
    away = len(list(takewhile(lambda fought: fought.opponent != rival.key, reversed(roster.log))))
    if away:
        rival = rival.having(replace(f, losses=0, traits=f.lasting_traits) for f in rival.fighters)
    first_time = all(fought.battle != key for fought in roster.log)
    if first_time and len(rival.fighters) <= MOST_FIGHTERS:
        rival = enlist_all(rules, rival, battle.reinforcements, list(roster.forces.values()), done)
    if definition.nemesis and rival.key == definition.nemesis.force:  # its followers only keep pace
        alone = train(rules, rival.having(rival.fighters[:1]), 2, done, seed_for(roster, "nemesis"))
        return rival.changed(alone.fighters[0])
    advances = (0 if definition.pace else away * rules.growth.pace) + (battle.training if first_time else 0)
    return train(rules, rival, advances, done, seed_for(roster, "training"))


def mights(
    rules: Progression, roster: Roster, battle: Battle, rival: Force, benched: Sequence[str] = ()
) -> tuple[float, float]:
    """Of the player's squad, by default as suggested, and of this rival, with the figures that the mission adds."""
    ours = squad.without(roster.force, benched or squad.suggested(rules, roster))
    extra = missions.extra_might(rules, roster, battle, (ours, rival))
    return rules.might(ours) + extra[0], rules.might(rival) + extra[1]


def strength(ours: float, theirs: float) -> str:
    return next((words for share, words in STRENGTHS if theirs < share * ours), "much stronger than you")


def met_again(roster: Roster, keys: Sequence[str]) -> bool:
    """May the opponent at hand be fought again, on the roads that begin with these?"""
    definition, rival = roster.definition, roster.battle.opponent
    if keys and definition.nemesis and rival == definition.nemesis.force:
        return True
    return any(definition.battles[key].opponent == rival for key in definition.onward(keys) & set(definition.battles))
