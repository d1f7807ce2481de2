"""Measures of how p1 stands against p2. content/woth/evaluation.toml weighs them into a chance of winning.

Most of a position's worth lies in what is about to happen, so the measures follow the turn: what the side to play
can still gain from its Lobs and Scraps, and what the other side can gain in reply. A turn is counted as lasting until
the next Enrage, so that answers which end it are judged by the same weights as answers which do not.
"""

from collections import defaultdict
from math import log

from woth_tui.games.woth.ai.gains import sort_of
from woth_tui.games.woth.ai.prospects import MOST_FOUGHT, Fighter, Kind, Prospect, kind_of
from woth_tui.games.woth.rules.state import Play
from woth_tui.games.woth.rules.turn import Enrage, Lobs, Rushes, Scraps

PHASE_STEPS = frozenset((Enrage, Lobs, Rushes, Scraps))


def quiet(play: Play) -> bool:
    """Between one figure's deed and the next."""
    return type(play.step) in PHASE_STEPS or not play.pos.turn


def outlook(play: Play) -> dict[str, float]:
    pos, rules = play.pos, play.rules
    if pos.undealt:
        return {}
    step = next((step for step in reversed(play.stack) if type(step) in PHASE_STEPS), Scraps())
    over = type(step) is Enrage
    us, them = pos.active ^ over, 1 - pos.active ^ over
    living: tuple[list[Fighter], list[Fighter]] = [], []
    able: tuple[list[Fighter], list[Fighter]] = [], []  # to play their next turn
    acting: list[Fighter] = []
    for who, figure in enumerate(pos.figures):
        if not figure.dead:
            side, dazed = figure.side, figure.discombobulated or (over and figure.sitting_out)
            fighter = who, figure.cell, kind_of(rules, sort_of(figure), dazed)
            living[side].append(fighter)
            if not dazed:
                able[side].append(fighter)
            if side == us and not (over or figure.sitting_out):
                acting.append(fighter)
    ours, theirs = [kind for _, _, kind in living[us]], [kind for _, _, kind in living[them]]
    sign, target = 1 - 2 * us, rules.numbers.target_score
    if not pos.turn:
        return _timed(_strengths(ours, theirs), sign, 1)

    # The rest of this turn
    crowd, fought = [0] * len(pos.figures), step.fought if type(step) is Scraps else ()
    for _, victim in fought:
        crowd[victim] = min(crowd[victim] + 1, MOST_FOUGHT)
    to_lob = to_rush = acting
    if type(step) is Lobs:
        to_lob = [fighter for fighter in acting if fighter[0] not in step.done]
    elif type(step) is Rushes:
        to_lob, to_rush = [], [fighter for fighter in acting if fighter[0] not in step.done]
    else:
        to_lob = to_rush = []
    standing, targets = [fighter for fighter in acting if fighter not in to_rush], frozenset(theirs)
    now, reply, later = Prospect(rules), Prospect(rules), Prospect(rules)
    found = {
        "lobs": now.lobs(to_lob, targets),
        "contacts": now.scraps(standing, living[them], False, crowd, fought),
        "rushes": now.scraps(to_rush, living[them], True, crowd),
        "raids": now.raids(pos, us, to_rush),
        "reply-enrage": max([kind.token for kind in theirs], default=0),
        "reply-lobs": reply.lobs(able[them], frozenset(ours)),
        "reply-scraps": reply.scraps(able[them], living[us], True, [0] * len(crowd)),
        "reply-raids": reply.raids(pos, them, able[them]),
        "later-enrage": max([kind.token for kind in ours], default=0),
        "later-lobs": later.lobs(able[us], targets),
        "later-scraps": later.scraps(able[us], living[them], True, [0] * len(crowd)),
        "later-raids": later.raids(pos, us, able[us]),
    }
    need, their_need = target - pos.score[us], target - pos.score[them]
    if pos.last_turn and need <= 0:
        return _ending("ending", sign, their_need, reply, ours, len(theirs)) | {"ending-risk": sign * now.risk}
    if pos.last_turn and pos.last_turn == pos.turn - over:
        return _ending("last-turn", -sign, need, now, theirs, len(ours))
    if pos.last_turn:
        more = {"last-but-one-now": sign * (now.points + now.raided), "last-but-one-reaches": sign * now.reaches(need)}
        return _ending("last-but-one", -sign, need, later, theirs, len(ours)) | more

    found |= _strengths(ours, theirs)
    found["to-play"], found["lead"] = 1, their_need - need
    found["idle"], found["reply-idle"] = len(ours) - len(able[us]), len(theirs) - len(able[them])
    found = _timed(found, sign, min(need, their_need) / target)
    found["cornered"] = sign * (all(kind.full for kind in ours) - all(kind.full for kind in theirs))
    found["few-left"] = sign * (1 / (len(ours) or 0.5) - 1 / (len(theirs) or 0.5))
    if pos.deployment != "brawl":
        there, replied = now.reaches(need), reply.reaches(their_need)
        found["gets-there"], found["reply-gets-there"] = sign * there, sign * replied
        found["both-get-there"], found["later-gets-there"] = sign * there * replied, sign * later.reaches(need)
        found["unraided"] = (len(pos.raids[0]) - len(pos.raids[1])) * rules.numbers.raid_points
    return found


def _ending(when: str, sign: int, short: int, chase: Prospect, leaders: list[Kind], chasers: int) -> dict[str, float]:
    """The side that has the target score can only win or draw. All that matters is whether the other gets it too."""
    draw = 0.015 + 0.8 * chase.reaches(short)
    return {
        when: sign,
        f"{when}-odds": sign * log(2 / draw - 1),
        f"{when}-draw": sign * draw,
        f"{when}-full": sign * sum([kind.full for kind in leaders]),
        f"{when}-chasers": sign * chasers,
    }


def _strengths(ours: list[Kind], theirs: list[Kind]) -> dict[str, float]:
    found: dict[str, float] = defaultdict(float)
    for kinds, sign in ((ours, 1), (theirs, -1)):
        for kind in kinds:
            for name, amount in kind.traits:
                found[name] += sign * amount
    return found


def _timed(found: dict[str, float], sign: int, early: float) -> dict[str, float]:
    """Each measure twice, so that its weight can change as the scores near the target."""
    timed = {}
    for name, amount in found.items():
        if amount:
            timed[name], timed[name + "-early"] = sign * amount, sign * amount * early
    return timed
