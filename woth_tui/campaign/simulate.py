"""Whole campaigns played by the computer, in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from woth_tui.aftermath.progression import Progression
from woth_tui.ai.simulate import play_out, spread
from woth_tui.campaign import course
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.games import aftermath_game, rules_for
from woth_tui.campaign.journey import roads, squad, stops
from woth_tui.campaign.roster import Roster
from woth_tui.engine.dice import Stream, derive
from woth_tui.games.catalogue import find_game
from woth_tui.storage.home import Home


@dataclass(frozen=True)
class Career:
    """How one campaign went."""

    winner: int | None
    ending: str
    battles: tuple[tuple[str, int | None], ...]  # each with its winner
    dead: int  # the player's


def _stage(home: Home, rules: Progression, roster: Roster, chooser: str) -> Roster:
    """Play the stage at hand. `chooser` makes all the player's choices off the board."""
    seats, between = (roster.seats[0].kind, roster.seats[1].kind), aftermath_game(rules.game)
    choosers, seed = (chooser, seats[1]), course.seed_for(roster, roster.stage)
    whim = Stream(seed, "whim", *roads.fork_of(roster))
    match roster.stage:
        case "road":
            ways = roads.open_roads(rules, roster) if chooser != "random" else ()
            best = max(whim.shuffled(ways), key=lambda road: road.worth, default=None)
            return course.go(rules, roster, best.key if best else whim.pick(roads.open_keys(roster)))
        case "stop":
            play_out(between, stop := stops.stop_play(rules, roster), choosers, seed)
            return course.after_stop(rules, roster, stop.pos)
        case "aftermath":
            play_out(between, aftermath := course.aftermath_play(rules, roster), choosers, seed)
            return course.after_aftermath(rules, roster, aftermath.pos)
    if chooser == "random":
        rankers = whim.shuffled(fighter.id for fighter in roster.force.ranked("ranker"))
        roster = squad.benching(roster, rankers[: squad.spare(roster)])
    play = course.battle_play(home, rules, roster)
    play_out(find_game(rules.game), play, seats, course.seed_for(roster, "battle"))
    return course.after_battle(rules, roster, play, play.events)


def stages(home: Home, roster: Roster, chooser: str = "") -> Iterator[Roster]:
    """The roster at the start of each stage, and at the end."""
    rules = rules_for(home.content, roster.definition)
    yield roster
    while roster.stage != "over":
        yield (roster := _stage(home, rules, roster, chooser or roster.seats[0].kind))


def play_through(home: Home, roster: Roster) -> Roster:
    *_, last = stages(home, roster)
    return last


def _career(home: Home, definition: Definition, terms: course.Terms, seed: int, number: int) -> Career:
    roster = play_through(home, course.found(home, definition, terms, derive(seed, "campaign", number)))
    definition = roster.definition
    battles = tuple((_sort(roster, fought.battle), fought.winner) for fought in roster.log)
    dead = sum(grave.force == definition.player for grave in roster.graves)
    return Career(roster.winner, roster.at if roster.at in definition.endings else "", battles, dead)


def _sort(roster: Roster, key: str) -> str:
    """An expedition's battles differ from land to land, and so are counted by their role."""
    if not roster.definition.expedition:
        return key
    return roster.definition.battles[key].role if key in roster.definition.places else "nemesis"


def careers(
    home: Home, definition: Definition, terms: course.Terms, count: int, seed: int, jobs: int = 1
) -> Iterator[Career]:
    """Each has its own seed, so the number of processes changes nothing."""
    return spread(partial(_career, home, definition, terms, seed), count, jobs)


def first_winner_points(played: list[Career], later: int) -> tuple[float, int]:
    """The points that the winners of first battles scored in battle number `later`, and in how many."""
    pairs = [(c.battles[0][1], c.battles[later - 1][1]) for c in played if len(c.battles) >= later]
    decided = [(first, then) for first, then in pairs if first is not None]
    return sum(0.5 if then is None else then == first for first, then in decided), len(decided)
