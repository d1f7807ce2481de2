"""Dead Wars in self-play: python -m tests.benchmarks.deadwars [levels|field|random-warbands] [GAMES] [SEED]"""

import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import cycle, permutations
from pathlib import Path

from woth_tui.ai.simulate import new_play, play_out, scored
from woth_tui.engine.dice import derive
from woth_tui.games.deadwars.forces.warbands import library, rules_of
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.events import ActionRolled, KnockedOut
from woth_tui.games.deadwars.rules.tables import ACTIONS
from woth_tui.storage.home import Home


def played(home, seats, bands, seed):
    given = {"p1-warband": bands[0], "p2-warband": bands[1]}
    play = new_play(GAME, home, GAME.settle(rules_of(home), (home, home), given), seed)
    play_out(GAME, play, seats, seed)
    return play


def score(play, side):
    return 0.5 if play.result.winner is None else float(play.result.winner == side)


def report(title, scores):
    print(f"{title:24} {scored(sum(scores), len(scores))}")


def levels(home, games, seed):
    """`normal` against the weaker seats, changing sides each game."""
    for other in ("random", "easy"):
        seats = (("normal", other), (other, "normal"))
        plays = (played(home, seats[n % 2], ("any", "any"), derive(seed, n)) for n in range(games))
        report(f"normal v {other}", [score(play, n % 2) for n, play in enumerate(plays)])


def self_play(home, games, seed, pairings, groups):
    """`normal` against itself. A side's score counts for each group that it belongs to."""
    scores, actions, totals = defaultdict(list), Counter(), Counter()
    started = time.process_time()
    for n, bands in zip(range(games), cycle(pairings)):
        play = played(home, ("normal", "normal"), bands, derive(seed, n))
        scores[" the edge's picker"].append(score(play, play.pos.picker))
        scores[" p1"].append(score(play, 0))
        scores[" (draws)"].append(play.result.winner is None)
        for side in (0, 1):
            for group in groups(play.pos, side):
                scores[group].append(score(play, side))
        rolls = [event for event in play.events if isinstance(event, ActionRolled)]
        actions.update("break away" if roll.breaking_away else ACTIONS[roll.action] for roll in rolls)
        totals["gods' dice earned"] += sum(play.pos.earned)
        totals["gods' dice spent"] += sum(roll.gods for roll in rolls)
        totals["knock-outs"] += sum(isinstance(event, KnockedOut) for event in play.events)
        totals["rounds"] += play.pos.round
    totals["CPU-seconds"] = time.process_time() - started
    for group in sorted(scores):
        report(group.strip(), scores[group])
    print("Actions:", ", ".join(f"{name} {count / actions.total():.1%}" for name, count in actions.most_common()))
    print("In a game:", ", ".join(f"{total / games:.2f} {what}" for what, total in totals.items()))


def field(home, games, seed):
    """Every ready-made warband against every other, from both seats."""
    self_play(home, games, seed, list(permutations(library(home).names(), 2)), lambda pos, side: [pos.names[side]])


def random_warbands(home, games, seed):
    """Random legal warbands, scored by their commonest race and by each item that they carry."""

    def groups(pos, side):
        figures = [figure for figure in pos.figures if figure.side == side]
        race = Counter(figure.race for figure in figures).most_common(1)[0][0]
        return {f"race {race}", *(f"with {item}" for figure in figures for item in figure.items)}

    self_play(home, games, seed, [("random", "random")], groups)


def main(which="field", games="900", seed="1"):
    with tempfile.TemporaryDirectory() as folder:
        run = {"levels": levels, "field": field, "random-warbands": random_warbands}[which]
        run(Home(Path(folder)), int(games), int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
