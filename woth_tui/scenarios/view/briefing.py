"""The briefing: the story, what wins, what loses, and where those things are."""

import re
from collections.abc import Iterator
from typing import Any

from woth_tui.game.view import SIDES, Card, Line, Mark, Span, line
from woth_tui.geometry.grid import cells_of
from woth_tui.scenarios.rules.mission import Goals
from woth_tui.scenarios.rules.objectives import Escape, Objective, Survive
from woth_tui.scenarios.rules.situation import Situation
from woth_tui.scenarios.rules.state import Progress, situation
from woth_tui.scenarios.view import things
from woth_tui.scenarios.view.sentences import Thing, on_the_table
from woth_tui.text import clean, one_line, some

PROPS_LISTED = 3  # of those that are only in the way


def briefing(pos: Any, names: tuple[str, str], turn_word: str, you: int | None) -> Card:
    """With no side that is `you`, both are spoken of by name."""
    progress: Progress = pos.mission
    now, table = situation(pos), on_the_table(pos, names, turn_word)
    said = [progress.plan.triggers[number].say for number in progress.fired]
    tasks = _both_tasks(progress, now, names) if you is None else _your_task(progress, now, names, you)
    parts = [
        _story(progress, names, you),
        [*tasks, _limit(progress, names, turn_word, you)],
        list(_whereabouts(table)),
        [spans for words in said for spans in paragraphs(words, "warn")],
    ]
    lines = [spans for part in parts if part for spans in ((), *part)][1:]
    return Card("Briefing", lines, _lit(table, now))


def paragraphs(text: str, tone: str = "") -> list[Line]:
    """A single line break in a file is only the end of its author's line."""
    return [line(Span(words, tone)) for part in clean(text).split("\n\n") if (words := one_line(part))]


def _story(progress: Progress, names: tuple[str, str], you: int | None) -> list[Line]:
    """A story that says "you" is told to one side, and to anybody else it is a quotation."""
    story, side = progress.plan.briefing, SIDES.index(progress.plan.told_to)
    if side == you or not re.search(r"\byours?\b|\byou\b", story, re.IGNORECASE):
        return paragraphs(story)
    return [
        line(Span("As told to ", "dim"), Span(names[side], SIDES[side]), Span(":", "dim")),
        *paragraphs(story, "dim"),
    ]


def _orders(goals: Goals, now: Situation) -> str:
    joint = ", and " if goals.need == "all" else ", or "
    return joint.join(_order(objective, now) for objective in goals.objectives)


def _order(objective: Objective, now: Situation) -> str:
    return things.lowered(one_line(objective.goal(now)))


def _your_task(progress: Progress, now: Situation, names: tuple[str, str], you: int) -> Iterator[Line]:
    ours, theirs, enemy = progress.goals(you), progress.goals(1 - you), Span(names[1 - you], SIDES[1 - you])
    if ours.objectives:
        yield line(Span("You must", "good bold"), Span(f" {_orders(ours, now)}.", "title"))
    elif theirs.objectives:
        yield line(Span("You must", "good bold"), Span(" stop ", "title"), enemy, Span(".", "title"))
    else:
        yield line(Span("You must", "good bold"), Span(" leave ", "title"), enemy, Span(" nobody.", "title"))
    if ours.bonus:
        yield line(Span("Bonus:", "warn"), f" {_order(ours.bonus, now)}.")
    ways = [line("if ", enemy, f" can {_orders(theirs, now)}")] if theirs.objectives else []
    failures = list(dict.fromkeys(_failures(ours, now))) if ours.need == "all" or not ours.objectives[1:] else []
    ways += [line(f"if {words}") for words in failures or ["you have nobody left"]]
    rest = (line(", or " if way is ways[-1] else ", ", way) for way in ways[1:])
    yield line(Span("You lose ", "bad"), ways[0], *rest, ".")


def _failures(goals: Goals, now: Situation) -> Iterator[str]:
    for objective in goals.objectives:
        if isinstance(objective, Escape | Survive) and objective.figure:
            yield f"{one_line(now.name_of(objective.figure))} falls"
        elif isinstance(objective, Escape) and objective.count > 1:
            yield f"fewer than {objective.count} can get away"


def _both_tasks(progress: Progress, now: Situation, names: tuple[str, str]) -> Iterator[Line]:
    for side in sorted((0, 1), key=lambda side: not progress.goals(side).objectives):
        goals = progress.goals(side)
        task = _orders(goals, now) or f"stop {names[1 - side]}"
        bonus = f" Bonus: {_order(goals.bonus, now)}." if goals.bonus else ""
        yield line(Span(names[side], SIDES[side]), Span(f" must {task}.", "title"), bonus)
    yield line("A side loses if it has nobody left, or can no longer do its task.")


def _limit(progress: Progress, names: tuple[str, str], turn_word: str, you: int | None) -> Line:
    rule = progress.at_limit
    outcome = {"draw": "it is a draw", "points": "more points win"}.get(rule)
    if outcome is None and you is None:
        outcome = f"victory goes to {names[SIDES.index(rule)]}"
    elif outcome is None:
        outcome = "you win" if SIDES.index(rule) == you else "you lose"
    return line(Span(f"After {turn_word.lower()} {progress.plan.turns},", "warn"), f" if undecided, {outcome}.")


def _is_scenery(thing: Thing) -> bool:
    return thing.tone == "title" and not thing.about


def _whereabouts(table: list[Thing]) -> Iterator[Line]:
    for thing in (thing for thing in table if thing.where and not _is_scenery(thing)):
        yield line(Span(things.capital(thing.name), thing.tone), f": {thing.where}. {thing.about}".rstrip())
    if scenery := [thing.name for thing in table if _is_scenery(thing)]:
        yield line(f"In the way: {some(scenery, PROPS_LISTED)}.")


def _lit(table: list[Thing], now: Situation) -> dict[int, Mark]:
    """Hazards are bright enough as they are."""
    standing = {figure.cell for side in (0, 1) for figure in now.standing(side)}
    wanted = (thing for thing in table if thing.tone not in ("hazard", "omen") and not _is_scenery(thing))
    marks: dict[int, Mark] = {}
    for thing in wanted:
        cells = thing.cells if thing.tone == "place" else now.grid.around(thing.cells)
        marks |= {cell: Mark("beacon") for cell in cells_of(cells) if cell not in standing}
        marks |= {cell: Mark("actor") for cell in standing if thing.cells == 1 << cell}
    return marks
