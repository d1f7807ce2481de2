"""What an answer does for the mission, in facts to set beside the game's own."""

from collections.abc import Iterator
from typing import Any

from woth_tui.game.account import Account, Course, Fact, con, pro
from woth_tui.scenarios.ai.tactics import BONUS
from woth_tui.scenarios.rules import events
from woth_tui.scenarios.rules.objectives import Aim, Carry, Destroy, Escape, Go, Hold, Hunt, Objective
from woth_tui.scenarios.rules.situation import Figure, Situation
from woth_tui.scenarios.rules.state import facts_of, situation
from woth_tui.scenarios.view import things
from woth_tui.text import fold, one_line

ARRIVING = 0.6  # worths, beside a figure: of getting to where an objective wants it
MOVE = 0.3  # and of each move nearer


def with_mission(course: Course[Any, Any], told: Account) -> Account:
    before, now = situation(course.start.pos), situation(course.end.pos)
    actors = [figure for figure in now.figures if figure.who in told.actors and figure.state == "standing"]
    facts = list(_deeds(course))
    for figure in actors:
        facts += _hazards(course, before, figure)
    for side, objective, bonus in things.objectives(course.start.pos.mission):
        ours = side == course.side
        if objective.met(before, side) is not None or (bonus and not ours):
            continue
        for aim in objective.pursue(before, side) if ours else objective.thwart(before, side):
            for fact in _served(course, before, objective, ours, aim, actors, told.targets):
                facts.append(fact._replace(worth=fact.worth * aim.weight * (BONUS if bonus else 1)))
    # Both sides' objectives may name the same thing, and a line has several figures: the weightiest speaks.
    once = {(fact.kind, fact.subject): fact for fact in sorted(facts, key=lambda fact: abs(fact.worth))}
    facts = sorted(once.values(), key=lambda fact: -abs(fact.worth))
    asides = [fact for fact in facts if fact.kind == "quarry"]  # these follow the attack that they are about
    return told._replace(facts=[*(fact for fact in facts if fact not in asides), *told.facts, *asides])


def _deeds(course: Course[Any, Any]) -> Iterator[Fact]:
    """Each is about the place or prop that a rival answer would only come near."""
    loads = (each for _, each, _ in things.objectives(course.start.pos.mission) if isinstance(each, Carry))
    bound_for = {fold(each.prop): each.place for each in loads}
    for event in course.events:
        if isinstance(event, events.Deed) and event.side == course.side:
            match event:
                case events.PickedUp():
                    yield pro("errand", f"picks up {one_line(event.prop)}", 2, fold(event.prop))
                case events.Delivered():
                    yield pro("errand", f"delivers {one_line(event.prop)}", 5, fold(bound_for[fold(event.prop)]))
                case events.Escaped():
                    yield pro("errand", f"gets away by {one_line(event.place)}", 4, fold(event.place))


def _hazards(course: Course[Any, Any], before: Situation, figure: Figure) -> Iterator[Fact]:
    start = next((each.cell for each in before.standing(figure.side) if each.who == figure.who), None)
    for hazard, cells, soon in things.spreads(course.start.pos):
        name, subject = one_line(hazard.name), (figure.who, hazard.name)
        escaped = 0.0 if start is None else 0.5 if cells >> start & 1 else 0.3 if soon >> start & 1 else 0.0
        if cells >> figure.cell & 1:
            yield con("hazard", f"ends in {name}", escaped - 0.5, subject)
        elif soon >> figure.cell & 1:
            yield con("hazard", f"in the path of {name}", escaped - 0.3, subject)
        else:
            yield pro("hazard", f"clear of {name}", escaped, subject)


def _served(
    course: Course[Any, Any],
    before: Situation,
    objective: Objective,
    ours: bool,
    aim: Aim,
    actors: list[Figure],
    targets: tuple[int, ...],
) -> Iterator[Fact]:
    if isinstance(aim, Hunt) and aim.figure.who in targets and aim.figure.side != course.side:
        yield pro("quarry", f"{aim.figure.name} {_wanted_for(before, objective, aim.figure)}", 0.2)
    if not isinstance(aim, Go) or not aim.cells:
        return
    pos, starts = course.start.pos, {figure.who: figure.cell for figure in aim.figures}
    for figure in (figure for figure in actors if figure.who in starts):
        gap, was = (before.distance(cell, aim.cells) for cell in (figure.cell, starts[figure.who]))
        worth = MOVE * (was - gap) / max(facts_of(pos).stride(pos, course.start.rules, figure.who), 1)
        worth += (0 if gap else ARRIVING) - (0 if was else ARRIVING)
        name, arrived = _goal(before, situation(course.end.pos), objective, ours, aim, figure)
        far = before.grid.length(gap)
        if not gap:
            yield from [pro("errand", arrived, worth, fold(name))] if arrived else ()
        elif gap < was:
            closes = pro("errand", f"closes to {far} from {name}", worth, fold(name))
            yield closes._replace(turned=f"still {far} short of {name}")
        else:
            yield con("errand", f"{far} short of {name}" if was else f"moves away from {name}", worth, fold(name))


def _goal(
    before: Situation, now: Situation, objective: Objective, ours: bool, aim: Go, figure: Figure
) -> tuple[str, str]:
    """What some cells are called, and what it is to be in them, unless a deed says that."""
    if isinstance(objective, Hold):
        name = one_line(objective.place)
        return name, f"{'holds' if now.alone_in(figure.side, aim.cells) else 'contests'} {name}"
    if isinstance(objective, Carry | Escape) and aim.cells == before.place(objective.place):
        return one_line(objective.place), ""
    if isinstance(objective, Destroy):
        name = one_line(objective.prop)
        return name, f"beside {name}, to {'strike' if ours else 'guard'} it"
    if isinstance(objective, Carry) and before.carrier(objective.prop) is None:
        name = one_line(objective.prop)
        return name, "" if ours else f"guards {name}"
    for other in (*before.standing(0), *before.standing(1)):
        if aim.cells == before.grid.around(1 << other.cell):
            friend = other.side == figure.side
            return other.name, f"{'guards' if friend else 'catches up with'} {other.name}"
    return "the runners' path", "in the runners' path"


def _wanted_for(now: Situation, objective: Objective, enemy: Figure) -> str:
    if isinstance(objective, Hold):
        return f"is in {one_line(objective.place)}"
    if isinstance(objective, Carry | Destroy):
        carries = isinstance(objective, Carry) and now.carrier(objective.prop) == enemy
        return f"{'carries' if carries else 'is by'} {one_line(objective.prop)}"
    if isinstance(objective, Escape):
        return f"is making for {one_line(objective.place)}"
    return "is the mission's quarry"
