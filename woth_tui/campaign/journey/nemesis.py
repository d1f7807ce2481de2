"""The one named enemy who follows the force: how close it is, what it remembers, and what it says."""

from msgspec.structs import replace

from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath
from woth_tui.campaign.definition import fill
from woth_tui.campaign.roster import Roster
from woth_tui.text import plural, some

FLEE = "run-for-it"  # a road that leads nowhere, but buys time
BLANKS = ("victim", "victor", "where")
IN_SIGHT = 2  # days: so near, the force can turn and fight
DAYS_GAINED = 2  # by fleeing


def at_hand(roster: Roster) -> bool:
    return roster.definition.nemesis is not None and roster.at in roster.definition.nemesis.battles


def next_battle(roster: Roster) -> str | None:
    """If it is near enough to fight."""
    plan, lead = roster.definition.nemesis, roster.trek.lead
    if plan is None or lead is None or lead > IN_SIGHT:
        return None
    return plan.battles[roster.grudge.met % len(plan.battles)]


def caught_up(roster: Roster) -> bool:
    return roster.trek.lead is not None and roster.trek.lead <= 0


def to_the_death(roster: Roster) -> bool:
    """Would its next fall be its last?"""
    return roster.definition.nemesis is not None and roster.grudge.falls + 1 >= roster.definition.nemesis.falls


def price_of_flight(roster: Roster) -> int:
    return (roster.force.purse + 1) // 2


def flee(roster: Roster) -> Roster:
    roster = roster.with_forces(roster.force.paid(-price_of_flight(roster)))
    return replace(roster, trek=replace(roster.trek, lead=DAYS_GAINED), grudge=replace(roster.grudge, fled=True))


def remembering(rules: Progression, roster: Roster, aftermath: Aftermath) -> Roster:
    """After a meeting it starts again from far behind, if it lives."""
    plan, report, grudge = roster.definition.nemesis, aftermath.report, roster.grudge
    assert plan is not None
    own = next(each for each in report.showings if each.id == aftermath.named)
    grudge = replace(grudge, met=grudge.met + 1, fled=False)
    dead = [grave.fighter.name for grave in aftermath.graves if grave.force == roster.force.key]
    if victims := [name for name in dead if name in own.victims] or dead:
        grudge = replace(grudge, victim=victims[0], killed_at=aftermath.name)
    if own.fell:
        grudge = replace(grudge, falls=grudge.falls + 1)
    if own.fell or report.winner == 0:
        strikers = (aftermath.anyone(each.id) for each in report.showings if grudge.name in each.victims)
        victor = next(filter(None, strikers), roster.force.fighters[0])
        grudge = replace(grudge, victor=victor.name, beaten_at=aftermath.name)
    alive = roster.forces[plan.force].find(own.id) is not None
    return replace(roster, grudge=grudge, trek=replace(roster.trek, lead=plan.lead if alive else None))


def taunt(roster: Roster) -> str:
    """What it says as they meet."""
    plan, grudge = roster.definition.nemesis, roster.grudge
    assert plan is not None
    names = roster.blanks() | {"victim": grudge.victim, "victor": grudge.victor, "where": ""}
    said = [fill(plan.says.killed, names | {"where": grudge.killed_at})] if grudge.victim else []
    said += [fill(plan.says.beaten, names | {"where": grudge.beaten_at})] if grudge.victor else []
    return "\n".join(said) or fill(plan.says.again if grudge.met else plan.says.first, names)


def news(roster: Roster) -> list[str]:
    """All that is known of it, in sentences."""
    grudge, lead, fighter = roster.grudge, roster.trek.lead, roster.nemesis
    lines = [f"Killed {grudge.victim} at {grudge.killed_at}."] if grudge.victim else []
    if fighter is None or lead is None:
        return [*lines, f"Slain by {grudge.victor} at {grudge.beaten_at}."] if grudge.name else []
    if grudge.victor:
        lines.append(f"Beaten by {grudge.victor} at {grudge.beaten_at}.")
    if scars := [trait.name for trait in fighter.traits if trait.injury]:
        lines.append(f"Scars: {some(scars, 3)}.")
    if to_the_death(roster):
        lines.append("The next fall will be the last.")
    if not at_hand(roster) or roster.stage == "road":
        lines.append(f"{plural(lead, 'day').capitalize()} behind you." if lead > 0 else "Has caught up with you.")
    return lines
