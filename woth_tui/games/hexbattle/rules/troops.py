"""The kinds of unit and of ground, the table of units, and the kinds that house rules add to it."""

from collections.abc import Mapping
from typing import Annotated, Literal, NamedTuple, get_args

from msgspec import Meta

from woth_tui.engine.values import Small, Value

Ground = Literal["hill", "forest", "river", "bridge", "ford", "rampart"]
Banner = Literal["green", "blue", "red"]
Arm = Literal["foot", "cavalry"]
People = Literal["human", "dwarf", "goblin"]
Positive = Annotated[int, Meta(ge=1, le=30)]
Needs = Annotated[int, Meta(ge=2, le=7)]  # on a D6; 7 never happens

GROUNDS: tuple[Ground, ...] = get_args(Ground)
PEOPLES: tuple[People, ...] = get_args(People)
CROSSINGS = ("bridge", "ford")
WATER = ("river", *CROSSINGS)


class Troop(NamedTuple):
    """A unit that has no hex yet."""

    banner: Banner
    arm: Arm
    ranged: bool = False
    people: People = "human"
    house: str = ""  # a kind from house rules, which counts as this one but fights with its own numbers

    @property
    def kind(self) -> str:
        """Its row in the table of units: `heavy-foot`."""
        return self.house or KINDS[self.banner, self.arm, self.ranged]

    @property
    def key(self) -> str:
        """What it counts as, as a player types it: `heavy-foot`, `dwarf-crossbows`."""
        return self._with_people(KINDS[self.banner, self.arm, self.ranged])

    @property
    def own_key(self) -> str:
        """Like `key`, but a house rule's kind goes by its own name."""
        return self._with_people(self.kind)

    @property
    def title(self) -> str:
        return self.own_key.replace("-", " ")

    def _with_people(self, kind: str) -> str:
        return kind if self.people == "human" else f"{self.people}-{kind}"


KINDS: dict[tuple[Banner, Arm, bool], str] = {
    ("green", "foot", False): "light-foot",
    ("green", "foot", True): "archers",
    ("blue", "foot", False): "foot",
    ("blue", "foot", True): "crossbows",
    ("red", "foot", False): "heavy-foot",
    ("green", "cavalry", False): "light-horse",
    ("blue", "cavalry", False): "horse",
    ("red", "cavalry", False): "heavy-horse",
}
TROOPS = {
    troop.key: troop
    for troop in (Troop(*kind, people) for people in PEOPLES for kind in KINDS)
    if (troop.people, troop.arm) != ("dwarf", "cavalry")
}


class Profile(Value, frozen=True):
    banner: Banner
    move: Positive
    attacks: Small
    save: Needs
    strength: Positive
    arm: Arm = "foot"
    leadership: Small | None = None  # None takes no Break Tests
    shots: Small = 0
    range: Small = 0


def house_troops(table: Mapping[str, Profile]) -> list[Troop]:
    """Each added kind, in every people that may have it. In an army's limits it counts as the nearest standard one."""
    return [
        troop._replace(house=kind)
        for kind, row in table.items()
        if kind not in KINDS.values()
        for troop in TROOPS.values()
        if troop[:3] == (row.banner, row.arm, row.shots > 0 and (row.banner, row.arm, True) in KINDS)
    ]


def all_troops(table: Mapping[str, Profile]) -> dict[str, Troop]:
    """By `own_key`, the commonest first."""
    return {troop.own_key: troop for troop in (TROOPS["foot"], *TROOPS.values(), *house_troops(table))}
