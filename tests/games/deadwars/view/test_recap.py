"""What just happened."""

from tests.games.deadwars.table import CELL, RULES, figure, position
from woth_tui.game.view import Beat, plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules import events as e

POS = position(figure("AA", "A1"), figure("BB", "A2"), figure("yy", "C1"), figure("zz", "C2"), wall="B1 B2")


def test_the_recap_gathers_like_things_and_puts_each_sides_worst_news_first():
    events = [
        e.Moved(2, "sp", 5, 2, 1),
        e.Endangered(0, 2, 0, "shot", 2, 2),
        e.Endangered(0, 3, 0, "shot", 3, 5),
        e.Wounded(3, 0, 0, "danger", 1, 2),
        e.Wounded(1, 3, 0, "deadly", 3, 0),
        e.KnockedOut(1, 3, 0, "deadly"),
    ]
    beats = [Beat(event, POS, POS) for event in events]
    assert list(map(plain, GAME.presenter.recap(beats, RULES, 0))) == [
        "zz knocked out BB.",
        "yy and zz put 5 danger on AA.",
        "zz lost 1 life to AA.",
        "yy moved.",
    ]
    assert plain(GAME.presenter.recap(beats, RULES, 1)[0]) == "zz lost 1 life to AA."


def test_a_move_is_played_out_round_walls():
    pos = position(figure("AA", "C1"), wall="B1")
    told = GAME.presenter.words(e.Moved(0, "sp", CELL["A1"], CELL["C1"], 2), pos, RULES)
    assert (told.motion, told.cells) == ("move", tuple(CELL[cell] for cell in ("A1", "A2", "B2", "C2", "C1")))


def test_a_shot_flies_and_a_missile_bursts():
    cells = CELL["E1"], CELL["E5"]
    shot, burst = (
        GAME.presenter.words(e.Attacked(0, 2, cells, "shot", weapon, 1, 0), POS, RULES)
        for weapon in ("Rifle", "Missile Launcher")
    )
    assert (shot.motion, len(shot.cells)) == ("shot", 5)
    assert (burst.motion, burst.cells[0], len(burst.cells)) == ("blast", CELL["E5"], 13)
