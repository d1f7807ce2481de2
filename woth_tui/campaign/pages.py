"""Where a campaign stands, in words. Each line is a paragraph."""

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Fighter
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.spoils import reward_words
from woth_tui.campaign import course, missions
from woth_tui.campaign.chart.survey import Note, Survey, last_enemy, pursuer
from woth_tui.campaign.definition import fill
from woth_tui.campaign.journey import ending, foes, nemesis, squad
from woth_tui.campaign.journey.chronicle import BLANK, honours, prose
from woth_tui.campaign.roster import Roster
from woth_tui.game.referee import as_written
from woth_tui.game.view import SIDES, Line, Span, line, pips
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.rules.state import situation
from woth_tui.scenarios.rules.steps import orders
from woth_tui.text import plural, some


def title(roster: Roster) -> str:
    if roster.stage in ("road", "stop"):
        return f"Day {roster.day} of {roster.definition.journey or roster.definition.name}"
    if roster.stage != "over":
        of = f" of {roster.length}" if roster.length else ""
        return f"Battle {roster.number}{of}: {roster.battle.name}"
    return ending.title(roster)


def story(roster: Roster) -> str:
    """The briefing's own text, after the prologue if it is the first; or else the ending's."""
    prologue = "" if roster.behind or roster.day > 1 else roster.prologue
    if roster.stage in ("road", "stop"):
        return prologue
    if roster.stage != "over":
        taunt = nemesis.taunt(roster) if nemesis.at_hand(roster) else ""
        return f"{prologue}\n{fill(roster.battle.briefing, roster.blanks())}\n{taunt}".strip()
    return ending.story(roster)


def _fact(label: str, *parts: str | Span | Line) -> Line:
    return line(Span(f"{label}: ", "bold"), *parts)


def objectives(rules: Progression, roster: Roster) -> list[Line]:
    """What the battle is fought for, if it has a mission."""
    options, seed = rules.settle(roster.battle.options), course.seed_for(roster, "field")
    names = [force.name for force in roster.sides]
    if task := KINDS.get(missions.kind_of(options, seed)):
        side = SIDES.index(options["mission-side"])
        if roster.battle.subject and roster.battle.teaser:
            return [_fact("Mission", roster.battle.teaser)]
        about = f" It is about {roster.battle.subject}." if roster.battle.subject else ""
        return [_fact(f"Objective of {names[side]}", task, about)]
    if not (scenario := missions.at_hand(roster)) or not (plan := scenario.mission):
        return []
    pos = missions.staged(rules, roster.sides, options, seed, scenario)
    now = situation(pos)
    lines = [
        _fact(f"Objective of {name}", orders(goals, now), ".")
        for name, goals in zip(names, (plan.p1, plan.p2), strict=True)
        if goals.objectives
    ]
    then = {"p1": f"victory to {names[0]}", "p2": f"victory to {names[1]}", "draw": "a draw", "points": "most points"}
    lines.append(_fact("Time", f"{plural(plan.turns, 'turn')}; then {then[pos.mission.at_limit]}."))
    if plan.p1.bonus:
        prize = "; ".join(reward_words(rules, roster.battle.bonus))
        lines.append(_fact("Bonus", plan.p1.bonus.goal(now), f". It pays {prize}." if prize else "."))
    return lines


def time_left(roster: Roster) -> str:
    """On the campaign's clock, if one is running."""
    definition, between = roster.definition, roster.stage in ("road", "stop")
    if not definition.clock or roster.stage == "over" or (left := definition.clock.battles - roster.number) < 0:
        return ""
    if between:
        more = f"time for {plural(left + 1, 'more battle')}"
    else:
        more = f"time for {plural(left, 'more battle')} after this one" if left else "no time for another"
    return f"{more}, before {definition.battles[definition.clock.then].name}."


def clock(roster: Roster) -> list[Line]:
    return [_fact("The clock", words)] if (words := time_left(roster)) else []


def in_a_line(note: Note) -> Line:
    return line(Span(f"{note.title}.", note.tone), *(line(" ", spans) for spans in note.lines))


def standing(rules: Progression, roster: Roster) -> list[Line]:
    """How a force that travels is faring: who is fit, its purse and its heart."""
    force, company = roster.force, roster.definition.company
    hurt = sum(map(cards.is_hurt, force.fighters))
    items = [line(f"{len(force.fighters) - hurt} fit", line(", ", Span(f"{hurt} hurt", "bad")) if hurt else ())]
    if company or force.purse:
        items.append(line(rules.coins(force.purse)))
    if company and company.heart:
        heart = roster.trek.heart
        items.append(line("heart ", pips(heart, max(heart, company.heart), "blood")))
    return items


def outlook(rules: Progression, roster: Roster) -> list[Line]:
    """Between places: how the force stands, what is behind it, and what is at the end."""
    notes = [*pursuer(roster), *(last_enemy(roster, key) for key in Survey(roster).ends)]
    faring = (line("; " if n else "", item) for n, item in enumerate(standing(rules, roster)))
    return [line(Span(roster.force.name, "p1"), ": ", *faring), *map(in_a_line, notes), *clock(roster)]


def lineup(roster: Roster) -> list[Line]:
    """Who of a company fights, if any must sit out."""

    def mark(fighter: Fighter) -> Span:
        return Span(" (hurt)" if cards.is_hurt(fighter) else "", "bad")

    lines = []
    for label, out in (("Fighting", False), ("Resting", True)) if roster.benched else ():
        group = [fighter for fighter in roster.force.fighters if (fighter.id in roster.benched) == out]
        names = (line(", " if n else "", f.name, mark(f)) for n, f in enumerate(group))
        lines.append(_fact(label, *names, "."))
    return lines


def stakes(rules: Progression, roster: Roster) -> list[Line]:
    """What the nemesis stands to lose, and what a company does."""
    definition, lines = roster.definition, []
    if nemesis.at_hand(roster):
        fate = (
            "last life: a fall here kills."
            if nemesis.to_the_death(roster)
            else "a fall here will scar, and not yet kill."
        )
        lines.append(_fact(roster.grudge.name, fate))
    if not definition.company:
        return lines
    if not squad.may_withdraw(roster):
        return [*lines, _fact("Defeat", Span("ends the journey, and there is no withdrawing.", "bad"))]
    heart, coins = roster.trek.heart, roster.force.purse // 2
    costs = [*([f"a heart (you have {heart})"] if heart else []), *([rules.coins(coins)] if coins else [])]
    defeat = Span("ends the journey.", "bad") if heart == 1 else f"costs {' and '.join(costs) or 'only the prize'}."
    day = " and a day's lead" if roster.trek.lead is not None and not nemesis.at_hand(roster) else ""
    withdrawal = f"costs only the prize{day}, but whoever is far from the {squad.EDGE} edge may be caught."
    return [*lines, _fact("Defeat", defeat), _fact("Withdrawal", withdrawal)]


def facts(rules: Progression, roster: Roster) -> list[Line]:
    """All that will bear on the battle, in numbers."""
    battle, sides, traits = roster.battle, squad.sides(roster), rules.growth.traits
    about = roster.definition.forces[battle.opponent].about
    lines = [
        cards.banner(rules, sides[0], 0),
        line(cards.banner(rules, sides[1], 1), Span(f". {about}" if about else "", "dim")),
        BLANK,
        *(task := objectives(rules, roster)),
        *([_fact("Beware", Span(battle.habit, "warn"))] if battle.habit else []),
        *clock(roster),
    ]
    if roster.definition.company:  # a boss is no part of its force's might
        lines.append(
            _fact("They are", foes.strength(*foes.mights(rules, roster, battle, sides[1], roster.benched)), ".")
        )
    for side in (0, 1):
        if lost := [fighter.name for fighter in sides[1 - side].fighters if fighter.born == sides[side].key]:
            friends = f"{some(lost, 4)}, once of {sides[side].name}, now of {sides[1 - side].name}."
            lines.append(_fact("Old friends", friends))
    settled = rules.settle(battle.options)
    overruled = rules.map_options if task or battle.ground or battle.scenario or battle.scenario_name else ()
    overruled += rules.victory_options if task else ()
    for option in rules.options():
        if option.key in overruled:
            continue
        value = settled[option.key]
        if words := option.help if value == "true" else (option.about or {}).get(value):
            lines.append(_fact(option.label, words))
    if as_written(settled):
        lines.append(_fact("Rules", "As their designer wrote them."))
    fielded = course.fielded(rules, roster)
    shared = [key for key in battle.ours if key in battle.theirs]
    lines += [_fact(traits[key].name, f"{rules.effects(traits[key])}, for both sides.") for key in shared]
    for side, keys in enumerate((battle.ours, battle.theirs)):
        name, own = Span(sides[side].name, SIDES[side]), (traits[key] for key in keys if key not in shared)
        lines += [_fact(trait.name, f"{rules.effects(trait)}, for ", name, ".") for trait in own]
        if reasons := course.help_for(rules, roster, side):
            gets = []
            for trait in (traits[key] for key in rules.growth.help.traits):
                if takers := [fighter.name for fighter in fielded[side].fighters if fighter.has(trait)]:
                    gets.append(f"{trait.name} ({rules.effects(trait)}) for {some(takers, 3)}")
            lines.append(_fact("Help", name, f", for {' and '.join(reasons)}: {'; '.join(gets)}."))
    if prize := reward_words(rules, battle.victory):
        lines.append(_fact("For victory", "; ".join(prize), "."))
    return lines + stakes(rules, roster)


def briefing(rules: Progression, roster: Roster) -> list[Line]:
    if roster.stage in ("road", "stop"):
        return prose(story(roster)) + outlook(rules, roster)
    return prose(story(roster)) + (honours if roster.stage == "over" else facts)(rules, roster)
