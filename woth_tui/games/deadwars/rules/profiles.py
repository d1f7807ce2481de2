"""A figure's stat line: what its race, items and perks add up to; and what it may carry."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import get_args

from woth_tui.engine.values import Modifier, Perk, bonus, from_perks, total
from woth_tui.errors import UserError
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.rules.tables import (
    ACTIONS,
    BEST_STAT,
    WORST_STAT,
    Action,
    HabitKey,
    Item,
    Kind,
    Race,
    Rules,
    TrickKey,
)
from woth_tui.text import NAME_LIMIT, pick

NUMBERS = (*ACTIONS, "lives", "save")
PERK_STATS = (*NUMBERS, *get_args(TrickKey), *get_args(HabitKey))
BASIC_GUN = Item("basic gun", "gun", 0)
BASIC_MELEE = Item("basic melee attack", "melee", 0)
NO_SAVE = 7
KINDS = {"gun": "gun", "melee": "melee weapon", "armour": "armour"}  # of which a figure has at most one


@dataclass(frozen=True, eq=False, slots=True)
class Profile:
    race: Race
    items: tuple[Item, ...]
    perks: tuple[Perk, ...]
    gun: Item
    melee: Item
    lives: int
    save: int
    heals: bool
    points: int
    tricks: tuple[TrickKey, ...]

    def weapon(self, action: Action | None, basic: bool = False) -> Item | None:
        """What an action's attacks are made with."""
        if action in ("as", "sh"):
            return BASIC_GUN if basic else self.gun
        return self.melee if action == "ch" else None


def profile(rules: Rules, fighter: Fighter) -> Profile:
    return _profile(rules, fighter.race, fighter.items, fighter.perks)


@lru_cache(maxsize=1024)
def _profile(rules: Rules, race_key: str, item_keys: tuple[str, ...], perks: tuple[Perk, ...]) -> Profile:
    race, items = rules.races[race_key], tuple(rules.items[key] for key in item_keys)

    def carried(kind: Kind, basic: Item) -> Item:
        return next((item for item in items if item.kind == kind), basic)

    armour = min((item.save for item in items if item.save), default=NO_SAVE)
    return Profile(
        race,
        items,
        perks,
        gun=carried("gun", BASIC_GUN),
        melee=carried("melee", BASIC_MELEE),
        lives=min(max(race.lives + bonus(perks, "lives"), 1), 99),
        save=min(max(armour - bonus(perks, "save"), 2), NO_SAVE),
        heals=any("heals" in item.traits for item in items),
        points=race.points + sum(item.points for item in items),
        tricks=tuple(key for key in get_args(TrickKey) if bonus(perks, key) > 0),
    )


@lru_cache(maxsize=4096)
def modifiers(kit: Profile, action: Action, basic: bool = False, aimed: bool = False) -> tuple[Modifier, ...]:
    used = (item for item in kit.items if not (basic and item is kit.gun))
    found = [Modifier(item.bonus[action], item.name) for item in used if item.bonus.get(action)]
    found += from_perks(kit.perks, action)
    if aimed and action == "sh":
        found.append(Modifier(1, "aimed shots"))
    return tuple(found)


@lru_cache(maxsize=4096)
def stat(kit: Profile, action: Action, basic: bool = False, aimed: bool = False) -> int:
    """The target number: each bonus lowers it."""
    return min(max(kit.race.stats[action] - total(modifiers(kit, action, basic, aimed)), BEST_STAT), WORST_STAT)


def clash(rules: Rules, first: str, second: str) -> str:
    """Why one figure cannot carry both of two items, if it cannot."""
    a, b = rules.items[first], rules.items[second]
    if first == second:
        return f"at most one {a.name}"
    if a.kind == b.kind and a.kind in KINDS:
        return f"at most one {KINDS[a.kind]}, not both {a.name} and {b.name}"
    return f"no {b.name} with {a.name}" if second in a.excludes or first in b.excludes else ""


def check_kit(rules: Rules, fighter: Fighter) -> None:
    try:
        if fighter.race not in rules.races:
            pick(fighter.race, rules.races, "race")
        for n, key in enumerate(fighter.items):
            if key not in rules.items:
                pick(key, rules.items, "item")
            for other in fighter.items[:n]:
                if reason := clash(rules, other, key):
                    raise UserError(reason)
        for perk in fighter.perks:
            pick(perk.stat, PERK_STATS, f"stat for {perk.name},")
    except UserError as error:
        raise UserError(f"{fighter.name}: {error}") from None


def recruit(rules: Rules, race: str, comrades: Iterable[Fighter]) -> Fighter:
    """A bare figure, with a name that none of its comrades has."""
    taken, kind = {fighter.name for fighter in comrades}, rules.races[race]
    numbered = (f"{kind.name[: NAME_LIMIT - 4]} {n}" for n in range(1, len(taken) + 2))
    return Fighter(next(name for name in (*kind.names, *numbered) if name not in taken), race)
