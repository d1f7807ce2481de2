"""What a terminal can show, guessed from its environment. Local and SSH play share this one rule."""

import os
import re
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

Colours = Literal["none", "16", "256"]

# New terminals keep appearing and all have 256 colours, so it is the old ones that are listed.
_ANTIQUE = re.compile(r"dumb|unknown|vt\d+.*")
_COLOURLESS = re.compile(r".*-(m|mono)")
_SIXTEEN = re.compile(
    r"xterm|screen([.-].*)?|rxvt|(linux|cons\d|wsvt|ansi|pcansi|cygwin|sun|hurd|eterm).*|xterm-(r\d|old)|.*-(8|16|88)?color"
)
_PYTHONS_OWN = ("C.UTF-8", "C.utf8", "UTF-8")


class Guess(NamedTuple):
    colours: Colours
    ascii_only: bool


def guess(environment: Mapping[str, str]) -> Guess:
    term = environment.get("TERM", "").lower()
    # Many SSH clients send no locale, and nearly all of those can show UTF-8.
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "UTF-8")
    utf8 = re.search("utf-?8", locale, re.IGNORECASE)
    return Guess(_colours(term, environment), ascii_only=not utf8 or bool(_ANTIQUE.fullmatch(term)))


def _colours(term: str, environment: Mapping[str, str]) -> Colours:
    if environment.get("NO_COLOR") or _ANTIQUE.fullmatch(term) or _COLOURLESS.fullmatch(term):
        return "none"
    if environment.get("COLORTERM", "").strip().lower() in ("truecolor", "24bit") or "256" in term:
        return "256"
    return "16" if _SIXTEEN.fullmatch(term) else "256"


def starting_environment() -> dict[str, str]:
    """This process's environment as the player gave it. In the C locale, Python overwrites LC_CTYPE as it starts."""
    environment = dict(os.environ)
    if environment.get("LC_CTYPE") not in _PYTHONS_OWN or environment.get("PYTHONCOERCECLOCALE") == "0":
        return environment
    try:
        given = re.search(rb"(?:^|\0)LC_CTYPE=([^\0]*)", Path("/proc/self/environ").read_bytes())
        environment["LC_CTYPE"] = os.fsdecode(given[1]) if given else ""
    except OSError:
        if sys.flags.utf8_mode:  # which the C locale also turns on
            del environment["LC_CTYPE"]
    return environment
