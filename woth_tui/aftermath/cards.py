"""Fighters and forces in words."""

from typing import Any

from rich.cells import cell_len

from woth_tui.aftermath.forces import Fighter, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.tables import Trait
from woth_tui.game.view import SIDES, Line, Span, fitted, line
from woth_tui.text import fit, plural


def tone(trait: Trait) -> str:
    return "warn" if trait.injury else "good"


def banner(rules: Progression, force: Force, side: int) -> Line:
    purse = f", purse {force.purse}" if force.purse else ""
    return line(
        Span(force.name, f"bold {SIDES[side]}"),
        f": {len(force.fighters)} strong, might {rules.might(force):.0f}{purse}",
    )


def rows(rules: Progression, force: Force, width: int) -> list[Line]:
    """For each fighter: a name, a title, `+` and the number of its advances, and `!` and that of its injuries."""
    room = max(width - 7, 2)
    names = max((cell_len(fighter.name) for fighter in force.fighters), default=0)
    titles = max((cell_len(rules.title(fighter)) for fighter in force.fighters), default=0)
    names = min(names, max(room - titles, room * 3 // 5))
    lines = []
    for fighter in force.fighters:
        hurts = sum(trait.injury for trait in fighter.traits)
        gains = len(fighter.traits) - hurts
        if fighter.losses:
            hurts += 1
        name = Span(fit(fighter.name, names), "bold" if fighter.rank == "leader" else "")
        title = Span(fit(rules.title(fighter), min(titles, room - names)), "dim")
        marks = line(Span(f"+{gains}" if gains else "  ", "good"), Span(f" !{hurts}" if hurts else "", "warn"))
        lines.append(fitted(line(name, " ", title, " ", marks), width))
    return lines


def roll_call(rules: Progression, force: Force, side: int, width: int) -> list[Line]:
    return [banner(rules, force, side), *rows(rules, force, width), ()]


def record(rules: Progression, fighter: Fighter) -> str:
    needed = rules.next_level(fighter)
    experience = f"{fighter.experience}{'' if needed is None else f'/{needed}'} xp"
    return f"Level {fighter.level} ({experience}), {plural(fighter.battles, 'battle')}, {plural(fighter.kills, 'kill')}"


def card(rules: Progression, fighter: Fighter, side: int) -> list[Line]:
    lines = [
        line(Span(fighter.name, f"bold {SIDES[side]}"), f", {rules.title(fighter)}"),
        line(Span(record(rules, fighter), "dim")),
        line(rules.profile(fighter)),
    ]
    lines += [line(Span(f"* {name}", "bold"), f": {text}" if text else "") for name, text in rules.kit(fighter)]
    for trait in fighter.traits:
        name = Span(f"{'!' if trait.injury else '+'} {trait.name}", tone(trait))
        lines.append(line(name, f": {rules.effects(trait)}", Span(trait.how_long, "dim")))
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
