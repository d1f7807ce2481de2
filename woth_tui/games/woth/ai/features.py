"""Measures of how p1 stands against p2. content/woth/evaluation.toml weighs them into a chance of winning.

Most of a position's value lies in what is about to happen, so three turns are forecast: the rest of this one (`now`),
the other side's (`reply`) and the one after (`later`). `us` is the side whose turn it is. A turn is counted as lasting
until the next Enrage is chosen, so that answers which end it are judged by the same weights as answers which do not.
"""

from math import log

from msgspec import Struct

from woth_tui.engine.steps import Step
from woth_tui.engine.values import Modifier
from woth_tui.games.woth.ai.expectation import profile_of
from woth_tui.games.woth.ai.forecast import Fighter, Forecast
from woth_tui.games.woth.ai.matchups import Rating, rating
from woth_tui.games.woth.rules.lobs import cover
from woth_tui.games.woth.rules.state import Play
from woth_tui.games.woth.rules.turn import Enrage, Lobs, Rushes, Scraps

Features = dict[str, float]
PHASE_STEPS = frozenset((Enrage, Lobs, Rushes, Scraps))


class Tribe(Struct, gc=False):
    side: int
    needs: int  # points, to reach the target score
    living: list[Fighter] = []
    ready: list[Fighter] = []  # to play their next turn
    ratings: list[Rating] = []  # of the living


def quiet(play: Play) -> bool:
    """Between one figure's deed and the next."""
    return type(play.step) in PHASE_STEPS or not play.pos.turn


def features(play: Play) -> Features:
    pos, numbers = play.pos, play.rules.numbers
    if pos.undealt:
        return {}
    phase = next((step for step in reversed(play.stack) if type(step) in PHASE_STEPS), Scraps())
    turn_over = type(phase) is Enrage
    us, them = _tribes(play, turn_over)
    sign = -1 if us.side else 1
    if not pos.turn:
        return _with_early(_strengths(us, them), sign, early=1)

    found: Features = {}
    now = _rest_of_turn(play, phase, us, them, found)
    reply = _whole_turn(play, "reply", them, us, pos.weather if turn_over else None, found)  # weather lasts one turn
    later = _whole_turn(play, "later", us, them, None, found)
    if pos.last_turn:
        if us.needs <= 0:
            return _chase("ending", us, them, reply) | {"ending-risk": sign * now.risk}
        if pos.last_turn == (pos.turn - 1 if turn_over else pos.turn):
            return _chase("last-turn", them, us, now)
        return _chase("last-but-one", them, us, later) | {
            "last-but-one-now": sign * (now.points + now.raid_points),
            "last-but-one-reaches": sign * now.chance_of(us.needs),
        }

    found |= _strengths(us, them)
    found["to-play"] = 1
    found["lead"] = them.needs - us.needs
    found["idle"] = len(us.living) - len(us.ready)
    found["reply-idle"] = len(them.living) - len(them.ready)
    found = _with_early(found, sign, early=min(us.needs, them.needs) / numbers.target_score)
    found["cornered"] = sign * (all(each.full for each in us.ratings) - all(each.full for each in them.ratings))
    found["few-left"] = sign * (1 / (len(us.living) or 0.5) - 1 / (len(them.living) or 0.5))
    if pos.deployment != "brawl":
        ours, theirs = now.chance_of(us.needs), reply.chance_of(them.needs)
        found["gets-there"] = sign * ours
        found["reply-gets-there"] = sign * theirs
        found["both-get-there"] = sign * ours * theirs
        found["later-gets-there"] = sign * later.chance_of(us.needs)
        found["unraided"] = (len(pos.raids[0]) - len(pos.raids[1])) * numbers.raid_points
    return found


def _tribes(play: Play, turn_over: bool) -> tuple[Tribe, Tribe]:
    """Us, and them."""
    pos, rules = play.pos, play.rules
    tribes = [Tribe(side, rules.numbers.target_score - pos.score[side]) for side in (0, 1)]
    for who, figure in enumerate(pos.figures):
        if not figure.gone:
            misses_turn = figure.discombobulated or (turn_over and figure.sitting_out)
            fighter = Fighter(who, figure.cell, rating(rules, profile_of(figure), misses_turn, cover(pos, figure)))
            tribe = tribes[figure.side]
            tribe.living.append(fighter)
            tribe.ratings.append(fighter.rating)
            if not misses_turn:
                tribe.ready.append(fighter)
    us = 1 - pos.active if turn_over else pos.active
    return tribes[us], tribes[1 - us]


def _rest_of_turn(play: Play, phase: Step, us: Tribe, them: Tribe, found: Features) -> Forecast:
    """Forecast what we have yet to do, and put each part's gain in `found`."""
    pos = play.pos
    forecast = Forecast(play.rules, [0] * len(pos.figures))
    # Nobody acts once the turn is over.
    acting = [f for f in us.living if not pos.figures[f.who].sitting_out] if us.side == pos.active else []
    to_lob, to_rush, standing = [], [], []
    if type(phase) is Lobs:
        to_lob = [fighter for fighter in acting if fighter.who not in phase.done]
        to_rush = acting
    elif type(phase) is Rushes:
        to_rush = [fighter for fighter in acting if fighter.who not in phase.done]
        standing = [fighter for fighter in acting if fighter.who in phase.done]
    else:
        standing = acting
    fought = phase.fought if type(phase) is Scraps else ()
    for _, victim in fought:
        forecast.count_scrap(victim)
    found["lobs"] = forecast.add_lobs(to_lob, frozenset(them.ratings), pos.weather)
    found["contacts"] = forecast.add_scraps(standing, them.living, rushing=False, fought=fought)
    found["rushes"] = forecast.add_scraps(to_rush, them.living, rushing=True)
    found["raids"] = forecast.add_raids(pos, us.side, to_rush)
    return forecast


def _whole_turn(play: Play, name: str, own: Tribe, enemy: Tribe, weather: Modifier | None, found: Features) -> Forecast:
    """Likewise for a turn that has not begun."""
    forecast = Forecast(play.rules, [0] * len(play.pos.figures))
    found[f"{name}-enrage"] = max([each.token_gain for each in own.ratings] or [0])
    found[f"{name}-lobs"] = forecast.add_lobs(own.ready, frozenset(enemy.ratings), weather)
    found[f"{name}-scraps"] = forecast.add_scraps(own.ready, enemy.living, rushing=True)
    found[f"{name}-raids"] = forecast.add_raids(play.pos, own.side, own.ready)
    return forecast


def _chase(name: str, leaders: Tribe, chasers: Tribe, last_chance: Forecast) -> Features:
    """The side that has the target score can only win or draw. All that matters is whether the other gets it too."""
    sign = -1 if leaders.side else 1
    draw = 0.015 + 0.8 * last_chance.chance_of(chasers.needs)
    return {
        name: sign,
        f"{name}-odds": sign * log(2 / draw - 1),
        f"{name}-draw": sign * draw,
        f"{name}-full": sign * sum(each.full for each in leaders.ratings),
        f"{name}-chasers": sign * len(chasers.living),
    }


def _strengths(us: Tribe, them: Tribe) -> Features:
    """Our figures' own features, less theirs."""
    found: Features = {}
    for tribe, sign in ((us, 1), (them, -1)):
        for each in tribe.ratings:
            for name, amount in each.features:
                found[name] = found.get(name, 0.0) + sign * amount
    return found


def _with_early(found: Features, sign: int, early: float) -> Features:
    """Each measure for p1, twice, so that its weight can change as the scores near the target."""
    both = {}
    for name, amount in found.items():
        if amount:
            both[name] = sign * amount
            both[name + "-early"] = sign * amount * early
    return both
