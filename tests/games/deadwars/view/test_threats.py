"""Threats, against what the rules then allow."""

import pytest

from tests.games.deadwars.table import CELL, RULES, activate, figure, options, position, previewed, roll
from tests.scripted import script
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME

WALL = "C1 C2 C3 D6 E6"


def can_attack(cell):
    """Can a human at B2 shoot a figure there, or charge it with its usual 3 AP?"""
    figures = figure("yy", "B2"), figure("AA", cell)
    shooting = roll(activate(*figures, wall=WALL), "shoot", 1)
    if shooting.question and "shoot aa" in options(shooting):
        return True
    charging = roll(activate(*figures, wall=WALL), "charge", 3)
    ends = [charging, *(script(charging.copy(), text) for text in options(charging) if text in CELL)]
    return any(play.question and "attack aa" in options(play) for play in ends)


def test_an_enemy_threatens_just_the_cells_that_it_can_see_or_charge():
    [threat] = GAME.presenter.threats(position(figure("yy", "B2"), figure("AA", "X1"), wall=WALL), RULES, 0)
    cells = [f"{x}{y}" for x in "ADEF" for y in (1, 3, 4, 5, 7)]
    allowed = [cell for cell in cells if can_attack(cell)]
    assert [cell for cell in cells if threat.reach >> CELL[cell] & 1] == allowed
    assert "D4" in allowed  # hidden, but round the corner
    assert "F1" not in allowed


@pytest.mark.parametrize(
    ("weapon", "cell", "words"),
    [
        ("rifle", "A20", "yy can shoot AA: 2.5 danger"),  # 5 shots, and hard cover stops half
        ("sniper-rifle", "A20", "yy can shoot AA: 5.0 danger"),
        ("flamethrower", "A20", "yy can shoot AA: 1.5 danger"),  # out of range, so the basic gun
        ("melee-weapon", "A3", "yy can charge AA: 4.0 danger"),  # one of 5 AP goes on the move
    ],
)
def test_a_threat_tells_the_danger_to_expect(weapon, cell, words):
    pos = position(figure("yy", "A1", weapon), figure("AA", cell), figure("ww", "X1", lives=0), hard=cell)
    assert [plain(threat.line) for threat in GAME.presenter.threats(pos, RULES, 0)] == [words]


def test_a_destination_says_who_could_attack_there():
    enemies = figure("yy", "B20", "rifle"), figure("ww", "B22")
    play = roll(activate(figure("AA", "B1"), *enemies, wall="D3 E3 F3"), "sprint", 2)
    assert plain(previewed(play, "B2").threats[0]) == "Risks 8 danger: yy ww"
    assert plain(previewed(play, "E2").threats[0]) == "No enemy sees or reaches it"
