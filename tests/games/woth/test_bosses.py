import pytest

from tests.benchmarks.tricks_woth import boss_play, boss_tables
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.habits import HABITS, on_the_table


@pytest.mark.parametrize("habit", HABITS)
def test_each_habit_has_one_boss_who_takes_the_field_and_is_described(home, habit):
    def has_it(boss):
        return habit in boss["battle"]["scenario"]["mission"]["figures"][0]["traits"]

    [boss] = filter(has_it, boss_tables(home).values())
    play = boss_play(home, boss, 1)
    GAME.referee.check(play.pos, play.rules)
    [(who, found)] = on_the_table(play.pos)
    assert play.pos.figures[who].name == boss["name"]
    assert found.about in " ".join(GAME.presenter.describe(play.pos, play.rules, play.pos.figures[who].cell))
