"""How a campaign ended."""

from woth_tui.campaign.definition import fill
from woth_tui.campaign.roster import Roster
from woth_tui.text import plural


def title(roster: Roster) -> str:
    ending = roster.definition.endings.get(roster.at)
    return ending.name if ending else "The last word"


def story(roster: Roster) -> str:
    definition = roster.definition
    if roster.at in definition.endings:
        return fill(definition.endings[roster.at].text, roster.blanks())
    low, high = sorted(roster.wins)
    victories = plural(high, "victory", "victories")
    if roster.winner is None:
        return f"It ends level, with {victories} each{roster.and_drawn}."
    return f"{roster.sides[roster.winner].name} had the better of it, by {victories} to {low}{roster.and_drawn}."
