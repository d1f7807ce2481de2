"""A mission's steps. With a mission, a game pushes these in place of its own test for victory:

`TurnStarts` as each turn starts, `REVIEW` after each move or attack has been resolved, and `TurnEnds` as a turn ends.
"""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Roll
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Count, Dice, Side, put
from woth_tui.geometry.grid import cells_of
from woth_tui.scenarios.rules import events
from woth_tui.scenarios.rules.mission import PLAYERS, Goals, Trigger
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold
from woth_tui.scenarios.rules.situation import Figure, Held, Situation
from woth_tui.scenarios.rules.state import (
    NOTICE,
    Due,
    Progress,
    cells_in,
    changed,
    facts_of,
    free_cell,
    hazard_cells,
    situation,
    with_arrival,
)
from woth_tui.text import fold

AnyPlay = Play[Any, Any]
HITS_PROP = 4  # on each die


def _figure(pos: Any, who: int) -> Figure:
    return next(figure for figure in facts_of(pos).figures(pos) if figure.who == who)


def _change_prop(play: AnyPlay, number: int, **changes: Any) -> None:
    props = play.pos.mission.props
    play.pos = changed(play.pos, props=put(props, number, replace(props[number], **changes)))


def drop(play: AnyPlay, who: int) -> None:
    """A figure lets go of whatever it carries, which lands on the nearest free cell."""
    for number, state in enumerate(play.pos.mission.props if play.pos.mission else ()):
        if state.carrier == who:
            figure = _figure(play.pos, who)
            cell = free_cell(play.pos, 1 << figure.cell)
            cell = figure.cell if cell is None else cell
            _change_prop(play, number, carrier=None, cell=cell)
            play.emit(events.Dropped(figure.name, figure.side, cell, play.pos.mission.plan.props[number].name))


def orders(goals: Goals, now: Situation) -> str:
    """A side's objectives as one sentence; empty if it has none."""
    first, *rest = [objective.goal(now) for objective in goals.objectives] or [""]
    joint = ", and " if goals.need == "all" else ", or "
    return joint.join([first, *(text[0].lower() + text[1:] for text in rest)])


# The review


class Review(Step, frozen=True, tag="mission-review"):
    """Take note of whatever has just changed, and see whether that decides the battle."""

    def lapsed(self, play: AnyPlay) -> bool:
        return play.pos.mission is None

    def run(self, play: AnyPlay) -> None:
        figures = facts_of(play.pos).figures(play.pos)
        self.note_fallen(play, figures)
        if play.pos.mission.props:
            self.move_props(play, figures)
        before, now = play.pos, situation(play.pos)
        for number, trigger in enumerate(play.pos.mission.plan.triggers):
            if number not in play.pos.mission.fired and _happened(trigger, now):
                fire(play, number)
        self.let_out(play, now)
        if result := verdict(play.pos.mission, now if play.pos is before else situation(play.pos)):
            play.finish(*result)

    def note_fallen(self, play: AnyPlay, figures: list[Figure]) -> None:
        known = play.pos.mission.fallen
        if fresh := [each.who for each in figures if each.state in ("down", "fallen") and each.who not in known]:
            play.pos = changed(play.pos, fallen=(*known, *fresh))

    def move_props(self, play: AnyPlay, figures: list[Figure]) -> None:
        standing = {figure.who: figure for figure in figures if figure.state == "standing"}
        for number, prop in enumerate(play.pos.mission.plan.props):
            state = play.pos.mission.props[number]
            if not prop.carried or state.done:
                continue
            if state.carrier is None:
                allowed = (figure for figure in standing.values() if prop.only in (None, PLAYERS[figure.side]))
                if (carrier := next((each for each in allowed if each.cell == state.cell), None)) is None:
                    continue
                _change_prop(play, number, carrier=carrier.who)
                play.emit(events.PickedUp(carrier.name, carrier.side, carrier.cell, prop.name))
            elif (carrier := standing.get(state.carrier)) is None:
                drop(play, state.carrier)
                continue
            if _destinations(play.pos, prop.name) >> carrier.cell & 1:
                _change_prop(play, number, carrier=None, cell=carrier.cell, done=True)
                play.emit(events.Delivered(carrier.name, carrier.side, carrier.cell, prop.name))

    def let_out(self, play: AnyPlay, now: Situation) -> None:
        gone: set[int] = set()
        for side in (0, 1):
            for way in play.pos.mission.goals(side).everything:
                if isinstance(way, Escape) and not way.met(now, side):
                    for runner in way.runners(now, side):
                        if now.place(way.place) >> runner.cell & 1 and runner.who not in gone:
                            gone.add(runner.who)
                            _escape(play, runner, way.place)


def _escape(play: AnyPlay, runner: Figure, place: str) -> None:
    drop(play, runner.who)
    play.pos = facts_of(play.pos).left(play.pos, runner.who)
    play.emit(events.Escaped(runner.name, runner.side, runner.cell, place))


REVIEW = Review()


def _destinations(pos: Any, prop: str) -> int:
    progress, cells = pos.mission, 0
    for objective in (*progress.goals(0).everything, *progress.goals(1).everything):
        if isinstance(objective, Carry) and fold(objective.prop) == fold(prop):
            cells |= cells_in(facts_of(pos).grid, progress.plan, (objective.place,))
    return cells


def _happened(trigger: Trigger, now: Situation) -> bool:
    sides = (0, 1) if trigger.by is None else (PLAYERS.index(trigger.by),)
    if trigger.falls:
        return now.has_fallen(trigger.falls)
    if trigger.enters:
        return any(now.standing(side, now.place(trigger.enters)) for side in sides)
    carrier = now.carrier(trigger.taken) if trigger.taken else None
    return carrier is not None and carrier.side in sides


def fire(play: AnyPlay, number: int) -> None:
    progress: Progress = play.pos.mission
    trigger, facts = progress.plan.triggers[number], facts_of(play.pos)
    due = (Due(number, progress.turn if trigger.turn else progress.turn + NOTICE),) if trigger.bring else ()
    play.pos = changed(play.pos, fired=(*progress.fired, number), due=(*progress.due, *due))
    if trigger.say:
        play.emit(events.Said(trigger.say))
    for kind, area in trigger.ground.items():
        cells = cells_in(facts.grid, progress.plan, area)
        play.pos = facts.with_ground(play.pos, play.rules, kind, cells)
        play.emit(events.GroundChanged(kind, tuple(cells_of(cells))))
    for side, goals in enumerate((trigger.p1, trigger.p2)):
        if goals:
            play.emit(events.GoalsChanged(side, orders(goals, situation(play.pos))))


def verdict(progress: Progress, now: Situation) -> tuple[int | None, str] | None:
    """The winner and the reason, if the mission is decided."""
    goals = progress.goals(0), progress.goals(1)
    met = [goals[side].met(now, side) for side in (0, 1)]
    if all(met):
        return None, "both sides did what they came for"
    for side in (0, 1):
        if met[side]:
            done = [objective for objective in goals[side].objectives if objective.met(now, side)]
            deed = orders(Goals(tuple(done)), now)
            return side, f"the mission is done ({deed[0].lower()}{deed[1:]})"
    beaten = [side for side in (0, 1) if met[side] is False or not now.left(side)]
    if len(beaten) == 2 and not now.over:
        return None, "neither side can do what it came for"
    if len(beaten) == 1 and not (now.over and now.left(beaten[0])):
        return 1 - beaten[0], "the enemy's mission has failed" if now.left(beaten[0]) else "the enemy has nobody left"
    return _at_limit(progress, now) if now.over else None


def _at_limit(progress: Progress, now: Situation) -> tuple[int | None, str]:
    rule, (first, second) = progress.plan.at_limit, now.points
    if rule == "p1" or rule == "p2":
        return PLAYERS.index(rule), "time is up"
    if rule == "points" and first != second:
        return int(second > first), f"time is up, with more points, {max(now.points)} to {min(now.points)}"
    return None, "time is up"


# Turns


class TurnStarts(Step, frozen=True, tag="mission-turn-starts"):
    turn: Count

    def lapsed(self, play: AnyPlay) -> bool:
        return play.pos.mission is None

    def run(self, play: AnyPlay) -> None:
        play.pos = changed(play.pos, turn=self.turn)
        triggers = play.pos.mission.plan.triggers
        for number, trigger in enumerate(triggers):
            if trigger.turn == self.turn and number not in play.pos.mission.fired:
                fire(play, number)
        waiting = play.pos.mission.due
        play.pos = changed(play.pos, due=tuple(due for due in waiting if due.turn > self.turn))
        before = len(facts_of(play.pos).figures(play.pos))
        for due in waiting:
            for arrival in triggers[due.trigger].bring if due.turn <= self.turn else ():
                play.pos = with_arrival(play.pos, play.rules, arrival)
        for figure in facts_of(play.pos).figures(play.pos)[before:]:
            play.emit(events.Reinforced(figure.name, figure.side, figure.cell))
        play.then(REVIEW)


class TurnEnds(Step, frozen=True, tag="mission-turn-ends"):
    """Props are struck, hazards hit, and then places are held. `sides` are those that played in the turn."""

    sides: tuple[Side, ...]

    def lapsed(self, play: AnyPlay) -> bool:
        return play.pos.mission is None

    def run(self, play: AnyPlay) -> None:
        now = situation(play.pos)
        play.then(*self.strikes(play.pos.mission, now), REVIEW, *self.burns(play.pos, now), Tally(), REVIEW)

    def strikes(self, progress: Progress, now: Situation) -> Iterator[Step]:
        for side in self.sides:
            wanted = {fold(each.prop) for each in progress.goals(side).everything if isinstance(each, Destroy)}
            for number, prop in enumerate(progress.plan.props):
                beside = now.grid.around(1 << progress.props[number].cell) if fold(prop.name) in wanted else 0
                yield from (StrikeProp(figure.who, number) for figure in now.standing(side, beside))

    def burns(self, pos: Any, now: Situation) -> Iterator[Step]:
        for number, hazard in enumerate(pos.mission.plan.hazards):
            cells = hazard_cells(pos, hazard, pos.mission.turn)
            yield from (HazardHits(figure.who, number) for side in self.sides for figure in now.standing(side, cells))


class StrikeProp(Step, frozen=True, tag="mission-strike-prop"):
    who: Count
    prop: Count

    def lapsed(self, play: AnyPlay) -> bool:
        done = play.pos.mission.props[self.prop].done
        return bool(done or not facts_of(play.pos).blows(play.pos, play.rules, self.who))

    def ask(self, play: AnyPlay) -> Roll:
        return Roll(facts_of(play.pos).blows(play.pos, play.rules, self.who), cuts=(HITS_PROP,))

    def prompt(self, play: AnyPlay) -> str:
        return f"{_figure(play.pos, self.who).name} strikes {play.pos.mission.plan.props[self.prop].name}."

    def roller(self, play: AnyPlay, die: int) -> int:
        return _figure(play.pos, self.who).side

    def rolled(self, play: AnyPlay, dice: Dice) -> None:
        prop, state = play.pos.mission.plan.props[self.prop], play.pos.mission.props[self.prop]
        hits, figure = min(state.hits + sum(die >= HITS_PROP for die in dice), prop.hits), _figure(play.pos, self.who)
        _change_prop(play, self.prop, hits=hits, done=hits == prop.hits)
        left = prop.hits - hits
        play.emit(events.PropStruck(figure.name, figure.side, figure.cell, prop.name, state.cell, dice, left))


class HazardHits(Step, frozen=True, tag="mission-hazard"):
    who: Count
    hazard: Count

    def lapsed(self, play: AnyPlay) -> bool:
        return _figure(play.pos, self.who).state != "standing"

    def run(self, play: AnyPlay) -> None:
        figure = _figure(play.pos, self.who)
        play.emit(events.Caught(figure.name, figure.side, figure.cell, play.pos.mission.plan.hazards[self.hazard].name))
        play.then(REVIEW)
        facts_of(play.pos).harm(play, self.who)


class Tally(Step, frozen=True, tag="mission-tally"):
    def run(self, play: AnyPlay) -> None:
        progress, now = play.pos.mission, situation(play.pos)
        held = {(each.side, each.place): each.turns for each in progress.held}
        for side in (0, 1):
            holds = (each for each in progress.goals(side).everything if isinstance(each, Hold) and each.turns)
            for key, name in {fold(hold.place): hold.place for hold in holds}.items():
                if now.alone_in(side, now.place(key)):
                    held[side, key] = held.get((side, key), 0) + 1
                    play.emit(events.PlaceHeld(side, name, held[side, key]))
        counts = tuple(Held(side, place, turns) for (side, place), turns in held.items())
        play.pos = changed(play.pos, held=counts, ended=progress.ended + 1)
