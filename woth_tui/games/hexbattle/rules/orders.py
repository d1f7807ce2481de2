"""The Movement phase: orders, lines and leaders."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, Moment
from woth_tui.games.hexbattle.rules.events import Advanced
from woth_tui.games.hexbattle.rules.moves import Move, empty, leader_move, put_leader, relocate
from woth_tui.games.hexbattle.rules.state import ROOTED, LeaderNo, Play, Position, UnitNo
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.windows import Window, powers, title, wanted
from woth_tui.geometry.arcs import NORTH, SOUTH
from woth_tui.geometry.grid import CellOptions, bits
from woth_tui.geometry.hexes import BESIDE, BOARD, DIRECTIONS, SECTION

END, ASK, ALWAYS = "end", "abilities", "always offer"
EAST = DIRECTIONS.index("E")
Ways = tuple[tuple[int, int, int], ...]


def _changed(ways: Ways, cells: int, by: int) -> Ways:
    """Each way of adding `by` to a section that these hexes touch."""
    touched = [[by * (s == section) for s in range(3)] for section in range(3) if SECTION[section] & cells]
    after = {(w + dw, c + dc, e + de) for w, c, e in ways for dw, dc, de in touched}
    return tuple(sorted(way for way in after if min(way) >= 0))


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
    units, foes = pos.units, pos.lay.foes
    return [n for n in pos.lay.fielded[pos.active] if not (units[n].moved or n in foes or units[n].effect(ROOTED))]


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
            line.append(free.pop(cell := east))
        if len(line) > 1:
            yield tuple(line)


def span(pos: Position, line: tuple[int, ...]) -> str:
    return f"{BOARD.names[pos.units[line[0]].hex]}-{BOARD.names[pos.units[line[-1]].hex]}"


class Advance(NamedTuple):
    units: tuple[int, ...]
    ends: tuple[int, ...]


def advances(pos: Position, row: tuple[int, ...]) -> dict[str, Advance]:
    """Every way that a row, or two or more neighbours of it, can step into their left or right front hexes."""
    free, commanded, facing, found = empty(pos), in_command(pos), pos.units[row[0]].facing, {}
    starts = [pos.units[n].hex for n in row]
    for way in ((facing - 1) % 6, facing):
        ends = [end if (end := BESIDE[cell][way]) is not None and free >> end & 1 else -1 for cell in starts]
        for first, last in combinations(range(len(row)), 2):
            part = slice(first, last + 1)
            if -1 not in ends[part] and commanded & bits(starts[part]):
                found[f"{span(pos, row[part])} {DIRECTIONS[way].lower()}"] = Advance(row[part], tuple(ends[part]))
    return found


def lines(pos: Position) -> dict[str, tuple[int, ...]]:
    return {f"line {span(pos, row)}": row for row in rows(pos) if advances(pos, row)}


def free_leaders(pos: Position, rules: Rules) -> dict[str, int]:
    return {
        title(leader): number
        for number, leader in enumerate(pos.leaders)
        if leader.side == pos.active and leader.hex is not None and not leader.moved and leader_move(pos, rules, number)
    }


def ordered(pos: Position) -> list[int]:
    """The units that may be given an order now."""
    commanded = in_command(pos)
    return [n for n in may_move(pos) if commanded >> pos.units[n].hex & 1]


def _requests(pos: Position, rules: Rules) -> Iterator[str]:
    """Asking for abilities: once a turn, so that asking and declining cannot go round for ever."""
    army = pos.armies[pos.active]
    mine = [leader for leader in pos.leaders if leader.side == pos.active and not leader.dead]
    moments = (*ANY_PHASE, "hit", "destroyed")
    if army.asked == "no" and any(
        not power.insists for leader in mine for when in moments for power in powers(rules, leader.abilities, when)
    ):
        yield ASK
    if army.on_request:
        yield ALWAYS


class Orders(Step, frozen=True, tag="orders"):
    begun: bool = False  # once anything has moved, it is too late for this phase's abilities

    def ask(self, play: Play) -> Question:
        pos, rules = play.pos, play.rules
        units = (BOARD.names[pos.units[n].hex] for n in ordered(pos))
        moves = (*units, *lines(pos), *free_leaders(pos, rules))
        return Choice(pos.active, (*moves, END, *(_requests(pos, rules) if moves or not self.begun else ())))

    def prompt(self, play: Play) -> str:
        question = "Who moves?" if ordered(play.pos) else "Move a leader, or end the phase?"
        asked = play.pos.armies[play.pos.active].asked in ("useful", "legal")
        return f"Abilities will be offered. {question}" if asked else question

    def chosen(self, play: Play, answer: str) -> None:
        pos = play.pos
        if answer == END:
            return
        if answer == ALWAYS:
            asked = "no" if pos.armies[pos.active].asked == "no" else "useful"
            play.pos = pos.with_army(pos.active, on_request=False, hushed=False, asked=asked)
            play.then(self)
        elif answer == ASK:
            more = "useful" if wanted(pos.armies[pos.active]) == "none" else "legal"
            play.pos = pos.with_army(pos.active, hushed=False, asked=more)
            play.then(*(() if self.begun else (Window(Moment("movement"), pos.active),)), self)
        elif answer in BOARD.index:
            unit = pos.lay.at[BOARD.index[answer]]
            play.pos = spend_order(pos, (unit,))
            play.then(Move(unit, "order"), Orders(True))
        elif answer.startswith("line "):
            play.then(AdvanceLine(lines(pos)[answer][0]), Orders(True))
        else:
            play.then(MoveLeader(free_leaders(pos, play.rules)[answer]), Orders(True))


class AdvanceLine(Step, frozen=True, tag="advance-line"):
    westmost: UnitNo

    def choices(self, pos: Position) -> dict[str, Advance]:
        return next((advances(pos, row) for row in rows(pos) if row[0] == self.westmost), {})

    def lapsed(self, play: Play) -> bool:
        return not self.choices(play.pos)

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.active, tuple(self.choices(play.pos)), continues=True)

    def prompt(self, play: Play) -> str:
        return "Advance all or part, and which way?"

    def chosen(self, play: Play, answer: str) -> None:
        units, ends = self.choices(play.pos)[answer]
        play.pos = spend_order(play.pos, units)
        play.emit(Advanced(units, ends, play.pos.active))
        relocate(play, dict(zip(units, ends, strict=True)))


class MoveLeader(Step, frozen=True, tag="move-leader"):
    leader: LeaderNo

    def lapsed(self, play: Play) -> bool:
        return play.pos.leaders[self.leader].hex is None or not leader_move(play.pos, play.rules, self.leader)

    def ask(self, play: Play) -> Question:
        cells = CellOptions(BOARD, leader_move(play.pos, play.rules, self.leader))
        return Choice(play.pos.active, cells, continues=True)

    def prompt(self, play: Play) -> str:
        return f"Move {play.pos.leaders[self.leader].name}: which hex?"

    def chosen(self, play: Play, answer: str) -> None:
        put_leader(play, self.leader, BOARD.index[answer])
        play.pos = play.pos.with_leader(self.leader, moved=True)
