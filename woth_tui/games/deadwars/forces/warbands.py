"""Warbands: their file, what makes one legal, and random ones."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache, partial
from pathlib import Path
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from woth_tui.engine.dice import Stream
from woth_tui.engine.values import Name, Value
from woth_tui.errors import UserError
from woth_tui.games.deadwars.rules.profiles import KINDS, check_kit, clash, profile, recruit
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.rules.tables import Limits, Rules
from woth_tui.storage.formats import Format, blaming
from woth_tui.storage.home import Home
from woth_tui.storage.library import Library
from woth_tui.text import fold, plural

ANY, RANDOM = "any", "random"  # choices of warband that name no file


class Warband(Value, frozen=True):
    name: Name
    figures: tuple[Fighter, ...]
    about: Annotated[str, Meta(max_length=200, extra={"name": True})] = ""


WARBAND = Format("woth-warband", Warband, limit=1 << 20)


def rules_of(home: Home) -> Rules:
    return home.content.tables("deadwars", Rules)


def library(home: Home) -> Library[Warband]:
    return Library(home, "warbands", WARBAND, partial(check, rules_of(home)))


class Workbench(Library[Warband]):
    """The builder's library. It also reads a warband that house rules have put over the limits, to be mended."""

    def __init__(self, home: Home) -> None:
        super().__init__(home, "warbands", WARBAND, library(home).check)

    def read(self, path: Path) -> Warband:
        warband = self.form.load(path)
        with blaming(path):
            check_figures(rules_of(self.home), warband)
        return warband


def points(rules: Rules, fighters: Iterable[Fighter]) -> int:
    return sum(profile(rules, fighter).points for fighter in fighters)


def makeup(rules: Rules, warband: Warband) -> str:
    """`Orc x4, Goblin x2; 73 points`."""
    races = Counter(rules.races[fighter.race].name for fighter in warband.figures)
    return f"{', '.join(f'{race} x{n}' for race, n in races.items())}; {points(rules, warband.figures)} points"


def toggled(rules: Rules, fighter: Fighter, key: str) -> Fighter:
    """The figure with an item dropped, or taken in place of any other gun, melee weapon or armour."""
    if key in fighter.items:
        return replace(fighter, items=tuple(other for other in fighter.items if other != key))
    kind = rules.items[key].kind
    kept = [other for other in fighter.items if kind not in KINDS or rules.items[other].kind != kind]
    for other in kept:
        if reason := clash(rules, other, key):
            raise UserError(reason)
    return replace(fighter, items=tuple(other for other in rules.items if other in (*kept, key)))


def over_limits(figures: int, spent: int, limits: Limits) -> str:
    """Why a warband of this size and cost is not legal, if it is not."""
    if not limits.fewest <= figures <= limits.most:
        return f"a warband has {limits.fewest} to {limits.most} figures, not {figures}"
    over = spent - limits.points
    return f"{plural(over, 'point')} over the limit of {limits.points}" if over > 0 else ""


def check_figures(rules: Rules, warband: Warband) -> None:
    for fighter in warband.figures:
        check_kit(rules, fighter)
        if fighter.perks:
            raise UserError(f"{fighter.name}: perks are earned in campaigns, and a warband file cannot give them")


def check(rules: Rules, warband: Warband) -> None:
    if fold(warband.name) in (ANY, RANDOM):
        raise UserError(f"a warband cannot be called '{warband.name}', which is the word for choosing one by chance")
    check_figures(rules, warband)
    if reason := over_limits(len(warband.figures), points(rules, warband.figures), rules.limits):
        raise UserError(reason)


def random_warband(rules: Rules, stream: Stream, limits: Limits | None = None) -> Warband:
    """Mostly of one race, with weapons first and then whatever else the points allow."""
    limits = limits or rules.limits
    cheapest = min(race.points for race in rules.races.values())
    main = stream.pick(list(rules.races))
    fighters: list[Fighter] = []
    for _ in range(stream.between(max(limits.fewest, limits.most - 1), limits.most)):
        spare = limits.points - points(rules, fighters) - cheapest * max(limits.fewest - len(fighters) - 1, 0)
        if races := [key for key, race in rules.races.items() if race.points <= spare]:
            fighters.append(recruit(rules, main if main in races and stream.below(4) else stream.pick(races), fighters))
    for kinds in (("gun", "melee"), ("gun", "melee", "gear", "armour"), ("gear", "armour")):
        for n in stream.shuffled(range(len(fighters))):
            fighter, spare = fighters[n], limits.points - points(rules, fighters)
            fitting = [
                key
                for key, item in rules.items.items()
                if item.kind in kinds and item.points <= spare and not any(clash(rules, k, key) for k in fighter.items)
            ]
            if fitting:
                fighters[n] = replace(fighter, items=(*fighter.items, stream.pick(fitting)))
    first = stream.pick(("Ashen", "Bitter", "Forsaken", "Hollow", "Last", "Ragged", "Rusted", "Unburied"))
    second = stream.pick(("Company", "Dogs", "Few", "Heirs", "Knives", "Pilgrims", "Saints", "Strays"))
    return Warband(f"{first} {second}", tuple(fighters))


@lru_cache(maxsize=2)
def _ready_made(home: Home, rules: Rules) -> list[Warband]:
    """Those that are legal under `rules`, read once for a run of many games."""
    ready = (item.value for item in library(home).items() if item.shipped and item.value)
    return [band for band in ready if not over_limits(len(band.figures), points(rules, band.figures), rules.limits)]


def _check_designers_prices(rules: Rules, warband: Warband) -> None:
    check_figures(rules, warband)
    if (cost := points(rules, warband.figures)) > rules.limits.points:
        raise UserError(
            f"{warband.name} costs {cost} points at the designer's prices, and the limit is {rules.limits.points}. "
            "Give it cheaper kit, or play with rules=standard."
        )


def choose(rules: Rules, home: Home, wanted: str, stream: Stream, rival: str = "") -> Warband:
    """The warband that an option names. `any` is a ready-made one, other than the rival's if it can be."""
    if wanted not in (ANY, RANDOM):
        warband = library(home).get(wanted)
        if rules.as_written:
            _check_designers_prices(rules, warband)
        check(rules, warband)  # the other side's house rules may be the ones in force
        return warband
    ready = _ready_made(home, rules) if wanted == ANY else []
    others = [warband for warband in ready if warband.name != rival]
    return stream.pick(others) if others else random_warband(rules, stream)
