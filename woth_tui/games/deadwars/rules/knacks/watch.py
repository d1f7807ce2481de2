"""Overwatch, once it has been set: who is watching a cell, and the shots. All of this is our design."""

from woth_tui.engine.steps import Step
from woth_tui.games.deadwars.rules.danger import SavingThrow, ignores_cover, saves, strike, targets
from woth_tui.games.deadwars.rules.events import Sprung
from woth_tui.games.deadwars.rules.profiles import Profile, profile, stat
from woth_tui.games.deadwars.rules.state import Play, Position, change, placed
from woth_tui.games.deadwars.rules.tables import Rules

FEWEST_SHOTS, MOST_SHOTS = 2, 4


def shots(kit: Profile) -> int:
    """One for each face of a die on which it would Shoot."""
    return min(max(7 - stat(kit, "sh"), FEWEST_SHOTS), MOST_SHOTS)


def watchers(pos: Position, rules: Rules, who: int, cell: int) -> list[int]:
    """The enemies that would fire on a figure which ended a move in that cell."""
    side = 1 - pos.figures[who].side
    return [
        other
        for other, enemy in enumerate(pos.figures)
        if enemy.watching
        and enemy.side == side
        and who in targets(placed(pos, who, cell), rules, side, profile(rules, enemy).gun, enemy.cell)
    ]


def saves_against(pos: Position, rules: Rules, watcher: int, who: int, cell: int) -> tuple[SavingThrow, ...]:
    """What a figure in that cell would roll against a watcher's shots."""
    enemy = pos.figures[watcher]
    no_cover = ignores_cover(profile(rules, enemy).gun, "shot")
    return saves(placed(pos, who, cell), rules, enemy.side, enemy.cell, who, no_cover)


class Watched(Step, frozen=True, tag="watched"):
    """The active figure has ended a move."""

    def lapsed(self, play: Play) -> bool:
        return play.pos.act is None or not play.pos.actor.standing

    def run(self, play: Play) -> None:
        pos, who = play.pos, play.pos.acting.figure
        if found := watchers(pos, play.rules, who, pos.actor.cell):
            watcher, kit = found[0], profile(play.rules, pos.figures[found[0]])
            change(play, watcher, watching=False)
            play.emit(Sprung(watcher, who, pos.figures[watcher].cell))
            play.then(self)  # there may be another
            strike(play, watcher, kit.gun, who, shots(kit))
