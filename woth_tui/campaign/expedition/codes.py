"""A land's code, such as WOTH-7K3Q-X9MA: its game, its number and a check, in Crockford's base 32."""

import re
from datetime import UTC, date, datetime

from woth_tui.campaign.definition import Definition
from woth_tui.campaign.expedition.land import LANDS
from woth_tui.engine.dice import derive
from woth_tui.errors import UserError
from woth_tui.games.catalogue import GAMES
from woth_tui.text import fold, one_line

DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LENGTH = 8  # six for the number, and two for the check
CHECK_BITS = 10
PRIME = 1021  # so that no one wrong character, and no two swapped, gives another good code
_LOOKALIKES = str.maketrans("OIL", "011")


def _digits(game: str, number: int) -> str:
    value = number << CHECK_BITS
    value += (derive(0, "code", game) - value) % PRIME
    return "".join(DIGITS[value >> 5 * place & 31] for place in reversed(range(LENGTH)))


def write(game: str, number: int) -> str:
    digits = _digits(game, number)
    return f"{game.upper()}-{digits[:4]}-{digits[4:]}"


def of(definition: Definition) -> str:
    """Empty unless its land was rolled."""
    land = definition.land
    return write(definition.game, land.number) if definition.expedition and land and land.number is not None else ""


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", fold(text)).upper().translate(_LOOKALIKES)


def read(game: str, typed: str) -> int:
    """The land's number. Letter case, punctuation and the game's name in front may all be left out."""
    bare = _bare(typed)
    prefix, digits = bare[:-LENGTH], bare[-LENGTH:]
    if len(digits) == LENGTH and set(digits) <= set(DIGITS):
        number = sum(DIGITS.index(digit) << 5 * place for place, digit in enumerate(reversed(digits))) >> CHECK_BITS
        owners = [each for each in GAMES if prefix in ("", _bare(each)) and _digits(each, number) == digits]
        if game in owners:
            return number
        if owners:
            raise UserError(f"that code is for an expedition of {GAMES[owners[0]].title}, not of {GAMES[game].title}.")
    example = write(game, derive(0, "example") % LANDS)
    raise UserError(f"the code '{one_line(typed)[:40]}' has a mistake in it. A code looks like {example}.")


def today() -> date:
    return datetime.now(UTC).date()


def land_of_the_day(game: str) -> int:
    return derive(0, "land of the day", game, today().isoformat()) % LANDS
