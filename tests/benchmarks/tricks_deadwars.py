"""How `normal` uses Dead Wars' tricks: python -m tests.benchmarks.tricks_deadwars [GAMES] [SEED]

In each battle one side has every trick, dealt among its figures, and the other has none. Every other one is a mission.
"""

import sys
import tempfile
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from woth_tui.ai.players import PLAYERS
from woth_tui.ai.simulate import new_play, scored
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Roll
from woth_tui.engine.values import Perk, put
from woth_tui.games.deadwars.forces.warbands import rules_of
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS, Use
from woth_tui.storage.home import Home


def dealt(play, side, stream):
    figures = play.pos.figures
    own = stream.shuffled(who for who, figure in enumerate(figures) if figure.side == side)
    for n, key in enumerate(stream.shuffled(TRICKS)):
        who = own[n % len(own)]
        figures = put(figures, who, replace(figures[who], perks=(*figures[who].perks, Perk(TRICKS[key].name, key, 1))))
    return Play(play.rules, replace(play.pos, figures=figures), play.stack[::-1])


def main(games=60, seed=1):
    offered, taken, rounds, won = Counter(), Counter(), Counter(), 0.0
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        for n in range(games):
            stream, side = Stream(seed, n), n // 2 % 2
            options = GAME.settle(rules_of(home), (home, home), {"mission": "random"} if n % 2 else {})
            play = dealt(new_play(GAME, home, options, derive(seed, n)), side, stream)
            while question := play.question:
                if isinstance(question, Roll):
                    play.roll(stream.dice(question))
                    continue
                answer = PLAYERS["normal"](GAME, play, stream)
                if isinstance(question.options, list):
                    offered.update({use.trick for use in question.options if isinstance(use, Use)})
                if isinstance(answer, Use):
                    taken[answer.trick] += 1
                    rounds[answer.trick] += play.pos.round
                play.choose(answer)
            won += 0.5 if play.result.winner is None else play.result.winner == side
    print(f"{'':14} {'offers':>6} {'taken':>6} {'battles':>8} {'round':>6}")
    for key in TRICKS:
        share, when = taken[key] / max(offered[key], 1), rounds[key] / max(taken[key], 1)
        print(f"{key:14} {offered[key]:6} {share:6.0%} {taken[key] / games:8.0%} {when:6.1f}")
    print("the side with tricks", scored(won, games))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
