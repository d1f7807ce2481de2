"""The descriptions in the tables, whose numbers are filled in so that they follow house rules."""

import re
from collections.abc import Mapping

_BLANK = re.compile(r"\{(\w+)(:\+)?\}")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?]) ")


def filled(text: str, numbers: Mapping[str, int]) -> str:
    """`{name}` becomes that number, and `{name:+}` has its sign. A sentence about a number that is 0 is left out."""

    def fill(blank: re.Match[str]) -> str:
        name, signed = blank.groups()
        return format(numbers[name], "+" if signed else "") if name in numbers else blank[0]

    sentences = _BETWEEN_SENTENCES.split(text)
    kept = [each for each in sentences if all(numbers.get(name) != 0 for name, _ in _BLANK.findall(each))]
    return _BLANK.sub(fill, " ".join(kept))
