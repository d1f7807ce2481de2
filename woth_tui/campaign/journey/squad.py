"""Who of a company takes the field, and who gets away when it withdraws."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from msgspec.structs import replace

from woth_tui.aftermath.forces import Force, Report
from woth_tui.aftermath.progression import Progression
from woth_tui.campaign.roster import Roster
from woth_tui.errors import UserError
from woth_tui.geometry.grid import cells_of
from woth_tui.scenarios.rules.state import facts_of

EDGE = "north"  # p1's own
WORST_ODDS = 4  # in six, of being caught


def spare(roster: Roster) -> int:
    """How many must sit out."""
    company = roster.definition.company
    return max(len(roster.force.ranked("ranker")) - company.squad, 0) if company else 0


def suggested(rules: Progression, roster: Roster) -> tuple[str, ...]:
    """The weakest sit out, and before them the hurt, who need to."""
    order = sorted(roster.force.ranked("ranker"), key=lambda f: 2 * rules.might_of(f) - rules.might_of(f.rested()))
    return tuple(fighter.id for fighter in order[: spare(roster)])


def without(force: Force, ids: Iterable[str]) -> Force:
    benched = set(ids)
    return force.having(fighter for fighter in force.fighters if fighter.id not in benched)


def sides(roster: Roster) -> tuple[Force, Force]:
    """Those who fight the battle at hand."""
    return without(roster.force, roster.benched), roster.sides[1]


def benching(roster: Roster, ids: Iterable[str]) -> Roster:
    benched, rankers = tuple(dict.fromkeys(ids)), {fighter.id for fighter in roster.force.ranked("ranker")}
    if not rankers.issuperset(benched):
        raise UserError("Only the rank and file can sit a battle out.")
    if len(benched) != spare(roster):
        raise UserError(f"{spare(roster)} must sit this battle out, and not {len(benched)}.")
    return replace(roster, benched=benched)


def may_withdraw(roster: Roster) -> bool:
    """From any of a company's battles but the one whose loss is the end."""
    definition = roster.definition
    return definition.company is not None and definition.endings.keys().isdisjoint(roster.battle.defeat.roads)


def stragglers(battle_rules: Any, pos: Any) -> dict[str, int]:
    """For each of p1's figures on the table, by name: its chances in six of being caught, if p1 withdrew now.

    One that is within a move of its own edge is safe, and each further move is one chance more.
    """
    facts, risks = facts_of(pos), {}
    edge = list(cells_of(facts.grid.area((EDGE,))))
    for figure in facts.figures(pos):
        if figure.side == 0 and figure.state in ("standing", "down"):
            cells = min(facts.grid.distance(figure.cell, cell) for cell in edge)
            moves = ceil(cells / max(facts.stride(pos, battle_rules, figure.who), 1))
            risks[figure.name] = min(max(moves - 1, 0), WORST_ODDS)
    return risks


def withdrawn(rules: Progression, force: Force, pos: Any, report: Report) -> Report:
    """There is no pay, and only those who brought somebody down learn anything. The fallen have their own roll."""
    by_name = stragglers(rules.battle, pos)
    risks = {fighter.id: by_name.get(fighter.name, 0) for fighter in force.ranked("leader", "ranker")}
    showings = (each if each.fell else replace(each, caught_on=risks.get(each.id, 0)) for each in report.showings)
    showings = (each if each.victims else replace(each, experience=()) for each in showings)
    return replace(report, withdrew=True, showings=tuple(showings), income=((), report.income[1]))
