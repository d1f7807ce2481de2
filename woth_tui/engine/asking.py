"""How a seat likes to be asked. It decides which optional questions are put, and is no part of the position."""

from typing import Literal

from woth_tui.engine.values import Value


class Asking(Value, frozen=True, cache_hash=True):
    on_request: bool = False  # optional questions are put only when the player asks for them
    hushed: bool = False  # none are, for the rest of this turn
    asked: Literal["no", "useful", "legal", "enough"] = "no"  # which the player has asked for, until their next turn


USUAL = Asking(), Asking()
