"""The enemy's turn in a few lines, the worst news first."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from rich.cells import cell_len

from woth_tui.game.view import SIDES, Beat, Line, Span, line, plain
from woth_tui.games.hexbattle.rules import events as ev
from woth_tui.games.hexbattle.rules.state import Position
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.view.board import brief_name
from woth_tui.games.hexbattle.view.log import ability_name, army_name, hex_chip, leader_name
from woth_tui.geometry.hexes import BOARD

DEEDS = {"trample": "trampled", "breath": "burned", "brood": "called cubs to", "raise": "raised the dead at"}
WIDTH, MOST = 54, 5
VERBS = {"melee": "cut down", "shooting": "shot down", "break": "routed"}
E = TypeVar("E")
Namer = Callable[[int], Line]
Sentence = Callable[[Namer], Line]  # said with whichever form of the units' names fits


class _Turn:
    def __init__(self, beats: Sequence[Beat], rules: Rules) -> None:
        self.events, self.rules = [beat.event for beat in beats], rules
        self.before: Position = beats[0].before
        self.pos: Position = beats[-1].pos

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def side(self, unit: int) -> int:
        return self.pos.units[unit].side

    def chip(self, number: int) -> Line:
        return line(hex_chip(self.pos.units[number].hex, self.side(number)))

    def whole(self, number: int) -> Line:
        return line(Span(self.pos.units[number].name, SIDES[self.side(number)]), " ", self.chip(number))

    def brief(self, number: int) -> Line:
        name = brief_name(self.rules, self.pos.units[number])
        return line(Span(name, SIDES[self.side(number)]), " ", self.chip(number))

    def say(self, sentence: Sentence) -> Line:
        forms = (sentence(namer) for namer in (self.whole, self.brief))
        return next((form for form in forms if cell_len(plain(form)) <= WIDTH), sentence(self.chip))

    def falls(self, side: int) -> Iterator[Line]:
        for risk in self.each(ev.Risked):
            if risk.died and self.pos.leaders[risk.leader].side == side:
                yield self._slain(risk)
        fallen = [fall for fall in self.each(ev.Destroyed) if self.side(fall.unit) == side]
        if len(fallen) > 2:
            units = [fall.unit for fall in fallen]
            victor = army_name(self.pos, 1 - side)
            yield self.say(lambda name: line(victor, Span(" destroyed ", "blood"), _listed(units, name), "!"))
        else:
            yield from map(self._fall, fallen)

    def _slain(self, risk: ev.Risked) -> Line:
        who, by = leader_name(self.pos, risk.leader), risk.by
        if by is None:
            return line(who, Span(" was slain!", "blood"))
        return self.say(lambda name: line(name(by), Span(" slew ", "blood"), who, "!"))

    def _fall(self, fall: ev.Destroyed) -> Line:
        if (by := fall.by) is None:
            return self.say(lambda name: line(name(fall.unit), Span(" was destroyed!", "blood")))
        return self.say(lambda name: line(name(by), Span(f" {VERBS[fall.cause]} ", "blood"), name(fall.unit), "!"))

    def marker(self, side: int) -> Iterator[Line]:
        """The enemy has come to stand on this side's marker."""
        cell = self.pos.armies[side].marker
        if cell is not None and (self.pos.layout.held[1 - side] & ~self.before.layout.held[1 - side]) >> cell & 1:
            unit = self.pos.layout.at[cell]
            yield self.say(lambda name: line(name(unit), Span(" took the victory marker!", "blood")))

    def wounds(self, side: int) -> Iterator[Line]:
        """Those who lived, the weakest first."""
        hurts: dict[int, list[ev.Hurt]] = {}
        for hurt in self.each(ev.Hurt):
            if self.side(hurt.unit) == side and self.pos.units[hurt.unit].state == "field":
                hurts.setdefault(hurt.unit, []).append(hurt)
        units = sorted(hurts, key=lambda unit: self.pos.units[unit].strength)
        named = units if len(units) <= 2 else units[:1]
        yield from (self._wound(unit, hurts[unit]) for unit in named)
        if rest := units[len(named) :]:
            lost = Span(f" lost {sum(hurt.losses for unit in rest for hurt in hurts[unit])}", "blood")
            yield self.say(lambda name: line(_listed(rest, name), lost, " in all."))

    def _wound(self, unit: int, hurts: list[ev.Hurt]) -> Line:
        by, lost = [hurt.by for hurt in hurts if hurt.by is not None], sum(hurt.losses for hurt in hurts)
        left = f": {self.pos.units[unit].strength} left."
        if len(by) < len(hurts):  # a hazard had a part in it
            return self.say(lambda name: line(name(unit), Span(f" lost {lost}", "blood"), left))
        return self.say(lambda name: line(_listed(by, name), " hit ", name(unit), Span(f" for {lost}", "blood"), left))

    def habits(self) -> Iterator[Line]:
        """Whoever's they are, since a wound in this turn may have called for one."""
        for move in self.each(ev.Moved):
            if move.how == "blink":
                yield self._habit(move.unit, "blinked there")
        done: dict[tuple[int, str], list[int]] = {}
        for act in self.each(ev.Acted):
            done.setdefault((act.unit, act.habit), []).extend(act.cells)
        for (unit, habit), cells in done.items():
            where = ", ".join(BOARD.names[cell] for cell in cells) if len(cells) < 4 else f"{len(cells)} hexes"
            yield self._habit(unit, f"{DEEDS.get(habit, 'acted on')} {where}")

    def _habit(self, unit: int, deed: str) -> Line:
        return self.say(lambda name: line(name(unit), Span(f" {deed}", "magic"), "!"))

    def abilities(self, side: int) -> Iterator[Line]:
        for used in self.each(ev.Attempted):
            if used.passed and self.pos.leaders[used.leader].side == side:
                yield self._ability(used)

    def _ability(self, used: ev.Attempted) -> Line:
        head = line(leader_name(self.pos, used.leader), " used ", ability_name(self.rules, used.ability))
        if self.pos.units[used.unit].state not in ("field", "destroyed"):
            return line(head, ".")
        return self.say(lambda name: line(head, " on ", name(used.unit), "."))

    def deeds(self, side: int) -> Iterator[Line]:
        """Charges, other moves, and attacks that came to nothing."""
        moved = [move.unit for move in self.each(ev.Moved) if move.how not in ("pushed", "blink")]
        moved += [unit for advance in self.each(ev.Advanced) for unit in advance.units]
        attacks = [attack for attack in self.each(ev.Attacked) if self.side(attack.unit) == side]
        fighters, hurters = {a.unit for a in attacks if not a.shooting}, {hurt.by for hurt in self.each(ev.Hurt)}
        moved = [unit for unit in moved if self.side(unit) == side]
        yield from self._together([unit for unit in moved if unit in fighters], " charged.")
        yield from self._together([unit for unit in moved if unit not in fighters], " moved.")
        yield from self._together([a.unit for a in attacks if a.unit not in hurters], " did no harm.")

    def _together(self, units: list[int], deed: str) -> Iterator[Line]:
        if units:
            yield self.say(lambda name: line(_listed(units, name), deed))


def _listed(units: list[int], name: Namer) -> Line:
    """`A`, `A and B`, `A, B and 3 more`."""
    names = [name(unit) for unit in dict.fromkeys(units)]
    if len(names) > 3:
        names[2:] = [line(f"{len(names) - 2} more")]
    if len(names) == 3:
        return line(names[0], ", ", names[1], " and ", names[2])
    return line(names[0], " and ", names[1]) if len(names) == 2 else names[0]


def recap(beats: Sequence[Beat], rules: Rules, side: int) -> list[Line]:
    if not beats:
        return []
    turn, enemy = _Turn(beats, rules), 1 - side
    bad = [*turn.falls(side), *turn.marker(side), *turn.habits(), *turn.wounds(side)]
    good = list(turn.falls(enemy))[:2]  # these change the score, so they are never left out
    abilities = list(turn.abilities(enemy))
    rest = [*abilities[:1], *turn.wounds(enemy), *turn.deeds(enemy), *abilities[1:]]
    news = [*bad[: MOST - len(good)], *good, *rest]
    return news[:MOST] or [line(army_name(turn.pos, enemy), " held its ground.")]
