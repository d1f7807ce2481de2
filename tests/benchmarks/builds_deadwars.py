"""Search the legal warbands for the best against the ready-made ones, with `normal` on both sides."""

import tempfile
from collections import Counter
from itertools import product
from math import tanh
from pathlib import Path

import click

from tests.benchmarks.builds import Result, Space, report, search_options
from woth_tui.ai.simulate import play_out
from woth_tui.games.deadwars.forces.muster import muster
from woth_tui.games.deadwars.forces.warbands import library, over_limits, rules_of
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.profiles import KINDS, clash, profile, recruit, stat
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.storage.home import Home

SUSPECTS = [  # strong ones, which a short search may miss
    "4 dwarf+energy-gun, 1 dwarf",
    "3 human+energy-gun, 2 human, 1 revenant+melee-weapon",
    "3 dwarf+energy-gun, 2 goblin, 1 revenant+melee-weapon+light-armour",
    "2 dwarf+energy-gun, 2 goblin, 1 orc+power-melee-weapon, 1 revenant+power-melee-weapon",
    "2 goblin+energy-gun, 2 revenant+medium-armour+power-melee-weapon, 1 goblin, 1 goblin+medium-armour",
]


class Warbands(Space):
    """A build is a sorted tuple of figures, and a figure is its race followed by its items."""

    prior = 0.12

    def __init__(self, rules, ready_made):
        self.rules, self.parts = rules, [*rules.races, *rules.items]
        self.field = {band.name: self.build((each.race, *each.items) for each in band.figures) for band in ready_made}
        self.prices = {key: part.points for key, part in (rules.races | rules.items).items()}

    def build(self, figures):
        return tuple(sorted((race, *sorted(items)) for race, *items in figures))

    def cost(self, figures):
        return sum(self.prices[part] for figure in figures for part in figure)

    def given(self, figure, item):
        """The figure with an item, in place of whatever clashes with it."""
        return (figure[0], item, *(other for other in figure[1:] if not clash(self.rules, other, item)))

    def fitted(self, figures, stream):
        """Sheds items at random until the warband is legal, and then spends what is left."""
        limits = self.rules.limits
        while self.cost(figures) > limits.points:
            if held := [(n, item) for n, figure in enumerate(figures) for item in figure[1:]]:
                n, item = stream.pick(held)
                figures[n] = tuple(part for part in figures[n] if part != item)
            else:
                figures.pop()
        for _ in range(12):
            n, spare = stream.below(len(figures)), limits.points - self.cost(figures)
            if not (affordable := [item for item in self.rules.items if self.prices[item] <= spare]):
                break
            if len(richer := self.given(figures[n], stream.pick(affordable))) > len(figures[n]):
                figures[n] = richer
        if over_limits(len(figures), self.cost(figures), limits):
            return self.random(stream)
        return self.build(figures)

    def random(self, stream):
        """Copies of one to three kinds of figure, since a build that dominates tends to repeat itself."""
        limits, kinds = self.rules.limits, []
        for _ in range(stream.between(1, 3)):
            figure = (stream.pick(list(self.rules.races)),)
            for _ in range(stream.between(1, 2)):
                figure = self.given(figure, stream.pick(list(self.rules.items)))
            kinds.append(figure)
        count = max(stream.between(limits.fewest, limits.most) for _ in range(3))
        return self.fitted([stream.pick(kinds) for _ in range(count)], stream)

    def mutated(self, build, stream):
        figures, limits = stream.shuffled(build), self.rules.limits
        first, race, item = figures[0], stream.pick(list(self.rules.races)), stream.pick(list(self.rules.items))
        match stream.below(8):
            case 0:
                figures[0] = (race, *first[1:])
            case 1:
                figures = [(race, *each[1:]) if each[0] == first[0] else each for each in figures]
            case 2:
                figures = [self.given(each, item) if each == first else each for each in figures]
            case 3:
                figures[0] = figures[-1]
            case 4:
                figures[0], figures[-1] = (first[0], *figures[-1][1:]), (figures[-1][0], *first[1:])
            case 5 if len(figures) < limits.most:
                figures.append(stream.pick([first, (race,)]))
            case 6 if len(figures) > limits.fewest:
                figures.pop()
            case _:
                figures[0] = self.given(first, item)
        return self.fitted(figures, stream)

    def parts_of(self, build):
        return {part for figure in build for part in figure}

    def features(self, build):
        """Each part, the stats that a figure ends up with, and what goes with what."""
        found = Counter({("figures", len(build)): 3})
        for race, *items in build:
            kit = profile(self.rules, Fighter("", race, tuple(items)))
            kinds = [item.kind for item in kit.items if item.kind in KINDS]
            found.update({race: 2, "figure": 3, ("kinds", *sorted(kinds)): 1})
            found.update(items)
            found.update(dict.fromkeys(product([race], items), 0.5))
            found.update(product([race], kinds))
            for action in ("ch", "as", "sh"):
                found[action] += (kit.race.stats[action] - max(stat(kit, action), 1)) / 2
            found["points of kit"] += (kit.points - kit.race.points) / 2
        for part, count in Counter(part for figure in build for part in figure).items():
            found["many", part] = count * (count - 1) / 10
        return found

    def describe(self, build):
        kinds = (f"{count} {'+'.join(figure)}" for figure, count in Counter(build).most_common())
        return f"{', '.join(kinds)} ({self.cost(build)} points)"

    def parsed(self, text):
        """The reverse of `describe`: `4 dwarf+energy-gun, 1 dwarf`."""
        kinds = (each.split() for each in text.partition("(")[0].split(","))
        return self.build(figure.split("+") for count, figure in kinds for _ in range(int(count)))

    def fighters(self, build):
        found = []
        for race, *items in build:
            found.append(Fighter(recruit(self.rules, race, found).name, race, tuple(items)))
        return found

    def play(self, builds, seed):
        play = GAME.start(self.rules, muster(self.rules, ("p1", "p2"), tuple(map(self.fighters, builds)), seed))
        winner = play_out(GAME, play, ("normal", "normal"), seed).winner
        points, lead = 0.5 if winner is None else 1.0 - winner, play.pos.earned[0] - play.pos.earned[1]
        return Result(points, (points + 0.5 + tanh(lead / 4) / 2) / 2)


def warbands(home):
    return Warbands(rules_of(home), [item.value for item in library(home).items() if item.shipped])


@click.command(help=__doc__)
@search_options
@click.option("--suspect", multiple=True, default=SUSPECTS, show_default=True, help="A build to enter in the race.")
def main(suspect, **options):
    with tempfile.TemporaryDirectory() as folder:
        space = warbands(Home(Path(folder)))
    for line in report(space, suspects=[space.parsed(text) for text in suspect], **options):
        print(line, flush=True)


if __name__ == "__main__":
    main()
