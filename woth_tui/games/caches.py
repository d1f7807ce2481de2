"""Freeing what the games have worked out about figures and positions."""

import sys


def clear_caches() -> None:
    """For when a battle is left. A campaign's figures change after each, so its old entries would only pile up."""
    for name, module in list(sys.modules.items()):
        if name.startswith(f"{__package__}."):
            for value in list(vars(module).values()):
                if hasattr(value, "cache_clear") and value.__module__ == name:
                    value.cache_clear()
