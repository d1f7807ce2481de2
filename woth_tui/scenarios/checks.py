"""A mission's mistakes, each named by its place in the file."""

from typing import Any


def check_mission(pos: Any, rules: Any) -> None:
    """Raise UserError for the first mistake in a starting position's mission."""


def check_progress(pos: Any, rules: Any) -> None:
    """Raise UserError if the mission in a save makes no sense."""
