"""Fighters and forces in words."""

from typing import Any

from rich.cells import cell_len

from woth_tui.aftermath.forces import Fighter, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath
from woth_tui.aftermath.tables import Trait
from woth_tui.game.view import SIDES, Line, Span, fitted, line, pips, plain
from woth_tui.text import fit, plural, shortened

BAR = 8  # columns of experience
SHORTEST_TITLE = 5
MOST_NOTCHES = 12


def tone(trait: Trait) -> str:
    return "warn" if trait.injury else "good"


def counter(fighter: Fighter, side: int) -> Line:
    """Its initial on its side's colour, with the white patch of those who lead."""
    colour = f"{SIDES[side]}-counter"
    patch = {"leader": Span("@", "leader"), "officer": Span("+", "leader")}.get(fighter.rank, Span(" ", colour))
    return line(Span(fit(f" {fighter.name[0].upper()}", 2), colour), patch)


def banner(rules: Progression, force: Force, side: int) -> Line:
    purse = f", purse {force.purse}" if force.purse else ""
    return line(
        Span(force.name, f"bold {SIDES[side]}"),
        f": {len(force.fighters)} strong, might {rules.might(force):.0f}{purse}",
    )


def standing(rules: Progression, pos: Aftermath) -> Line:
    """How a company's journey stands."""
    heart, lead = pos.trek.heart, pos.trek.lead
    spans = line(f"Heart {heart} ", Span("*" * heart, "blood"))
    spans = line(spans, "   Purse ", Span(rules.coins(pos.forces[0].purse), "bold"))
    if lead is None:
        return spans
    over = f" on {pos.visit.pursuer}" if pos.visit and pos.visit.pursuer else ""
    return line(spans, "   Lead ", Span(plural(lead, "day"), "bold" if lead > 1 else "bad"), over)


def kind_of(rules: Progression, trait: Trait) -> Span:
    """What sort of trait it is, in a word."""
    if rules.is_trick(trait):
        return Span("Trick", "bold magic")
    if trait.injury and trait.rests:
        return Span("Hurt", "bad")
    if trait.injury:
        return Span("Knock" if trait.fleeting else "Scar", "warn")
    return Span("Boon" if trait.fleeting else "Edge", "good")


def is_hurt(fighter: Fighter) -> bool:
    """Would it be the better for a rest?"""
    return bool(fighter.losses) or any(trait.injury and trait.rests for trait in fighter.traits)


def tags(rules: Progression, fighter: Fighter) -> list[Span]:
    """What matters most about a fighter, in words, the most pressing first."""
    tricks = sum(map(rules.is_trick, fighter.traits))
    scars = sum(trait.injury and not trait.how_long for trait in fighter.traits)
    found = [Span("HURT", "alarm")] if is_hurt(fighter) else []
    if tricks:
        found.append(Span(plural(tricks, "trick").removeprefix("1 "), "bold magic"))
    if scars:
        found.append(Span(plural(scars, "scar").removeprefix("1 "), "warn"))
    if fighter.kills:
        found.append(Span(plural(fighter.kills, "kill"), "blood"))
    return found


def _spaced(spans: list[Span], width: int) -> Line:
    """As many of them as fit whole."""
    result: Line = ()
    for span in spans:
        if cell_len(plain(result)) + 1 + cell_len(span.text) <= width:
            result = line(result, " ", span)
    return result


def _brief_title(rules: Progression, force: Force, fighter: Fighter) -> str:
    """What sets it apart from the rest of its force, if anything does."""
    if fighter.rank != "ranker":
        return rules.ranks[fighter.rank]
    return rules.title(fighter) if len({each.kind for each in force.ranked("ranker")}) > 1 else ""


def rows(rules: Progression, force: Force, width: int, side: int = 0) -> list[Line]:
    """For each fighter: a counter, a name, a title, a level and its `tags`. Titles are the first to give way."""
    fighters = force.fighters
    tagged = [tags(rules, fighter) for fighter in fighters]
    wanted = max((cell_len(plain(_spaced(each, width))) for each in tagged), default=0)
    names = min(max((cell_len(fighter.name) for fighter in fighters), default=0), max(width * 2 // 5, 2))
    room = max(width - names - len(" M ") - len("  lv1"), 0)
    titles = [rules.title(fighter) for fighter in fighters]
    if max(map(cell_len, titles), default=0) >= room - wanted:
        titles = [_brief_title(rules, force, fighter) for fighter in fighters]
    column = min(max(map(cell_len, titles), default=0), room - wanted - 1)
    lines = []
    for fighter, title, spans in zip(fighters, titles, tagged, strict=True):
        start = line(
            counter(fighter, side),
            " ",
            Span(fit(shortened(fighter.name, names), names), "bold" if fighter.rank == "leader" else ""),
            Span(f" {fit(title, column)}" if column >= SHORTEST_TITLE else "", "dim"),
            Span(f" lv{fighter.level}", "" if fighter.level else "dim"),
        )
        if title and column < SHORTEST_TITLE:
            spans.append(Span(title, "dim"))
        lines.append(fitted(line(start, _spaced(spans, width - cell_len(plain(start)))), width))
    return lines


def roll_call(rules: Progression, force: Force, side: int, width: int) -> list[Line]:
    return [banner(rules, force, side), *rows(rules, force, width, side), ()]


def record(rules: Progression, fighter: Fighter) -> str:
    needed = rules.next_level(fighter)
    experience = f"{fighter.experience}{'' if needed is None else f'/{needed}'} xp"
    return f"Level {fighter.level} ({experience}), {plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}"


def _growth(rules: Progression, fighter: Fighter) -> Line:
    """Its levels as pips, and a bar that fills toward the next."""
    most, needed = max(len(rules.growth.levels), fighter.level), rules.next_level(fighter)
    level = line(f"Level {fighter.level} ", pips(fighter.level, most, "title"))
    if needed is None:
        return line(level, Span(f" xp {fighter.experience}", "dim"))
    filled = min(fighter.experience * BAR // max(needed, 1), BAR)
    bar = line(Span("#" * filled, "bar"), Span("-" * (BAR - filled), "dim"))
    return line(level, Span(f" xp {fighter.experience}/{needed} ", "dim"), bar)


def trait_line(rules: Progression, trait: Trait) -> Line:
    kind = kind_of(rules, trait)
    name = Span("" if trait.name == kind.text else f"{trait.name}: ", "bold")
    return line(Span(fit(kind.text, 6), kind.tone), name, rules.effects(trait), Span(trait.how_long, "dim"))


def _named(rules: Progression, fighter: Fighter, side: int) -> Line:
    return line(Span(f" {fighter.name} ", f"{SIDES[side]}-counter"), " ", rules.title(fighter))


def face(rules: Progression, fighter: Fighter, side: int) -> list[Line]:
    """The top of a card: who it is, what it has done, and its numbers."""
    deeds = Span(f"{plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}", "dim")
    notches = Span(f" {'x' * min(fighter.kills, MOST_NOTCHES)}".rstrip(), "blood")
    return [
        line(_named(rules, fighter, side), line(" ", Span("HURT", "alarm")) if is_hurt(fighter) else ()),
        _growth(rules, fighter),
        line(deeds, notches),
        line(rules.profile(fighter)),
    ]


def _in_order(rules: Progression, fighter: Fighter) -> list[Trait]:
    return sorted(fighter.traits, key=lambda trait: (not rules.is_trick(trait), not trait.injury))


def card(rules: Progression, fighter: Fighter, side: int) -> list[Line]:
    lines = face(rules, fighter, side) + [trait_line(rules, trait) for trait in _in_order(rules, fighter)]
    return lines + [
        line(Span("Has   ", "dim"), Span(name, "bold"), f": {text}" if text else "")
        for name, text in rules.kit(fighter)
    ]


def small_card(rules: Progression, fighter: Fighter, side: int) -> list[Line]:
    """For where room is short: what it has is only named."""
    has = [
        Span(f"{trait.name} (trick)", "magic") if rules.is_trick(trait) else Span(trait.name, tone(trait))
        for trait in _in_order(rules, fighter)
    ] + [Span(name) for name, _ in rules.kit(fighter)]
    named = line(*(line(", " if n else "", span) for n, span in enumerate(has)))
    top = line(_named(rules, fighter, side), f", level {fighter.level}", _spaced(tags(rules, fighter), 40))
    return [top, line(Span(rules.profile(fighter), "dim"), Span(". " if named else "", "dim"), named)]


def history(fighter: Fighter) -> list[Line]:
    """Each battle's deeds are one paragraph."""
    by_battle: dict[int, list[str]] = {}
    for deed in fighter.history:
        by_battle.setdefault(deed.battle, []).append(deed.text)
    return [line(Span(f"{n}. " if n else "", "dim"), " ".join(texts)) for n, texts in by_battle.items()]


def listing(rules: Progression, force: Force, side: int) -> list[Line]:
    """A whole force, a line to a fighter."""
    lines = [banner(rules, force, side)]
    for fighter in force.fighters:
        has = [name for name, _ in rules.kit(fighter)] + [rules.explain(trait) for trait in fighter.traits]
        facts = (rules.title(fighter), record(rules, fighter), rules.profile(fighter), ", ".join(has))
        lines.append(line("  ", Span(fighter.name, "bold"), ": ", ". ".join(filter(None, facts)), "."))
    return lines


def public(force: Force) -> dict[str, Any]:
    """A force in the line protocol."""
    fields = ("id", "name", "kind", "rank", "kit", "level", "experience", "battles", "kills", "losses")
    return {
        "name": force.name,
        "purse": force.purse,
        "fighters": [
            {field: getattr(fighter, field) for field in fields}
            | {"traits": [{"name": trait.name, "effects": trait.effects} for trait in fighter.traits]}
            for fighter in force.fighters
        ],
    }
