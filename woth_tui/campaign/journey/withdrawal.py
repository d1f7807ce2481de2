"""What a company is told before it withdraws from a battle."""

from itertools import groupby

from woth_tui.aftermath.progression import Progression
from woth_tui.campaign import course
from woth_tui.campaign.journey import nemesis, squad
from woth_tui.campaign.roster import Roster
from woth_tui.match.match import Match
from woth_tui.text import some

NAMED = 14  # in one sentence


def terms(rules: Progression, roster: Roster, match: Match) -> list[str]:
    """Who gets away, who risks what, and the price: read from the report that withdrawing now would give."""
    play = match.play.copy()
    play.finish(1, "")
    report = course.after_battle(rules, roster, play, match.events, resigned=True).report
    assert report is not None
    shown = [(fighter.name, each) for each in report.showings if (fighter := roster.force.find(each.id))]
    standing = sorted(((each.caught_on, name) for name, each in shown if not each.fell), key=lambda pair: pair[0])
    lines = []
    for risk, group in groupby(standing, key=lambda pair: pair[0]):
        names = some([name for _, name in group], NAMED)
        lines.append(f"{risk} in 6 to be caught: {names}." if risk else f"Safe: {names}.")
    if fallen := [name for name, each in shown if each.fell]:
        lines.append(f"Fallen already: {some(fallen, NAMED)}.")
    if any(risk for risk, _ in standing):
        lines.append(f"The caught roll as the fallen do. Within a move of the {squad.EDGE} edge, nobody is caught.")
    chased = roster.trek.lead is not None and not nemesis.at_hand(roster)
    price = f"the prize, and {roster.grudge.name} gains a day" if chased else "the prize"
    return [*lines, f"You lose {price}. You keep your heart and your purse, unlike in a defeat."]
