"""`hard` searches in missions too, and near the end it plays its plans out to the result."""

import pytest

from tests.games.deadwars import table as deadwars
from tests.games.hexbattle import field
from tests.games.woth import table as woth
from tests.scripted import script
from woth_tui.ai import planning
from woth_tui.ai.search import strongest
from woth_tui.engine.play import Play
from woth_tui.games.catalogue import find_game
from woth_tui.games.deadwars.rules.actions import Declare
from woth_tui.games.deadwars.rules.rounds import EndActivation, EndRound
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.games.woth.rules.turn import EndTurn, Rush, Scraps
from woth_tui.scenarios.rules.mission import Goals, Mission
from woth_tui.scenarios.rules.objectives import Hold
from woth_tui.scenarios.rules.state import changed, with_mission

RING = Mission(turns=1, places={"the ring": ("D4-E5",)}, p1=Goals((Hold("the ring"),)))


def last_turn(pos, rules):
    return changed(with_mission(pos, rules, RING), turn=1)


def woth_rush():
    pos = last_turn(woth.table(Rush(0), aa="B4", bb="G2", nn="C4").pos, woth.RULES)
    return Play(woth.RULES, pos, [Rush(0), Scraps(), EndTurn()])


def deadwars_action():
    figures = deadwars.figure("A", "G7", "rifle"), deadwars.figure("n", "E4", lives=1)
    pos = deadwars.position(*figures, act=Activation(0), edges=("north", "south"))
    return Play(deadwars.RULES, last_turn(pos, deadwars.RULES), [Declare(), EndActivation(), EndRound()])


def hex_move():
    return script(field.onward(last_turn(field.lay_out("G4 horse", "E6 foot"), field.RULES), "movement"), "G4")


@pytest.mark.parametrize(
    ("game_id", "position"), [("woth", woth_rush), ("deadwars", deadwars_action), ("hex", hex_move)]
)
def test_in_the_last_turn_plans_are_played_to_the_result(monkeypatch, game_id, position):
    ends, played_on = [], planning.played_on
    monkeypatch.setattr(planning, "played_on", lambda *line: ends.append(played_on(*line)) or ends[-1])
    strongest(find_game(game_id), position())
    assert ends
    assert all(end.result for end, _ in ends)


@pytest.mark.parametrize(
    ("game_id", "position", "by_rule", "by_search"), [("woth", woth_rush, "D5", "E4"), ("hex", hex_move, "E4", "E5")]
)
def test_the_search_finds_the_place_in_the_ring_that_can_be_held(game_id, position, by_rule, by_search):
    game, play = find_game(game_id), position()
    assert play.text(game.evaluator.default_policy(play)) == by_rule
    assert play.text(strongest(game, play)) == by_search
