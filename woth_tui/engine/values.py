"""The small values that every game stores. Their bounds are checked whenever a file is loaded."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from woth_tui.text import NAME_LIMIT

T = TypeVar("T")
S = TypeVar("S", bound=Struct)

Side = Annotated[int, Meta(ge=0, le=1)]  # 0 is p1, 1 is p2
Count = Annotated[int, Meta(ge=0, le=999)]
Small = Annotated[int, Meta(ge=0, le=30)]
Shift = Annotated[int, Meta(ge=-30, le=30)]
Face = Annotated[int, Meta(ge=1, le=999)]
Name = Annotated[str, Meta(min_length=1, max_length=NAME_LIMIT, extra={"name": True})]
Key = Annotated[str, Meta(min_length=1, max_length=60, extra={"key": True})]  # loaded in `text.fold` form
Dice = tuple[int, ...]


def index_of(field: str) -> Any:
    """Marks an int as an index into that field of the position: `Annotated[int, index_of("figures")]`."""
    return Meta(ge=0, extra={"index": field})


class Value(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Base of all stored data. Defaults are left out of files, so a released default must never change."""


class Modifier(Value, frozen=True):
    """One term of a sum, with the reason a player is shown."""

    value: int
    reason: str


class Perk(Value, frozen=True):
    """A lasting modifier that a figure brings to a battle: a faction's trait, an advance or an old wound.

    Each game lists the stats it reads. A positive value is always for the figure's good.
    """

    name: Name
    stat: Key
    value: Shift


def from_perks(perks: Iterable[Perk], stat: str) -> tuple[Modifier, ...]:
    return tuple(Modifier(perk.value, perk.name) for perk in perks if perk.stat == stat)


def bonus(perks: Iterable[Perk], stat: str) -> int:
    amount = 0
    for perk in perks:
        if perk.stat == stat:
            amount += perk.value
    return amount


def total(modifiers: Iterable[Modifier]) -> int:
    amount = 0
    for modifier in modifiers:  # twice as fast as sum() over a generator, and it runs for every roll
        amount += modifier.value
    return amount


def as_base(value: Struct, base: type[S]) -> S:
    """A value without the fields that its own class adds to `base`."""
    return base(**{field: getattr(value, field) for field in base.__struct_fields__})


def put(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of the tuple with one item changed."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)
