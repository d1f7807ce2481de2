"""What a boss's habit adds to a place to stand, for the boss and for those who face it."""

from collections.abc import Collection

from woth_tui.games.woth.ai.stakes import Stakes
from woth_tui.games.woth.rules.habits import CHILLS, PREACHES, TRAMPLES, Habit
from woth_tui.games.woth.rules.hits import rush_range
from woth_tui.games.woth.rules.state import moved, touching, tribe
from woth_tui.geometry.grid import bits, cells_of
from woth_tui.geometry.square import gap2, spread

CONVERT = 3  # points, for making an enemy a friend
LONELY = 0.9  # for standing alone where the cold can reach
GULLIBLE = 0.6  # for having no Blood where a sermon can reach
BUNCHED = 0.15  # for each friend that one trampling might catch as well


def habit_cells(stakes: Stakes, who: int, reach: int) -> list[int]:
    """More cells worth weighing: for a boss, all; against one, those beside friends."""
    pos = stakes.pos
    if any(boss == who for boss, _ in stakes.habits):
        return list(cells_of(reach))
    friends = bits(pos.figures[friend].cell for friend in tribe(pos, pos.figures[who].side) if friend != who)
    return list(cells_of(spread(friends) & reach))


def habit_value(stakes: Stakes, who: int, cell: int, rushing: bool, waiting: Collection[int]) -> float:
    """`waiting` are the friends that have yet to Rush."""
    value, figures = 0.0, stakes.pos.figures
    for boss, habit in stakes.habits:
        if boss == who and rushing:
            after = moved(stakes.pos, who, cell)
            victims = habit.runs_down(stakes.pos, who, cell) + habit.strikes(after, who)
            value += sum(stakes.blow(who, victim) for victim in victims) + CONVERT * len(habit.sways(after, who))
        elif figures[boss].side != figures[who].side:
            value -= _peril(stakes, who, cell, boss, habit, waiting)
    return value


def _peril(stakes: Stakes, who: int, cell: int, boss: int, habit: Habit, waiting: Collection[int]) -> float:
    pos, figure = stakes.pos, stakes.pos.figures[who]
    beyond = gap2(cell, pos.figures[boss].cell) ** 0.5 - rush_range(pos, stakes.rules, boss)
    company = [friend for friend in touching(pos, cell, figure.side) if friend != who and friend not in waiting]
    if habit is CHILLS and beyond <= CHILLS.inches and not company:
        return LONELY / 2 if waiting else LONELY  # a friend may yet join it
    if habit is PREACHES and beyond <= PREACHES.inches and PREACHES.listens(figure):
        return GULLIBLE
    if habit is TRAMPLES and beyond <= 0:
        return BUNCHED * len(company)
    return 0


def enrage_value(stakes: Stakes, who: int) -> float:
    """Blood stops a Grunt's ears."""
    figures = stakes.pos.figures
    preached_at = any(habit is PREACHES and figures[boss].side != figures[who].side for boss, habit in stakes.habits)
    return GULLIBLE if preached_at and PREACHES.listens(figures[who]) else 0
