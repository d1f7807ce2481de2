"""What a trick would gain, in the same points as the ordinary answers that it is offered beside."""

from collections.abc import Callable

from msgspec.structs import replace

from woth_tui.games.woth.ai.habits import enrage_value
from woth_tui.games.woth.ai.moves import HAZARD, mission_values, move_values, yet_to_rush
from woth_tui.games.woth.ai.stakes import FRESH, Stakes
from woth_tui.games.woth.rules.hits import free_within, rush_range
from woth_tui.games.woth.rules.state import Play, moved, passed, tribe
from woth_tui.games.woth.rules.steps import Use
from woth_tui.games.woth.rules.tables import TrickKey
from woth_tui.games.woth.rules.tricks.kinds import GRAVEL, HURL, LASSO, ROAR, SHED
from woth_tui.games.woth.rules.tricks.steps import cells, targets
from woth_tui.games.woth.rules.turn import can_act
from woth_tui.geometry.grid import cells_of
from woth_tui.geometry.square import BIT, gap2

Aim = tuple[int, int]  # the figure, and the cell; for a trick that takes no cell, where that figure stands
Gains = dict[Aim, float]
DROPPED = 2.5  # points, for making a carrier let go


def _at(play: Play, use: Use, gain: Callable[[int], float]) -> Gains:
    return {(target, play.pos.figures[target].cell): gain(target) for target in targets(play, use)}


def _reach(play: Play, who: int) -> int:
    return free_within(play.pos, play.pos.figures[who], rush_range(play.pos, play.rules, who))


def _idle(play: Play, who: int) -> float:
    """The worth of its cell, if it neither moves nor Scraps."""
    return move_values(play.pos, play.rules, who, 0, scraps=False)[play.pos.figures[who].cell]


def _forgone(play: Play, who: int) -> float:
    """What it loses by giving up its Rush and Scraps. With no mission to hurry it, half can be made up later."""
    lost = max(move_values(play.pos, play.rules, who, _reach(play, who)).values()) - _idle(play, who)
    return lost if play.pos.mission else lost / 2


def _roar(play: Play, use: Use, stakes: Stakes) -> Gains:
    gain = sum(stakes.token(friend) + enrage_value(stakes, friend) for friend in ROAR.hearers(play.pos, use.who))
    lob = max([0, *stakes.lobs(use.who).values()])
    return _at(play, use, lambda _: gain - lob - _forgone(play, use.who))


def _taunt(play: Play, use: Use, stakes: Stakes) -> Gains:
    return _at(play, use, lambda target: -stakes.token(target))


def _boulder(play: Play, use: Use, stakes: Stakes) -> Gains:
    forgone = _forgone(play, use.who)
    return _at(play, use, lambda target: stakes.lob(use.who, target, heaved=True) - forgone)


def _gravel(play: Play, use: Use, stakes: Stakes) -> Gains:
    lobs = stakes.lobs(use.who)
    return _at(play, use, lambda target: sum(lobs[enemy] for enemy in GRAVEL.sprayed(play.pos, target)))


def _lasso(play: Play, use: Use, stakes: Stakes) -> Gains:
    pos, rules = play.pos, play.rules
    theirs = Stakes(pos, rules, 1 - pos.active)

    def mobbed(target: int, cell: int) -> float:
        near = (n for n in can_act(pos) if gap2(pos.figures[n].cell, cell) <= (rush_range(pos, rules, n) + 1) ** 2)
        gains = sorted((max(stakes.attack(friend, target, FRESH), 0) for friend in near), reverse=True)
        return sum(each * 0.6**n for n, each in enumerate(gains, 1))

    def gain(target: int) -> float:
        start, landing = pos.figures[target].cell, LASSO.landing(pos, use.who, target)
        assert landing is not None
        errands = mission_values(theirs, target, BIT[start] | BIT[landing])
        setback = min(errands.get(start, 0) - errands.get(landing, 0), HAZARD) / 3  # it can walk back
        dropped = DROPPED if pos.mission and pos.mission.slows(target) else 0
        return mobbed(target, landing) - mobbed(target, start) + setback + dropped

    return _at(play, use, gain)


def _charge(play: Play, use: Use, stakes: Stakes) -> Gains:
    pos, who, ends = play.pos, use.who, cells(play, use)
    values = move_values(pos, play.rules, who, ends, scraps=False, also=cells_of(ends))

    def hit(other: int) -> float:
        return -abs(stakes.blow(who, other)) if pos.figures[other].side == pos.active else stakes.blow(who, other)

    return {(who, end): values[end] + sum(map(hit, passed(pos, who, end))) for end in cells_of(ends)}


def _hurl(play: Play, use: Use, stakes: Stakes) -> Gains:
    pos, rules, ends, gains = play.pos, play.rules, cells(play, use), {}
    standing = move_values(pos, rules, use.who, 0)[pos.figures[use.who].cell]
    for friend in targets(play, use):
        walking = _reach(play, friend) if friend in yet_to_rush(play) else 0
        anyway = max(move_values(pos, rules, friend, walking).values())
        dropped = DROPPED + HAZARD if pos.mission and pos.mission.slows(friend) else 0
        for end, value in move_values(pos, rules, friend, ends, also=list(cells_of(ends))[:1]).items():
            if ends & BIT[end]:
                landed = Stakes(moved(pos, friend, end), rules, pos.active) if stakes.habits else stakes
                hit = sum(landed.blow(friend, enemy) for enemy in HURL.struck(pos, use.who, end))
                gains[friend, end] = standing + value - anyway + hit - dropped
    return gains


def _curl(play: Play, use: Use, stakes: Stakes) -> Gains:
    """The enemy will turn on somebody else, unless this is the one that it must kill."""
    pos, who, harm = play.pos, use.who, 0.0
    for enemy in tribe(pos, 1 - pos.active):
        figure = pos.figures[enemy]
        if not figure.discombobulated:
            harm += 0 if figure.blinded else max(stakes.lob(enemy, who), 0)
            if gap2(figure.cell, pos.figures[who].cell) <= (rush_range(pos, play.rules, enemy) + 1) ** 2:
                harm += max(stakes.attack(enemy, who, FRESH), 0)
    share = 0.5 if stakes.price(who) or len(tribe(pos, pos.active)) == 1 else 0.3
    return _at(play, use, lambda _: _idle(play, who) + share * harm)


def _shed(play: Play, use: Use, stakes: Stakes) -> Gains:
    figure, value = play.pos.figures[use.who], stakes.usual.value
    paid = value(play.rules, replace(figure, side=0)) - value(play.rules, replace(figure, side=0, blood=0))
    return _at(play, use, lambda target: -stakes.tokens(target, SHED.tokens(figure)) - paid / 2)


# How to weigh each, and what it is worth to keep for a better moment.
JUDGES: dict[TrickKey, tuple[Callable[[Play, Use, Stakes], Gains], float]] = {
    "roar": (_roar, 0.2),
    "taunt": (_taunt, 0.4),
    "boulder": (_boulder, 0.4),
    "gravel": (_gravel, 0.5),
    "lasso": (_lasso, 0.4),
    "charge": (_charge, 0.3),
    "hurl": (_hurl, 0.6),
    "curl": (_curl, 0.4),
    "shed": (_shed, 0.2),
}


def gains(play: Play, use: Use) -> Gains:
    """For the ways to aim it that are worth weighing, less the worth of keeping it, which a last turn has none of."""
    pos = play.pos
    judge, kept = JUDGES[use.trick]
    if pos.mission:
        kept *= min((pos.mission.plan.turns - pos.turn) // 2, 2) / 2
    elif pos.last_turn:
        kept = 0
    return {aim: gain - kept for aim, gain in judge(play, use, Stakes(pos, play.rules, pos.active)).items()}


def best_aim(play: Play, use: Use, target: int | None = None) -> Aim:
    found = {aim: gain for aim, gain in gains(play, use).items() if target in (None, aim[0])}
    return max(found, key=found.__getitem__)
