"""Winning: points, raids, and the end of the game."""

from msgspec.structs import replace

from woth_tui.engine.steps import Step
from woth_tui.engine.values import put
from woth_tui.games.woth.rules.events import EndBegan, Moved, Raided, Way
from woth_tui.games.woth.rules.state import Figure, Play, Position, moved
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.geometry.square import BIT
from woth_tui.scenarios.rules.steps import REVIEW


def bounty(pos: Position, rules: Rules, figure: Figure) -> int:
    """What this figure's death scores."""
    return 0 if pos.deployment == "brawl" else rules.rank(figure.chief).points


def points_matter(pos: Position) -> bool:
    return pos.mission is None or pos.mission.scored


def score(play: Play, side: int, points: int) -> None:
    play.pos = replace(play.pos, score=put(play.pos.score, side, play.pos.score[side] + points))


def raided_from(pos: Position, side: int, cell: int) -> list[int]:
    """The pieces that a figure of this side would score by arriving in a cell."""
    touching = pos.terrain.touching
    return [piece for piece in pos.raids[side] if touching[piece] >> cell & 1]


def raiders(pos: Position, piece: int) -> list[int]:
    return [side for side in (0, 1) if piece in pos.raids[side]]


def raid(play: Play, who: int) -> None:
    figure, points = play.pos.figures[who], play.rules.numbers.raid_points
    for piece in raided_from(play.pos, figure.side, figure.cell):
        left = tuple(other for other in play.pos.raids[figure.side] if other != piece)
        play.pos = replace(play.pos, raids=put(play.pos.raids, figure.side, left))
        score(play, figure.side, points)
        play.emit(Raided(who, piece, figure.side, points))


def move(play: Play, who: int, cell: int, way: Way) -> None:
    """Any move at all may end in a raid."""
    play.emit(Moved(who, play.pos.figures[who].cell, cell, way))
    play.pos = moved(play.pos, who, cell)
    if play.pos.terrain.nearby & BIT[cell]:
        raid(play, who)


def leader(pos: Position) -> int | None:
    return None if pos.score[0] == pos.score[1] else int(pos.score[1] > pos.score[0])


class Verdict(Step, frozen=True, tag="verdict"):
    """The test for victory, made when a chain of effects has finished."""

    def run(self, play: Play) -> None:
        pos, target = play.pos, play.rules.numbers.target_score
        if pos.mission:
            play.then(REVIEW)
            return
        standing = {figure.side for figure in pos.figures if not figure.gone}
        if pos.score[0] < target and pos.score[1] < target:
            if not standing:
                play.finish(leader(pos), "nobody is left alive")
            elif len(standing) == 1:
                play.finish(standing.pop(), "the other tribe is wiped out")
        elif min(pos.score) >= target:
            if pos.tiebreak and leader(pos) is not None:
                play.finish(leader(pos), f"both tribes reached {target}, and more wins")
            else:
                play.finish(None, f"both tribes reached {target}")
        else:
            scorer = int(pos.score[1] >= target)
            if not pos.last_turn:
                play.pos = replace(pos, last_turn=pos.turn + (1 if scorer == pos.active else 2))
                play.emit(EndBegan(scorer, play.pos.last_turn))
            # With no enemy, no Enrage to come and no events, nothing can give the other side a point.
            if standing <= {scorer} and play.pos.last_turn - pos.turn < 2 and not pos.events:
                play.finish(scorer, f"{target} points, and nobody left to answer")


VERDICT = Verdict()
