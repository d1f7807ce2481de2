"""The panels beside the map, for a scenario and for one that is being made."""

from collections.abc import Iterable

from woth_tui.game.view import SIDES, Line, Panel, Span, dice, fitted, line, plain
from woth_tui.games.hexbattle.generator import armies
from woth_tui.games.hexbattle.generator.model import Scenario, Sector
from woth_tui.games.hexbattle.generator.sectors import SECTOR_NAMES, due_words, number_of
from woth_tui.games.hexbattle.generator.state import SIDE_NAMES, Draft
from woth_tui.games.hexbattle.generator.tables import Generator, ScenarioRules
from woth_tui.games.hexbattle.generator.view import log, sentences
from woth_tui.games.hexbattle.generator.view.board import GLYPHS, muster_roll
from woth_tui.games.hexbattle.generator.view.counters import MARKER, badge, troop_kind
from woth_tui.games.hexbattle.rules.troops import TROOPS
from woth_tui.geometry.layout import Size
from woth_tui.text import one_line, plural

INITIALS = ("NW", "NC", "NE", "SW", "SC", "SE")
GROUND_KEY = "  ".join(f"{glyph} {kind}" for kind, glyph in GLYPHS.items()) + f"  {MARKER} marker"
BANNER_KEY = "NORTH is in capitals, south is not. Light is green, Medium blue, Heavy red"
SMALL_KEY = "INF foot  BOW ranged  CAV horse; dwarves DWF DBW; goblins GOB GBW GCV"
LARGE_KEY = "After the banner, D is dwarves and G goblins. /\\ and \\/ show the facing"


def legend(large: bool) -> list[str]:
    return [GROUND_KEY, BANNER_KEY, LARGE_KEY if large else SMALL_KEY]


def roll_lines(sectors: Iterable[Sector], table: Generator) -> list[Line]:
    """Each fits in 24 columns."""
    return [line(INITIALS[number_of(s)], dice([s.roll]), " ", due_words(s, table)) for s in sectors]


def army_lines(scenario: Scenario, side: int, rules: ScenarioRules) -> list[Line]:
    """Each kind of unit with its code and hexes, then the trade and the council."""
    army = scenario.armies[side]
    return [
        *(
            line(badge(kind, side), f" {len(hexes)} {title} ", Span(" ".join(hexes), "dim"))
            for kind, title, hexes in muster_roll(army, rules.council)
        ),
        *map(line, sentences.trade_words(scenario, side)),
        line(f"Council: {army.council.name}"),
        *(line(Span(text, "dim")) for text in sentences.council_lines(army.council, rules.council)),
    ]


def rolls_panel(scenario: Scenario, table: Generator) -> Panel:
    rows = [line(f"{SECTOR_NAMES[number_of(s)]:<13}{sentences.roll_words(s, table)}") for s in scenario.sectors]
    return Panel("Rolls", rows)


def scenario_panels(scenario: Scenario, rules: ScenarioRules) -> list[Panel]:
    titles = [f"{SIDE_NAMES[side]}: {plural(len(army.units), 'unit')}" for side, army in enumerate(scenario.armies)]
    sides = [Panel(titles[side], army_lines(scenario, side, rules), SIDES[side]) for side in (0, 1)]
    return [*sides, *([rolls_panel(scenario, rules.generator)] if scenario.sectors else [])]


def sheet_panels(scenario: Scenario, rules: ScenarioRules) -> list[Panel]:
    """What a printed sheet needs that the starting position does not tell."""
    start = f"{SIDE_NAMES[scenario.first]} goes first." if scenario.mission else sentences.headline(scenario)
    sides = [
        Panel(
            f"{SIDE_NAMES[side]}: {plural(len(army.units), 'unit')}",
            [*map(line, sentences.trade_words(scenario, side)), line(f"Council: {army.council.name}")],
        )
        for side, army in enumerate(scenario.armies)
    ]
    rolls = Panel("Terrain rolls", rolls_panel(scenario, rules.generator).lines)
    return [Panel("The battle", [line(f"{start} Seed {scenario.seed}.")]), *sides, rolls]


def brief(scenario: Scenario, broken: int, with_armies: bool) -> list[Line]:
    """A scenario in a few lines, to go beside its map."""
    sides = [
        line(log.side_span(side), f" {len(army.units)}, {army.council.name}")
        for side, army in enumerate(scenario.armies)
    ]
    rows = [
        line(sentences.headline(scenario)),
        *(sides if with_armies else []),
        line(Span(f"Breaks {plural(broken, 'rule')}." if broken else "", "warn")),
        line(Span(one_line(scenario.notes), "dim")),
    ]
    return [row for row in rows if row]


def _tone(limit: armies.Limit) -> str:
    if not limit.kept:
        return "warn"
    if limit.at_least:
        return "good"
    return "dim" if limit.have == limit.bound else ""


def _codes(keys: Iterable[str], side: int, width: int) -> list[Line]:
    """Units as a count and a code for each kind, wrapped."""
    keys, rows = list(keys), [line()]
    for key, troop in TROOPS.items():
        if count := keys.count(key):
            entry = line(f"{count} ", badge(troop_kind(troop), side), " ")
            if len(plain(rows[-1]) + plain(entry)) > width + 1:
                rows.append(line())
            rows[-1] = line(rows[-1], entry)
    return [row for row in rows if row]


def _recruiting(pos: Draft, side: int, table: Generator, width: int) -> list[Line]:
    force, terms = pos.forces[side], pos.terms(side, table)
    spent = f" spent {armies.in_units(terms.spent(force.tally))} of {terms.allowance}"
    limits = [
        line(Span(f"{limit.label:<14}{limit.have:>2} {sentences.bound_words(limit)}", _tone(limit)))
        for limit in armies.limits_in_sight(force.tally, terms)
    ]
    return [line(log.side_span(side), spent), *limits, *_codes(force.waiting, side, width)]


def _placing(pos: Draft, side: int, table: Generator, width: int) -> list[Line]:
    force, least = pos.forces[side], table.units_per_section
    counts = sentences.section_counts(unit.cell for unit in force.units).items()
    sections = [Span(f" {name[0].upper()} {n}/{least}", "good" if n >= least else "warn") for name, n in counts]
    return [line(log.side_span(side), *sections), *_codes(force.waiting, side, width)]


def summary(pos: Draft, rules: ScenarioRules, room: Size) -> list[Line]:
    width = room.columns
    table = rules.generator
    if pos.phase == "placing":
        rows = [row for side in (0, 1) for row in _placing(pos, side, table, width)]
    elif pos.phase == "armies" and pos.active is not None:
        rows = _recruiting(pos, pos.active, table, width)
    else:
        rows = roll_lines(pos.sectors, table)
    return [fitted(row, width) for row in rows[: room.rows]]


def panels(pos: Draft, rules: ScenarioRules) -> list[Panel]:
    table, scenario = rules.generator, pos.scenario()
    key = Panel("Key", [line(Span(text, "dim")) for text in legend(large=False)])
    if pos.name:
        return [*scenario_panels(scenario, rules), key]
    if pos.allowance is None:
        return [rolls_panel(scenario, table), key]
    cards = []
    for side, force in enumerate(pos.forces):
        rows = (_placing if pos.phase == "placing" else _recruiting)(pos, side, table, 40)
        hires = [f"May hire {force.hires} units"] if force.hires != "human" and pos.phase == "armies" else []
        council = [f"Council: {force.council.name}"] if force.council else []
        notes = map(line, [*hires, *sentences.trade_words(scenario, side), *council])
        cards.append(Panel(SIDE_NAMES[side], [*rows, *notes], SIDES[side]))
    return [*cards, key]
