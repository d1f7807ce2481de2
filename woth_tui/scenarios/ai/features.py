"""How a mission stands, in numbers. They come from each objective's aims, so a new kind needs only fitted weights."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from math import log, tanh
from typing import Any

from woth_tui.scenarios.ai.tactics import passable, walk_to
from woth_tui.scenarios.rules.objectives import Aim, Go, Guard, Hunt, Objective, Points
from woth_tui.scenarios.rules.state import Progress, facts_of, hazards, situation

PREFIX = "mission-"
MANY = 6  # moves or turns; more make little difference


def weight_of_points(progress: Progress) -> float:
    """How much of a battle hangs on the game's ordinary score."""
    objectives = (*progress.goals(0).objectives, *progress.goals(1).objectives)
    on_points = sum(isinstance(each, Points) for each in objectives) + (progress.plan.at_limit == "points")
    return on_points / (len(objectives) + 1)


def moves_left(pos: Any) -> float:
    """How often each side may yet move, counting the turn that is being played."""
    progress: Progress = pos.mission
    return (progress.plan.turns - progress.ended) / facts_of(pos).warning


class _Judge:
    def __init__(self, pos: Any, rules: Any) -> None:
        self.pos, self.rules, self.facts, self.now = pos, rules, facts_of(pos), situation(pos)
        standing = (*self.now.standing(0), *self.now.standing(1))
        self.strength = {figure.who: self.facts.strength(pos, rules, figure.who) for figure in standing}
        self.through = passable(pos)

    def force(self, side: int) -> float:
        waiting = self.now.left(side) - len(standing := self.now.standing(side))
        return sum(self.strength[figure.who] for figure in standing) + waiting / 2

    def moves(self, aims: Iterable[Aim]) -> dict[int, float]:
        """By figure, how many moves it is from its part in the weightiest errand."""
        errand = max((aim for aim in aims if isinstance(aim, Go)), key=lambda aim: aim.weight, default=None)
        if errand is None:
            return {}
        steps = walk_to(self.facts.grid, errand, self.through)
        standing = (figure for figure in errand.figures if figure.who in self.strength)  # a carrier may have fallen
        strides = ((figure, self.facts.stride(self.pos, self.rules, figure.who)) for figure in standing)
        return {figure.who: min(steps[figure.cell] / max(stride, 1), MANY) for figure, stride in strides}

    def presence(self, moves: dict[int, float]) -> float:
        return sum(self.strength[who] / (1 + count) for who, count in moves.items())

    def measures(self, objective: Objective, side: int) -> Iterator[tuple[str, float]]:
        now = self.now
        aims = list(objective.pursue(now, side))
        ours, theirs = self.moves(aims), self.moves(objective.thwart(now, side))
        nearest, time = min(ours.values(), default=0), moves_left(self.pos)
        yield "open", 1
        yield "done", objective.share(now, side)
        yield "time", log(1 + time)
        yield "force", log((1 + self.force(side)) / (1 + self.force(1 - side)))
        yield "far", nearest
        yield "slack", tanh(time - nearest - 0.5)
        yield "there", tanh(sum(not count for count in ours.values()) / 2)
        yield "ours-near", log(1 + self.presence(ours))
        yield "theirs-near", log(1 + self.presence(theirs))
        yield "theirs-there", tanh(sum(not count for count in theirs.values()) / 2)
        for kind, name in ((Hunt, "quarry"), (Guard, "charge")):
            named = (aim for aim in aims if isinstance(aim, kind))
            strength = sum(aim.weight * self.strength.get(aim.figure.who, 0) for aim in named)
            yield name, log(1 + strength)


def of_mission(pos: Any, rules: Any, active: int | None) -> dict[str, float]:
    judge, found = _Judge(pos, rules), defaultdict[str, float](float)
    now, danger = judge.now, hazards(pos, ahead=1)
    urgency = 1 / (0.5 + moves_left(pos))  # each measure has a second weight, which tells as time runs out
    for side, sign in ((0, 1), (1, -1)):
        found["force"] += sign * log(1 + judge.force(side))
        found["force"] -= sign * len(now.standing(side, danger)) / (4 * (1 + judge.force(side)))
        found["to-play"] += sign * int(active == side)
        still_open = [each for each in pos.mission.goals(side).objectives if each.met(now, side) is None]
        for objective in (each for each in still_open if not isinstance(each, Points)):
            stage = "begun" if objective.share(now, side) else "ahead"
            kind, share = f"{objective.__struct_config__.tag}-{stage}", sign / len(still_open)
            for name, amount in (*judge.measures(objective, side), ("to-play", int(active == side))):
                found[f"{kind}-{name}"] += share * amount
                found[f"{kind}-{name}-late"] += share * amount * urgency
    return {PREFIX + name: amount for name, amount in found.items()}
