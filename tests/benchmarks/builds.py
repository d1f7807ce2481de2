"""A search of a game's legal builds for the best against its ready-made ones. Each game supplies a `Space`.

Single games of many builds train a logistic model of strength. Each batch of builds climbs a different draw from the
model's posterior, so games go where a build may be strong. The model's favourites then race by successive halving.
Every figure that is reported comes from fresh seeds, on which nothing was chosen.
"""

import time
from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping
from functools import cache, partial
from math import ceil, log2
from typing import NamedTuple

import click
import numpy as np

from woth_tui.ai.simulate import scored, spread
from woth_tui.engine.dice import Stream, derive

Build = Hashable  # in one canonical form, so that equal builds compare equal
BATCHES = 10
CLIMB, LONG_CLIMB = 60, 400  # mutations tried
AT_MOST, AT_LEAST = 0.65, 0.45  # the aims: for the best build, and for the best with each part


class Result(NamedTuple):
    points: float  # 1, 0.5 or 0
    ease: float  # from 0 to 1, by the margin: it tells the model more than who won. `points` will do


class Space(ABC):
    """A game's legal builds. It must pickle."""

    field: Mapping[str, Build]  # the ready-made ones, by name
    parts: Iterable[str]  # every race, item or ability
    prior = 0.3  # the standard deviation of a feature's weight, in logits, before any game

    @abstractmethod
    def random(self, stream: Stream) -> Build: ...

    @abstractmethod
    def mutated(self, build: Build, stream: Stream) -> Build:
        """A legal neighbour."""

    @abstractmethod
    def parts_of(self, build: Build) -> set[str]: ...

    @abstractmethod
    def describe(self, build: Build) -> str: ...

    @abstractmethod
    def play(self, builds: tuple[Build, Build], seed: int) -> Result:
        """One game, for the first seat."""

    def features(self, build: Build) -> Mapping[Hashable, float]:
        """What the model knows of a build."""
        return dict.fromkeys(sorted(self.parts_of(build)), 1.0)


class Model:
    """Bradley and Terry's: the odds of a game are those of the difference between two sums over features."""

    def __init__(self, space):
        self.features, self.prior = cache(space.features), space.prior
        self.games, self.columns = [], {}
        self.mean, self.root = np.zeros(0), np.zeros((0, 0))

    def fit(self):
        for build, rival, _ in self.games:
            for key in (*self.features(build), *self.features(rival)):
                self.columns.setdefault(key, len(self.columns))
        rows, results = np.zeros((len(self.games), len(self.columns))), np.array([game[2] for game in self.games])
        for row, (build, rival, _) in zip(rows, self.games, strict=True):
            for each, sign in ((build, 1), (rival, -1)):
                for key, value in self.features(each).items():
                    row[self.columns[key]] += sign * value
        self.mean = np.zeros(len(self.columns))
        for _ in range(6):  # Newton's method
            said = 1 / (1 + np.exp(-rows @ self.mean))
            precision = (rows.T * said * (1 - said)) @ rows + np.eye(len(self.columns)) / self.prior**2
            self.mean += np.linalg.solve(precision, rows.T @ (results - said) - self.mean / self.prior**2)
        self.root = np.linalg.cholesky(np.linalg.inv(precision))

    def judge(self, noise=0.0):
        """Strength in logits: by the likeliest weights, or with standard normal noise by a draw of them."""
        drawn = self.mean + self.root @ np.broadcast_to(noise, self.mean.shape)
        weights = dict(zip(self.columns, drawn.tolist(), strict=True))
        return lambda build: sum(weights.get(key, 0) * value for key, value in self.features(build).items())


def _game(space, pairings, number):
    build, rival, side, seed = pairings[number]
    if side:
        return Result(*(1 - value for value in space.play((rival, build), seed)))
    return space.play((build, rival), seed)


class Search:
    def __init__(self, space, seed=1, jobs=1):
        self.space, self.seed, self.jobs = space, seed, jobs
        self.stream, self.noise = Stream(seed, "builds"), np.random.default_rng(seed)
        self.model, self.field = Model(space), list(space.field.values())
        self.tried = dict.fromkeys(self.field)
        self.played = 0

    def run(self, pairings):
        self.played += len(pairings)
        return list(spread(partial(_game, self.space, pairings), len(pairings), self.jobs))

    def against_field(self, build, games, *stage):
        """Each rival in turn, from both seats. In one stage every build meets the same seeds."""
        rivals = [rival for rival in self.field if rival != build]
        return [(build, rivals[n // 2 % len(rivals)], n % 2, derive(self.seed, *stage, n)) for n in range(games)]

    def learn(self, pairings):
        results = self.run(pairings)
        for (build, rival, _, _), result in zip(pairings, results, strict=True):
            self.model.games.append((build, rival, result.ease))
            self.tried.update(dict.fromkeys((build, rival)))
        return results

    def climb(self, build, judge, steps, part=None):
        best = judge(build)
        for _ in range(steps):
            other = self.space.mutated(build, self.stream)
            if (value := judge(other)) > best and (part is None or part in self.space.parts_of(other)):
                build, best = other, value
        return build

    def leaders(self, judge, part=None):
        having = (build for build in self.tried if part is None or part in self.space.parts_of(build))
        return sorted(having, key=judge, reverse=True)

    def proposals(self, count):
        """A third start afresh, a third from a leader, and a third from a leader among those with some part."""
        if not self.model.games:
            return [self.space.random(self.stream) for _ in range(count)]
        leaders, found = self.leaders(self.model.judge()), []
        having = {part: [each for each in leaders if part in self.space.parts_of(each)] for part in self.space.parts}
        for n in range(count):
            part = self.stream.pick(list(having)) if n % 3 == 2 else None
            starts = having.get(part, leaders)[:20]
            start = self.stream.pick(starts) if n % 3 and starts else self.space.random(self.stream)
            judge = self.model.judge(self.noise.standard_normal(len(self.model.mean)))
            found.append(self.climb(start, judge, CLIMB, part))
        return found

    def explore(self, games):
        """Half of the games are between two new builds, which tests both at once."""
        for batch in range(BATCHES):
            count = max(games // BATCHES, 1)
            builds = self.proposals(count + count // 2)
            rivals = builds[count:] + [self.stream.pick(self.field) for _ in range(count - count // 2)]
            seeds = (derive(self.seed, "explore", batch, n) for n in range(count))
            self.learn([(builds[n], rivals[n], n % 2, seed) for n, seed in enumerate(seeds)])
            self.model.fit()

    def favourite(self, part=None):
        """The model's best build, or its best with a part. None if the search never met the part."""
        judge = self.model.judge()
        tops = [self.climb(start, judge, LONG_CLIMB, part) for start in self.leaders(judge, part)[:3]]
        return max(tops, key=judge, default=None)

    def race(self, entrants, games, keep):
        """Successive halving: each heat has an equal share of the games, and the worse half drops out."""
        totals = dict.fromkeys(entrants, 0.0)
        heats = ceil(log2(max(len(totals) / keep, 1)))
        for heat in range(heats):
            each = max(games // heats // len(totals), 1)
            for build in totals:
                results = self.learn(self.against_field(build, each, "heat", heat))
                totals[build] += sum(result.ease for result in results)
            ahead = sorted(totals, key=totals.get, reverse=True)[: max(ceil(len(totals) / 2), keep)]
            totals = {build: totals[build] for build in ahead}
        self.model.fit()
        return list(totals)

    def finalists(self, games, entrants, keep, suspects=()):
        """Two thirds of the games explore, and the rest are the race."""
        self.explore(games * 2 // 3)
        ranked = dict.fromkeys([self.favourite(), *self.leaders(self.model.judge())])
        return self.race([*suspects, *list(ranked)[:entrants]], games // 3, keep)

    def measure(self, build, games):
        """Points and games, on seeds that chose nothing."""
        return sum(result.points for result in self.run(self.against_field(build, games, "fresh"))), games


def report(space, games=3000, entrants=16, finalists=2, final_games=300, part_games=100, seed=1, jobs=1, suspects=()):
    """The lines of a whole search. `suspects` are builds that enter the race whatever the model thinks of them."""
    started, search, measured = time.process_time(), Search(space, seed, jobs), {}

    def share(build):
        points, count = measured[build]
        return points / count

    def told(build):
        return f"{scored(*measured[build])}  {space.describe(build)}"

    best = search.finalists(games, entrants, finalists, suspects)
    yield f"The best of {len(search.tried)} builds, on fresh seeds (the aim is at most {AT_MOST:.0%}):"
    for build in best:
        measured[build] = search.measure(build, final_games)
        yield f"  {told(build)}"
    if part_games:
        yield f"The best found with each part, on fresh seeds (the aim is at least {AT_LEAST:.0%}):"
        for part in space.parts:
            having = [build for build in measured if part in space.parts_of(build)]
            # A part that is in a winning build already needs no games of its own.
            if all(share(build) < 0.5 for build in having) and (own := search.favourite(part)) not in (None, *having):
                measured[own] = search.measure(own, part_games)
                having.append(own)
            yield f"  {part:24} {told(max(having, key=share)) if having else 'in no build that was tried'}"
    yield f"{search.played} games, and {time.process_time() - started:.0f} CPU-seconds in this process"


def search_options(command):
    """The arguments of `report`, as a click command's options."""
    for name, default, least, about in (
        ("--jobs", 1, 1, "Processes."),
        ("--seed", 1, 0, "For the search and for its games."),
        ("--part-games", 100, 0, "Fresh games for the best build with each part; 0 leaves them out."),
        ("--final-games", 300, 1, "Fresh games for each finalist."),
        ("--finalists", 2, 1, "Builds that finish the race."),
        ("--entrants", 16, 1, "Builds that start the race."),
        ("--games", 3000, 1, "Games for the search itself."),
    ):
        command = click.option(name, type=click.IntRange(least), default=default, help=about)(command)
    return command
