"""Where units and leaders may go, and putting them there. Orders and abilities both move units through here."""

from woth_tui.engine.questions import Choice, Question
from woth_tui.engine.steps import Step
from woth_tui.games.hexbattle.rules.events import How, LeaderMoved, Moved, Turned
from woth_tui.games.hexbattle.rules.habits.catalogue import habits
from woth_tui.games.hexbattle.rules.options import PickHex
from woth_tui.games.hexbattle.rules.state import SURPRISE, Effect, Play, Position, Unit, UnitNo, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.troops import WATER
from woth_tui.geometry.arcs import FACINGS, nearest, within
from woth_tui.geometry.grid import Cells
from woth_tui.geometry.hexes import BACK_ROWS, EDGE, EVERYWHERE, HALF, XY, spread, too_close

REDEPLOYING: tuple[How, ...] = ("lateral", "scout", "ambush")  # these earn Surprise, in any hex but the old one


def flood(start: int, steps: int, free: int, stops: int) -> int:
    """The hexes reached from those of `start` through `free` ones, going no farther from one that `stops`."""
    reached = edge = start
    for _ in range(steps):
        edge = spread(edge) & free & ~reached
        reached |= edge
        edge &= ~stops
    return reached


def empty(pos: Position) -> int:
    """Hexes that a unit could stand in. A lone leader is in nobody's way."""
    return EVERYWHERE & ~pos.layout.occupied & ~pos.impassable


def allowance(pos: Position, rules: Rules, number: int) -> int:
    """A unit's Move. Carrying a prop halves it, rounding up."""
    move = stats(rules, pos.units[number]).move
    return (move + 1) // 2 if pos.mission and pos.mission.slows(number) else move


def _stops(pos: Position, unit: Unit) -> int:
    """The hexes that end its move."""
    fronts = pos.layout.fronts[1 - unit.side]
    return fronts if unit.perks and any(habit.roams for habit, _ in habits(unit)) else fronts | pos.field.ends_move


def standard_move(pos: Position, rules: Rules, number: int) -> int:
    """Its own hex is included, for turning on the spot."""
    unit = pos.units[number]
    return flood(1 << unit.hex, allowance(pos, rules, number), empty(pos), _stops(pos, unit))


def move_on(pos: Position, rules: Rules, number: int) -> int:
    """A Standard Move from off the board, of which the edge hex is the first."""
    unit = pos.units[number]
    free, stops = empty(pos), _stops(pos, unit)
    return EDGE & free | flood(EDGE & free & ~stops, stats(rules, unit).move - 1, free, stops)


def deployment_zone(pos: Position, rules: Rules, side: int) -> int:
    water = pos.field.of(*WATER)
    return BACK_ROWS[side] & ~water & ~too_close(pos.layout.held[1 - side], rules.battle.enemy_distance)


def room(pos: Position, rules: Rules, side: int, free: int) -> int:
    """Where to put something that must be placed: the deployment zone, or the next best if that is full."""
    return free & deployment_zone(pos, rules, side) or free & HALF[side] or free


def destinations(pos: Position, rules: Rules, number: int, how: How) -> int:
    unit = pos.units[number]
    match how:
        case "lateral":  # it is placed, so what lies between is no matter
            near = within(unit.hex, stats(rules, unit).move)
            return near & empty(pos) & deployment_zone(pos, rules, unit.side) | 1 << unit.hex
        case "scout":
            return standard_move(pos, rules, number) & ~spread(pos.layout.held[1 - unit.side]) | 1 << unit.hex
        case "ambush" | "creature":
            return room(pos, rules, unit.side, empty(pos))
        case "flank":
            return move_on(pos, rules, number)
    return standard_move(pos, rules, number)


def leader_room(pos: Position, number: int) -> int:
    """Hexes that are empty, or hold a friendly unit without a leader."""
    taken = pos.impassable | pos.layout.held[1 - pos.leaders[number].side]
    for leader in pos.leaders:
        if leader.hex is not None:
            taken |= 1 << leader.hex
    return EVERYWHERE & ~taken


def leader_move(pos: Position, rules: Rules, number: int) -> int:
    """He passes through friends, and nothing but terrain stops him."""
    leader = pos.leaders[number]
    assert leader.hex is not None
    free = ~pos.impassable & ~pos.layout.held[1 - leader.side]
    return flood(1 << leader.hex, rules.battle.leader_move, free, pos.field.ends_move) & leader_room(pos, number)


def put_leader(play: Play, number: int, cell: int, displaced: bool = False) -> None:
    pos = play.pos
    play.emit(LeaderMoved(number, pos.leaders[number].hex, cell, pos.layout.at.get(cell), displaced))
    play.pos = pos.with_leader(number, hex=cell)


def relocate(play: Play, places: dict[int, int]) -> None:
    """Put units in new hexes all at once, each with its leader. A lone leader who is in the way steps aside."""
    before = pos = play.pos
    in_the_way = []
    for number, cell in places.items():
        carried, found = before.leader_of(number), before.leader_at(cell)
        pos = pos.with_unit(number, hex=cell, state="field")
        if carried is not None:
            pos = pos.with_leader(carried, hex=cell)
        lone = found is not None and cell not in before.layout.at
        if found is not None and lone and (carried is not None or pos.leaders[found].side != pos.units[number].side):
            in_the_way.append((found, cell))
    play.pos = pos
    for leader, cell in in_the_way:
        homeward = 1 if pos.leaders[leader].side else -1
        if refuges := nearest(cell, leader_room(play.pos, leader)):
            put_leader(play, leader, max(refuges, key=lambda refuge: XY[refuge][1] * homeward), displaced=True)
        else:
            play.pos = play.pos.with_leader(leader, hex=None)  # every hex is taken, so he leaves the field


def shift(play: Play, places: dict[int, int], how: How) -> None:
    for number, cell in places.items():
        unit = play.pos.units[number]
        if unit.state != "field" or unit.hex != cell:
            play.emit(Moved(number, unit.hex if unit.state == "field" else None, cell, how))
    relocate(play, places)


def turn(play: Play, number: int, facing: int) -> None:
    unit = play.pos.units[number]
    if facing != unit.facing:
        play.emit(Turned(number, unit.hex, facing))
        play.pos = play.pos.with_unit(number, facing=facing)


def surprise(play: Play, leader: int, *units: int) -> None:
    """A unit that an ability puts where the enemy did not look for it has extra dice in its next attack."""
    if play.rules.battle.surprise_dice:
        for unit in units:
            play.pos = play.pos.with_effect(unit, Effect(SURPRISE, leader, "attack"))


class Move(PickHex, frozen=True, tag="move"):
    """Choose a unit's new hex, then its facing."""

    unit: UnitNo
    how: How

    def lapsed(self, play: Play) -> bool:
        """A unit that is given an order can always turn on the spot."""
        return self.how != "order" and not destinations(play.pos, play.rules, self.unit, self.how)

    def ask(self, play: Play) -> Question:
        cells = Cells(destinations(play.pos, play.rules, self.unit, self.how))
        return Choice(play.pos.units[self.unit].side, cells, continues=self.how != "creature")

    def prompt(self, play: Play) -> str:
        verb = {"ambush": "Place", "creature": "Place", "flank": "March on"}.get(self.how, "Move")
        return f"{verb} {play.pos.units[self.unit].name} where?"

    def chosen(self, play: Play, answer: int) -> None:
        unit = play.pos.units[self.unit]
        shift(play, {self.unit: answer}, self.how)
        # An effect names a leader only to tell whose it is, so any of the side's will do.
        leader = next((n for n, each in enumerate(play.pos.leaders) if each.side == unit.side), None)
        if self.how in REDEPLOYING and answer != unit.hex and leader is not None:
            surprise(play, leader, self.unit)
        if self.how != "creature":
            play.then(Face(self.unit))


class Face(Step, frozen=True, tag="face"):
    unit: UnitNo

    def ask(self, play: Play) -> Question:
        return Choice(play.pos.units[self.unit].side, range(len(FACINGS)), continues=True)

    def prompt(self, play: Play) -> str:
        return f"{play.pos.units[self.unit].name} faces which way?"

    def text(self, play: Play, answer: int) -> str:
        return FACINGS[answer]

    def chosen(self, play: Play, answer: int) -> None:
        turn(play, self.unit, answer)
