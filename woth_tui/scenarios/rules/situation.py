"""All that an objective may ask about a battle, in terms that every game shares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from woth_tui.engine.values import Count, Side, Value
from woth_tui.geometry.grid import Grid, cells_of
from woth_tui.text import fold

LEADERS = ("p1-leader", "p2-leader")  # stand for whoever leads a side, whatever their name


class Figure(NamedTuple):
    """A figure or a unit. One that is `away` may yet come on. One that is `down` has fallen, but may yet get up."""

    who: int  # its number in the game's own position
    name: str
    side: int
    cell: int  # if it is not standing, where it last stood
    state: Literal["standing", "down", "fallen", "away", "escaped"]


class PropState(Value, frozen=True):
    cell: Count
    carrier: Count | None = None
    hits: Count = 0  # those that it has taken
    done: bool = False  # destroyed, or brought where it was wanted


class Held(Value, frozen=True):
    side: Side
    place: str
    turns: Count


class NamedProp(NamedTuple):
    name: str
    strength: int  # the hits that destroy it
    state: PropState


@dataclass(frozen=True)
class Situation:
    grid: Grid
    figures: list[Figure]
    leaders: tuple[int | None, int | None]
    places: Mapping[str, int]  # by folded name
    props: Mapping[str, NamedProp]  # by folded name
    held: tuple[Held, ...]
    fallen: tuple[int, ...]  # all who have fallen at any time
    coming: tuple[int, int]  # each side's reinforcements that are sure to come
    points: tuple[int, int]
    ended: int  # how many turns have
    turns: int  # the limit
    over: bool  # the battle is at its end

    def named(self, name: str) -> Figure | None:
        """None for one that has not yet arrived."""
        key = fold(name)
        if key in LEADERS:
            return next((f for f in self.figures if f.who == self.leaders[LEADERS.index(key)]), None)
        return next((figure for figure in self.figures if fold(figure.name) == key), None)

    def name_of(self, name: str) -> str:
        figure = self.named(name)
        return figure.name if figure else name

    def has_fallen(self, name: str) -> bool:
        figure = self.named(name)
        return figure is not None and figure.who in self.fallen

    def place(self, name: str) -> int:
        return self.places[fold(name)]

    def prop(self, name: str) -> NamedProp:
        return self.props[fold(name)]

    def carrier(self, prop: str) -> Figure | None:
        who = self.prop(prop).state.carrier
        return next((figure for figure in self.figures if figure.who == who), None)

    def prop_cell(self, prop: str) -> int:
        carrier = self.carrier(prop)
        return carrier.cell if carrier else self.prop(prop).state.cell

    def standing(self, side: int, within: int = -1) -> list[Figure]:
        return [f for f in self.figures if f.side == side and f.state == "standing" and within >> f.cell & 1]

    def left(self, side: int) -> int:
        """How many a side has on the table or to come."""
        return self.coming[side] + sum(f.side == side and f.state in ("standing", "down", "away") for f in self.figures)

    def alone_in(self, side: int, cells: int) -> bool:
        return bool(self.standing(side, cells)) and not self.standing(1 - side, cells)

    def turns_held(self, side: int, place: str) -> int:
        return next((held.turns for held in self.held if (held.side, held.place) == (side, fold(place))), 0)

    def distance(self, cell: int, cells: int) -> int:
        return min((self.grid.distance(cell, other) for other in cells_of(cells)), default=0)

    def nearest(self, figures: Iterable[Figure], cells: int) -> list[Figure]:
        """The nearest first."""
        return sorted(figures, key=lambda figure: self.distance(figure.cell, cells))
