"""Freeing what the games have worked out about figures and positions."""

import sys
from functools import cache
from typing import Any


@cache
def _caches_in(module: str) -> list[Any]:
    """Those with a size limit. One with none holds a table that every battle shares."""
    found = (value for value in vars(sys.modules[module]).values() if hasattr(value, "cache_clear"))
    return [value for value in found if value.__module__ == module and value.cache_parameters()["maxsize"]]


def clear_caches() -> None:
    """For when a battle is left. A campaign's figures change after each, so its old entries would only pile up."""
    for module in [name for name in sys.modules if name.startswith(f"{__package__}.") and name != __name__]:
        for each in _caches_in(module):
            each.cache_clear()
