"""A mission's things in words: what is in a cell, and where everything is."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from woth_tui.game.view import SIDES
from woth_tui.scenarios.rules.mission import Arrival, Prop
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold
from woth_tui.scenarios.rules.situation import Situation
from woth_tui.scenarios.rules.state import Progress, facts_of, situation
from woth_tui.scenarios.rules.steps import HITS_PROP
from woth_tui.scenarios.view import things
from woth_tui.text import fold, one_line, plural


class Thing(NamedTuple):
    name: str
    tone: str
    cells: int
    where: str
    about: str  # what a briefing must say of it
    rule: str  # and what else there is to know


def on_the_table(pos: Any, names: tuple[str, str], turn_word: str) -> list[Thing]:
    now, turn = situation(pos), turn_word.lower()
    found = (*_figures(pos, now, names), *_props(pos, now, names, turn), *_places(pos, now, names))
    return [thing._replace(name=one_line(thing.name)) for thing in (*found, *_dangers(pos, now, names, turn))]


def _figures(pos: Any, now: Situation, names: tuple[str, str]) -> Iterator[Thing]:
    bosses = dict(things.bosses(pos.mission, now))
    for figure in dict.fromkeys((*things.marked(pos.mission, now), *bosses)):
        about = _boss(pos, bosses[figure]) if figure in bosses else ""
        rule = _wanted(pos.mission, now, names, "figure", figure.name)
        yield Thing(figure.name, SIDES[figure.side], 1 << figure.cell, f"at {now.grid.names[figure.cell]}", about, rule)


def _boss(pos: Any, boss: Arrival) -> str:
    habits = {trait: facts_of(pos).habit(trait, amount) for trait, amount in boss.traits.items()}
    numbers = "".join(f", {one_line(trait)} {amount:+}" for trait, amount in boss.traits.items() if not habits[trait])
    told = "".join(f" Its habit: {habit}." for habit in habits.values() if habit)
    return f"A boss: {plural(boss.lives, 'extra life', 'extra lives')}{numbers}.{told}"


def _props(pos: Any, now: Situation, names: tuple[str, str], turn: str) -> Iterator[Thing]:
    progress: Progress = pos.mission
    for prop, state in zip(progress.plan.props, progress.props, strict=True):
        if state.done and not prop.carried:
            continue
        cell, carrier = now.prop_cell(prop.name), now.carrier(prop.name)
        where = f"{f'with {carrier.name} ' if carrier else ''}at {now.grid.names[cell]}"
        about, rule = _prop_words(progress, prop, state.hits, names, turn)
        if carrier:
            about, rule = "", "It slows its carrier, and drops if that one falls."
        elif state.done:
            about, rule = "Delivered.", ""
        rule = f"{rule} {_wanted(progress, now, names, 'prop', prop.name)}".strip()
        yield Thing(prop.name, "warn" if prop.carried else "title", 1 << cell, where, about, rule)


def _prop_words(progress: Progress, prop: Prop, hits: int, names: tuple[str, str], turn: str) -> tuple[str, str]:
    if prop.carried:
        only = f"Only {names[SIDES.index(prop.only)]} can. " if prop.only else ""
        return "End a move on it to pick it up.", f"{only}It slows its carrier."
    aims = (objective for _, objective, _ in things.objectives(progress) if isinstance(objective, Destroy))
    if not any(fold(aim.prop) == fold(prop.name) for aim in aims):
        return "", "It is in the way."
    rule = f"It is in the way. As a {turn} ends, each attacker beside it rolls, and hits on {HITS_PROP} or more."
    return f"It can take {plural(prop.hits - hits, 'more hit' if hits else 'hit')}.", rule


def _places(pos: Any, now: Situation, names: tuple[str, str]) -> Iterator[Thing]:
    for name in pos.mission.plan.places:
        cells = now.place(name)
        rule = _wanted(pos.mission, now, names, "place", name)
        yield Thing(name, "place", cells, things.where(now.grid, cells), "", rule or "A named place.")


def _dangers(pos: Any, now: Situation, names: tuple[str, str], turn: str) -> Iterator[Thing]:
    for hazard, cells, soon in things.spreads(pos):
        pace = turn if hazard.spreads == 1 else plural(hazard.spreads, turn)
        about = f"Hits whoever ends a {turn} in it." + (f" Spreads every {pace}." if hazard.spreads else "")
        if cells:
            yield Thing(hazard.name, "hazard", cells, things.where(now.grid, cells), about, "")
        if soon and cells:
            yield Thing(f"{hazard.name} next", "omen", soon, "", "", "It is about to spread here.")
        elif not cells and hazard.starts <= now.turns:
            where = f"from {turn} {hazard.starts}" + (f", {things.where(now.grid, soon)}" if soon else "")
            yield Thing(hazard.name, "omen", soon, where, about, "")
    for each in things.coming(pos):
        where = f"near {now.grid.names[each.cell]} in {turn} {each.turn}"
        about = f"For {names[each.side]}: {each.who}." + (f" {_boss(pos, each.arrival)}" if each.arrival.lives else "")
        yield Thing("reinforcements", SIDES[each.side], 1 << each.cell, where, about, "")


def _wanted(progress: Progress, now: Situation, names: tuple[str, str], field: str, name: str) -> str:
    """The objectives that name a figure, a prop or a place."""
    said = []
    for side, objective, bonus in things.objectives(progress):
        named = getattr(objective, field, None)
        if named and fold(now.name_of(named) if field == "figure" else named) == fold(name):
            said.append(f"{names[side]} {'may' if bonus else 'must'} {things.lowered(objective.goal(now))}.")
            if field == "place" and isinstance(objective, Carry | Escape):
                said.append("Ending a move here does it.")
            elif isinstance(objective, Hold):
                said.append("One enemy in it spoils that.")
    return one_line(" ".join(said))


def sentence(thing: Thing) -> str:
    start = f"{things.capital(thing.name)}, {thing.where}." if thing.where else f"{things.capital(thing.name)}:"
    return " ".join(filter(None, (start, thing.about, thing.rule)))


def described(classic: list[str], here: list[Thing]) -> list[str]:
    """A game's own words on a cell, with the mission's."""
    if not here:
        return classic
    short, *long = classic
    named = [things.brief(thing.name) for thing in here if thing.name not in short]
    return ["; ".join([*named, short]), *(long or [f"{things.capital(short)}."]), *map(sentence, here)]
