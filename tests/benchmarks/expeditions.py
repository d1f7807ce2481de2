"""Measures expeditions: `python -m tests.benchmarks.expeditions GAME MEASURE... [--games N] [--seed S] [--jobs J]`."""

import argparse
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import combinations
from pathlib import Path
from statistics import fmean, median

from msgspec.structs import replace

from woth_tui.aftermath.stops.encounters import barred, way_item
from woth_tui.ai.simulate import scored, spread
from woth_tui.campaign import course, library, simulate
from woth_tui.campaign.expedition.land import content_of
from woth_tui.campaign.games import rules_for
from woth_tui.campaign.journey import foes, stops
from woth_tui.engine.dice import derive
from woth_tui.match.record import Seat
from woth_tui.storage.home import Home

# Who plays the battles, who makes the choices between them, and the difficulty.
PLAYINGS = {
    "normal": ("normal", "normal", "normal"),
    "easy": ("easy", "easy", "normal"),
    "hard": ("hard", "hard", "normal"),
    "easy-difficulty": ("normal", "normal", "easy"),
    "random-choices": ("normal", "random", "normal"),
}


def crossing(home, definition, measure, seed, number):
    """The roster at each stage of one playing."""
    seat, chooser, difficulty = PLAYINGS[measure]
    terms = course.Terms(difficulty=difficulty, players=(Seat(seat), None))
    return simulate.stages(home, course.found(home, definition, terms, derive(seed, "campaign", number)), chooser)


def summary(home, definition, measure, seed, number):
    finale = None
    for roster in crossing(home, definition, measure, seed, number):
        if roster.stage == "briefing" and roster.battle.role == "end":
            rules = rules_for(home.content, roster.definition)
            finale = foes.mights(rules, roster, roster.battle, roster.sides[1])
    battles = roster.definition.battles
    return {
        "ending": roster.at,
        "finale": finale,
        "places": roster.day - 1,
        "results": [
            (battles[f.battle].name if battles[f.battle].habit else f.battle[:4], f.winner) for f in roster.log
        ],
        "dead": sum(grave.force == roster.force.key for grave in roster.graves),
        "encounters": {visited.encounter for visited in roster.visits} - {None},
    }


def playings(home, definition, measure, args):
    played = list(spread(partial(summary, home, definition, measure, args.seed), args.games, args.jobs))
    endings, results = Counter(p["ending"] for p in played), Counter(r for p in played for r in p["results"])
    print(f"{measure}: wins {scored(endings['won'], len(played))}; {dict(endings)}")
    places, dead = (fmean(p[key] for p in played) for key in ("places", "dead"))
    print(f"  {places:.1f} places, {results.total() / len(played):.1f} battles and {dead:.1f} dead in each")
    fought = Counter(name for name, _ in results.elements())
    print("  won:", ", ".join(f"{name} {results[name, 0]}/{count}" for name, count in sorted(fought.items())))
    if finales := [p["finale"] for p in played if p["finale"]]:
        close = sum(abs(theirs - ours) <= ours / 3 for ours, theirs in finales)
        ours, theirs = (median(mights[side] for mights in finales) for side in (0, 1))
        print(f"  finales within a third: {scored(close, len(finales))}; median might {ours:.0f} against {theirs:.0f}")
    met = [p["encounters"] for p in played if p["encounters"]]
    if shares := [len(one & other) / min(len(one), len(other)) for one, other in combinations(met, 2)]:
        print(f"  {fmean(map(len, met)):.1f} encounters in each; two seeds share {fmean(shares):.0%} on average")


def choices(home, definition, args):
    """Each encounter and camp is put to the computer at every fork of some playings, half of them careless ones."""
    content, offered, taken = content_of(home, args.game), Counter(), Counter()
    scenes = [*content.encounters.values(), *content.camps.values()]
    marks = tuple(effect.mark for scene in scenes for effect in scene.effects if effect.mark)
    for number in range(min(args.games, 12)):
        for roster in crossing(home, definition, ("normal", "random-choices")[number % 2], args.seed, number):
            rules = rules_for(home.content, roster.definition)
            for scene in scenes if roster.stage == "road" else ():
                if stops.candidates(rules, roster.force, scene):
                    pos = stops.at_stop(rules, replace(roster, trek=replace(roster.trek, marks=marks)), "home", scene)
                    free = [n for n, way in enumerate(scene.choices) if not barred(rules, roster.force, marks, way)]
                    if len(free) > 1:
                        offered.update((scene.name, n) for n in free)
                        taken[scene.name, max(free, key=lambda n: way_item(rules, pos, n).worth)] += 1
    ways = [(scene, n) for scene in scenes for n in range(len(scene.choices))]
    fixed = [(scene, n) for scene, n in ways if taken[scene.name, n] in (0, offered[scene.name, n])]
    print(f"choices: {len(ways) - len(fixed)} of {len(ways)} were sometimes the best, and sometimes not")
    for scene, n in fixed:
        print(f"  {scene.name}, '{scene.choices[n].label}': {taken[scene.name, n]} of {offered[scene.name, n]}")


def lands(home, definition, args):
    seconds = []
    for number in range(args.games):
        start = time.process_time()
        course.found(home, definition, course.Terms(), derive(args.seed, number))
        seconds.append(time.process_time() - start)
    print(f"lands: the first in {seconds[0]:.3f} s of CPU, with loading; median {median(seconds):.3f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("measures", nargs="+", choices=[*PLAYINGS, "choices", "lands"])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        home = Home(Path(folder))
        definition = library.find(home, f"{args.game}-expedition")
        for measure in args.measures:
            if measure in PLAYINGS:
                playings(home, definition, measure, args)
            else:
                {"choices": choices, "lands": lands}[measure](home, definition, args)


if __name__ == "__main__":
    main()
