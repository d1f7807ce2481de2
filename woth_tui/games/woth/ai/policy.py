"""How `normal` plays: it takes the best expected gain, counted in points, and looks no further than this turn."""

from collections.abc import Iterable
from math import sqrt

from woth_tui.games.woth.ai.gains import gains, sort_of
from woth_tui.games.woth.rules import deployment
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.hits import Block, Dodge, Thrown, flight
from woth_tui.games.woth.rules.odds import lob_sixths
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import OFF, Figure, Play, Position, helpless, labelled, tribe
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.games.woth.rules.turn import (
    Aim,
    Enrage,
    Lobs,
    Pairs,
    PickFight,
    Rush,
    Rushes,
    Scraps,
    opponents,
    rush_inches,
    scraps_fought,
)
from woth_tui.geometry.grid import CellOptions, cells_of
from woth_tui.geometry.square import CONTACT, SIZE, TABLE, XY, at, gap2, ray

Scores = dict[str, float]
CANDIDATES = 6
CORNERS = [at(x, y) for x in (0, 23) for y in (0, 23)]


def strength(rules: Rules, figure: Figure) -> float:
    """What a living figure is worth as a fighter, apart from the points its death gives away."""
    power = 1.0 + 0.55 * (figure.blood + figure.chief) - 0.45 * (figure.blood >= limit(rules, figure))
    return power * (0.7 if figure.blinded else 1) * (0.9 if figure.crippled else 1) - 0.6 * figure.discombobulated


def worth(rules: Rules, figure: Figure) -> float:
    """A figure's whole value to p1."""
    points = (rules.chief if figure.chief else rules.grunt).points
    value = -points if figure.dead else strength(rules, figure)
    # A turncoat is a bounty that its new owner may have to pay.
    return -value + 0.35 * points * (not figure.dead) if figure.side else value - 0.35 * points * (not figure.dead)


def token_gain(rules: Rules, figure: Figure) -> float:
    return -gains(rules, worth).losses(sort_of(figure))[2]


def hit_gain(pos: Position, rules: Rules, attacker: Figure, target: Figure) -> float:
    return gains(rules, worth).hit(sort_of(attacker), sort_of(target), helpless(pos, target))


def scrap_gain(pos: Position, rules: Rules, attacker: Figure, target: Figure, mine: int = 0, theirs: int = 0) -> float:
    return gains(rules, worth).scrap(sort_of(attacker), sort_of(target), helpless(pos, target), mine, theirs)


def lob_scores(pos: Position, rules: Rules, who: int) -> Scores:
    thrower = pos.figures[who]
    return {
        target.label: lob_sixths(pos, rules, thrower, target) / 6 * hit_gain(pos, rules, thrower, target)
        for target in pos.figures
        if target.side != thrower.side and not target.dead
    }


def fight_scores(pos: Position, rules: Rules, who: int, fought: Pairs) -> Scores:
    figures, mine = pos.figures, scraps_fought(fought, who)
    return {
        figures[other].label: scrap_gain(pos, rules, figures[who], figures[other], mine, scraps_fought(fought, other))
        for other in opponents(pos, who, fought)
    }


def destinations(pos: Position, figure: Figure, reach: int, goals: Iterable[int], stride: int) -> set[int]:
    """Cells worth weighing: its own, beside each enemy, at each piece, and toward each goal and corner."""
    cells = {figure.cell}
    for enemy in tribe(pos, 1 - figure.side):
        contact = list(cells_of(CONTACT[pos.figures[enemy].cell] & reach))
        cells.update(contact[::3] + [cell for cell in contact if raided_from(pos, figure.side, cell)][:1])
    for piece, inside in enumerate(pos.terrain.inside):
        touching = pos.terrain.touching[piece] if piece in pos.raids[figure.side] else 0
        cells.update(_ends(inside & reach or touching & reach))
    for goal in [*goals, *CORNERS]:
        cells.update([cell for cell in ray(figure.cell, goal)[: 2 * stride] if reach >> cell & 1][-1:])
    return cells


def move_scores(pos: Position, rules: Rules, who: int, reach: int) -> Scores:
    """A few unlike places to go: into each fight, to each raid, into terrain, away, or nowhere."""
    figure = pos.figures[who]
    enemies = [pos.figures[n] for n in tribe(pos, 1 - figure.side)]
    attacks = figure.side == pos.active and not figure.sitting_out
    fights = [(e, scrap_gain(pos, rules, figure, e), max(scrap_gain(pos, rules, e, figure), 0)) for e in enemies]
    threats = [(e.cell, risk, (rush_inches(rules, e) + 1) ** 2) for e, _, risk in fights if not e.discombobulated]
    goals = [
        (pos.terrain.pieces[piece].cells[4 % len(pos.terrain.pieces[piece].cells)], 0.5)
        for piece in pos.raids[figure.side]
    ]
    goals += [(enemy.cell, 0.4 * gain) for enemy, gain, _ in fights if gain > 0]
    stride = rush_inches(rules, figure) + 2

    def value(cell: int) -> float:
        points = len(raided_from(pos, figure.side, cell)) * rules.numbers.raid_points if cell != figure.cell else 0
        near = sorted((gain for enemy, gain, _ in fights if gain > 0 and CONTACT[cell] >> enemy.cell & 1), reverse=True)
        fight = sum(gain * 0.5**n for n, gain in enumerate(near)) if attacks else 0
        danger = max((risk for where, risk, span in threats if gap2(cell, where) <= span), default=0)
        closer = max((pull * stride / max(sqrt(gap2(cell, goal)), stride) for goal, pull in goals), default=0)
        return points + fight - 0.4 * danger + closer + 0.03 * (cell in pos.terrain.piece_at)

    cells = destinations(pos, figure, reach, [goal for goal, _ in goals], stride)
    scores: Scores = {}
    kept: list[int] = []
    for score, cell in sorted(
        ((value(cell), cell) for cell in cells), key=lambda p: (-p[0], p[1] != figure.cell, p[1])
    ):
        if cell == figure.cell or not any(gap2(cell, other) <= 2 for other in kept):
            kept.append(cell)
            scores["stay" if cell == figure.cell else TABLE.names[cell]] = score
    return scores


def _ends(mask: int) -> Iterable[int]:
    return (mask.bit_length() - 1, (mask & -mask).bit_length() - 1) if mask else ()


def throw_scores(play: Play, step: Thrown) -> Scores:
    """Into another enemy if it can; failing that, away from where it could raid."""
    pos, side, thrown = play.pos, play.choice.player, play.pos.figures[step.who]
    attacker = thrown if step.by is None else pos.figures[step.by]
    best: dict[int | None, tuple[float, str]] = {}
    for answer in list(play.choice.options)[1:]:
        landing, struck = flight(pos, step.who, TABLE.index[answer])
        gain = -float(len(raided_from(pos, thrown.side, landing)))
        gain += 0.001 * sum(gap2(landing, pos.terrain.pieces[n].cells[0]) ** 0.5 for n in pos.raids[thrown.side])
        gain *= 1 if thrown.side != side else -1
        if struck is not None:
            gain += hit_gain(pos, play.rules, attacker, pos.figures[struck]) if pos.figures[struck].side != side else -3
        best[struck] = max(best.get(struck, (gain, answer)), (gain, answer))
    return {"stay": 0} | {answer: gain for gain, answer in best.values()}


def place_scores(play: Play, step: deployment.Place) -> Scores:
    """In terrain, near the middle of things, and touching as few fresh pieces as it can."""
    pos, side, options = play.pos, play.choice.player, play.choice.options
    assert isinstance(options, CellOptions)
    held = deployment.touched_by(pos, side)
    fresh = sum(cells for piece, cells in enumerate(pos.terrain.touching) if piece not in held)
    crowd = 0
    for figure in pos.figures:
        crowd |= CONTACT[figure.cell] if figure.cell != OFF else 0
    return {
        TABLE.names[cell]: 0.2 * (cell in pos.terrain.piece_at)
        - 0.6 * (fresh >> cell & 1)
        - 0.1 * (crowd >> cell & 1)
        - 0.01 * (abs(XY[cell][0] - 11.5) + abs(XY[cell][1] - 11.5))
        for cell in cells_of(options.mask)
    }


def scores(play: Play) -> Scores:
    pos, rules, step, options = play.pos, play.rules, play.step, play.choice.options

    def figures() -> list[int]:
        return [labelled(pos, label) for label in options if label not in ("end", "neither")]

    match step:
        case Enrage():
            own = [pos.figures[who] for who in figures()]
            return {f.label: token_gain(rules, f) - 0.2 * f.sitting_out + 0.02 * (f.blood + 2 * f.chief) for f in own}
        case Lobs():
            best = {pos.figures[who].label: max(lob_scores(pos, rules, who).values()) for who in figures()}
            return {"end": 0.0} | best
        case Aim(who):
            return lob_scores(pos, rules, who)
        case Rushes():
            return {pos.figures[who].label: strength(rules, pos.figures[who]) + 1 for who in figures()} | {"end": 0}
        case Rush(who) | Dodge(who):
            assert isinstance(options, CellOptions)
            return move_scores(pos, rules, who, options.mask)
        case Scraps(fought):
            best = {pos.figures[n].label: max(fight_scores(pos, rules, n, fought).values()) for n in figures()}
            return {"end": 0.0} | best
        case PickFight(who, fought):
            return fight_scores(pos, rules, who, fought)
        case Block():
            takers = [pos.figures[who] for who in figures()]
            side = play.choice.player
            return {"neither": 0.0} | {f.label: token_gain(rules, f) * (1 if f.side == side else -1) for f in takers}
        case Thrown():
            return throw_scores(play, step)
        case deployment.Place():
            return place_scores(play, step)
        case deployment.Post(_, posts):
            return {option: float(n == len(posts) % 2) for n, option in enumerate(options)}
        case _:
            return dict.fromkeys(options, 0.0)


def rank(play: Play) -> list[str]:
    scored = scores(play)
    return sorted(scored, key=scored.__getitem__, reverse=True)[:CANDIDATES]


def candidates(play: Play) -> list[str]:
    """What `hard` weighs. The order in which figures act matters little, and where they go matters most."""
    pos, options = play.pos, play.choice.options
    match play.step:
        case Lobs():
            ranked = rank(play)
            return ranked[:2] if ranked[0] == "end" else [ranked[0], "end"]
        case Rush(who) | Dodge(who):
            assert isinstance(options, CellOptions)
            figure = pos.figures[who]
            goals = [pos.terrain.pieces[piece].cells[0] for piece in pos.raids[figure.side]]
            goals += [other.cell for other in pos.figures if not other.dead and other is not figure]
            cells = destinations(pos, figure, options.mask, goals, SIZE) - {figure.cell}
            return list(dict.fromkeys([*rank(play), "stay", *(TABLE.names[cell] for cell in sorted(cells))]))
        case Enrage() | Aim() | Scraps() | PickFight() | Block() | Thrown():
            return rank(play)
    return rank(play)[:1]
