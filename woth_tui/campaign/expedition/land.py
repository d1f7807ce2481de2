"""Rolling a land: its ground, its places and the roads between them. The result is a definition like any story's."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, TypeVar, cast

from msgspec.structs import asdict, replace

from woth_tui.aftermath.stops.tables import Encounter
from woth_tui.aftermath.tables import Ground, Reward
from woth_tui.campaign.definition import Battle, Definition, Ending, ForcePlan, Land, Nemesis, Outcome, Stop
from woth_tui.campaign.expedition.tables import Boss, Expedition, Site, tables_of
from woth_tui.campaign.missions import referee_of
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.values import as_base
from woth_tui.errors import UserError
from woth_tui.geometry.hexes import ROWS, XY
from woth_tui.scenarios.file import SEED_LIMIT
from woth_tui.storage.home import Home
from woth_tui.text import pick

T = TypeVar("T")
LANDS = 1 << 30
BOARDS, BOARD_WIDTH = 2, 13  # side by side, west to east
GLYPHS: dict[Ground, str] = {"open": ".", "forest": "&", "hill": "^", "river": "~"}
BANDS = {1: ((3, 4, 5),), 2: ((1, 2, 3), (5, 6, 7)), 3: ((0, 1), (3, 4, 5), (7, 8))}  # the rows for so many places
PLAYER, HOME, END, NEMESIS = "player", "home", "the-end", "nemesis"


def content_of(home: Home, game: str) -> Expedition:
    tables: Any = home.content.tables("expeditions", tables_of(game), game)
    return cast(Expedition, getattr(tables.expeditions, game))


def ground(home: Home, number: int) -> list[list[Ground]]:
    """Rows of hexes, rolled sector by sector as a hex battle's are."""
    referee = referee_of("hex")
    rules, rows = referee.rules(home.content), [cast(list[Ground], []) for _ in range(ROWS)]
    for board in range(BOARDS):
        request = referee.plain_request(home, derive(number, "ground", board) % SEED_LIMIT)
        rolled = referee.director.generate(rules, request).ground
        kinds: dict[tuple[int, int], Ground] = {XY[cell]: kind for cell, kind in rolled.items() if kind in GLYPHS}
        kinds |= {XY[cell]: "river" for cell, kind in rolled.items() if kind not in GLYPHS}  # bridges and fords
        for y, row in enumerate(rows):
            row += [kinds.get((2 * x + y % 2, y), "open") for x in range(BOARD_WIDTH)]
    return rows


def plan_of(written: ForcePlan, **changes: Any) -> ForcePlan:
    return replace(as_base(written, ForcePlan), **changes)


def site_battle(site: Site, opponent: str, **more: Any) -> Battle:
    prize: dict[str, Any] = asdict(more.pop("prize", Reward()))
    return Battle(
        name=site.name,
        teaser=site.teaser,
        briefing=site.briefing,
        opponent=opponent,
        options=site.options,
        subject=site.subject,
        ours=site.ours,
        theirs=site.theirs,
        victory=Outcome(text=site.victory, **prize),
        defeat=Outcome(text=site.defeat),
        **more,
    )


def boss_battle(boss: Boss, opponent: str, might: float) -> Battle:
    role, habit = "end" if boss.last else "lair", f"{boss.name}: {boss.habit}"[:300].strip()
    return replace(boss.battle, opponent=opponent, role=role, habit=habit, might=might, ground=boss.ground)


def _leading_to(place: Battle | Stop, keys: Sequence[str], lost: Sequence[str] = ()) -> Battle | Stop:
    if isinstance(place, Stop):
        return replace(place, next=tuple(keys))
    victory, defeat = replace(place.victory, next=tuple(keys)), replace(place.defeat, next=tuple(lost or keys))
    return replace(place, victory=victory, defeat=defeat, draw=None)


class Surveyor:
    """Deals a game's content out over one land. Nothing is dealt twice until all of its kind has been."""

    def __init__(self, content: Expedition, rows: list[list[Ground]], number: int) -> None:
        self.content, self.rows, self.stream = content, rows, Stream(number, "places")
        self.dealt: list[object] = []
        self.forces: dict[str, ForcePlan] = {}
        self.places: dict[str, Battle | Stop] = {}
        self.spots: dict[str, tuple[int, int]] = {}

    def deal(self, pack: Sequence[T], what: str, suits: Callable[[T], bool] = lambda _: True) -> T:
        if not pack:
            raise UserError(f"an expedition needs at least one {what}")
        card = min(self.stream.shuffled(pack), key=lambda card: (self.dealt.count(card), not suits(card)))
        self.dealt.append(card)
        return card

    def stages(self) -> Iterator[list[str]]:
        """Lay out each day's places, north to south, and give their keys."""
        content, days = self.content, len(self.content.stages) + 1
        self.places[HOME], self.spots[HOME] = Stop(kind="home", name=content.home, next=()), (0, ROWS // 2)
        yield [HOME]
        for day, kinds in enumerate(content.stages, 1):
            column, tiers = round(day * (len(self.rows[0]) - 1) / days), self.stream.shuffled((1, 2, 3))
            keys = [f"{kind}-{day}{letter}" for kind, letter in zip(self.stream.shuffled(kinds), "abc", strict=False)]
            for key, band, tier in zip(keys, BANDS[len(kinds)], tiers, strict=False):
                marked = [row for row in band if self.rows[row][column] != "open"]
                self.spots[key] = column, self.stream.pick([*band, *marked, *marked])
                self.places[key] = self.place(key, day, tier)
            yield keys
        self.spots[END] = len(self.rows[0]) - 1, self.stream.pick(BANDS[1][0])
        self.last = self.deal([boss for boss in content.bosses.values() if boss.last], "last enemy")
        self.places[END] = self.lair(END, self.last, self.might(days) * content.numbers.last)
        yield [END]

    def might(self, day: int) -> float:
        return self.content.numbers.might + self.content.numbers.growth * (day - 1)

    def place(self, key: str, day: int, tier: int) -> Battle | Stop:
        content = self.content
        match key.partition("-")[0]:
            case "battle":
                return self.battle(key, day, tier)
            case "lair":
                boss = self.deal([boss for boss in content.bosses.values() if not boss.last], "boss")
                return self.lair(key, boss, self.might(day) * content.numbers.lair)
            case "camp":
                camp = self.deal(list(content.camps.values()), "camp")
                scene = as_base(camp, Encounter)
                return Stop(kind="camp", name=camp.name, teaser=camp.teaser, scene=scene, next=())
            case "market":
                market, numbers = self.deal(list(content.markets.values()), "market"), content.numbers
                wares = self.stream.shuffled(content.wares.values())[: numbers.wares]
                stock = (*content.staples, *self.stream.shuffled(content.stock)[: numbers.stock])[:12]
                return Stop(kind="market", **asdict(market), wares=tuple(wares), stock=stock, next=())
        return Stop(**asdict(self.deal(list(content.rumours.values()), "rumour")), next=())

    def battle(self, key: str, day: int, tier: int) -> Battle:
        content, (column, row) = self.content, self.spots[key]
        here = self.rows[row][column]
        lately = [place.options.get("mission") for place in self.places.values() if isinstance(place, Battle)][-3:]

        def suits(site: Site) -> bool:
            return here in (site.grounds or GLYPHS) and site.options.get("mission") not in lately

        site = self.deal(list(content.sites.values()), "site", suits)
        if site.grounds and here not in site.grounds:
            here = self.rows[row][column] = site.grounds[0]
        foe = self.deal(list(content.foes.values()), "foe", lambda foe: here in (foe.grounds or GLYPHS))
        self.forces[key] = plan_of(foe, passing=True)
        prize = self.deal([prize for prize in content.prizes.values() if prize.tier == tier], f"prize of tier {tier}")
        reward = as_base(prize, Reward)
        reward = replace(reward, purse=min(reward.purse + content.numbers.pay[tier - 1], 999))
        might = min(self.might(day) * content.numbers.tiers[tier - 1], 999)
        return site_battle(site, key, prize=reward, ground=here, might=round(might, 1))

    def lair(self, key: str, boss: Boss, might: float) -> Battle:
        column, row = self.spots[key]
        self.rows[row][column] = boss.ground
        self.forces[key] = plan_of(boss.foe, passing=True)
        return boss_battle(boss, key, round(min(might, 999), 1))

    def roads(self, west: list[str], east: list[str]) -> None:
        """Each place has a road in and a road out. None runs from the far north to the far south."""

        def apart(start: str, end: str) -> int:
            return abs(self.spots[start][1] - self.spots[end][1])

        for start in west:
            nearest, *others = sorted(east, key=lambda end: apart(start, end))
            ends = {nearest, *others[:1]} if len(west) == 1 or self.stream.below(4) else {nearest}
            ends |= {end for end in east if min(west, key=lambda other: apart(other, end)) == start}
            self.places[start] = _leading_to(self.places[start], [end for end in east if end in ends])


def roll(home: Home, definition: Definition, number: int, origin: str = "") -> Definition:
    """The same number gives the same land, whatever the origin."""
    content = content_of(home, definition.game)
    surveyor = Surveyor(content, ground(home, number), number)
    for west, east in pairwise(list(surveyor.stages())):
        surveyor.roads(west, east)
    places, last = surveyor.places, surveyor.last
    places[END] = _leading_to(places[END], ["won"], ["lost"])
    pursuer = surveyor.deal(list(content.nemeses.values()), "nemesis")
    sites = surveyor.stream.shuffled(content.meetings.values())
    meetings = {f"meeting-{n}": site_battle(site, NEMESIS) for n, site in enumerate(sites, 1)}
    ours = content.origins[pick(origin or next(iter(content.origins)), content.origins, "origin")]
    assert last.won and last.lost
    return replace(
        definition,
        help=False,
        player=PLAYER,
        forces={PLAYER: plan_of(ours, name=None), NEMESIS: plan_of(pursuer.foe, named=True)} | surveyor.forces,
        battles=meetings | {key: place for key, place in places.items() if isinstance(place, Battle)},
        stops={key: place for key, place in places.items() if isinstance(place, Stop)},
        endings={
            "won": Ending(last.won.name, last.won.text, True),
            "lost": Ending(last.lost.name, last.lost.text, False),
            "broken": Ending(content.broken.name, content.broken.text, False),
        },
        journey=content.journey,
        first=HOME,
        encounters=content.encounters,
        fates=content.fates,
        pace=content.numbers.pace,
        company=replace(content.company, broken="broken"),
        nemesis=Nemesis(NEMESIS, tuple(meetings), pursuer.says, content.numbers.lead),
        land=Land(tuple("".join(GLYPHS[kind] for kind in row) for row in surveyor.rows), surveyor.spots, number),
    )
