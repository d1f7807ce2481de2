"""War councils: the abilities and creatures that an army buys with its levels."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from woth_tui.engine.values import Key, Name, Perk, Small, Value
from woth_tui.engine.wording import filled
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.rules.troops import Banner
from woth_tui.text import pick, plural, some

Keys = Annotated[tuple[Key, ...], Meta(max_length=30)]


class Council(Value, frozen=True):
    name: Name
    warlord: Keys = ()
    commanders: Annotated[tuple[Keys, ...], Meta(max_length=30)] = ()
    creatures: Keys = ()
    about: Annotated[str, Meta(max_length=200)] = ""

    @property
    def abilities(self) -> list[str]:
        return [key for keys in (self.warlord, *self.commanders) for key in keys]


EMPTY = Council("No council")


class Ability(Value, frozen=True):
    """What an ability costs and how far it reaches. What it does is in `rules.abilities`."""

    name: Name
    text: str
    list: Key | None = None  # None for one that every leader has, free
    cost: Small = 1
    reach: Small = 0  # in hexes from the leader
    roll: bool = True
    warlord_only: bool = False


class Creature(Value, frozen=True):
    name: Name
    banner: Banner
    cost: Small
    trait: Perk
    text: str = ""

    @property
    def about(self) -> str:
        return filled(self.text, {"value": self.trait.value, "penalty": -self.trait.value})


class CouncilTables(Value, frozen=True):
    levels: Small
    commanders: Annotated[int, Meta(ge=0, le=6)]
    lists_each: Small  # the most lists that an army may buy from
    abilities_each: Small  # the most abilities that a leader may have
    lists: dict[Key, Name]
    abilities: dict[Key, Ability]
    creatures: dict[Key, Creature]
    doctrines: dict[Key, Council]

    def __post_init__(self) -> None:
        for ability in self.abilities.values():
            if ability.list is not None and ability.list not in self.lists:
                raise ValueError(f"{ability.name} is in no known list. Choose from: {some(list(self.lists), 30)}.")
        for key, doctrine in self.doctrines.items():
            if found := problems(doctrine, self):
                raise ValueError(f"doctrine '{key}': {found[0]}")


def spent(council: Council, tables: CouncilTables) -> int:
    """The levels that a council costs."""
    abilities = sum(tables.abilities[key].cost for key in council.abilities)
    return abilities + sum(tables.creatures[key].cost for key in council.creatures)


def lists_of(council: Council, tables: CouncilTables) -> list[str]:
    used = {tables.abilities[key].list for key in council.abilities}
    return [key for key in tables.lists if key in used]


def problems(council: Council, tables: CouncilTables) -> list[str]:
    """Each rule that a council breaks, as a sentence. Levels may be left unspent."""
    return list(_unknown(council, tables)) or list(_over_limits(council, tables))


def _unknown(council: Council, tables: CouncilTables) -> Iterator[str]:
    for_sale = [key for key, ability in tables.abilities.items() if ability.list]
    wanted = (("ability", council.abilities, for_sale), ("creature", council.creatures, list(tables.creatures)))
    for what, keys, known in wanted:
        for key in keys:
            try:
                pick(key, known, what)
            except UserError as error:
                yield str(error)


def _over_limits(council: Council, tables: CouncilTables) -> Iterator[str]:
    if len(council.commanders) > tables.commanders:
        yield f"An army has {plural(tables.commanders, 'Commander')}, not {len(council.commanders)}."
    for number, keys in enumerate((council.warlord, *council.commanders)):
        who = f"Commander {number}" if number else "The Warlord"
        if len(keys) > tables.abilities_each:
            yield f"{who} may have at most {plural(tables.abilities_each, 'ability', 'abilities')}."
        for key in dict.fromkeys(keys):
            if keys.count(key) > 1:
                yield f"{who} has {tables.abilities[key].name} twice."
            if number and tables.abilities[key].warlord_only:
                yield f"Only the Warlord may have {tables.abilities[key].name}."
    if len(used := [tables.lists[key] for key in lists_of(council, tables)]) > tables.lists_each:
        yield f"A council buys from at most {plural(tables.lists_each, 'list')}, not {', '.join(used)}."
    if (cost := spent(council, tables)) > tables.levels:
        yield f"It costs {cost} levels, and a council has {tables.levels}."
