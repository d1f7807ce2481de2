"""Whole campaigns played by the computer, in memory."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from woth_tui.ai.simulate import play_out, spread
from woth_tui.campaign import course
from woth_tui.campaign.definition import Definition
from woth_tui.campaign.games import aftermath_game, rules_for
from woth_tui.campaign.roster import Roster
from woth_tui.engine.dice import derive
from woth_tui.games.catalogue import find_game
from woth_tui.storage.home import Home


@dataclass(frozen=True)
class Career:
    """How one campaign went."""

    winner: int | None
    ending: str
    battles: tuple[tuple[str, int | None], ...]  # each with its winner
    dead: int  # the player's


def play_through(home: Home, roster: Roster) -> Roster:
    rules, seats = rules_for(home.content, roster.definition), (roster.seats[0].kind, roster.seats[1].kind)
    while roster.stage != "over":
        play = course.battle_play(home, rules, roster)
        play_out(find_game(rules.game), play, seats, course.seed_for(roster, "battle"))
        roster = course.after_battle(rules, roster, play, play.events)
        aftermath = course.aftermath_play(rules, roster)
        play_out(aftermath_game(rules.game), aftermath, seats, course.seed_for(roster, "aftermath"))
        roster = course.after_aftermath(rules, roster, aftermath.pos)
    return roster


def _career(home: Home, definition: Definition, terms: course.Terms, seed: int, number: int) -> Career:
    roster = play_through(home, course.found(home, definition, terms, derive(seed, "campaign", number)))
    battles = tuple((fought.battle, fought.winner) for fought in roster.log)
    dead = sum(grave.force == definition.player for grave in roster.graves)
    return Career(roster.winner, roster.at if roster.at in definition.endings else "", battles, dead)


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
