"""Work that the program does once in a run, and that thousands of tests would each do again.

Only successes are remembered, by everything that they depend on, and no test is given another's data to change.
Tests that start the real program go without these, and WOTH_NO_SHORTCUTS=1 makes all tests do so.
"""

import marshal
import os
import pickle
import tomllib
from functools import lru_cache
from pathlib import Path

from textual.css.stylesheet import Stylesheet

from woth_tui.scenarios.library import ScenarioLibrary
from woth_tui.storage import formats

FORCES = ("warbands", "councils")  # a player's own can stand in for those that a scenario names


def take():
    os.fsync = os.fstat  # each answer is saved, and only a power cut could tell whether the disk was waited for
    tomllib.loads = _parsing_once(tomllib.loads)
    formats.tidy = _tidying_once(formats.tidy)
    ScenarioLibrary._checked = _checking_once(ScenarioLibrary._checked)
    Stylesheet._parse_rules = _styling_once(Stylesheet._parse_rules)


def _parsing_once(loads):
    @lru_cache(256)
    def pickled(text):
        return pickle.dumps(loads(text))

    return lambda text, **options: loads(text, **options) if options else pickle.loads(pickled(text))


def _tidying_once(tidy):
    @lru_cache(512)
    def pickled(data, kind):
        return pickle.dumps(tidy(marshal.loads(data), kind, None))

    def once(raw, kind, sizes=None):
        try:
            data = marshal.dumps(raw, 2)  # the last version that writes equal data alike, whatever parts it shares
        except ValueError:  # not plain data
            return tidy(raw, kind, sizes)
        return pickle.loads(pickled(data, kind)) if sizes is None else tidy(raw, kind, sizes)

    return once


def _checking_once(checked):
    """A ready-made scenario is as sound in one home without house rules or forces as in another."""
    sound = set()

    def once(library, scenario, source):
        home = library.home
        ready_made = isinstance(source, Path) and source.parent == library.ready_made
        own = [home.content.house, *(home.root / folder for folder in FORCES)]
        if not ready_made or any(folder and os.path.lexists(folder) for folder in own):
            return checked(library, scenario, source)
        if source not in sound:
            checked(library, scenario, source)
            sound.add(source)
        return scenario

    return once


def _styling_once(parse_rules):
    """Textual remembers parsed CSS only for the life of one app."""
    parsed = {}

    def once(stylesheet, *source, **options):
        key = (source, *options.items(), *stylesheet._variables.items())
        if key not in parsed:
            parsed[key] = parse_rules(stylesheet, *source, **options)
        return parsed[key]

    return once
