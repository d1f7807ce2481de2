"""W.O.T.H with `normal` on both sides: how often each trick is taken, and how often each boss is beaten."""

import tempfile
import tomllib
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import click
from msgspec.structs import replace

from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.rolls import can_take
from woth_tui.aftermath.tables import Enlistment, GrowthTables
from woth_tui.ai.players import PLAYERS
from woth_tui.ai.simulate import new_play, play_out, scored
from woth_tui.campaign.missions import decoded, staged
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.values import Perk
from woth_tui.games.woth.campaign import Tribes
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.rules.events import HabitActed, Tricked, Unharmed
from woth_tui.games.woth.rules.mission import FACTS
from woth_tui.games.woth.rules.steps import Use
from woth_tui.games.woth.rules.tricks import steps
from woth_tui.games.woth.rules.tricks.kinds import TRICKS
from woth_tui.scenarios.generate import KINDS
from woth_tui.storage.home import Home


def with_tricks(play, side, keys):
    """Each trick on one of a side's figures, in turn."""
    figures = list(play.pos.figures)
    own = [who for who, figure in enumerate(figures) if figure.side == side and not figure.beast]
    for number, key in enumerate(keys):
        who = own[number % len(own)]
        figures[who] = replace(figures[who], perks=(*figures[who].perks, Perk(TRICKS[key].name, key, 1)))
    return GAME.start(play.rules, replace(play.pos, figures=tuple(figures)))


def tricks(home, games, seed):
    offered, taken, held, used, won = Counter(), Counter(), Counter(), Counter(), 0.0

    def watched(game, play, whim):
        answer = PLAYERS["normal"](game, play, whim)
        offered.update({use.trick for use in steps.offered(play.choice)})
        taken.update([answer.trick] if isinstance(answer, Use) else [])
        return answer

    kinds = ["classic", *KINDS]
    for number in range(games):
        own_seed, side = derive(seed, "tricks", number), number % 2
        given = {"mission": kinds[number % len(kinds)], "mission-side": f"p{number // 2 % 2 + 1}"}
        options = GAME.settle(GAME.referee.rules(home.content), (home, home), given)
        keys = Stream(own_seed).shuffled(TRICKS)[:6]
        play = with_tricks(new_play(GAME, home, options, own_seed), side, keys)
        with patch.dict(PLAYERS, watched=watched):
            winner = play_out(GAME, play, ("watched", "watched"), own_seed).winner
        won += 0.5 if winner is None else winner == side
        held.update(keys)
        used.update(event.trick for event in play.events if isinstance(event, Tricked))
    for key in TRICKS:
        share = taken[key] / max(offered[key], 1)
        print(
            f"{key}: taken at {share:.0%} of {offered[key]} questions, used in {used[key] / held[key]:.0%} of battles"
        )
    print(f"a trick for each figure, against none: {scored(won, games)}")


def trained(rules, key, kinds, might, stream):
    """A leader and Grunts, given advances as the table offers them until they have about this might."""
    force = Force(key=key, name=key.title(), kind=kinds[0], size=5, salt=stream.below(999))
    for number, kind in enumerate(kinds[: max(int(might / 2 + 0.25), 3)]):
        force, _ = rules.enlist(force, Enlistment(kind=kind, rank="ranker" if number else "leader"))
    while rules.might(force) < might - 0.5:
        fighter, row = (
            stream.pick(force.fighters),
            rules.growth.rolls["advances"].row(2 + stream.below(6) + stream.below(6)),
        )
        offered = [trait for each in row.gives if can_take(rules, fighter, trait := rules.growth.traits[each])]
        if offered:
            force = force.changed(fighter.given(max(offered, key=lambda trait: rules.worth_to(fighter, trait))))
    return force


def boss_tables(home):
    return tomllib.loads(home.content.text("expeditions/woth-bosses.toml"))["expeditions"]["woth"]["bosses"]


def boss_play(home, boss, seed):
    """A tribe with 8 advances, or 16 for a last enemy, against the boss and an escort that make up the same might."""
    growth = home.content.tables("campaign", GrowthTables).growth["woth"]
    rules, stream = Tribes(growth=growth, battle=GAME.referee.rules(home.content)), Stream(seed)
    scenario = decoded("woth", {"name": boss["name"], **boss["battle"]["scenario"]}, boss["name"])
    might, options = 12 + (16 if boss.get("last") else 8), rules.settle({})
    ours = trained(rules, "ash", ["hominid"] * 6, might, stream)
    kinds = [each["kind"] for each in boss["foe"]["fighters"] for _ in range(each.get("count", 1))]
    pos = staged(rules, (ours, trained(rules, "bog", kinds, 2, stream)), options, seed, scenario)
    might -= 2 * FACTS.strength(pos, rules.battle, len(pos.figures) - 1)
    pos = staged(rules, (ours, trained(rules, "bog", kinds, might, stream)), options, seed, scenario)
    return GAME.start(rules.battle, pos)


def bosses(home, games, seed, keys):
    for key, boss in boss_tables(home).items():
        if keys and key not in keys:
            continue
        won = acted = turns = 0
        for number in range(games):
            play = boss_play(home, boss, own_seed := derive(seed, key, number))
            outcome = play_out(GAME, play, ("normal", "normal"), own_seed)
            won, turns = won + (outcome.winner == 0), turns + outcome.turns
            acted += sum(isinstance(event, HabitActed | Unharmed) for event in play.events)
        print(f"{key}: {scored(won, games)}, {turns / games:.1f} turns, habit {acted / games:.1f} times", flush=True)


@click.command(help=__doc__)
@click.argument("what", type=click.Choice(["tricks", "bosses"]))
@click.argument("keys", nargs=-1)
@click.option("--games", type=click.IntRange(10), default=84)
@click.option("--seed", default=1, help="Tune on any but 1.")
def main(what, keys, games, seed):
    with tempfile.TemporaryDirectory() as folder:
        if what == "tricks":
            tricks(Home(Path(folder)), games, seed)
        else:
            bosses(Home(Path(folder)), games, seed, keys)


if __name__ == "__main__":
    main()
