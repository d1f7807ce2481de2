"""Threats are checked against every move and facing that the rules then really allow."""

import pytest

from tests.games.hexbattle.field import AT, RULES, lay_out, phase
from tests.scripted import script
from woth_tui.game.view import plain
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.attacks import melee_targets, shooting_targets
from woth_tui.games.hexbattle.rules.combat import Blow
from woth_tui.games.hexbattle.rules.moves import standard_move
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.orders import may_move
from woth_tui.games.hexbattle.rules.state import ROOTED, Effect
from woth_tui.games.hexbattle.rules.turns import fresh_turn
from woth_tui.geometry.grid import bits, cells_of

CROWD = lay_out(
    "B3 foot, C3 foot se, F5 foot 5, H4 archers ne, J4 horse n, M1 foot",
    "B7 light-foot, D7 crossbows, F6 heavy-foot, G6 foot nw, I8 archers, J7 heavy-horse, A9 heavy-foot, H7 archers",
    ["s A8"],
    {"C5": "forest", "D5": "forest", "I6": "hill", "K5": "river", "J5": "ford"},
)


def attacks_allowed(pos, enemy):
    """The losses of each attack that an enemy could make, by its target's hex."""
    pos = fresh_turn(pos, 1)
    ends = [pos]
    if enemy in may_move(pos):
        cells = cells_of(standard_move(pos, RULES, enemy))
        ends = [pos.with_unit(enemy, hex=cell, facing=facing) for cell in cells for facing in range(6)]
    for end in ends:
        blows = [Blow(enemy, n) for n in melee_targets(end, enemy)]
        for blow in blows + [Blow(enemy, n, True) for n in shooting_targets(end, RULES, enemy)]:
            yield end.units[blow.target].hex, forecast(end, RULES, blow.attack(end, RULES), blow.target).losses


@pytest.mark.parametrize("rooted", [False, True])
def test_reach_and_harm_are_what_the_rules_allow(rooted):
    pos = CROWD
    for enemy in pos.layout.fielded[1] if rooted else ():
        pos = pos.with_effect(enemy, Effect(ROOTED, 0, "movement"))
    threats = GAME.presenter.threats(pos, RULES, 0)
    assert len(threats) == 8
    assert threats[0].harm == max(threat.harm for threat in threats) > threats[-1].harm == 0
    for threat in threats:
        allowed = list(attacks_allowed(pos, pos.layout.at[threat.cell]))
        assert threat.reach & pos.layout.held[0] == bits(cell for cell, _ in allowed)
        assert threat.harm == pytest.approx(max((losses for _, losses in allowed), default=0))


def test_a_threat_names_the_attacker_the_arc_and_the_loss():
    threats = GAME.presenter.threats(lay_out("G5 foot", "I6 foot, A9 foot"), RULES, 0)
    assert [plain(threat.line) for threat in threats] == [
        "1st Foot at I6 can charge G5's flank: you lose 1.3",
        "2nd Foot at A9 can reach nobody.",
    ]


def test_each_destination_says_who_could_attack_there():
    play = script(phase(lay_out("G3 foot", "G9 archers"), "movement"), "G3")
    near, far = (GAME.presenter.preview(play, AT[cell]) for cell in ("G5", "G1"))
    assert (near.brief, plain(near.threats[0])) == ("risk 0.9", "Archers at G9 can shoot your front: you lose 0.9")
    assert (far.brief, plain(far.threats[0])) == ("safe", "No enemy can attack it.")
