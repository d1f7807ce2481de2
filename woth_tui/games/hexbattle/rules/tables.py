"""The tables of content/hex, and what a unit's row comes to once its people, trait and perks are added."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Annotated, get_args

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from woth_tui.engine.values import Key, Modifier, Name, Perk, Shift, Small, Value, bonus, from_perks
from woth_tui.engine.wording import filled
from woth_tui.game.referee import Tables
from woth_tui.games.hexbattle.rules.abilities.keys import AbilityKey
from woth_tui.games.hexbattle.rules.council import CouncilTables
from woth_tui.games.hexbattle.rules.troops import KINDS, Banner, Needs, People, Positive, Profile

UNIT_STATS = ("attacks", "save", "leadership", "strength", "move", "shots", "regrowth", "terror", "range")
LEADER_STATS = ("leadership",)


class Numbers(Value, frozen=True):
    rounds: Positive
    section_orders: Small
    hit: Needs
    hit_with_advantage: Needs
    test_after: Positive
    enemy_distance: Small
    forest_cover: Shift
    rampart_cover: Shift
    warlord_leadership: Small
    commander_leadership: Small
    leader_move: Small
    leader_attacks: Small
    leader_falls: Small
    leader_struck: Small
    warlord_bolster: Shift
    commander_bolster: Shift
    retinue_attacks: Small
    push_penalty: Small
    rally_recovery: Small
    surprise_dice: Small
    leader_names: Annotated[tuple[Name, ...], Meta(min_length=1)]


class PeopleRow(Value, frozen=True):
    name: Name
    move: Positive | None = None  # in place of the unit's own
    changes: dict[Key, Shift] = {}


class Rules(Tables, frozen=True, eq=False, kw_only=True):
    battle: Numbers
    troops: dict[Key, Profile]
    monsters: dict[Key, Profile]
    peoples: dict[Key, PeopleRow]
    council: CouncilTables

    def __post_init__(self) -> None:
        needed: dict[str, tuple[Iterable[str], Container[str]]] = {
            "troops": (KINDS.values(), self.troops),
            "monsters": (get_args(Banner), self.monsters),
            "peoples": (get_args(People), self.peoples),
            "council.abilities": (AbilityKey, self.council.abilities),
        }
        for table, (keys, rows) in needed.items():
            if missing := [key for key in keys if key not in rows]:
                raise ValueError(f"{table} lacks '{missing[0]}'")
        if unknown := [key for key in self.council.abilities if key not in tuple(AbilityKey)]:
            raise ValueError(f"there is no rule for an ability called '{unknown[0]}'")
        stats = [stat for folk in self.peoples.values() for stat in folk.changes]
        for stat in stats + [creature.trait.stat for creature in self.council.creatures.values()]:
            if stat not in UNIT_STATS:
                raise ValueError(f"units have no '{stat}'. Choose from: {', '.join(UNIT_STATS)}.")

    def ability_text(self, key: str) -> str:
        numbers = {name: value for name, value in asdict(self.battle).items() if isinstance(value, int)}
        return filled(self.council.abilities[key].text, numbers)


class Stats(Struct, frozen=True):
    """Numbers that are rolled against keep their modifiers apart, so that each is shown with its reason."""

    base: Profile
    perks: tuple[Perk, ...]
    move: int
    strength: int
    attacks: tuple[Modifier, ...]
    shots: tuple[Modifier, ...]
    save: tuple[Modifier, ...]
    leadership: tuple[Modifier, ...]
    terror: tuple[Modifier, ...]
    regrowth: tuple[Modifier, ...]


@lru_cache(maxsize=1024)
def stats_of(rules: Rules, kind: str, people: str | None, own: tuple[Perk, ...]) -> Stats:
    """`people` is None for a creature."""
    if people is None:
        creature = rules.council.creatures[kind]
        base, perks = rules.monsters[creature.banner], (creature.trait, *own)
        move = base.move
    else:
        base, folk = rules.troops[kind], rules.peoples[people]
        perks = (*(Perk(folk.name, stat, value) for stat, value in folk.changes.items()), *own)
        move = folk.move or base.move
    if base.shots and (farther := bonus(perks, "range")):
        base = replace(base, range=max(1, base.range + farther))
    return Stats(
        base,
        perks,
        max(1, move + bonus(perks, "move")),
        max(1, base.strength + bonus(perks, "strength")),
        *(from_perks(perks, stat) for stat in ("attacks", "shots", "save", "leadership", "terror", "regrowth")),
    )
