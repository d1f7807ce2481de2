"""An aftermath's question as a list, in which a stop's choices and wares are told in full."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Fighter
from woth_tui.aftermath.market import BuyWare, Market, ware_words
from woth_tui.aftermath.state import Play
from woth_tui.aftermath.steps import Ask, Item
from woth_tui.aftermath.stops.encounters import Decide, chances
from woth_tui.aftermath.tables import Trait
from woth_tui.game.view import Line, Span, line
from woth_tui.ui.typeset import apart, width_of, wrap
from woth_tui.ui.widgets.menu import Menu

MARGIN = 4  # the pointer, and room for a scrollbar


class Row(NamedTuple):
    spans: Line
    item: Item[Any] | None = None  # without one it is only to be read


def _headline(label: Line, beside: Line, width: int) -> Line:
    if width_of(label) + width_of(beside) >= width:
        return line(label, " ", beside)
    return apart(label, beside, width)


def _under(spans: Line, width: int) -> Iterator[Row]:
    return (Row(line("  ", row)) for row in wrap(spans, max(width - 2, 10)))


def _ways(play: Play, items: list[Item[Any]], width: int) -> Iterator[Row]:
    visit = play.pos.visit
    assert visit and visit.scene and visit.who
    for item in items:
        way, odds = visit.scene.choices[item.value], line()
        good, *bad = item.details[1:] if way.cost else item.details
        if way.odds:
            sixths = chances(play.pos.fighter(0, visit.who), way)
            odds = line(Span("▄" * sixths, "bar"), Span("." * (6 - sixths) + " ", "dim"))
        cost = Span(f" (costs {play.rules.coins(way.cost)})" if way.cost else "", "warn")
        yield Row(line(Span(item.label, "bold"), cost), item)
        yield from _under(line(odds, Span(good, "good" if bad else "")), width)
        for text in bad:
            yield from _under(line(Span(text, "warn")), width)


def wares(play: Play, bought: tuple[str, ...], items: list[Item[Any]], width: int) -> Iterator[Row]:
    """All that is on the stall, whether it can be bought or not; and then the game's own purchases."""
    assert play.pos.visit is not None
    rules, purse = play.rules, play.pos.forces[0].purse
    offered = {item.value.number: item for item in items if isinstance(item.value, BuyWare)}
    for number, ware in enumerate(play.pos.visit.wares):
        price = rules.coins(ware.cost)
        if str(number) in bought:
            yield Row(_headline(line(Span(ware.name, "dim")), line(Span("bought", "good")), width))
            continue
        if item := offered.get(number):
            yield Row(_headline(line(Span(ware.name, "bold")), line(Span(price, "title")), width), item)
        else:
            why = Span("too dear: " if ware.cost > purse else "no use to you: ", "warn")
            yield Row(_headline(line(Span(ware.name, "dim")), line(why, Span(price, "dim")), width))
        yield from _under(line(Span(ware_words(rules, ware), "" if item else "dim")), width)
    yield from (Row(line(item.label), item) for item in items if not isinstance(item.value, BuyWare))


def _label(play: Play, item: Item[Any], width: int) -> Line:
    assert isinstance(play.step, Ask)
    side = play.step.side
    if isinstance(item.value, Trait) and play.rules.is_trick(item.value):
        return line(item.label, " ", Span("(a trick)", "bold magic"))
    if isinstance(item.value, Fighter) and item.value in (force := play.pos.forces[side]).fighters:
        return cards.rows(play.rules, force, width, side)[force.fighters.index(item.value)]
    return line(item.label)


def rows(play: Play, items: list[Item[Any]], width: int) -> list[Row]:
    if isinstance(play.step, Decide):
        return list(_ways(play, items, width))
    if isinstance(play.step, Market) and play.pos.visit:
        return list(wares(play, play.step.bought, items, width))
    return [Row(_label(play, item, width), item) for item in items]


def details(play: Play, item: Item[Any]) -> list[Line]:
    """What is left to say of an item, beside its rows and its fighter's card."""
    if isinstance(play.step, Decide) or isinstance(item.value, Fighter):
        return []
    if isinstance(item.value, BuyWare):
        return [line(Span(text, "dim")) for text in item.details[1:] if text]
    return [line(Span(text, "dim" if n else "")) for n, text in enumerate(item.details) if text]


class Choices(Menu):
    def __init__(self) -> None:
        super().__init__()
        self.listed: list[Row] = []

    def offer(self, play: Play, items: list[Item[Any]], at: Item[Any], width: int) -> None:
        self.listed = rows(play, items, width - MARGIN)
        self.fill((row.spans for row in self.listed), [row.item for row in self.listed].index(at))
        for index, row in enumerate(self.listed):
            if row.item is None:
                self.disable_option_at_index(index)

    @property
    def item(self) -> Item[Any]:
        item = self.listed[self.highlighted or 0].item
        assert item is not None
        return item
