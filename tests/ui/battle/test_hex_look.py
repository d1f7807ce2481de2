"""A crowded hex battle, at each size of window."""

import pytest

from tests.games.hexbattle.field import AT, RULES, lay_out
from tests.ui.harness import make_app, snapshot
from woth_tui.engine.play import Play
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.turns import StartPhase, Turn
from woth_tui.match.match import Match
from woth_tui.match.record import Seat

GROUND = {"C5": "forest", "D5": "forest", "I6": "hill", "J6": "hill", "L4": "river", "L5": "ford", "K6": "river"}


def after_a_melee():
    """Laid out by hand, so that neither the generator nor the computer's taste changes the picture."""
    pos = lay_out(
        "B3 foot, C5 foot 4, D5 dwarf:heavy-foot, F5 foot 2, G5 light-foot se, H3 archers, J4 horse, K3 stone-giant",
        "B6 goblin:light-foot ne, C6 foot 5, D7 crossbows, F6 heavy-foot, G6 foot nw, I7 archers, J6 heavy-horse 4",
        ["n D5", "n G3", "s H8", "s F6"],
        GROUND,
        active=1,
    ).with_army(1, marker=AT["J6"])
    play = Play(RULES, pos, [StartPhase("melee"), StartPhase("break"), Turn(2, 0)])
    match = Match.begin(GAME, play, (Seat("human"), Seat("normal")), 1)
    while match.play.pos.round < 2:
        match.choose(GAME.evaluator.best(match.play), match.number)
    return match


@pytest.mark.parametrize("size", [(80, 24), (120, 36), (200, 52)], ids=lambda size: "{}x{}".format(*size))
def test_a_crowded_fight(snap_compare, home, size):
    assert snapshot(snap_compare, make_app(home, "battle", after_a_melee()), size)
