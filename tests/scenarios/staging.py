"""Small missions for the tests of how one is shown."""

import json

from tests.ui.harness import new_match

ERRAND = {
    "briefing": "Fetch the fire, and mind your fingers.",
    "turns": 8,
    "places": {"the cave": ["A1-X2"], "the bridge": ["P9-R11"]},
    "props": [{"name": "the fire", "at": "L6", "carried": True}, {"name": "the idol", "at": "E8", "hits": 2}],
    "hazards": [{"name": "lava", "cells": ["H5-H6"], "spreads": 2}],
    "figures": [{"side": "p2", "name": "Tusker", "at": "T18", "lives": 2}],
    "p1": {
        "objectives": [{"kind": "carry", "prop": "the fire", "place": "the cave"}],
        "bonus": {"kind": "slay", "figure": "Tusker"},
    },
    "p2": {"objectives": [{"kind": "hold", "place": "the bridge", "turns": 6}]},
    "triggers": [
        {"taken": "the fire", "say": "Somebody has noticed."},
        {"turn": 3, "bring": [{"side": "p2", "at": "D20", "count": 2}]},
    ],
}


def staged(home, seats=("human", "normal"), mog="L4", manual_dice=False, **changes):
    """A W.O.T.H match in which Mog, of p1, is first to play and far from any enemy."""
    scenario = {
        "format": "woth-scenario", "version": 2, "game": "woth", "name": "Errand", "first": "p1",
        "p1": {"name": "Ash", "figures": [{"name": "Mog", "at": mog}]},
        "p2": {"name": "Bog", "figures": [{"name": "Zug", "at": "L23"}]},
        "mission": ERRAND | changes,
    }  # fmt: skip
    (home.root / "scenarios").mkdir(parents=True, exist_ok=True)
    (home.root / "scenarios" / "errand.json").write_text(json.dumps(scenario))
    return new_match(home, seats=seats, options={"scenario": "Errand"}, manual_dice=manual_dice)


def to_rush(match):
    """Play on, doing as little as possible, to where p1's figure is asked for a cell."""
    while not (match.play.step.tag == "rush" and match.player == 0):
        idle = [text for text in match.options if text in ("stay", "end", "none", "neither")]
        wanted = match.player == 0 and match.play.pos.phase.lower() == "rush"
        match.answer(idle[0] if idle and not wanted else match.options[0], match.number)
    return match


def rush(match, cell):
    to_rush(match).answer(cell, match.number)
    return match
