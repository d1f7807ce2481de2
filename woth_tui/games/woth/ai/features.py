"""Measures of how p1 stands against p2. content/woth/evaluation.toml weighs them into a chance of winning.

Most of a position's value lies in what is about to happen, so two turns are forecast: the rest of this one (`now`) and
the other side's (`reply`). `us` is the side whose turn it is. A turn is counted as lasting until the next Enrage is
chosen, so that answers which end it are judged by the same weights as answers which do not.

A measure that ends in `-early` fades as the scores near the target.
"""

from functools import lru_cache
from math import log
from operator import attrgetter, sub

from msgspec import Struct

from woth_tui.engine.steps import Step
from woth_tui.engine.values import Modifier
from woth_tui.games.woth.ai.expectation import profile_of
from woth_tui.games.woth.ai.forecast import Fighter, Forecast, Volley, striking_range, volley
from woth_tui.games.woth.ai.matchups import Rating, Strength, rating
from woth_tui.games.woth.rules.lobs import cover
from woth_tui.games.woth.rules.state import Figure, Play
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import Enrage, Lobs, Rushes, Scraps
from woth_tui.geometry.square import BIT

Features = dict[str, float]
PHASE_STEPS = frozenset((Enrage, Lobs, Rushes, Scraps))
STRENGTHS = [name.replace("_", "-") for name in Strength._fields]
FAR_OFF = 6  # points; a side that needs more than this is not forecast to get them in one turn
_TOUGHNESS, _RATING = attrgetter("toughness"), attrgetter("rating")


class Ranks(Struct, gc=False, eq=False):
    """What a tribe's figures come to, wherever they stand."""

    strength: list[int]
    kinds: frozenset[Rating]
    ready: tuple[Rating, ...]  # to play their next turn
    idle: int  # how many are not
    token_gain: float  # from the best Enrage
    full: int
    cornered: bool  # every Enrage is a risk


class Tribe(Struct, gc=False):
    sign: int  # 1 for p1, and -1 for p2
    side: int
    needs: int  # points, to reach the target score
    living: list[Fighter]  # the best to attack first
    ranks: Ranks


def quiet(play: Play) -> bool:
    """Between one figure's deed and the next."""
    return type(play.step) in PHASE_STEPS or not play.pos.turn


def features(play: Play) -> Features:
    pos, numbers = play.pos, play.rules.numbers
    if pos.undealt:
        return {}
    phase = _phase(play)
    turn_over = type(phase) is Enrage
    first, second = _tribes(play, turn_over)
    strengths = _strengths(first.ranks, second.ranks)
    if not pos.turn:
        return strengths | {"grunt-early": strengths.get("grunt", 0)}
    side = 1 - pos.active if turn_over else pos.active
    us, them = (second, first) if side else (first, second)
    now = _rest_of_turn(play, phase, us, them)
    reply = _whole_turn(play, them, us, pos.weather if turn_over else None)  # weather lasts one turn
    if pos.last_turn:
        return _ending(play, us, them, now, reply, turn_over)

    sign, early = us.sign, min(us.needs, them.needs) / numbers.target_score
    lead = pos.score[0] - pos.score[1]
    found = strengths | {
        "to-play": sign,
        "lead": lead,
        "lead-early": lead * early,
        "grunt-early": strengths.get("grunt", 0) * early,
        "grunt-full-early": strengths.get("grunt-full", 0) * early,
        "lobs": sign * now.lobs.gain,
        "lobs-early": sign * now.lobs.gain * early,
        "contacts": sign * now.contacts,
        "rushes": sign * now.rushes,
        "raids": sign * now.raid_points,
        "idle": sign * us.ranks.idle,
        "reply-enrage": sign * them.ranks.token_gain,
        "reply-lobs": sign * reply.lobs.gain,
        "reply-scraps": sign * reply.rushes,
        "reply-raids": sign * reply.raid_points,
        "reply-idle": sign * them.ranks.idle,
        "few-left": 1 / (len(first.living) or 0.5) - 1 / (len(second.living) or 0.5),
    }
    if pos.deployment != "brawl":
        found["unraided"] = (len(pos.raids[0]) - len(pos.raids[1])) * numbers.raid_points
        if us.needs <= FAR_OFF:
            found["gets-there"] = sign * now.chance_of(play.rules, us.needs)
        if them.needs <= FAR_OFF:
            found["reply-gets-there"] = sign * reply.chance_of(play.rules, them.needs)
    return found


def _phase(play: Play) -> Step:
    for step in reversed(play.stack):
        if type(step) in PHASE_STEPS:
            return step
    return Scraps()


@lru_cache(maxsize=1024)
def _fighter(rules: Rules, who: int, figure: Figure, misses_turn: bool, shelter: tuple[Modifier, ...]) -> Fighter:
    rated = rating(rules, profile_of(figure), misses_turn, shelter)
    reach = striking_range(max(figure.cell, 0), rated.inches)
    return Fighter(rated.toughness, who, figure.cell, BIT[figure.cell], reach, rated)


@lru_cache(maxsize=2048)
def _ranks(*ratings: Rating) -> Ranks:
    strength = [*map(sum, zip(*[each.strength for each in ratings], strict=True))] or [0] * len(STRENGTHS)
    ready = tuple([each for each in ratings if not each.helpless])
    full = sum([each.full for each in ratings])
    token_gain = max([each.token_gain for each in ratings], default=0)
    return Ranks(strength, frozenset(ratings), ready, len(ratings) - len(ready), token_gain, full, full == len(ratings))


def _tribes(play: Play, turn_over: bool) -> tuple[Tribe, Tribe]:
    """By side."""
    pos, rules = play.pos, play.rules
    living: tuple[list[Fighter], list[Fighter]] = [], []
    for who, figure in enumerate(pos.figures):
        if not figure.gone:
            misses_turn = figure.discombobulated or (turn_over and figure.sitting_out)
            shelter = cover(pos, figure) if figure.perks else ()
            living[figure.side].append(_fighter(rules, who, figure, misses_turn, shelter))
    first, second = sorted(living[0], key=_TOUGHNESS), sorted(living[1], key=_TOUGHNESS)
    target = rules.numbers.target_score
    return (
        Tribe(1, 0, target - pos.score[0], first, _ranks(*map(_RATING, first))),
        Tribe(-1, 1, target - pos.score[1], second, _ranks(*map(_RATING, second))),
    )


def _rest_of_turn(play: Play, phase: Step, us: Tribe, them: Tribe) -> Forecast:
    """What we have yet to do."""
    pos, forecast = play.pos, Forecast(Volley())
    if us.side != pos.active:  # nobody acts once the turn is over
        return forecast
    to_rush = acting = [fighter for fighter in us.living if not pos.figures[fighter.who].sitting_out]
    if type(phase) is Lobs:
        throwers = tuple([each.rating for each in acting if each.who not in phase.done])
        forecast.lobs = volley(throwers, them.ranks.kinds, pos.weather)
    elif type(phase) is Rushes:
        if phase.done:
            forecast.add_contacts([each for each in acting if each.who in phase.done], them.living)
            to_rush = [each for each in acting if each.who not in phase.done]
    else:
        forecast.add_contacts(acting, them.living, phase.fought if type(phase) is Scraps else ())
        return forecast
    forecast.add_rushes(to_rush, them.living)
    forecast.add_raids(pos, play.rules, us.side, to_rush)
    return forecast


def _whole_turn(play: Play, own: Tribe, enemy: Tribe, weather: Modifier | None) -> Forecast:
    """Likewise for a turn that has not begun."""
    ready = [each for each in own.living if not each.rating.helpless] if own.ranks.idle else own.living
    forecast = Forecast(volley(own.ranks.ready, enemy.ranks.kinds, weather))
    forecast.add_rushes(ready, enemy.living)
    forecast.add_raids(play.pos, play.rules, own.side, ready)
    return forecast


def _ending(play: Play, us: Tribe, them: Tribe, now: Forecast, reply: Forecast, turn_over: bool) -> Features:
    """Once somebody has the target score."""
    pos = play.pos
    if us.needs <= 0:
        return _chase(play.rules, "ending", us, them, reply) | {"ending-risk": us.sign * (now.risk + now.lobs.risk)}
    if pos.last_turn == (pos.turn - 1 if turn_over else pos.turn):
        return _chase(play.rules, "last-turn", them, us, now)
    return _chase(play.rules, "last-but-one", them, us, _whole_turn(play, us, them, None)) | {
        "last-but-one-now": us.sign * (now.points + now.lobs.points + now.raid_points),
        "last-but-one-reaches": us.sign * now.chance_of(play.rules, us.needs),
    }


def _chase(rules: Rules, name: str, leaders: Tribe, chasers: Tribe, last_chance: Forecast) -> Features:
    """The side that has the target score can only win or draw. All that matters is whether the other gets it too."""
    sign, draw = leaders.sign, 0.015 + 0.8 * last_chance.chance_of(rules, chasers.needs)
    return {
        name: sign,
        f"{name}-odds": sign * log(2 / draw - 1),
        f"{name}-draw": sign * draw,
        f"{name}-full": sign * leaders.ranks.full,
        f"{name}-chasers": sign * len(chasers.living),
    }


@lru_cache(maxsize=256)
def _strengths(first: Ranks, second: Ranks) -> Features:
    """What p1's figures come to, less p2's. The result is shared, and must not be changed."""
    amounts = zip(STRENGTHS, map(sub, first.strength, second.strength), strict=True)
    found: Features = {name: amount for name, amount in amounts if amount}
    if first.cornered != second.cornered:
        found["cornered"] = first.cornered - second.cornered
    return found
