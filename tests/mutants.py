"""Damaging a file's data in small, seeded ways, as a slip of the hand or a careless tool would."""

import copy

from woth_tui.engine.dice import Stream

ODD = (None, True, 0, 1, -1, 2, 30, 999, 10**30, 0.5, "", "x", "A1", "[/]\x1b[2J石", [], {}, [[]], {"x": 1})


def places(raw):
    """Each (container, key) in some raw data."""
    for key, value in raw.items() if isinstance(raw, dict) else enumerate(raw):
        yield raw, key
        if isinstance(value, dict | list):
            yield from places(value)


def mutant(raw, seed, toml=False):
    """A copy with one change, and what the change was. Most keep the type, since those get furthest."""
    whim, raw = Stream(seed, "mutant"), copy.deepcopy(raw)
    everywhere = list(places(raw))
    holder, key = whim.pick(everywhere)
    old, kind = holder[key], whim.below(6)
    if kind == 0:
        del holder[key]
        return raw, f"deleted {key!r}: {str(old)[:80]}"
    if kind == 1:
        new = whim.pick(ODD[toml:])
    elif type(old) is bool:
        new = not old
    elif type(old) is int and kind < 5:
        new = whim.pick((0, 1, old - 1, old + 1, old * 2, 30))
    elif type(old) is list and old and kind < 5:
        new = whim.pick(([], old[:1], old[::-1], [*old, whim.pick(old)], old * 9))
    else:
        alike = [(k, h[k]) for h, k in everywhere if type(h[k]) is type(old)]
        new = whim.pick([value for k, value in alike if k == key and value != old] or [value for _, value in alike])
    holder[key] = copy.deepcopy(new)
    return raw, f"changed {key!r} from {str(old)[:80]} to {str(new)[:80]}"
