"""Rulebooks are Markdown, read a section at a time."""

import re
from collections.abc import Iterable

from woth_tui.storage.content import Content

MISSIONS = "missions"  # the folder of the rulebook that every game shares


def split(text: str) -> dict[str, str]:
    """Each heading and the text under it, in order."""
    parts = re.split(r"^#+ (.+)$", text, flags=re.MULTILINE)
    return {heading: body.strip() for heading, body in zip(parts[1::2], parts[2::2], strict=True)}


def sections(content: Content, folder: str) -> dict[str, str]:
    return split(content.text(f"{folder}/rulebook.md"))


def books(content: Content, first: Iterable[str]) -> dict[str, str]:
    """Every rulebook by its folder, starting with these."""
    found = sorted(path.parent.name for path in content.root.glob("*/rulebook.md"))
    return {folder: content.text(f"{folder}/rulebook.md") for folder in (*first, *found) if folder in found}
