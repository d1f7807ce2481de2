"""A mission's places, hazards, props and marked figures, drawn over a game's own tiles."""

from typing import Any

from msgspec.structs import replace

from woth_tui.game.view import SIDES, WASHES, Line, Span, Tile, line
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.layout import Size
from woth_tui.scenarios.rules.mission import Prop
from woth_tui.scenarios.rules.situation import PropState, Situation
from woth_tui.scenarios.rules.state import Progress, situation
from woth_tui.scenarios.view import things

PROP, QUARRY, ARRIVAL = "<>", "()", "''"
Tiles = dict[int, Tile]


def overlaid(tiles: Tiles, pos: Any, counter: Size) -> Tiles:
    progress: Progress = pos.mission
    board, now = dict(tiles), situation(pos)
    for name in progress.plan.places:
        _wash(board, now.place(name), "place")
        _label(board, now.grid.middle(now.grid.largest_part(now.place(name))), name, "place")
    spreads = things.spreads(pos)
    for spread in spreads:
        _wash(board, spread.soon, "omen")
    for hazard, cells, soon in spreads:
        _wash(board, cells, "hazard")
        if cells or soon:
            middle = now.grid.middle(now.grid.largest_part(cells or soon))
            _label(board, middle, hazard.name, "hazard" if cells else "omen")
    for each in things.coming(pos):
        if not board[each.cell].solid:
            sign = line(Span(ARRIVAL.center(counter.columns, ARRIVAL[0]), SIDES[each.side]))
            board[each.cell] = replace(board[each.cell], rows=(sign,))
        _label(board, each.cell, f"Turn {each.turn}: {each.who}", SIDES[each.side])
    for figure in things.marked(progress, now):
        board[figure.cell] = replace(board[figure.cell], badge=Span(QUARRY, "quarry"))
        _label(board, figure.cell, figure.name, SIDES[figure.side])
    for prop, state in zip(progress.plan.props, progress.props, strict=True):
        _prop(board, now, prop, state, counter)
    return board


def _wash(board: Tiles, cells: int, wash: str) -> None:
    board |= {cell: replace(board[cell], wash=wash) for cell in cells_of(cells)}


def _label(board: Tiles, cell: int, name: str, tone: str) -> None:
    board[cell] = replace(board[cell], labels=(*board[cell].labels, Span(things.brief(name), tone)))


def _prop(board: Tiles, now: Situation, prop: Prop, state: PropState, counter: Size) -> None:
    if state.done and not prop.carried:
        return
    cell = now.prop_cell(prop.name)
    if not board[cell].solid:
        board[cell] = replace(board[cell], rows=_sign(prop, state, counter))
    elif not state.done:
        board[cell] = replace(board[cell], badge=Span(PROP, "prop" if state.carrier is not None else "counter"))
    _label(board, cell, prop.name, "warn" if prop.carried else "title")


def _sign(prop: Prop, state: PropState, counter: Size) -> tuple[Line, ...]:
    """Brackets, with as much as fits of its name and of the hits that it can still take."""
    inside = counter.columns - 2
    name = "".join(c for c in things.brief(prop.name) if c.isascii() and c.isalnum())
    left = str(prop.hits - state.hits) if prop.hits and not prop.carried else ""
    texts = [name[:inside]]
    if counter.rows > 1 and not prop.carried:
        texts.append(left if len(left) <= inside else "")
    tone = "prop" if prop.carried else "counter"
    above: list[Line] = [()] * ((counter.rows - len(texts)) // 2)
    return *above, *(line(Span(f"{PROP[0]}{text.center(inside)}{PROP[1]}", tone)) for text in texts)


def key(pos: Any) -> list[Line]:
    """What each of the signs that this mission uses means."""
    progress: Progress = pos.mission
    plan = progress.plan
    carried = any(prop.carried for prop in plan.props)
    signs = (
        (plan.places, WASHES["place"] * 2, "place", "a named place, tinted"),
        (carried, PROP, "prop", "a thing to carry, or its carrier"),
        (any(not prop.carried for prop in plan.props), PROP, "counter", "a thing in the way"),
        (things.marked(progress, situation(pos)), QUARRY, "quarry", "round a figure that it names"),
        (plan.hazards, WASHES["hazard"] * 2, "hazard", "a hazard"),
        (any(h.spreads or h.starts > 1 for h in plan.hazards), WASHES["omen"] * 2, "omen", "where it will be next"),
        (any(trigger.bring for trigger in plan.triggers), ARRIVAL, "bold", "reinforcements come here"),
    )
    return [line(Span(sign, tone), f" {meaning}") for used, sign, tone, meaning in signs if used]
