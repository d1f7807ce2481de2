"""Turns, phases and rounds: when effects end, and who has won."""

from collections.abc import Callable
from functools import lru_cache

from msgspec.structs import replace

from woth_tui.engine.steps import Step
from woth_tui.engine.values import Side, Small
from woth_tui.games.hexbattle.rules.abilities.base import ANY_PHASE, Moment
from woth_tui.games.hexbattle.rules.abilities.front import recover
from woth_tui.games.hexbattle.rules.combat import BreakTests, Endure, Shoot, Strike
from woth_tui.games.hexbattle.rules.events import Acted, RoundEnded, TurnBegan
from woth_tui.games.hexbattle.rules.habits.catalogue import burning, leap, raised
from woth_tui.games.hexbattle.rules.habits.summoning import summon
from woth_tui.games.hexbattle.rules.moves import shift, turn
from woth_tui.games.hexbattle.rules.orders import Orders, give_orders
from woth_tui.games.hexbattle.rules.state import PHASES, Effect, Phase, Play, Position, points, review, stats
from woth_tui.games.hexbattle.rules.windows import Window
from woth_tui.geometry.grid import cells_of
from woth_tui.scenarios.rules.steps import TurnEnds, TurnStarts

PHASE_STEPS: dict[str, Step] = {"movement": Orders(), "shooting": Shoot(), "melee": Strike(), "break": BreakTests()}


def expire(pos: Position, over: Callable[[Effect], bool]) -> Position:
    for number, unit in enumerate(pos.units):
        if unit.effects and any(map(over, unit.effects)):
            pos = pos.with_unit(number, effects=tuple([effect for effect in unit.effects if not over(effect)]))
    return pos


@lru_cache(maxsize=8)
def as_turn_starts(pos: Position, side: int) -> Position:
    """Without the effects that are over when this side's turn starts."""
    return expire(
        pos, lambda e: e.until in ("phase", "turn") or (e.until == "next-turn" and pos.leaders[e.leader].side == side)
    )


def fresh_turn(pos: Position, side: int) -> Position:
    """With this side active, and all that is counted by the turn cleared."""
    pos = as_turn_starts(pos, side)
    return pos.changed(
        active=side,
        units=tuple([replace(u, moved=False, lost=0, hurt_by=None) if u.moved or u.lost else u for u in pos.units]),
        leaders=tuple([replace(leader, attempted=False, moved=False) for leader in pos.leaders]),
    )


def _habits_act(play: Play, side: int) -> list[Step]:
    """Do what habits do as a side's turn starts. Returns the steps of whatever needs dice."""
    steps: list[Step] = []
    for number in [n for n in play.pos.layout.fielded[side] if play.pos.units[n].perks]:
        if there := leap(play.pos, number):
            shift(play, {number: there.hex}, "blink")
            turn(play, number, there.facing)
        pos = play.pos
        if cells := tuple(cells_of(burning(pos, pos.stand(number)) & pos.layout.held[1 - side])):
            play.emit(Acted(number, pos.units[number].hex, "breath", cells))
            steps += [*(Endure(pos.layout.at[cell]) for cell in cells), *review(pos)]
        for wanted in raised(pos, number):
            summon(play, number, wanted)
    return steps


class Turn(Step, frozen=True, tag="turn"):
    round: Small
    side: Side

    def run(self, play: Play) -> None:
        side = self.side
        play.pos = pos = fresh_turn(play.pos, side).changed(round=self.round)
        play.ask_differently(side, hushed=False, asked="no")
        play.ask_differently(1 - side, hushed=False)
        play.emit(TurnBegan(self.round, side))
        for number in pos.layout.fielded[side]:
            for regrowth in stats(play.rules, pos.units[number]).regrowth:
                recover(play, number, regrowth.value, regrowth.reason)
        following = Turn(self.round, 1 - side) if side == pos.first else EndRound()
        burns = _habits_act(play, side)
        play.then(*burns, *map(StartPhase, PHASES), *review(pos), following)
        if pos.mission and side == pos.first:
            play.then(TurnStarts(self.round))


class StartPhase(Step, frozen=True, tag="start-phase"):
    """Abilities come before anything else in a phase, and the active player is asked first."""

    phase: Phase

    def lapsed(self, play: Play) -> bool:
        return self.phase not in PHASES

    def run(self, play: Play) -> None:
        side, leaders = play.pos.active, play.pos.leaders
        has_moved = side if self.phase == "shooting" else None
        pos = expire(
            play.pos, lambda e: e.until == "phase" or (e.until == "movement" and leaders[e.leader].side == has_moved)
        )
        orders = give_orders(pos, play.rules) if self.phase == "movement" else ()
        play.pos = pos.changed(phase=self.phase, orders=orders)
        moment = Moment(ANY_PHASE[PHASES.index(self.phase)])
        play.then(Window(moment, side), Window(moment, 1 - side), *review(pos), PHASE_STEPS[self.phase])


class EndRound(Step, frozen=True, tag="end-round"):
    def run(self, play: Play) -> None:
        pos = play.pos
        score = points(pos, 0), points(pos, 1)
        ahead = 1 if score[1] > score[0] else 0
        tally = f"{max(score)} to {min(score)}"
        standing = [side for side in (0, 1) if pos.layout.fielded[side]]
        play.emit(RoundEnded(pos.round, score))
        if pos.mission:
            following = [Turn(pos.round + 1, pos.first)] if pos.round < pos.mission.plan.turns else []
            play.then(TurnEnds((pos.first, 1 - pos.first)), *following)
        elif score[0] != score[1] and max(score) >= pos.target:
            play.finish(ahead, f"{tally} in victory points")
        elif len(standing) == 1:
            play.finish(standing[0], "no enemy unit is left on the field")
        elif pos.round < play.rules.battle.rounds:
            play.then(Turn(pos.round + 1, pos.first))
        elif score[0] != score[1]:
            play.finish(ahead, f"ahead by {tally} at nightfall")
        else:
            play.finish(1 - pos.first, f"level at nightfall, {tally}, which goes to the second player")
