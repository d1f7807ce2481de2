"""The Movement phase: orders, lines and leaders."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Value, put
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, Moment
from woth_tui.games.hexbattle.rules.events import Advanced
from woth_tui.games.hexbattle.rules.habits.catalogue import pinned
from woth_tui.games.hexbattle.rules.moves import Move, empty, leader_move, put_leader, relocate
from woth_tui.games.hexbattle.rules.options import PickHex, Word, leader_text, unit_text
from woth_tui.games.hexbattle.rules.state import ROOTED, LeaderNo, Play, Position, UnitNo, review
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Window, abilities_for, wanted
from woth_tui.geometry.arcs import NORTH, SOUTH, direction
from woth_tui.geometry.grid import Cells, bits
from woth_tui.geometry.hexes import BESIDE, DIRECTIONS, SECTION

EAST = DIRECTIONS.index("E")
Ways = tuple[tuple[int, int, int], ...]


def _changed(ways: Ways, cells: int, by: int) -> Ways:
    """Each way of adding `by` to a section that these hexes touch."""
    touched = [section for section in range(3) if SECTION[section] & cells]
    after = {put(way, section, way[section] + by) for way in ways for section in touched}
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


def in_command(pos: Position) -> int:
    """The hexes of the sections that can still give an order."""
    cells = 0
    for section in range(3):
        if any(way[section] for way in pos.orders):
            cells |= SECTION[section]
    return cells


def may_move(pos: Position) -> list[int]:
    """The active side's units that could move if they had an order."""
    units, fielded = pos.units, pos.layout.fielded[pos.active]
    return [n for n in fielded if not (units[n].moved or pinned(pos, n) or units[n].effect(ROOTED))]


def spend_order(pos: Position, units: tuple[int, ...]) -> Position:
    pos = pos.changed(orders=_changed(pos.orders, bits(pos.units[n].hex for n in units), -1))
    for number in units:
        pos = pos.with_unit(number, moved=True)
    return pos


def rows(pos: Position) -> Iterator[tuple[int, ...]]:
    """Each longest line, west to east: neighbours in one row, all facing north or all south, and free to move."""
    free = {pos.units[n].hex: n for n in may_move(pos) if pos.units[n].facing in (NORTH, SOUTH)}
    while free:
        cell = min(free)
        line = [free.pop(cell)]
        while (east := BESIDE[cell][EAST]) in free and pos.units[free[east]].facing == pos.units[line[0]].facing:
            line.append(free.pop(east))
            cell = east
        if len(line) > 1:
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
    free, commanded = empty(pos), in_command(pos)
    facing = pos.units[row[0]].facing
    found = []
    starts = [pos.units[n].hex for n in row]
    for way in ((facing - 1) % 6, facing):
        ends = [end if (end := BESIDE[cell][way]) is not None and free >> end & 1 else -1 for cell in starts]
        for first, last in combinations(range(len(row)), 2):
            part = slice(first, last + 1)
            if -1 not in ends[part] and commanded & bits(starts[part]):
                found.append(Advance(row[part], tuple(ends[part])))
    return found


def lines(pos: Position) -> list[LineOrder]:
    return [LineOrder(row) for row in rows(pos) if advances(pos, row)]


def free_leaders(pos: Position, rules: Rules) -> list[LeaderOrder]:
    return [
        LeaderOrder(number)
        for number, leader in enumerate(pos.leaders)
        if leader.side == pos.active and leader.hex is not None and not leader.moved and leader_move(pos, rules, number)
    ]


def ordered(pos: Position) -> list[int]:
    """The units that may be given an order now."""
    commanded = in_command(pos)
    return [n for n in may_move(pos) if commanded >> pos.units[n].hex & 1]


def _requests(play: Play) -> Iterator[Word]:
    """Asking for abilities: once a turn, so that asking and declining cannot go round for ever."""
    pos, rules = play.pos, play.rules
    asking = play.asking[pos.active]
    mine = [leader for leader in pos.leaders if leader.side == pos.active and not leader.dead]
    moments = (*ANY_PHASE, "hit", "destroyed")
    if asking.asked == "no" and any(
        not rule.always_offered
        for leader in mine
        for when in moments
        for rule in abilities_for(rules, leader.abilities, when)
    ):
        yield Word.ASK
    if asking.on_request:
        yield Word.ALWAYS


class Orders(Step, frozen=True, tag="orders"):
    begun: bool = False  # once anything has moved, it is too late for this phase's abilities

    def ask(self, play: Play) -> Question:
        pos = play.pos
        moves = (*ordered(pos), *lines(pos), *free_leaders(pos, play.rules))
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
        return play.pos.leaders[self.leader].hex is None or not leader_move(play.pos, play.rules, self.leader)

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.active, Cells(leader_move(play.pos, play.rules, self.leader)), continues=True)

    def prompt(self, play: Play) -> str:
        return f"Move {play.pos.leaders[self.leader].name} where?"

    def chosen(self, play: Play, answer: int) -> None:
        put_leader(play, self.leader, answer)
        play.pos = play.pos.with_leader(self.leader, moved=True)
