"""The course of a campaign, as functions from one roster to the next. Nothing here touches a file.

briefing -> battle -> `after_battle` -> aftermath -> `after_aftermath` -> the next briefing, or the end
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice, takewhile

from msgspec.structs import replace

from woth_tui.aftermath.forces import MOST, Force, Report
from woth_tui.aftermath.phases import Close
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.rolls import Advance, can_take
from woth_tui.aftermath.state import Aftermath, Play, Road
from woth_tui.aftermath.tables import MOST_FIGHTERS, Reward
from woth_tui.ai.simulate import play_out
from woth_tui.campaign import missions
from woth_tui.campaign.definition import Definition, ForcePlan, Outcome, fill
from woth_tui.campaign.founding import enlist_all, raise_force
from woth_tui.campaign.games import CampaignTables, aftermath_game, rules_for
from woth_tui.campaign.roster import Fought, Roster
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.events import Event
from woth_tui.errors import UserError
from woth_tui.game import AnyPlay
from woth_tui.games.catalogue import find_game
from woth_tui.match.record import Seat
from woth_tui.storage.home import Home
from woth_tui.text import NAME_LIMIT, fold, pick, tidy_name


@dataclass(frozen=True)
class Terms:
    """What the player decides in starting a campaign. Empty text leaves a thing to the definition."""

    name: str = ""
    difficulty: str = "normal"
    players: tuple[Seat, Seat | None] = (Seat("human"), None)  # None is the computer, at the difficulty's level
    names: tuple[str, str] = ("", "")
    origins: tuple[str, str] = ("", "")
    length: int = 0
    homes: tuple[Home, Home] | None = None  # on a server, each side's origin is among its own player's files


def seed_for(roster: Roster, purpose: str) -> int:
    return derive(int(roster.seed), purpose, roster.number)


def found(home: Home, definition: Definition, terms: Terms, seed: int) -> Roster:
    rules = rules_for(home.content, definition)
    levels = home.content.tables("campaign", CampaignTables).difficulties
    difficulty = levels[pick(terms.difficulty, levels, "difficulty")]
    if not definition.league and (terms.players[1] or terms.length):
        raise UserError(f"{definition.name} is a story for one player; only a league takes a second, or a length.")
    if terms.players[1]:
        difficulty = replace(difficulty, help=(0, 0))
    plans, homes = dict(definition.forces), dict.fromkeys(definition.forces, home)
    for side, key in enumerate((definition.player, definition.battles[definition.start].opponent)):
        if terms.origins[side] and plans[key].fighters:
            raise UserError(f"{definition.name} comes with its own {rules.noun}; a league lets you choose one.")
        name = tidy_name(terms.names[side]) or plans[key].name
        plans[key] = replace(plans[key], name=name, origin=terms.origins[side] or plans[key].origin)
        homes[key] = terms.homes[side] if terms.homes else home
    forces: dict[str, Force] = {}
    for key in sorted(plans, key=lambda key: plans[key].name is None):  # so that a drawn name avoids those given
        force = raise_force(rules, homes[key], key, plans[key], list(forces.values()), seed)
        forces[key] = train(rules, force, plans[key].advances, 0, derive(seed, "drill", key))
    roster = Roster(
        name=tidy_name(terms.name) or definition.name,
        seed=str(seed),
        seats=(terms.players[0], terms.players[1] or Seat(difficulty.seat)),
        difficulty=difficulty,
        length=terms.length,
        at=definition.start,
        forces={key: forces[key] for key in plans},
        definition=definition,
        maps=missions.copies(home, rules.game, *definition.battles.values()),
    )
    roster = replace(roster, prologue=fill(definition.prologue, roster.blanks()))
    return arrive(rules, roster, fixture(roster, 1) if definition.league else definition.start)


def train(rules: Progression, force: Force, advances: int, battle: int, seed: int) -> Force:
    """Advances gained out of sight, by the aftermath's own steps. At the start the leader is first."""
    if not advances:
        return force
    leader, *others = force.fighters
    others = Stream(seed, "pupils").shuffled(others)
    pupils = [*others, leader] if battle else [leader, *others]
    steps = [Advance(0, fighter.id) for fighter in islice(cycle(pupils), advances)]
    aftermath = Aftermath(
        number=battle, name=force.name, forces=(force, force.having(())), report=Report(None, (0, 0), ())
    )
    play = Play(rules, aftermath, [*steps, Close()])
    play_out(aftermath_game(rules.game), play, ("normal", "normal"), seed)
    return play.pos.forces[0]


def fixture(roster: Roster, number: int) -> str:
    """A league's battles come round in a fresh order each time that all have been fought."""
    season, turn = divmod(number - 1, len(roster.definition.battles))
    return Stream(int(roster.seed), "fixtures", season).shuffled(roster.definition.battles)[turn]


def arrive(rules: Progression, roster: Roster, key: str) -> Roster:
    """Come to a battle's briefing. An opponent who has been elsewhere has been growing there."""
    roster = replace(roster, at=key, stage="briefing")
    battle, rival, done = roster.battle, roster.sides[1], len(roster.log)
    away = len(list(takewhile(lambda fought: fought.opponent != rival.key, reversed(roster.log))))
    if away:
        rival = rival.having(replace(f, losses=0, traits=f.lasting_traits) for f in rival.fighters)
    first_time = all(fought.battle != key for fought in roster.log)
    if first_time and len(rival.fighters) <= MOST_FIGHTERS:
        rival = enlist_all(rules, rival, battle.reinforcements, list(roster.forces.values()), done)
    advances = away * rules.growth.pace + (battle.training if first_time else 0)
    return roster.with_forces(train(rules, rival, advances, done, seed_for(roster, "training")))


# The battle


def _need(rules: Progression, roster: Roster, side: int) -> float:
    """How badly a side is doing: by its might, and by its last two battles."""
    terms, force = rules.growth.help, roster.sides[side]
    own = [fought for fought in roster.log if side == 0 or fought.opponent == force.key]
    defeats = len(list(takewhile(lambda fought: fought.winner == 1 - side, reversed(own[-2:]))))
    return defeats * terms.after_defeat - rules.might(force) * terms.share


def help_for(rules: Progression, roster: Roster, side: int) -> dict[str, int]:
    """The points of help that a side gets in the battle at hand, by reason."""
    behind = round(_need(rules, roster, side) - _need(rules, roster, 1 - side)) if roster.definition.help else 0
    reasons = {"being behind": min(behind, rules.growth.help.most), "the difficulty": roster.difficulty.help[side]}
    return {reason: points for reason, points in reasons.items() if points > 0}


def helped(rules: Progression, force: Force, points: int) -> Force:
    """One point to a fighter, the most seasoned first; then round again with the next trait."""
    for key in rules.growth.help.traits:
        trait = rules.growth.traits[key]
        able = [fighter for fighter in force.fighters if can_take(rules, fighter, trait)]
        for fighter in sorted(able, key=lambda fighter: -fighter.experience)[:points]:
            force = force.changed(fighter.given(trait))
            points -= 1
    return force


def fielded(rules: Progression, roster: Roster) -> tuple[Force, Force]:
    """Both forces as they take the field: under the battle's conditions, and with their help."""
    forces = []
    for side, (force, keys) in enumerate(zip(roster.sides, (roster.battle.ours, roster.battle.theirs), strict=True)):
        forces.append(helped(rules, rules.given(force, keys), sum(help_for(rules, roster, side).values())))
    return forces[0], forces[1]


def battle_play(home: Home, rules: Progression, roster: Roster) -> AnyPlay:
    game, options = find_game(rules.game), rules.settle(roster.battle.options)
    seed = seed_for(roster, "field")
    scenario = missions.at_hand(roster) or missions.generated(home, rules, options, seed)
    pos = missions.staged(rules, fielded(rules, roster), options, seed, scenario)
    return game.start(game.referee.rules(home.content), pos)


def skirmish_play(home: Home, rules: Progression, force: Force, rival: Force | None, seed: int) -> AnyPlay:
    """A one-off battle, which changes no roster. With no rival, a stranger is raised and helped to match."""
    if rival is None:
        rival = raise_force(rules, home, "strangers", ForcePlan(), [force], seed)
        rival = helped(rules, rival, round(max(rules.might(force) - rules.might(rival), 0)))
    # Two campaigns from one definition have the same ids, and may have the same names.
    name = f"Other {rival.name}"[:NAME_LIMIT].strip() if fold(rival.name) == fold(force.name) else rival.name
    rival = replace(rival, name=name).having(replace(f, id=f"guest {n}") for n, f in enumerate(rival.fighters))
    game = find_game(rules.game)
    pos = rules.field((force, rival), rules.settle({}), derive(seed, "field"))
    return game.start(game.referee.rules(home.content), pos)


def after_battle(rules: Progression, roster: Roster, play: AnyPlay, events: Sequence[Event]) -> Roster:
    forces, mission = fielded(rules, roster), play.pos.mission
    report = replace(
        rules.report(forces, play, events), scored=not mission or mission.scored, bonus=missions.bonus_won(play)
    )
    return replace(roster, stage="aftermath", ready=(False, False), report=report)


# The aftermath


def outcome_of(roster: Roster) -> Outcome:
    assert roster.report is not None
    return roster.battle.outcome(roster.report.winner)


def aftermath_play(rules: Progression, roster: Roster) -> Play:
    assert roster.report is not None
    definition, outcome, report = roster.definition, outcome_of(roster), roster.report
    if roster.number >= (roster.length or MOST):
        keys: Sequence[str] = ()
    else:
        keys = (fixture(roster, roster.number + 1),) if definition.league else roster.open_roads(outcome)
    story = fill(outcome.text, roster.blanks())
    if report.winner is None and not roster.battle.draw:
        story = "Neither side can claim the field." if definition.league else f"A draw is not enough. {story}"
    aftermath = Aftermath(
        number=roster.number,
        name=roster.battle.name,
        forces=roster.sides,
        report=report,
        story=story,
        reward=Reward(**{field: getattr(outcome, field) for field in Reward.__struct_fields__}),
        bonus=roster.battle.bonus if report.bonus else Reward(),
        roads=tuple(Road(key, battle.name, battle.teaser) for key in keys if (battle := definition.battles.get(key))),
    )
    return aftermath_game(rules.game).start(rules, aftermath)


def after_aftermath(rules: Progression, roster: Roster, aftermath: Aftermath) -> Roster:
    """Names given while the aftermath was being played are kept."""
    names = {fighter.id: fighter.name for force in roster.sides for fighter in force.fighters}
    forces = (
        replace(force, name=roster.forces[force.key].name).having(
            f.renamed(names.get(f.id, f.name), roster.number) for f in force.fighters
        )
        for force in aftermath.forces
    )
    briefing = fill(roster.battle.briefing, roster.blanks())
    fought = Fought(
        roster.at,
        aftermath.forces[1].key,
        aftermath.report.winner,
        aftermath.report.score,
        briefing,
        aftermath.story,
        aftermath.notes,
        aftermath.report.scored,
    )
    endings = [key for key in outcome_of(roster).roads if key in roster.definition.endings]
    roster = replace(
        roster.with_forces(*forces), report=None, log=(*roster.log, fought), graves=roster.graves + aftermath.graves
    )
    if aftermath.road in roster.definition.battles:
        return arrive(rules, roster, aftermath.road)
    return replace(roster, stage="over", at=endings[0] if endings else roster.at)
