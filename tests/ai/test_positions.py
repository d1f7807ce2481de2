"""Set positions whose best answer is plain. `normal`, `hard` and the first hint must each find it."""

import pytest

from tests.games.deadwars.table import RULES, figure, position, roll
from tests.games.hexbattle.field import lay_out, onward
from tests.games.woth.table import b, table
from tests.scripted import script
from woth_tui.ai.hints import hints
from woth_tui.ai.players import PLAYERS
from woth_tui.engine.dice import Stream
from woth_tui.engine.play import Play
from woth_tui.games.catalogue import find_game
from woth_tui.games.deadwars.rules.actions import Declare
from woth_tui.games.deadwars.rules.rounds import EndActivation, EndRound
from woth_tui.games.deadwars.rules.state import Activation
from woth_tui.games.woth.rules.turn import Aim, EndTurn, Rush, Rushes, Scraps


def area(columns, rows):
    return {f"{column}{row}" for column in columns for row in rows}


def rushing(step, **figures):
    return table(step, Scraps(), EndTurn(), **figures)


def last_activation(*figures, **state):
    """The first figure's, and the game ends with it."""
    pos = position(*figures, round=RULES.battle.rounds, act=Activation(0), edges=("north", "south"), **state)
    return Play(RULES, pos, [Declare(), EndActivation(), EndRound()])


def gunner(*others, **state):
    return last_activation(figure("AA", "A1", "energy-gun"), *others, **state)


# What is plain: the game, the position, and every answer that is right.
POSITIONS = {
    "a bloodied figure rushes a lone enemy": (
        "woth",
        lambda: rushing(Rush(0), aa=b("A1", 4), zz="D1"),
        area("CDE", (1, 2)),
    ),
    "the figure that can reach an enemy rushes": (
        "woth",
        lambda: rushing(Rushes(), aa="X10", bb=b("A1", 4), zz="D1"),
        {"bb"},
    ),
    "of two enemies it rushes the one without Blood": (
        "woth",
        lambda: rushing(Rush(0), aa=b("K1", 4), yy=b("O1", 4), zz="G1"),
        area("FGH", (1, 2)),
    ),
    "it lobs at the Chief": ("woth", lambda: table(Aim(0), EndTurn(), aa="K1", yy="N1", ZZ="H1"), {"zz"}),
    "a gunner shoots the last enemy": (
        "deadwars",
        lambda: gunner(figure("zz", "A8", lives=1), earned=(0, 3)),
        {"shoot"},
    ),
    "a swordsman charges the last enemy": (
        "deadwars",
        lambda: last_activation(figure("AA", "A1", "power-melee-weapon"), figure("zz", "A2", lives=1), earned=(0, 3)),
        {"charge"},
    ),
    "a Deadly shot goes to the enemy that it fells": (
        "deadwars",
        lambda: roll(gunner(figure("yy", "H1"), figure("zz", "A8", "rifle", lives=1)), "shoot", 3, sixes=1),
        {"shoot zz", "shoot zz all"},
    ),
    "a runner takes the shrine that wins": (
        "deadwars",
        lambda: roll(last_activation(figure("AA", "L5"), figure("zz", "X24", "rifle")), "sprint", 3),
        area("JKLMNOP", range(9, 16)),
    ),
    "archers take a free shot": (
        "hex",
        lambda: onward(lay_out("G3 archers", "G6 foot, A9 foot"), "shooting"),
        {"G3 at G6"},
    ),
    "archers finish a unit for the winning point": (
        "hex",
        lambda: onward(lay_out("G3 archers", "G6 foot 1, F6 foot", target=1), "shooting"),
        {"G3 at G6"},
    ),
    "horse ride down the last of some archers": (
        "hex",
        lambda: script(onward(lay_out("G4 horse", "G6 archers s 1, A9 foot", target=1), "movement"), "G4"),
        {"F5", "G5", "H5", "F6", "H6", "G7"},
    ),
}


def answer(who, game, play):
    return hints(game, play)[0].answer if who == "hint" else PLAYERS[who](game, play, Stream(1))


@pytest.mark.parametrize("who", ["normal", "hard", "hint"])
@pytest.mark.parametrize("name", POSITIONS)
def test_the_plain_answer_is_found(name, who):
    game_id, make, right = POSITIONS[name]
    play = make()
    assert len(right & set(map(play.text, play.choice.options))) <= len(play.choice.options) / 2
    assert play.text(answer(who, find_game(game_id), play)) in right
