"""A campaign in words: the briefing, the chronicle and the graveyard. Each line is a paragraph."""

from woth_tui.aftermath import cards
from woth_tui.aftermath.forces import Grave
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.spoils import reward_words
from woth_tui.campaign import course, missions
from woth_tui.campaign.definition import fill
from woth_tui.campaign.journey import nemesis
from woth_tui.campaign.roster import Fought, Roster
from woth_tui.game.view import SIDES, Line, Span, line
from woth_tui.scenarios.generate import KINDS
from woth_tui.scenarios.rules.state import situation
from woth_tui.scenarios.rules.steps import orders
from woth_tui.text import plural, some

BLANK: Line = ()
NO_GRAVES = "Nobody lies here yet."


def prose(text: str) -> list[Line]:
    return [spans for paragraph in text.splitlines() for spans in (line(paragraph), BLANK)]


def title(roster: Roster) -> str:
    if roster.stage in ("road", "stop"):
        return f"Day {roster.day} of {roster.definition.journey or roster.definition.name}"
    if roster.stage != "over":
        of = f" of {roster.length}" if roster.length else ""
        return f"Battle {roster.number}{of}: {roster.battle.name}"
    ending = roster.definition.endings.get(roster.at)
    return ending.name if ending else "The last word"


def story(roster: Roster) -> str:
    """The briefing's own text, after the prologue if it is the first; or else the ending's."""
    definition = roster.definition
    prologue = "" if roster.behind or roster.day > 1 else roster.prologue
    if roster.stage in ("road", "stop"):
        return prologue
    if roster.stage != "over":
        taunt = nemesis.taunt(roster) if nemesis.at_hand(roster) else ""
        return f"{prologue}\n{fill(roster.battle.briefing, roster.blanks())}\n{taunt}".strip()
    if roster.at in definition.endings:
        return fill(definition.endings[roster.at].text, roster.blanks())
    low, high = sorted(roster.wins)
    victories = plural(high, "victory", "victories")
    if roster.winner is None:
        return f"It ends level, with {victories} each{roster.and_drawn}."
    return f"{roster.sides[roster.winner].name} had the better of it, by {victories} to {low}{roster.and_drawn}."


def _fact(label: str, *parts: str | Span | Line) -> Line:
    return line(Span(f"{label}: ", "bold"), *parts)


def objectives(rules: Progression, roster: Roster) -> list[Line]:
    """What the battle is fought for, if it has a mission."""
    options, seed = rules.settle(roster.battle.options), course.seed_for(roster, "field")
    names = [force.name for force in roster.sides]
    if task := KINDS.get(missions.kind_of(options, seed)):
        side = SIDES.index(options["mission-side"])
        return [_fact(f"Objective of {names[side]}", task)]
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


def clock(roster: Roster) -> list[Line]:
    definition = roster.definition
    if not definition.clock or (left := definition.clock.battles - roster.number) < 0:
        return []
    more = f"time for {plural(left, 'more battle')} after this one" if left else "no time for another"
    return [_fact("The clock", f"{more}, before {definition.battles[definition.clock.then].name}.")]


def facts(rules: Progression, roster: Roster) -> list[Line]:
    """All that will bear on the battle, in numbers."""
    battle, sides, traits = roster.battle, roster.sides, rules.growth.traits
    about = roster.definition.forces[battle.opponent].about
    lines = [
        cards.banner(rules, sides[0], 0),
        line(cards.banner(rules, sides[1], 1), Span(f". {about}" if about else "", "dim")),
        BLANK,
        *(task := objectives(rules, roster)),
        *clock(roster),
    ]
    for side in (0, 1):
        if lost := [fighter.name for fighter in sides[1 - side].fighters if fighter.born == sides[side].key]:
            friends = f"{some(lost, 4)}, once of {sides[side].name}, now of {sides[1 - side].name}."
            lines.append(_fact("Old friends", friends))
    settled = rules.settle(battle.options)
    overruled = rules.map_options if task or battle.scenario or battle.scenario_name else ()
    overruled += rules.victory_options if task else ()
    for option in rules.options():
        if option.key in overruled:
            continue
        value = settled[option.key]
        if words := option.help if value == "true" else (option.about or {}).get(value):
            lines.append(_fact(option.label, words))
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
    return lines


def honours(rules: Progression, roster: Roster) -> list[Line]:
    """How the campaign went, for each side that a person played."""
    lines: list[Line] = []
    for side in roster.people or (0,):
        force = roster.sides[side]
        dead = [grave.fighter for grave in roster.graves if grave.force == force.key]
        best = max((*force.fighters, *dead), key=lambda fighter: (fighter.kills, fighter.experience))
        through = [f.name for f in force.fighters if f.born == force.key and 0 < len(roster.log) <= f.battles]
        kills = plural(best.kills, "kill")
        record = f": {roster.wins[side]} won, {roster.wins[1 - side]} lost{roster.and_drawn}"
        lines += [
            line(Span(force.name, f"bold {SIDES[side]}"), record),
            _fact("Deadliest", f"{best.name}, with {kills}", " (and dead)." if best in dead else "."),
            _fact("Buried", some([fighter.name for fighter in dead], 12) or "nobody", "."),
            _fact("Came through it all", some(through, 12) or "nobody", "."),
            BLANK,
        ]
    return lines[:-1]


def briefing(rules: Progression, roster: Roster) -> list[Line]:
    if roster.stage in ("road", "stop"):
        return prose(story(roster))
    return prose(story(roster)) + (honours if roster.stage == "over" else facts)(rules, roster)


# The chronicle


def verdict(roster: Roster, fought: Fought) -> Span:
    """From the player's side, unless two are playing."""
    score = f" {fought.score[0]}-{fought.score[1]}" if fought.scored else ""
    if fought.winner is None:
        return Span(f"drawn{score}", "warn")
    if len(roster.people) == 2:
        return Span(f"{roster.sides[fought.winner].name} won{score}", SIDES[fought.winner])
    return Span(f"lost{score}", "bad") if fought.winner else Span(f"won{score}", "good")


def chapter(roster: Roster, number: int) -> Line:
    fought = roster.log[number - 1]
    name, rival = roster.definition.battles[fought.battle].name, roster.forces[fought.opponent].name
    return line(Span(f"{number}. {name}", "title"), f", against {rival}: ", verdict(roster, fought))


def chronicle(roster: Roster) -> list[Line]:
    lines = prose(roster.prologue) if roster.log else []
    for number, fought in enumerate(roster.log, 1):
        lines += [chapter(roster, number), *map(line, fought.story.splitlines())]
        lines += [*(line(Span(f"- {note}", "dim")) for note in fought.notes), BLANK]
    if roster.stage == "over":
        lines += [line(Span(title(roster), "title")), *prose(story(roster))]
    return lines or [line("Nothing has happened yet that anyone would sing about.")]


def obituary(rules: Progression, roster: Roster, grave: Grave) -> str:
    fighter, fought = grave.fighter, roster.log[grave.battle - 1 : grave.battle]
    where = f" Fell at {roster.definition.battles[fought[0].battle].name}." if fought else ""
    record = f"{plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}"
    return f"{rules.title(fighter)} of {roster.forces[grave.force].name}; {record}.{where} {grave.epitaph}"


def epitaphs(rules: Progression, roster: Roster) -> list[tuple[Line, Line]]:
    """A name and an obituary for each grave, the player's own dead first."""
    player = roster.definition.player
    return [
        (line(Span(grave.fighter.name, f"bold {SIDES[grave.force != player]}")), line(obituary(rules, roster, grave)))
        for grave in sorted(roster.graves, key=lambda grave: grave.force != player)
    ]


def graveyard(rules: Progression, roster: Roster) -> list[Line]:
    return [spans for epitaph in epitaphs(rules, roster) for spans in (*epitaph, BLANK)] or [line(NO_GRAVES)]
