"""What the scenario forms call each field. One that is not here goes by its name in the file."""

import re
from typing import Any

from woth_tui.engine.values import Value
from woth_tui.scenarios.rules.mission import PLAYERS, Goals, Recruit, Trigger
from woth_tui.text import one_line

WHEN = {
    "turn": "A turn starts",
    "falls": "A figure falls",
    "enters": "A place is entered",
    "taken": "A prop is picked up",
}
NOUNS = {
    "objectives": "objective", "triggers": "trigger", "places": "place", "props": "prop", "hazards": "hazard",
    "figures": "figure", "bring": "reinforcements", "ground": "new ground", "traits": "trait",
}  # fmt: skip
# A label and a line of help, by `Type.field`, or by the field alone.
_WORDS = {
    "name": ("Name", "What it is called. Whatever uses the name follows a change."),
    "notes": ("Notes", "A few words for the players."),
    "first": ("First turn", "With none, it is rolled for."),
    "p1": ("P1's force", "With no figures, it is the game's usual force."),
    "p2": ("P2's force", "With no figures, it is the game's usual force."),
    "origin": ("Origin", "A faction, or a warband from your library."),
    "briefing": ("Briefing", "What the players read before the battle."),
    "Mission.turns": ("Turn limit", "The battle ends after this turn."),
    "at_limit": ("Winner at the limit", "Who wins if nobody has by then. `points` goes by the game's own score."),
    "Mission.p1": ("P1's objectives", "A side with none wins only by stopping the other."),
    "Mission.p2": ("P2's objectives", "A side with none wins only by stopping the other."),
    "triggers": ("", "Something that happens once: words, reinforcements, new ground or new objectives."),
    "places": ("", "Named cells, for objectives and triggers. It is easier to mark one on the map."),
    "props": ("", "A thing to carry, to destroy or to be in the way."),
    "hazards": ("", "Ground that hits whoever ends a turn on it."),
    "Mission.figures": ("", "One that the mission adds to a side's own force."),
    "objectives": ("", "What this side must do to win."),
    "need": ("Needs", "All of its objectives, or any one of them."),
    "bonus": ("Bonus objective", "It decides nothing, but pays in a campaign."),
    "Hold.turns": ("For turns", "With 0, it must be held at the end."),
    "Survive.turns": ("Until turn", "With 0, to the end."),
    "Survive.figure": ("Figure", "With none, any of the side. Name a figure on the map to find it here."),
    "Escape.figure": ("Figure", "With one, only it leaves. Name a figure on the map to find it here."),
    "figure": ("Figure", "Name a figure on the map to find it here."),
    "count": ("How many", ""),
    "falls": ("Figure", "Name a figure on the map to find it here."),
    "enters": ("Place", ""),
    "taken": ("Prop", ""),
    "by": ("Only by", "With none, either side sets it off."),
    "say": ("Say", "A line for the players to read."),
    "bring": ("", "They are shown a turn before they come."),
    "ground": ("", "Other terrain in some cells."),
    "Trigger.p1": ("P1's new objectives", "In place of those that it had."),
    "Trigger.p2": ("P2's new objectives", "In place of those that it had."),
    "at": ("Where", "The nearest free cell to this."),
    "cells": ("Where", ""),
    "kind": ("Kind", "With none, the game's commonest."),
    "hurt": ("Hurt", "The Blood, lost lives or lost Strength that it starts with."),
    "lives": ("More lives", "With any, it is a boss."),
    "carried": ("Can be carried", "If not, it is in the way."),
    "only": ("Carried only by", "With none, either side can pick it up."),
    "hits": ("Hits to destroy", "With 0, it cannot be destroyed."),
    "starts": ("From turn", "The turn in which it appears."),
    "spreads": ("Spreads every", "By one cell, every so many turns. With 0, never."),
}


def _words(owner: Value, field: str) -> tuple[str, str]:
    return _WORDS.get(f"{type(owner).__name__}.{field}") or _WORDS.get(field, ("", ""))


def label(owner: Value, field: str) -> str:
    return _words(owner, field)[0] or field.replace("_", " ").capitalize()


def about(owner: Value, field: str) -> str:
    return _words(owner, field)[1]


def in_forms(mistake: str) -> str:
    """A mistake whose place is given as the forms have it, and not as the file does."""
    place, _, problem = mistake.partition(": ")
    if not place.startswith("at mission."):
        return mistake
    steps = [
        f"{NOUNS.get(field, field)} {int(index) + 1}" if index else field.upper() if field in PLAYERS else field
        for field, index in re.findall(r"\.([^.\[]+)(?:\[(\d{1,3})\])?", place)
    ]
    return f"In {', '.join(steps)}: {problem}"


def summary(value: Any) -> str:
    """Any part, in one line."""
    if isinstance(value, Goals):
        return (" and " if value.need == "all" else " or ").join(map(summary, value.objectives))
    if isinstance(value, tuple | dict):
        return ", ".join(map(summary, value))
    if not isinstance(value, Value):
        return "" if value is None else one_line(str(value))
    plain = ("name", "place", "prop", "figure", "kind", "side", "terrain", "trait", "say", "origin", "kit", "traits")
    words = []
    for field in value.__struct_fields__:
        if (inner := getattr(value, field)) is True:
            words.append(field)
        elif inner and field == "figures":
            words.append(f"figures {len(inner)}")
        elif inner and (field, inner) != ("count", 1) and not (isinstance(value, Recruit) and field == "facing"):
            words.append(summary(inner) if field in plain else f"{field.replace('cells', 'at')} {summary(inner)}")
    joint = "; " if isinstance(value, Trigger) else ", "
    return f"{value.__struct_config__.tag or ''} {joint.join(words)}".strip()
