"""Search the legal war councils for the best against the doctrines, with `normal` on both sides."""

from collections import Counter
from itertools import chain, combinations
from math import tanh

import click

from tests.benchmarks.builds import Result, Search, Space, report, search_options
from woth_tui.ai.simulate import play_out, scored
from woth_tui.games.hexbattle.forces.muster import from_scenario
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.generator.generate import generate
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.rules.council import Council, problems
from woth_tui.games.hexbattle.rules.state import points
from woth_tui.scenarios.file import SEED_LIMIT
from woth_tui.storage.content import Content

BEAST = -1  # the holder of a creature; a leader is his rank
# A leader has an attempt in each side's turn, so he wants an attack for one and a defence for the other.
SUSPECTS = (
    "retinue+narrow-frontage / retinue+change-facing / retinue+change-facing / -",
    "retinue+narrow-frontage / retinue+flank-protection / retinue+change-facing / -",
    "retinue+strengthen / retinue+rest-and-refit / retinue+rest-and-refit / -",
    # Set-up is a turn of its own, and a swap gives Surprise to two units.
    "retinue+deployment-trickery / retinue+lateral-deployment-swap / retinue+lateral-deployment-swap / -",
    "retinue+flank-reserve / retinue+ambush-reserve / retinue+ambush-reserve / -",
    "retinue / retinue / retinue / wild-boar+wild-boar+wild-boar",
)


def purchases(council):
    """Each ability and creature, after its holder."""
    held = [(rank, key) for rank, keys in enumerate((council.warlord, *council.commanders)) for key in keys]
    return held + [(BEAST, key) for key in council.creatures]


class Councils(Space):
    """A build is a council with everything in it sorted, since one Commander is as good as the other."""

    prior = 0.15

    def __init__(self, content):
        self.rules, self.generator = GAME.referee.rules(content), scenario_rules(content)
        self.tables = self.rules.council
        self.abilities = [key for key, ability in self.tables.abilities.items() if ability.list]
        self.parts = [*self.abilities, *self.tables.creatures]
        self.prices = {key: part.cost for key, part in (self.tables.abilities | self.tables.creatures).items()}
        self.verdicts = {}
        self.field = {each.name: self.build(purchases(each)) for each in self.tables.doctrines.values()}

    def build(self, bought):
        ranks = range(BEAST, 1 + self.tables.commanders)
        beasts, warlord, *commanders = (tuple(sorted(key for by, key in bought if by == rank)) for rank in ranks)
        return Council("Candidate", warlord, tuple(sorted(commanders, reverse=True)), beasts)

    def offer(self, key, stream):
        return (BEAST if key in self.tables.creatures else stream.below(1 + self.tables.commanders)), key

    def fitted(self, wishes, stream):
        """Buys each wish that is still legal, in order, and then spends what is left at random."""
        bought, left = [], self.tables.levels
        for wish in chain(wishes, (self.offer(stream.pick(self.parts), stream) for _ in range(40))):
            if (price := self.prices[wish[1]]) <= left and self.legal([*bought, wish]):
                bought.append(wish)
                left -= price
            if not left:
                break
        return self.build(bought)

    def legal(self, bought):
        key = tuple(sorted(bought))
        if key not in self.verdicts:
            self.verdicts[key] = not problems(self.build(bought), self.tables)
        return self.verdicts[key]

    def random(self, stream):
        """Half are copies of two or three things, since a build that dominates tends to repeat itself."""
        keys = stream.shuffled(self.parts)[: stream.between(2, 3) if stream.below(2) else None]
        return self.fitted([self.offer(stream.pick(keys), stream) for _ in range(12)], stream)

    def mutated(self, build, stream):
        bought, key = stream.shuffled(purchases(build)), stream.pick(self.parts)
        match stream.below(5):
            case 0:  # one more of something that it has
                bought.insert(0, self.offer(bought[-1][1], stream))
            case 1:  # two things change hands
                bought[:2] = [self.offer(old, stream) for _, old in bought[:2]]
            case 2:  # something new for every leader
                bought[:0] = [self.offer(key, stream) for _ in range(4)]
            case _:
                bought.insert(0, self.offer(key, stream))
        return self.fitted(bought, stream)

    def parts_of(self, build):
        return {*build.abilities, *build.creatures}

    def features(self, build):
        """Each part and its copies, the Warlord's own, and the pairs that share a leader's one attempt a turn."""
        found = Counter()
        for key, count in Counter(key for _, key in purchases(build)).items():
            found.update({key: count, ("any", key): 0.7})
            found["list", self.tables.abilities[key].list if key in self.abilities else None] += count * 0.7
        found.update({("warlord", key): 0.5 for key in build.warlord})
        for keys in (build.warlord, *build.commanders):
            found.update(dict.fromkeys(combinations(keys, 2), 0.5))
            found["leaders with an ability"] += bool(keys)
            found["leaders with two of one list"] += len({self.tables.abilities[key].list for key in keys}) < len(keys)
        return found

    def describe(self, build):
        return " / ".join("+".join(keys) or "-" for keys in (build.warlord, *build.commanders, build.creatures))

    def parsed(self, text):
        """The reverse of `describe`: the Warlord, each Commander, and the creatures."""
        groups = [tuple(key for key in each.strip().split("+") if key != "-") for each in text.split("/")]
        council = Council("Suspect", groups[0], tuple(groups[1:-1]), groups[-1])
        if found := problems(council, self.tables):
            raise click.BadParameter(f"{text}: {found[0]}")
        return self.build(purchases(council))

    def play(self, builds, seed):
        seed %= SEED_LIMIT
        play = GAME.start(self.rules, from_scenario(self.rules, generate(self.generator, seed, {}, builds), seed))
        won = 1.0 - play_out(GAME, play, ("normal", "normal"), seed).winner
        lead = points(play.pos, 0) - points(play.pos, 1)
        return Result(won, (won + 0.5 + tanh(lead / 4) / 2) / 2)


def measured(space, councils, games, seed, jobs):
    search = Search(space, seed, jobs)
    for council in councils:
        yield f"  {scored(*search.measure(council, games))}  {space.describe(council)}"


@click.command(help=__doc__)
@search_options
@click.option("--suspect", multiple=True, help="A council to enter in the race, such as 'retinue / push / - / troll'.")
@click.option("--measure", multiple=True, help="Skip the search, and give this council the finalists' games.")
def main(suspect, measure, **options):
    space = Councils(Content())
    print("A council is given as: Warlord / Commander / Commander / creatures")
    if measure:
        lines = measured(
            space, list(map(space.parsed, measure)), options["final_games"], options["seed"], options["jobs"]
        )
    else:
        lines = report(space, suspects=list(map(space.parsed, (*SUSPECTS, *suspect))), **options)
    for line in lines:
        print(line, flush=True)


if __name__ == "__main__":
    main()
