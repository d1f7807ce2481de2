"""Fighters and forces in words."""

from typing import Any

from woth_tui.campaign.progression import Progression
from woth_tui.campaign.roster import Fighter, Force
from woth_tui.campaign.tables import Trait
from woth_tui.text import fit, plural
from woth_tui.view import SIDES, Line, Span, fitted, line


def tone(trait: Trait) -> str:
    return "warn" if trait.injury else "good"


def banner(rules: Progression, force: Force, side: int) -> Line:
    purse = f", {rules.coins(force.purse)} to spend" if force.purse else ""
    return line(
        Span(force.name, f"bold {SIDES[side]}"),
        f": {len(force.fighters)} strong, might {rules.might(force):.0f}{purse}",
    )


def row(rules: Progression, fighter: Fighter, width: int) -> Line:
    """A name, a title, a `+` for each advance and a `!` for each injury."""
    hurts = sum(trait.injury for trait in fighter.traits)
    marks = line(Span("+" * (len(fighter.traits) - hurts), "good"), Span("!" * (hurts + bool(fighter.losses)), "warn"))
    room = max(width - 8, 2)
    name, title = fit(fighter.name, room // 2), fit(rules.title(fighter), room - room // 2)
    return fitted(
        line(Span(name, "bold" if fighter.rank == "leader" else ""), " ", Span(title, "dim"), " ", marks), width
    )


def record(rules: Progression, fighter: Fighter) -> str:
    needed = rules.next_level(fighter)
    experience = f"{fighter.experience}{'' if needed is None else f'/{needed}'} experience"
    return f"Level {fighter.level}, {experience}, {plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}"


def card(rules: Progression, fighter: Fighter, side: int) -> list[Line]:
    lines = [
        line(Span(fighter.name, f"bold {SIDES[side]}"), f", {rules.title(fighter)}"),
        line(Span(record(rules, fighter), "dim")),
        line(rules.profile(fighter)),
    ]
    lines += [line(Span(f"* {name}", "bold"), f": {text}" if text else "") for name, text in rules.kit(fighter)]
    for trait in fighter.traits:
        name = Span(f"{'!' if trait.injury else '+'} {trait.name}", tone(trait))
        lines.append(line(name, f": {rules.effects(trait)}", Span(", for one battle" * trait.fleeting, "dim")))
    return lines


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
