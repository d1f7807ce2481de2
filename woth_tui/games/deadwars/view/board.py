"""The position, drawn and described."""

from functools import lru_cache
from typing import Any

from woth_tui.game.view import SIDES, Line, Panel, Span, Status, Tile, fitted, line, side_by_side
from woth_tui.games.deadwars.rules.actions import needs, succeeds
from woth_tui.games.deadwars.rules.ground import CENTRE, HARD, OPEN, SOFT, WALL, ground
from woth_tui.games.deadwars.rules.movement import engaged
from woth_tui.games.deadwars.rules.profiles import NO_SAVE, profile, stat
from woth_tui.games.deadwars.rules.rounds import points_standing
from woth_tui.games.deadwars.rules.shrines import claimants, holder, shrine_cells, shrine_name, surroundings, zones
from woth_tui.games.deadwars.rules.state import OFF, Figure, Position
from woth_tui.games.deadwars.rules.tables import ACTIONS, Rules
from woth_tui.games.deadwars.view.cards import item_notes, kit_line, stat_cells, stat_line
from woth_tui.games.deadwars.view.log import ap_words, gods_dice, lives, name, side_name
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import TABLE, XY, gap2
from woth_tui.text import fit

SET_UP = ("edge", "deploy", "shrines")
SUMMARY_LINES = 10
_GROUND = {WALL: ("##", "wall"), HARD: ("==", "cover"), SOFT: ('""', "forest"), OPEN: (". ", "open")}
_KEY = ('## wall  == hard cover  "" soft cover', "* life  ! danger  + in the bag  x_ down")
_GROUND_NAMES = {WALL: "wall", HARD: "hard cover", SOFT: "soft cover", OPEN: "open ground"}


def label(figure: Figure) -> str:
    return figure.label if figure.side else figure.label.upper()


def status(pos: Position, rules: Rules) -> Status:
    if pos.round:
        phase = "draw" if not pos.act else "spend" if pos.act.dice else "declare"
        # Only the present phase is listed, since the prompt says as much and the row is needed.
        return Status(
            pos.round, (phase,), phase, pos.actor.side if pos.act else None, pos.earned, "Round", rules.battle.rounds
        )
    phase, active = "edge", pos.picker
    if pos.edges and pos.picker is not None:
        waiting = {figure.side for figure in pos.figures if figure.cell == OFF}
        phase = "deploy" if waiting else "shrines"
        active = pos.picker if pos.picker in waiting or pos.shrines else 1 - pos.picker
    return Status(0, SET_UP, phase, active, pos.earned, "Round", rules.battle.rounds)


# The board


@lru_cache(maxsize=8)
def _scenery(terrain: tuple[str, ...], placed: tuple[int, ...], reach: int) -> dict[int, Tile]:
    tiles = {}
    for cell, kind in enumerate("".join(terrain)):
        text, tone = _GROUND[kind]
        if kind == OPEN and any(zone >> cell & 1 for zone in surroundings(placed, reach)):
            text, tone = ": ", "shrine"
        tiles[cell] = Tile((line(text),), tone)
    for cell, text in (*zip(cells_of(CENTRE), (" /", "\\ ", " \\", "/ "), strict=True), *((c, "<>") for c in placed)):
        tiles[cell] = Tile((line(Span(text, "bold")),), "shrine", solid=True)
    return tiles


def tiles(pos: Position, rules: Rules) -> dict[int, Tile]:
    found = dict(_scenery(pos.terrain, pos.shrines, rules.battle.shrine_reach))
    for who, figure in enumerate(pos.figures):
        if figure.cell != OFF:
            found[figure.cell] = Tile((line(_badge(pos, who)),), found[figure.cell].ground, solid=True)
    return found


def _badge(pos: Position, who: int) -> Span:
    """The label; of a figure that is knocked out, its first letter lying down."""
    figure = pos.figures[who]
    if not figure.lives:
        return Span(f"{label(figure)[0]}_", "dim")
    return Span(label(figure), f"{SIDES[figure.side]} bold")


# Beside it


def _turn_mark(pos: Position, who: int) -> Span:
    return Span(">", "title") if pos.act and pos.act.figure == who else Span("+" if who in pos.bag else " ", "good")


def _state(pos: Position, rules: Rules, who: int) -> Line:
    """Lives as stars, the lost ones as dots, and `!n` for waiting danger."""
    figure = pos.figures[who]
    if not figure.lives:
        return line(Span("dead", "dim") if figure.dead else Span("down", "bad"))
    full = profile(rules, figure).lives
    hearts = f"{figure.lives}/{full}" if full > 5 else "*" * figure.lives + "." * (full - figure.lives)
    return line(Span(hearts, "blood"), Span(f"!{len(figure.danger)}" if figure.danger else "", "warn bold"))


def _row(pos: Position, rules: Rules, who: int, width: int) -> Line:
    figure, room = pos.figures[who], width - 12
    named = fit(figure.name, min(room - 1, 12)) + " " if room > 4 else ""
    return line(_turn_mark(pos, who), Span(label(figure), SIDES[figure.side]), " ", named, _state(pos, rules, who))


def _shrine_state(pos: Position, zone: int, brief: bool = False) -> Span:
    if (side := holder(pos, zone)) is None:
        return Span("x" if brief else "contested", "warn") if claimants(pos, zone) else Span("-" if brief else "empty")
    return Span(label(pos.figures[claimants(pos, zone)[0]]), SIDES[side]) if brief else side_name(pos, side)


def _pool(pos: Position, rules: Rules) -> list[Line]:
    """The active figure's dice, successes first, and its AP as they are spent."""
    act = pos.act
    if not act or not act.dice or not act.action:
        return []
    target = needs(pos, rules, act)
    rolled = sum(succeeds(die, target) for die in act.dice)
    faces = [Span(str(die), "dice" if succeeds(die, target) else "dim") for die in sorted(act.dice, reverse=True)]
    faces.insert(rolled, Span("/" * (0 < rolled < len(faces)), "dim"))
    deadly = min(act.deadly, act.ap)
    pips = line(Span("D" * deadly, "bad"), Span("#" * (act.ap - deadly), "good"), Span("-" * (rolled - act.ap), "dim"))
    owed = f" +{act.owed}" if act.owed else ""
    return [line(f"{ACTIONS[act.action]} {target}+ ", *faces), line(Span(f"AP {act.ap} ", "bold"), pips, owed)]


def summary(pos: Position, rules: Rules, width: int) -> list[Line]:
    sites = zip(shrine_cells(pos), zones(pos, rules), strict=True)
    shrines = [
        line(" " * bool(n), f"{TABLE.names[cell] if n else 'mid'}:", _shrine_state(pos, zone, brief=True))
        for n, (cell, zone) in enumerate(sites)
    ]
    foot = [line(Span("<> ", "bold"), *shrines), *_pool(pos, rules)]
    columns, half = [], (width - 1) // 2
    for side in (0, 1):
        members = [who for who, figure in enumerate(pos.figures) if figure.side == side]
        room = SUMMARY_LINES - 4
        if len(members) > room:  # those that matter now
            members.sort(key=lambda who: (not pos.act or pos.act.figure != who, not pos.figures[who].standing))
        rows = [_row(pos, rules, who, half) for who in members]
        if len(rows) > room:
            rows[room - 1 :] = [line(Span(f" {len(rows) - room + 1} more", "dim"))]
        pool = gods_dice(pos.gods[side]) if half > 11 else f"gods' {pos.gods[side]}"
        columns.append([line(Span(pool, SIDES[side])), *rows])
    return [fitted(spans, width) for spans in (*side_by_side(columns[0], columns[1], width), *foot)]


def panels(pos: Position, rules: Rules) -> list[Panel]:
    """The first two have a fixed height, so that the warbands below them keep still."""
    bag = [line(" ", Span(label(pos.figures[who]), SIDES[pos.figures[who].side])) for who in pos.bag]
    pool = _pool(pos, rules)
    key = [line(Span(text, "dim")) for text in _KEY]
    acting = [line(name(pos, pos.acting.figure), ": ", pool[0]), pool[1]] if pool else key
    sites = enumerate(zip(shrine_cells(pos), zones(pos, rules), strict=True))
    shrines = [line(f"{TABLE.names[cell] if n else 'Centre':7}", _shrine_state(pos, zone)) for n, (cell, zone) in sites]
    return [
        Panel(pos.place, [line("Bag:", *(bag or [line(" empty")])), *acting]),
        Panel("Shrines", shrines + [()] * (3 - len(shrines))),
        *(Panel(pos.names[side], _cards(pos, rules, side), SIDES[side]) for side in (0, 1)),
    ]


def _cards(pos: Position, rules: Rules, side: int) -> list[Line]:
    heads = "".join(f"{head.upper():>3}" for head in (*ACTIONS, "sv"))
    lines = [line(Span(fit(gods_dice(pos.gods[side]), 22), "bold"), Span(heads, "dim"))]
    for who, figure in enumerate(pos.figures):
        if figure.side == side:
            kit = profile(rules, figure)
            *stats, _, save = stat_cells(kit, pos.aimed_shots)
            lines.append(line(fitted(_row(pos, rules, who, 22), 22), *(f"{cell:>3}" for cell in (*stats, save))))
            lines.append(line(Span(f"    {kit.race.name}: {kit_line(kit)}", "dim")))
    return lines


# In words


def _condition(pos: Position, who: int) -> str:
    figure = pos.figures[who]
    if not figure.lives:
        return "dead" if figure.dead else "knocked out"
    return lives(figure.lives) + (f", {len(figure.danger)} danger" if figure.danger else "")


def describe(pos: Position, rules: Rules, cell: int) -> list[str]:
    x, y = XY[cell]
    kind, battle = pos.terrain[y][x], rules.battle
    head, notes = _GROUND_NAMES[kind], []
    if kind == WALL:
        return [head, "A wall blocks movement and sight."]
    if kind != OPEN:
        save = battle.hard_cover if kind == HARD else battle.soft_cover
        notes.append(f"{head.capitalize()} saves on {save}+ against shots, for a figure on it or just behind it.")
    for number, (site, zone) in enumerate(zip(shrine_cells(pos), zones(pos, rules), strict=True)):
        if zone >> cell & 1:
            if kind == OPEN:
                head = "shrine" if surroundings(pos.shrines, 0)[number] >> cell & 1 else "near a shrine"
            state = "held by " * (holder(pos, zone) is not None) + _shrine_state(pos, zone).text
            notes.append(f'Within {battle.shrine_reach}" of {shrine_name(number, site)}, which is {state}.')
    if (who := pos.at(cell)) is None:
        return [head, *notes]
    figure, kit = pos.figures[who], profile(rules, pos.figures[who])
    card = [f"{kit.race.name} of {pos.names[figure.side]}: {stat_line(kit, pos.aimed_shots)}.", f"Has {kit_line(kit)}."]
    card += [note for item in kit.items for note in item_notes(rules, item)]
    if not figure.lives:
        card.append("When drawn, it dies on a 1 and gets up on a 6.")
    elif figure.danger:
        card.append("Each danger not blocked by the end of its next activation costs a life.")
    if who in pos.bag:
        card.append("Still in the bag this round.")
    return [f"{figure.name}: {_condition(pos, who)}", *card, *notes]


def look(pos: Position, rules: Rules) -> list[str]:
    stage = f"Round {pos.round} of {rules.battle.rounds}" if pos.round else "Set-up"
    found, table = [f"{stage}. The table: {pos.place}."], ground(pos.terrain)
    active = pos.actor if pos.act else None
    for side in (0, 1):
        edge = f", from the {pos.edges[side]}" if pos.edges else ""
        found.append(f"{pos.names[side]}{edge}: {pos.earned[side]} earned, {gods_dice(pos.gods[side])} to spend.")
        for who, figure in enumerate(pos.figures):
            if figure.side != side:
                continue
            kit = profile(rules, figure)
            facts = [f"{figure.name} ({label(figure)}), {kit.race.name} with {kit_line(kit)}", _condition(pos, who)]
            if figure.cell != OFF:
                facts.append(f"at {TABLE.names[figure.cell]}" + ", in the bag" * (who in pos.bag))
                if active and active is not figure:
                    facts.append(f"{TABLE.way(active.cell, figure.cell)} of {active.name}")
                    cover = table.cover(active.cell, figure.cell)
                    sight = f"in {cover} cover" if cover else "in plain sight"
                    facts.append(sight if table.sees(active.cell, figure.cell) else "out of sight")
                if figure.standing and (enemies := engaged(pos, who)):
                    facts.append(f"in contact with {' and '.join(pos.figures[other].name for other in enemies)}")
            found.append("; ".join(facts) + ".")
    for number, (cell, zone) in enumerate(zip(shrine_cells(pos), zones(pos, rules), strict=True)):
        way = f", {TABLE.way(active.cell, cell)} of {active.name}" if active and gap2(active.cell, cell) else ""
        found.append(f"T{shrine_name(number, cell)[1:]}{way}: {_shrine_state(pos, zone).text}.")
    if pos.act and pos.act.action and pos.act.dice:
        found.append(f"{pos.actor.name} has {ap_words(pos.act.ap, pos.act.deadly)} left to {ACTIONS[pos.act.action]}.")
    return found


def public(pos: Position, rules: Rules) -> dict[str, Any]:
    def card(who: int, figure: Figure) -> dict[str, Any]:
        kit = profile(rules, figure)
        return {
            "id": figure.id,
            "name": figure.name,
            "label": figure.label,
            "player": SIDES[figure.side],
            "race": figure.race,
            "items": list(figure.items),
            "stats": {action: stat(kit, action, False, pos.aimed_shots) for action in ACTIONS},
            "save": kit.save if kit.save < NO_SAVE else None,
            "points": kit.points,
            "cell": None if figure.cell == OFF else TABLE.names[figure.cell],
            "lives": figure.lives,
            "max_lives": kit.lives,
            "danger": len(figure.danger),
            "dead": figure.dead,
            "in_bag": who in pos.bag,
        }

    act = pos.act
    return {
        "round": pos.round,
        "terrain": list(pos.terrain),
        "players": {
            SIDES[side]: {
                "name": pos.names[side],
                "edge": pos.edges[side] if pos.edges else None,
                "gods_dice": pos.gods[side],
                "earned": pos.earned[side],
                "points_standing": points_standing(pos, rules, side),
            }
            for side in (0, 1)
        },
        "figures": [card(who, figure) for who, figure in enumerate(pos.figures)],
        "shrines": [
            {
                "cells": [TABLE.names[cell] for cell in cells_of(cells)],
                "holder": None if (side := holder(pos, zone)) is None else SIDES[side],
            }
            for cells, zone in zip(surroundings(pos.shrines, 0), zones(pos, rules), strict=True)
        ],
        "activation": act
        and {
            "figure": pos.actor.id,
            "action": act.action,
            "dice": list(act.dice),
            "ap": act.ap,
            "deadly": act.deadly,
            "owed": act.owed or None,
        },
    }
