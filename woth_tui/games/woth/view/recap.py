"""The enemy's turn in a few lines, the worst news first."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from rich.cells import cell_len

from woth_tui.game.view import Beat, Line, Span, line, plain
from woth_tui.games.woth.rules import events as e
from woth_tui.games.woth.rules.scoring import points_matter
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.view import tricks
from woth_tui.games.woth.view.names import listed, named

WIDEST, MOST = 55, 5
WOUNDS = {
    "slumped": "Slumped", "crippled": "Crippled", "thrown": "Threw", "discombobulated": "dazed",
    "enraged": "Enraged", "blinded": "Blinded",
}  # fmt: skip
SAVES = {"block": "Blocked", "dodge": "Dodged", "counter": "Countered", "super-counter": "Countered"}


class News(IntEnum):
    """In the order in which it is told."""

    LAST_TURN = auto()
    OUR_DEATH = auto()
    OUR_TURNCOAT = auto()
    TRICK = auto()
    THEIR_RAID = auto()
    OUR_WOUND = auto()
    THEIR_DEATH = auto()
    THEIR_TURNCOAT = auto()
    OUR_RAID = auto()
    THEIR_WOUND = auto()
    OMEN = auto()
    SAVE = auto()
    MISS = auto()
    RUSH = auto()
    BLOOD = auto()


class Deed(NamedTuple):
    news: News
    who: Span
    verb: str
    whom: Span | None = None
    points: int = 0


def _deeds(beats: Sequence[Beat], rules: Rules, side: int) -> Iterator[Deed]:
    fallen = {beat.event.who for beat in beats if isinstance(beat.event, e.Killed)}
    burst = {(each.who, each.result) for each, _, _ in beats if isinstance(each, e.Overflowed)}
    for event, pos, _ in beats:
        match event:
            case e.Killed(who, by, how, scorer, points):
                news = News.THEIR_DEATH if scorer == side else News.OUR_DEATH
                points = points if points_matter(pos) else 0
                if by is not None and by != who:
                    yield Deed(news, named(pos, by), "killed", named(pos, who), points)
                else:
                    verb = "burst with Blood" if (who, how) in burst else "died"
                    yield Deed(news, named(pos, who), verb, None, points)
            case e.Tricked(who, _, target) | e.HabitActed(who, _, target):
                yield Deed(
                    News.TRICK, named(pos, who), tricks.verb(event), None if target == who else named(pos, target)
                )
            case e.Unharmed(who):
                yield Deed(News.SAVE, named(pos, who), "shrugged off a hit")
            case e.LifeLost(who):
                news = News.OUR_DEATH if pos.figures[who].side == side else News.THEIR_DEATH
                yield Deed(news, named(pos, who), "lost a life")
            case e.Switched(who, new):
                news = News.THEIR_TURNCOAT if new == side else News.OUR_TURNCOAT
                yield Deed(news, named(pos, who), "joined your tribe" if new == side else "went over to the enemy")
            case e.Damaged(who, by, _, hurt) if hurt in WOUNDS and who not in fallen:
                news = News.OUR_WOUND if pos.figures[who].side == side else News.THEIR_WOUND
                yield Deed(news, Span("Nature") if by is None else named(pos, by), WOUNDS[hurt], named(pos, who))
            case e.Raided(who, piece, scorer, points):
                news = News.OUR_RAID if scorer == side else News.THEIR_RAID
                yield Deed(news, named(pos, who), "raided", Span(f"piece {piece + 1}"), points)
            case e.EndBegan(_, last):
                yield Deed(News.LAST_TURN, Span(f"Turn {last}", "warn"), "is the last")
            case e.Foretold(faces):
                yield Deed(News.OMEN, Span("The turn"), "ended in", Span(rules.events[str(sum(faces))].name, "warn"))
            case e.Saved(who, by, result=result) if result in SAVES:
                yield Deed(News.SAVE, named(pos, who), SAVES[result], Span("a hit") if by is None else named(pos, by))
            case e.Lobbed(who, target, hit=False):
                yield Deed(News.MISS, named(pos, who), "missed", named(pos, target))
            case e.Moved(who, way="rush"):
                yield Deed(News.RUSH, named(pos, who), "Rushed")
            case e.Gained(who):
                yield Deed(News.BLOOD, named(pos, who), "gained Blood")
            case e.Overflowed(who, result="cool-off"):
                yield Deed(News.BLOOD, named(pos, who), "Cooled Off")


def _sentence(deeds: list[Deed]) -> Line:
    first, points = deeds[0], sum(deed.points for deed in deeds)
    doers = dict.fromkeys(deed.who for deed in deeds)
    objects = dict.fromkeys(deed.whom for deed in deeds if deed.whom)
    verb = Span(first.verb, {News.OUR_DEATH: "bad", News.THEIR_DEATH: "good"}.get(first.news, ""))
    for most_doers, most_objects in ((2, 3), (2, 2), (1, 2), (1, 1)):
        whom = line(" ", listed(objects, most_objects)) if objects else ()
        words = line(listed(doers, most_doers), " ", verb, whom, f" (+{points})." if points else ".")
        if cell_len(plain(words)) <= WIDEST:
            break
    return words


def recap(beats: Sequence[Beat], rules: Rules, side: int) -> list[Line]:
    alike: dict[tuple[News, str], list[Deed]] = {}
    for deed in sorted(_deeds(beats, rules, side), key=lambda deed: (deed.news, -deed.points)):
        alike.setdefault((deed.news, deed.verb), []).append(deed)
    lines, spare = [], MOST - len(alike)
    for (_, verb), deeds in alike.items():
        if verb == "killed" and len(deeds) - 1 <= spare:  # there is room to say which killed which
            spare -= len(deeds) - 1
            lines += [_sentence([deed]) for deed in deeds]
        else:
            lines.append(_sentence(deeds))
    return lines[:MOST]
