"""Checking all of a game's expedition content, and not only what one land is dealt."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from woth_tui.aftermath.progression import Progression
from woth_tui.campaign.checks import problems, within
from woth_tui.campaign.definition import Battle, Definition, Ending, ForcePlan, check_blanks
from woth_tui.campaign.expedition import land
from woth_tui.campaign.expedition.tables import Expedition, tables_of
from woth_tui.campaign.founding import raise_force
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.journey.checks import (
    Checks,
    check_reward,
    fate_checks,
    marks_left,
    need,
    scene_checks,
    stock_keys,
    taunt_checks,
)
from woth_tui.errors import FileError, Mistakes, UserError
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.storage import files
from woth_tui.storage.formats import Raw, read_raw
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick

FOLDER = "expeditions"
ROLLED = (
    "league", "clock", "forces", "endings", "journey", "first", "stops", "encounters", "pace", "company", "nemesis",
    "land", "fates",
)  # fmt: skip


def _check_force(home: Home, rules: Progression, plan: ForcePlan, passing: bool) -> None:
    need(not (plan.fighters and plan.origin), "give its 'fighters' or its 'origin', not both")
    need(plan.fighters or not passing, "it must list its 'fighters'")
    raise_force(rules, home, "force", plan, (), 0)


def _force_checks(home: Home, rules: Progression, content: Expedition) -> Checks:
    check = partial(_check_force, home, rules)
    for key, origin in content.origins.items():
        yield f"origins.{key}", partial(check, origin, False)
    key, first = next(iter(content.origins.items()))
    yield f"origins.{key}.locked", partial(need, not first.locked, "the first origin is the default, and must be open")
    for key, foe in content.foes.items():
        yield f"foes.{key}", partial(check, foe, True)
    for key, boss in content.bosses.items():
        yield f"bosses.{key}.foe", partial(check, boss.foe, True)
    for key, pursuer in content.nemeses.items():
        yield f"nemeses.{key}.foe", partial(check, pursuer.foe, False)
        yield f"nemeses.{key}.foe.passing", partial(need, not pursuer.foe.passing, "a nemesis cannot be passing")
        yield from taunt_checks(pursuer.says, f"nemeses.{key}.says")


def _stop_checks(rules: Progression, content: Expedition) -> Checks:
    scenes = {f"encounters.{key}": scene for key, scene in content.encounters.items()}
    scenes |= {f"camps.{key}": camp for key, camp in content.camps.items()}
    marks = marks_left(list(scenes.values()))
    for at, scene in scenes.items():
        yield from scene_checks(rules, scene, marks, at)
    for key, market in content.markets.items():
        yield f"markets.{key}.text", partial(check_blanks, market.text)
    for key, ware in content.wares.items():
        yield f"wares.{key}", partial(check_reward, rules, ware)
    for at, keys in (("staples", content.staples), ("stock", content.stock)):
        yield from ((at, partial(pick, key, stock_keys(rules), "thing to sell")) for key in keys)


def _other_checks(rules: Progression, content: Expedition) -> Checks:
    company, (least, most) = content.company, content.numbers.pace
    yield "company", partial(need, company.squad <= company.most, "its 'squad' cannot be more than its 'most'")
    yield "numbers.pace", partial(need, least <= most, "give the lesser share first")
    for key, prize in content.prizes.items():
        yield f"prizes.{key}", partial(check_reward, rules, prize)
    for tier in {1, 2, 3} - {prize.tier for prize in content.prizes.values()}:
        yield "prizes", partial(need, False, f"there is none of tier {tier}")
    lasts = {boss.last for boss in content.bosses.values()}
    yield "bosses", partial(need, len(lasts) == 2, "it needs a boss with last = true, and one without")
    yield "broken.text", partial(check_blanks, content.broken.text)
    for key, boss in content.bosses.items():
        for at, close in (("won", boss.won), ("lost", boss.lost)):
            yield f"bosses.{key}.{at}.text", partial(check_blanks, close.text if close else "")
    yield from fate_checks(content.fates)


def _battle_problems(
    home: Home, rules: Progression, at: str, battle: Battle, sides: tuple[ForcePlan, ForcePlan]
) -> Iterator[str]:
    """As the one battle of a story. What is wrong with the forces themselves is told elsewhere."""
    ours, theirs = (land.plan_of(plan, passing=False) for plan in sides)
    victory, defeat = (replace(outcome, next="end") for outcome in (battle.victory, battle.defeat))
    story = Definition(
        name="-",
        game=rules.game,
        forces={"player": ours, "foe": theirs},
        battles={"it": replace(battle, opponent="foe", victory=victory, defeat=defeat, draw=None)},
        endings={"end": Ending("-", "", True)},
    )
    for problem in problems(rules, story, home):
        if problem.startswith("at battles.it"):
            yield f"at {at}{problem.removeprefix('at battles.it')}"


def content_problems(home: Home, rules: Progression, content: Expedition) -> list[str]:
    """Each as `at PLACE: what`, within the game's own table."""
    found = []
    for checks in (_force_checks(home, rules, content), _stop_checks(rules, content), _other_checks(rules, content)):
        for place, check in checks:
            try:
                check()
            except UserError as error:
                found.append(within(place, error))
    ours, anyone = next(iter(content.origins.values())), next(iter(content.foes.values()))
    for table, sites in (("sites", content.sites), ("meetings", content.meetings)):
        for key, site in sites.items():
            told = _battle_problems(home, rules, f"{table}.{key}", land.site_battle(site, "foe"), (ours, anyone))
            found += (re.sub(r"^(at \S+\.(victory|defeat))\.text:", r"\1:", problem) for problem in told)
    for key, boss in content.bosses.items():
        found += _battle_problems(home, rules, f"bosses.{key}.battle", boss.battle, (ours, boss.foe))
    return found


def _depth(raw: Any, keys: Sequence[str]) -> int:
    """How far along a place a file goes."""
    for depth, key in enumerate(keys):
        table = {fold(name): value for name, value in raw.items()} if isinstance(raw, dict) else {}
        if key not in table:
            return depth
        raw = table[key]
    return len(keys)


def _blamed(problem: str, sources: Mapping[Path, Raw]) -> str:
    """On the file that says most about its place; of several, the one laid on last."""
    keys = re.split(r"[.\[]", problem.removeprefix("at ").partition(": ")[0])
    return f"{max(reversed(list(sources)), key=lambda path: _depth(sources[path], keys))}: {problem}"


def _mistakes(home: Home, definition: Definition, content: Expedition, house: Sequence[Path]) -> list[str]:
    found = content_problems(home, rules_for(home.content, definition), content)
    sources: dict[Path, Raw] = {}
    for path in (*files.listing(home.content.root / FOLDER, ".toml"), *house) if found else ():
        with suppress(FileError):  # it has been skipped
            sources[path] = read_raw(path)
    return [_blamed(f"at {FOLDER}.{definition.game}.{problem.removeprefix('at ')}", sources) for problem in found]


def own_problems(rules: Progression, definition: Definition) -> list[str]:
    """Of an unrolled definition's own few fields."""
    bare = Definition(name=definition.name, game=definition.game, expedition=True)
    given = [field for field in ROLLED if getattr(definition, field) != getattr(bare, field)]
    found = [f"at {field}: an expedition has none of its own; its tables are in content/{FOLDER}" for field in given]
    checks = {"prologue": partial(check_blanks, definition.prologue)}
    checks |= {f"traits.{key}": partial(rules.check_trait, trait) for key, trait in definition.traits.items()}
    for place, check in checks.items():
        try:
            check()
        except UserError as error:
            found.append(within(place, error))
    return found


def check_content(home: Home, definition: Definition) -> None:
    """All that this expedition could be dealt, house rules included."""
    content = land.content_of(home, definition.game)
    if found := _mistakes(home, definition, content, home.content.house_files(FOLDER)):
        raise Mistakes(*found)


def check_before_starting(home: Home, definition: Definition) -> None:
    """The shipped content is known to be sound, so without house rules this costs nothing."""
    folders = (FOLDER, "campaign", find_game(definition.game).folder)
    if definition.unrolled and any(map(home.content.house_files, folders)):
        try:
            check_content(home, definition)
        except Mistakes as mistakes:
            first, *others = mistakes.args
            more = f" 'woth check' names {len(others)} more." if others else ""
            raise FileError(f"{first.rstrip('.')}. No expedition can start until that is mended.{more}") from None


def check_house_file(home: Home, path: Path) -> None:
    """Laid over the files that would come before it, for each game that it names."""
    tables = [table for key, table in read_raw(path).items() if fold(key) == FOLDER and isinstance(table, dict)]
    named = [game for game in GAMES if any(game in map(fold, table) for table in tables)]
    house = [*(other for other in home.content.house_files(FOLDER) if other.name < path.name), path]
    found: list[str] = []
    for game in named or list(GAMES)[:1]:  # with none, the loader says what is wrong
        merged: Any = home.content.check(FOLDER, tables_of(game), path)
        definition = Definition(name="-", game=game, expedition=True)
        found += _mistakes(home, definition, getattr(merged.expeditions, game), house)
    if found:
        raise Mistakes(*found)
