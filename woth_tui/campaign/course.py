"""The course of a campaign, as functions from one roster to the next. Nothing here touches a file.

briefing -> battle -> `after_battle` -> aftermath -> `after_aftermath` -> the next briefing, or the end

One that travels comes to a fork after each place, and `go` takes it to a briefing, or to a stop and `after_stop`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from dataclasses import replace as replace_terms
from itertools import takewhile

from msgspec.structs import replace

from woth_tui.aftermath.forces import MOST, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.rolls import can_take
from woth_tui.aftermath.state import Aftermath, Play, Road
from woth_tui.aftermath.stops.tables import Trek
from woth_tui.aftermath.tables import Reward
from woth_tui.campaign import missions
from woth_tui.campaign.definition import Definition, ForcePlan, Outcome, fill
from woth_tui.campaign.expedition import land
from woth_tui.campaign.founding import raise_force, train
from woth_tui.campaign.games import CampaignTables, aftermath_game, rules_for
from woth_tui.campaign.journey import foes, nemesis, roads, squad, stops
from woth_tui.campaign.roster import Fought, Grudge, Roster, Visited
from woth_tui.campaign.roster import seed_for as seed_for
from woth_tui.engine.dice import Stream, derive
from woth_tui.engine.events import Event
from woth_tui.engine.values import as_base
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
    land: int | None = None  # an expedition's; by default it follows from the seed


def found(home: Home, definition: Definition, terms: Terms, seed: int) -> Roster:
    if definition.unrolled:
        number = derive(seed, "land") % land.LANDS if terms.land is None else terms.land
        definition = land.roll(home, definition, number, terms.origins[0])
        terms = replace_terms(terms, origins=("", terms.origins[1]))
    elif terms.land is not None:
        raise UserError(f"{definition.name} has its own map; only an expedition takes a code.")
    rules = rules_for(home.content, definition)
    levels = home.content.tables("campaign", CampaignTables).difficulties
    difficulty = levels[pick(terms.difficulty, levels, "difficulty")]
    if not definition.league and (terms.players[1] or terms.length):
        raise UserError(f"{definition.name} is a story for one player; only a league takes a second, or a length.")
    if terms.players[1]:
        difficulty = replace(difficulty, help=(0, 0))
    plans = {key: plan for key, plan in definition.forces.items() if not plan.passing}
    homes, rivals = dict.fromkeys(plans, home), [battle.opponent for battle in definition.battles.values()]
    for side, key in enumerate((definition.player, next(key for key in rivals if key in plans))):
        if terms.origins[side] and plans[key].fighters:
            raise UserError(f"{definition.name} comes with its own {rules.noun}; a league lets you choose one.")
        name = tidy_name(terms.names[side]) or plans[key].name
        plans[key] = replace(plans[key], name=name, origin=terms.origins[side] or plans[key].origin)
        homes[key] = terms.homes[side] if terms.homes else home
    forces: dict[str, Force] = {}
    for key in sorted(plans, key=lambda key: plans[key].name is None):  # so that a drawn name avoids those given
        force = raise_force(rules, homes[key], key, plans[key], list(forces.values()), seed)
        forces[key] = train(rules, force, plans[key].advances, 0, derive(seed, "drill", key))
    trek, grudge = Trek(), Grudge()
    if company := definition.company:
        forces[definition.player] = replace(forces[definition.player], size=company.squad).paid(company.purse)
        trek = replace(trek, heart=company.heart)
    if definition.nemesis:
        trek = replace(trek, lead=definition.nemesis.lead + 1)  # the first place takes a day too
        grudge = Grudge(forces[definition.nemesis.force].fighters[0].name)
    roster = Roster(
        trek=trek,
        grudge=grudge,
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


def fixture(roster: Roster, number: int) -> str:
    """A league's battles come round in a fresh order each time that all have been fought."""
    season, turn = divmod(number - 1, len(roster.definition.battles))
    return Stream(int(roster.seed), "fixtures", season).shuffled(roster.definition.battles)[turn]


def arrive(rules: Progression, roster: Roster, key: str) -> Roster:
    """Come to a stop, or to a battle's briefing."""
    definition = roster.definition
    if definition.travels and key in definition.places:
        roster = roads.a_day_on(roster, key)
    if stop := definition.stops.get(key):
        roster = replace(roster, at=key, stage="stop")
        return onward(rules, roster, stop.roads) if stop.kind == "home" else roster
    rival = foes.opponent(rules, roster, key)
    roster = replace(roster.with_forces(rival), at=key, stage="briefing")
    return replace(roster, benched=squad.suggested(rules, roster))


def onward(rules: Progression, roster: Roster, keys: Sequence[str]) -> Roster:
    """Leave a place by one of these roads: to an ending, or to the fork."""
    if not keys or keys[0] in roster.definition.endings:
        return replace(roster, stage="over", at=keys[0] if keys else roster.at)
    return replace(roster, stage="road", roads=tuple(keys))


def go(rules: Progression, roster: Roster, key: str) -> Roster:
    """Take one of the roads that are open at a fork."""
    key = pick(key, roads.open_keys(roster), "road")
    return nemesis.flee(roster) if key == nemesis.FLEE else arrive(rules, roster, key)


def after_stop(rules: Progression, roster: Roster, aftermath: Aftermath) -> Roster:
    assert aftermath.visit is not None
    story = f"{aftermath.visit.text}\n{aftermath.story}".strip()
    visited = Visited(roster.at, aftermath.name, len(roster.log), stops.drawn(rules, roster), story, aftermath.notes)
    roster = replace(_taken_in(roster, aftermath, aftermath.forces[:1]), visits=(*roster.visits, visited))
    keys = roster.definition.stops[roster.at].roads if roster.day < MOST else ()
    return onward(rules, roster, roster.definition.open_roads(Outcome(next=keys), roster.behind))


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
    for side, (force, keys) in enumerate(
        zip(squad.sides(roster), (roster.battle.ours, roster.battle.theirs), strict=True)
    ):
        forces.append(helped(rules, rules.given(force, keys), sum(help_for(rules, roster, side).values())))
    return forces[0], forces[1]


def battle_play(home: Home, rules: Progression, roster: Roster) -> AnyPlay:
    game, options = find_game(rules.game), rules.settle(roster.battle.options)
    seed = seed_for(roster, "field")
    scenario = missions.at_hand(roster) or missions.generated(home, rules, roster.battle, seed)
    pos = missions.staged(rules, fielded(rules, roster), options, seed, scenario)
    return game.start(game.rules_for(home.content, options), pos)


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


def after_battle(
    rules: Progression, roster: Roster, play: AnyPlay, events: Sequence[Event], resigned: bool = False
) -> Roster:
    """For a company, to resign is to withdraw."""
    forces, mission = fielded(rules, roster), play.pos.mission
    report = replace(
        rules.report(forces, play, events), scored=not mission or mission.scored, bonus=missions.bonus_won(play)
    )
    if resigned and squad.may_withdraw(roster) and report.winner == 1:
        report = squad.withdrawn(rules, forces[0], play.pos, report)
    return replace(roster, stage="aftermath", ready=(False, False), report=report)


# The aftermath


def outcome_of(roster: Roster) -> Outcome:
    assert roster.report is not None
    return roster.battle.outcome(roster.report.winner)


def _next_keys(roster: Roster) -> Sequence[str]:
    """The places or the ending that the battle just fought leads to; none, if a league is over."""
    assert roster.report is not None
    definition, report = roster.definition, roster.report
    if definition.league:
        return () if roster.number >= (roster.length or MOST) else (fixture(roster, roster.number + 1),)
    keys = roster.open_roads(outcome_of(roster)) if roster.at in definition.places else roster.roads
    if keys[0] in definition.endings:
        return keys
    if definition.company and roster.trek.heart == 1 and report.winner == 1 and not report.withdrew:
        return (definition.company.broken or "",)
    return keys if roster.number < MOST else ()


def aftermath_play(rules: Progression, roster: Roster) -> Play:
    assert roster.report is not None
    definition, outcome, report = roster.definition, outcome_of(roster), roster.report
    keys = [key for key in _next_keys(roster) if key not in definition.endings]
    rival = roster.sides[1]
    named = rival.fighters[0].id if definition.forces[rival.key].named or nemesis.at_hand(roster) else None
    strangers = not definition.league and not foes.met_again(roster, keys)
    mortal = strangers
    if nemesis.at_hand(roster) and nemesis.to_the_death(roster):
        mortal = True
        strangers = strangers or any(rules.killed(each) for each in report.showings if each.id == named)
    story = fill(outcome.text, roster.blanks())
    if report.winner is None and not roster.battle.draw:
        story = "Neither side can claim the field." if definition.league else f"A draw is not enough. {story}"
    if report.withdrew:
        story = f"{roster.force.name} leave {roster.battle.name}, and the prize, to {rival.name}."
    aftermath = Aftermath(
        number=roster.number,
        name=roster.battle.name,
        forces=roster.sides,
        report=report,
        story=story,
        reward=as_base(outcome, Reward),
        bonus=roster.battle.bonus if report.bonus else Reward(),
        roads=() if definition.travels else tuple(Road(k, (b := definition.battles[k]).name, b.teaser) for k in keys),
        travels=definition.travels and bool(keys),
        company=definition.company is not None,
        strangers=strangers,
        named=named,
        mortal=mortal,
        trek=replace(roster.trek, lead=None) if nemesis.at_hand(roster) else roster.trek,  # a meeting resets the lead
    )
    return aftermath_game(rules.game).start(rules, aftermath)


def _taken_in(roster: Roster, aftermath: Aftermath, changed: Sequence[Force]) -> Roster:
    """Names given while it was being played are kept."""
    names = {fighter.id: fighter.name for force in roster.sides for fighter in force.fighters}
    forces = (
        replace(force, name=roster.forces[force.key].name).having(
            f.renamed(names.get(f.id, f.name), aftermath.number) for f in force.fighters
        )
        for force in changed
    )
    graves, parted = roster.graves + aftermath.graves, roster.parted + aftermath.parted
    return replace(roster.with_forces(*forces), graves=graves, parted=parted, trek=aftermath.trek)


def after_aftermath(rules: Progression, roster: Roster, aftermath: Aftermath) -> Roster:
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
        aftermath.report.withdrew,
    )
    keys = _next_keys(roster)
    after = replace(_taken_in(roster, aftermath, aftermath.forces), report=None, benched=(), log=(*roster.log, fought))
    if nemesis.at_hand(roster):
        after = nemesis.remembering(rules, after, aftermath)
    if aftermath.road in roster.definition.battles:
        return arrive(rules, after, aftermath.road)
    return onward(rules, after, keys)
