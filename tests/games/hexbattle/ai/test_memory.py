"""What the computer remembers must be what it would work out afresh."""

import pytest

from tests.games.hexbattle.field import GAME
from woth_tui.ai.simulate import new_play
from woth_tui.engine.dice import Stream
from woth_tui.engine.questions import Roll
from woth_tui.games.hexbattle.ai.attrition import Attrition, Prospects, prospects
from woth_tui.games.hexbattle.ai.breaking import fails
from woth_tui.games.hexbattle.ai.weights import appraise, appraise_afresh
from woth_tui.storage.home import Home


@pytest.mark.parametrize(
    "given",
    [
        {"p1-council": "roman", "p2-council": "norse"},
        {"p1-council": "spartan", "p2-council": "theban"},
        {"p1-council": "saxon", "p2-council": "carthaginian"},
        {"mission": "slay"},
    ],
)
def test_remembered_attacks_are_true(tmp_path, given):
    home, stream, checked = Home(tmp_path), Stream(1), 0
    play = new_play(GAME, home, GAME.settle(GAME.referee.rules(home.content), (home, home), given), 1)
    while play.question and play.pos.round < 4:
        if isinstance(play.question, Roll):
            play.roll(stream.dice(play.question))
            continue
        pos, rules = play.pos, play.rules
        for number in pos.layout.at.values():
            attacks = Prospects(pos, rules).attacks(number)
            assert prospects(pos, rules).attacks(number) == attacks
            assert Attrition(pos, rules).fails(number) == fails(pos, rules, number)
            for target, _ in attacks:
                blow = pos, rules, pos.stand(number), pos.stand(target), number not in pos.layout.foes
                assert appraise(*blow) == appraise_afresh(*blow)
                checked += 1
        play.choose(GAME.evaluator.default_policy(play))
    assert checked > 100
