"""Asking someone invited for their code. It is done in the server, so that no process starts for a stranger."""

import codecs
import logging
import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, ip_network

from woth_tui.errors import FileError, UserError
from woth_tui.lobby.invitations import CODE_LENGTH, GROUP, GROUPS, Invitations, WrongCode, plain_code
from woth_tui.lobby.players import fingerprint
from woth_tui.ssh.flow import Allowance
from woth_tui.text import plural

log = logging.getLogger(__name__)

TRIES = 3  # on one connection
BURST, SECONDS_EACH = 10, 60  # wrong tries at one name from one address: so many at once, then one in this time
MOST_GUESSERS = 10_000  # remembered
MOST_TYPED = 4096  # bytes at one prompt, which bounds its echo too
NO_CODE = "No code was given. Connect again when you have it."
_CODE = re.compile(rf"\b(?:\w{{{GROUP}}}[ -]?){{{GROUPS}}}\b")
_ESCAPE = re.compile(r"\x1b(\[[0-?]*[ -/]*|O)?")  # a sequence that has yet to end


def without_codes(text: str) -> str:
    """For the log, as a code may be given in place of a name."""
    return _CODE.sub("(a code?)", text)


@contextmanager
def discreetly() -> Iterator[None]:
    """A file's error names the host's folders, so it is for the log alone."""
    try:
        yield
    except FileError as error:
        log.error("%s", error)
        raise UserError("The server cannot read or write its record of that name. Tell the host.") from error


class Guesses:
    """Wrong tries are held against their address and never against the invitation, which nobody can then spoil."""

    def __init__(self) -> None:
        self._allowances: dict[tuple[str, str], Allowance] = {}

    def of(self, name: str, address: str) -> Allowance:
        with suppress(ValueError):
            long = IPv6Address(address)
            address = str(long.ipv4_mapped or ip_network((int(long), 64), strict=False))  # one household has a /64
        allowance = self._allowances.pop((name, address), None) or Allowance(1 / SECONDS_EACH, BURST)
        self._allowances[name, address] = allowance
        if len(self._allowances) > MOST_GUESSERS:
            del self._allowances[next(iter(self._allowances))]
        return allowance


class Invitee:
    """A connection that has proved its key, under a name that an invitation keeps."""

    def __init__(self, name: str, key: str, address: str, invitations: Invitations, guesses: Guesses) -> None:
        self.name, self.key, self.address = name, key, address
        self.invitations, self.guesses = invitations, guesses
        self.joined = False
        self._tries_left = TRIES

    def welcome(self) -> str:
        return f"Welcome, {self.name}. Your key will do.\r\nType or paste the code from the host, then press Enter."

    def offer(self, typed: str) -> None:
        """Raises WrongCode if they may try again, and any other UserError if not."""
        allowance = self.guesses.of(self.name, self.address)
        if not self._tries_left:
            raise UserError(f"Too many wrong codes: the limit is {TRIES} on one connection.")
        if wait := allowance.wait_for(1):
            raise UserError(
                f"Too many wrong codes from your address. Try again in {plural(math.ceil(wait), 'second')}."
            )
        try:
            with discreetly():
                self.invitations.accept(self.name, typed, self.key)
        except WrongCode as error:
            allowance.spend(1)
            self._tries_left -= 1
            log.warning("wrong code for %s from %s, with the key %s", self.name, self.address, fingerprint(self.key))
            if not self._tries_left:
                raise UserError("Too many wrong codes. Check yours with the host, then connect again.") from error
            length = "" if len(plain_code(typed)) == CODE_LENGTH else f" It has {CODE_LENGTH} letters and digits."
            raise WrongCode(f"{error}{length} {plural(self._tries_left, 'try', 'tries')} left.") from error
        self.joined = True
        log.info(
            "%s accepted their invitation from %s, with the key %s", self.name, self.address, fingerprint(self.key)
        )


class Prompt:
    """The least of line editors, as the client's terminal is raw: echo, Backspace, Ctrl+U, and Ctrl+C to leave."""

    def __init__(self, show: Callable[[bytes], None]) -> None:
        self._show = show
        self._decoder = codecs.getincrementaldecoder("utf-8")("ignore")
        self._line = self._escape = ""
        self._typed = 0

    def say(self, text: str) -> None:
        self._show(f"{text}\r\n".encode())

    def ask(self, text: str) -> None:
        self._show(f"{text}\r\nInvitation code: ".encode())

    def lines(self, keys: bytes) -> Iterator[str]:
        """Those that these keys complete. A blank one is no try, so neither is the second half of a CR LF."""
        self._typed += len(keys)
        if self._typed > MOST_TYPED:
            self.say("")
            raise UserError("That is too long to be a code. Connect again, and paste the code alone.")
        for key in self._decoder.decode(keys):
            if key in "\x03\x04":
                self.say("")
                raise UserError(NO_CODE)
            if key not in "\r\n":
                self._edit(key)
            elif plain_code(self._line):
                line, self._line, self._escape = self._line, "", ""
                self.say("")
                yield line

    def _edit(self, key: str) -> None:
        if self._escape or key == "\x1b":  # an arrow, or the marks round a paste
            alone = self._escape == "\x1b"
            self._escape = self._escape + key if _ESCAPE.fullmatch(self._escape + key) else ""
            if self._escape or not alone:
                return
        if key in "\x7f\b\x15\x17":
            kept = self._line[:-1] if key in "\x7f\b" else ""
            self._show(b"\b \b" * (len(self._line) - len(kept)))
            self._line = kept
        elif key.isprintable():
            self._line += key
            self._show(key.encode() if key.isascii() else b"?" if key.isalnum() else b"-")  # one column, to rub out
