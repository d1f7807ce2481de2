"""Names and words: making what people type safe to show, compare and fit."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from fractions import Fraction
from functools import lru_cache
from itertools import chain, product
from string import ascii_lowercase

from rich.cells import cell_len, set_cell_size

from woth_tui.errors import UserError

NAME_LIMIT = 40
# C0 and C1 controls, line separators, direction overrides, lone surrogates and non-characters.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff\ufffe\uffff]")

_NOT_A_TO_Z = re.compile("[^a-z]")


def clean(text: str) -> str:
    """Drop everything that a terminal would obey rather than show. Line breaks stay."""
    return _UNSAFE.sub("", text.replace("\t", " "))


def one_line(text: str) -> str:
    return " ".join(clean(text).split())


def tidy_name(text: str) -> str:
    return unicodedata.normalize("NFC", one_line(text))[:NAME_LIMIT].strip()


def fold(name: str) -> str:
    """The form in which names are compared: `Heavy  Armour`, `heavy_armour` and `heavy-armour` are one."""
    return _fold(name) if len(name) <= NAME_LIMIT else _fold.__wrapped__(name)  # long texts are not worth keeping


@lru_cache(4096)
def _fold(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", name).casefold().strip())


def pick(typed: str, choices: Iterable[str], what: str) -> str:
    """The choice that was meant, or an error that lists the valid ones."""
    if isinstance(choices, dict) and typed in choices:  # or checking a large file would take the square of its size
        return typed
    known = {fold(choice): choice for choice in choices}
    if fold(typed) in known:
        return known[fold(typed)]
    close = get_close_matches(fold(typed)[:60], known, n=1)
    guess = f" Did you mean {known[close[0]]}?" if close else ""
    valid = f"Choose from: {some(list(known.values()), 30)}." if known else "There are none."
    raise UserError(f"unknown {what} '{one_line(typed)[:60]}'.{guess} {valid}")


def some(words: Sequence[str], most: int) -> str:
    shown = ", ".join(words[i] for i in range(min(most, len(words))))
    return shown if len(words) <= most else f"{shown} and {len(words) - most} more"


def fit(text: str, width: int) -> str:
    """Pad or cut to exactly `width` terminal columns."""
    return set_cell_size(text, max(width, 0))


def cut(text: str, width: int) -> str:
    return text if cell_len(text) <= width else fit(text, width).rstrip()


def shortened(name: str, width: int) -> str:
    """A name that fits: whole, or its first words, or as a last resort its first letters and a full stop."""
    if cell_len(name) <= width:
        return name
    words = cut(name, width + 1).rpartition(" ")[0].rstrip()
    return words if cell_len(words) > 3 else cut(name, width - 1) + "."


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count} {noun if count == 1 else nouns or noun + 's'}"


def percent(chance: Fraction | float) -> str:
    """Never rounds a possibility to 0% or a doubt to 100%."""
    whole = round(chance * 100)
    if whole == 0 and chance > 0:
        return "<1%"
    return ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def labels(names: Iterable[str], taken: Iterable[str] = ()) -> list[str]:
    """A distinct two-letter label for each name. Having no digit, none looks like a cell."""
    used, result = set(taken), []
    for name in names:
        letters = _NOT_A_TO_Z.sub("", unicodedata.normalize("NFKD", name).lower()) or "x"
        label = letters[:2]
        if len(label) < 2 or label in used:
            pairs = chain(product(letters[0], letters[1:] + ascii_lowercase), product(ascii_lowercase, repeat=2))
            label = next(a + b for a, b in pairs if a + b not in used)
        result.append(label)
        used.add(label)
    return result
