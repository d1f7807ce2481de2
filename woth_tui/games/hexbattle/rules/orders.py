"""The Movement phase: orders, lines and leaders."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Value, put
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, Moment
from woth_tui.games.hexbattle.rules.events import Advanced
from woth_tui.games.hexbattle.rules.habits.catalogue import pinned
from woth_tui.games.hexbattle.rules.moves import Move, empty, leader_move, leader_room, put_leader, relocate
from woth_tui.games.hexbattle.rules.options import PickHex, Word, leader_text, unit_text
from woth_tui.games.hexbattle.rules.state import ROOTED, LeaderNo, Play, Position, UnitNo, review
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Window, abilities_for, wanted
from woth_tui.geometry.arcs import FACINGS, NORTH, SOUTH, direction
from woth_tui.geometry.grid import Cells, bits, cells_of
from woth_tui.geometry.hexes import AROUND, BESIDE, DIRECTIONS, SECTION, with_east

Ways = tuple[tuple[int, int, int], ...]


def _changed(ways: Ways, cells: int, by: int) -> Ways:
    """Each way of adding `by` to a section that these hexes touch."""
    return _added(ways, tuple([section for section in range(3) if SECTION[section] & cells]), by)


@lru_cache(maxsize=1024)
def _added(ways: Ways, sections: tuple[int, ...], by: int) -> Ways:
    after = {put(way, section, way[section] + by) for way in ways for section in sections}
    return tuple(sorted((west, centre, east) for west, centre, east in after if min(west, centre, east) >= 0))


def give_orders(pos: Position, rules: Rules) -> Ways:
    """One from each section, and one for each leader in it. A leader on a shared hex serves either section."""
    each = rules.battle.section_orders
    ways: Ways = ((each, each, each),)
    for leader in pos.leaders:
        if leader.side == pos.active and leader.hex is not None:
            ways = _changed(ways, 1 << leader.hex, 1)
    return ways


def orders_left(pos: Position) -> tuple[int, int, int]:
    """For showing: the most even of the ways they could stand."""
    return min(pos.orders, key=lambda way: sum(n * n for n in way), default=(0, 0, 0))


@lru_cache(maxsize=256)
def _commanded(ways: Ways) -> int:
    cells = 0
    for section in range(3):
        if any(way[section] for way in ways):
            cells |= SECTION[section]
    return cells


def in_command(pos: Position) -> int:
    """The hexes of the sections that can still give an order."""
    return _commanded(pos.orders)


def may_move(pos: Position) -> list[int]:
    """The active side's units that could move if they had an order."""
    units, layout, found = pos.units, pos.layout, []
    for number in layout.fielded[pos.active]:
        unit = units[number]
        if not (
            unit.moved or (number in layout.foes and pinned(pos, number)) or (unit.effects and unit.effect(ROOTED))
        ):
            found.append(number)
    return found


def spend_order(pos: Position, units: tuple[int, ...]) -> Position:
    pos = pos.changed(orders=_changed(pos.orders, bits(pos.units[n].hex for n in units), -1))
    for number in units:
        pos = pos.with_unit(number, moved=True)
    return pos


def rows(pos: Position, movable: list[int] | None = None) -> Iterator[tuple[int, ...]]:
    """Each longest line, west to east: neighbours in one row, all facing north or all south, and free to move."""
    units, at, by_facing = pos.units, pos.layout.at, [0] * len(FACINGS)
    for number in may_move(pos) if movable is None else movable:
        unit = units[number]
        by_facing[unit.facing] |= 1 << unit.hex
    linked = with_east(by_facing[NORTH]) | with_east(by_facing[SOUTH])
    for cell in cells_of(linked & ~(linked << 1)):
        line = [at[cell]]
        while linked >> cell & 1:
            cell += 1
            line.append(at[cell])
        yield tuple(line)


def span(pos: Position, line: tuple[int, ...]) -> str:
    return f"{unit_text(pos, line[0])}-{unit_text(pos, line[-1])}"


class LineOrder(Value, frozen=True):
    row: tuple[int, ...]


class LeaderOrder(Value, frozen=True):
    leader: int


Order = int | LineOrder | LeaderOrder | Word  # an int is a unit


class Advance(NamedTuple):
    units: tuple[int, ...]
    ends: tuple[int, ...]


def advances(pos: Position, row: tuple[int, ...]) -> list[Advance]:
    """Every way that a row, or two or more neighbours of it, can step into their left or right front hexes."""
    first = pos.units[row[0]]
    parts = _parts(first.hex, len(row), first.facing, empty(pos), in_command(pos))
    return [Advance(row[part], ends) for part, ends in parts]


def _parts(west: int, length: int, facing: int, free: int, commanded: int) -> Iterator[tuple[slice, tuple[int, ...]]]:
    """The parts of a line that can advance, each with the hexes that it would end in."""
    for way in ((facing - 1) % 6, facing):
        for first in range(length - 1):
            ends: tuple[int, ...] = ()
            cells = 0
            for cell in range(west + first, west + length):
                end = BESIDE[cell][way]
                if end is None or not free >> end & 1:
                    break
                ends, cells = (*ends, end), cells | 1 << cell
                if len(ends) > 1 and cells & commanded:
                    yield slice(first, first + len(ends)), ends


def lines(pos: Position, movable: list[int] | None = None) -> list[LineOrder]:
    free, commanded, found = empty(pos), in_command(pos), []
    for row in rows(pos, movable):
        first = pos.units[row[0]]
        if next(_parts(first.hex, len(row), first.facing, free, commanded), None):
            found.append(LineOrder(row))
    return found


def can_walk(pos: Position, rules: Rules, number: int, room: int) -> bool:
    """Has a leader anywhere to go? Room beside him saves looking farther."""
    here = pos.leaders[number].hex
    return here is not None and bool(
        (rules.battle.leader_move and AROUND[here] & room) or leader_move(pos, rules, number)
    )


def free_leaders(pos: Position, rules: Rules) -> list[LeaderOrder]:
    found, room = [], 0
    for number, leader in enumerate(pos.leaders):
        if leader.side == pos.active and not leader.moved:
            room = room or leader_room(pos, number)  # it is the same for all of a side
            if can_walk(pos, rules, number, room):
                found.append(LeaderOrder(number))
    return found


def ordered(pos: Position, movable: list[int] | None = None) -> list[int]:
    """The units that may be given an order now."""
    commanded, units = in_command(pos), pos.units
    return [n for n in (may_move(pos) if movable is None else movable) if commanded >> units[n].hex & 1]


@lru_cache(maxsize=256)
def _on_request(rules: Rules, bought: tuple[str, ...]) -> bool:
    """Has a leader any ability that a player could ask to be offered?"""
    moments = (*ANY_PHASE, "hit", "destroyed")
    return any(not rule.always_offered for when in moments for rule in abilities_for(rules, bought, when))


def _requests(play: Play) -> Iterator[Word]:
    """Asking for abilities: once a turn, so that asking and declining cannot go round for ever."""
    side = play.pos.active
    if play.asking[side].asked == "no":
        for leader in play.pos.leaders:
            if leader.side == side and not leader.dead and _on_request(play.rules, leader.abilities):
                yield Word.ASK
                break
    if play.asking[side].on_request:
        yield Word.ALWAYS


class Orders(Step, frozen=True, tag="orders"):
    begun: bool = False  # once anything has moved, it is too late for this phase's abilities

    def ask(self, play: Play) -> Question:
        pos = play.pos
        moves: tuple[Order, ...] = tuple(free_leaders(pos, play.rules))
        if in_command(pos):
            movable = may_move(pos)
            moves = (*ordered(pos, movable), *lines(pos, movable), *moves)
        requests = _requests(play) if moves or not self.begun else ()
        return Choice(pos.active, (*moves, Word.END, *requests))

    def text(self, play: Play, answer: Order) -> str:
        match answer:
            case int():
                return unit_text(play.pos, answer)
            case LineOrder(row):
                return f"line {span(play.pos, row)}"
            case LeaderOrder(leader):
                return leader_text(play.pos.leaders[leader])
        return answer.value

    def prompt(self, play: Play) -> str:
        question = "Who moves?" if ordered(play.pos) else "Move a leader, or end?"
        asked = play.asking[play.pos.active].asked in ("useful", "legal")
        return f"Abilities will be offered. {question}" if asked else question

    def chosen(self, play: Play, answer: Order) -> None:
        side = play.pos.active
        match answer:
            case int():
                play.pos = spend_order(play.pos, (answer,))
                play.then(Move(answer, "order"), *review(play.pos), Orders(True))
            case LineOrder(row):
                play.then(AdvanceLine(row[0]), *review(play.pos), Orders(True))
            case LeaderOrder(leader):
                play.then(MoveLeader(leader), Orders(True))
            case Word.ALWAYS:
                asked = "no" if play.asking[side].asked == "no" else "useful"
                play.ask_differently(side, on_request=False, hushed=False, asked=asked)
                play.then(self)
            case Word.ASK:
                more = "useful" if wanted(play.asking[side]) == "none" else "legal"
                play.ask_differently(side, hushed=False, asked=more)
                play.then(self)
                if not self.begun:
                    play.then(Window(Moment("movement"), side))


class AdvanceLine(Step, frozen=True, tag="advance-line"):
    westmost: UnitNo

    def choices(self, pos: Position) -> list[Advance]:
        return next((advances(pos, row) for row in rows(pos) if row[0] == self.westmost), [])

    def lapsed(self, play: Play) -> bool:
        return not self.choices(play.pos)

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.active, self.choices(play.pos), continues=True)

    def prompt(self, play: Play) -> str:
        return "Advance which way?"

    def text(self, play: Play, answer: Advance) -> str:
        way = direction(play.pos.units[answer.units[0]].hex, answer.ends[0])
        return f"{span(play.pos, answer.units)} {DIRECTIONS[way].lower()}"

    def chosen(self, play: Play, answer: Advance) -> None:
        units, ends = answer
        play.pos = spend_order(play.pos, units)
        play.emit(Advanced(units, ends, play.pos.active))
        relocate(play, dict(zip(units, ends, strict=True)))


class MoveLeader(PickHex, frozen=True, tag="move-leader"):
    leader: LeaderNo

    def lapsed(self, play: Play) -> bool:
        return not can_walk(play.pos, play.rules, self.leader, leader_room(play.pos, self.leader))

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.active, Cells(leader_move(play.pos, play.rules, self.leader)), continues=True)

    def prompt(self, play: Play) -> str:
        return f"Move {play.pos.leaders[self.leader].name} where?"

    def chosen(self, play: Play, answer: int) -> None:
        put_leader(play, self.leader, answer)
        play.pos = play.pos.with_leader(self.leader, moved=True)
