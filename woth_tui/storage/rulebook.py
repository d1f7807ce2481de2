"""Rulebooks are Markdown, read a section at a time."""

import re
from collections.abc import Iterable

from woth_tui.storage.content import Content

MISSIONS = "missions"  # the folder of the rulebook that every game shares
NOTICE = "**These are the rules as written.** The section *As written* says how the standard ones differ."


def split(text: str) -> dict[str, str]:
    """Each heading and the text under it, in order."""
    parts = re.split(r"^#+ (.+)$", text, flags=re.MULTILINE)
    return {heading: body.strip() for heading, body in zip(parts[1::2], parts[2::2], strict=True)}


def passage(words: str) -> re.Pattern[str]:
    """Finds these words however their lines are broken."""
    return re.compile(r"\s+".join(map(re.escape, words.split())))


def book(content: Content, folder: str, as_written: bool = False) -> str:
    text = content.text(f"{folder}/rulebook.md")
    if not as_written:
        return text
    for each in content.original(folder).rulebook:
        if found := passage(each.standard).search(text):
            before = text[: found.start()]
            text = (before + each.written if each.written else before.rstrip()) + text[found.end() :]
    title, _, rest = text.partition("\n")
    return f"{title}\n\n{NOTICE}\n{rest}"


def sections(content: Content, folder: str, as_written: bool = False) -> dict[str, str]:
    return split(book(content, folder, as_written))


def books(content: Content, first: Iterable[str], as_written: str = "") -> dict[str, str]:
    """Every rulebook by its folder, starting with these. `as_written` names the one, if any, to give that way."""
    found = sorted(path.parent.name for path in content.root.glob("*/rulebook.md"))
    return {folder: book(content, folder, folder == as_written) for folder in (*first, *found) if folder in found}
