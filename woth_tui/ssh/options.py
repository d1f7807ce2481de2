"""The options before a key in a list, read as sshd reads them. Each fault is a ValueError that names it."""

import calendar
import re
import socket
import time
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

QUOTED = r'"(?:\\"|[^"])*+"'  # the only escape is \"
SWITCHES = ("agent-forwarding", "port-forwarding", "pty", "touch-required", "user-rc", "verify-required")
FLAGS = {"restrict", "cert-authority"} | {no + name for name in (*SWITCHES, "x11-forwarding") for no in ("", "no-")}
ONLY_ONCE = ("command", "from", "principals")
_HOST, _PORT = r"(\[[^]]*\]|(?!\[)[^:/]*)[:/]", r"(?P<port>\*|\d+|[a-z][a-z\d-]*)"
# What these grant is never given here, but a malformed one spoils its line for sshd too.
FORMS = {
    "environment": r"\w+=.*",
    "permitopen": _HOST + _PORT,
    "permitlisten": f"({_HOST})?{_PORT}",
    "tunnel": r"\d{1,9}|(?i:any)",
}
VALUED = {*ONLY_ONCE, *FORMS, "expiry-time"}


@dataclass
class Options:
    names: set[str] = field(default_factory=set)
    origins: str | None = None  # from=
    expires: float = float("inf")
    terminal: bool = True
    touch: bool = True  # these two concern hardware keys alone
    verify: bool = False

    def objection(self, address: str) -> str:
        """Why the key may not come in from there now; empty if it may."""
        if self.expires < int(time.time()):
            return "its expiry-time has passed"
        if self.origins is not None and not _comes_from(address, self.origins):
            return f"its from= does not allow {address} (addresses are matched, never host names)"
        return ""


def read_options(text: str) -> Options:
    options = Options()
    for item in re.findall(rf'(?:{QUOTED}|[^,"]|")+', text):
        name, value = _name_and_value(item)
        if name in ONLY_ONCE and name in options.names:
            raise ValueError(f"{name}= is given twice")
        options.names.add(name)
        if name == "from":
            options.origins = value
            for pattern in value.split(","):
                _network(pattern.removeprefix("!"))
        elif name == "expiry-time":
            options.expires = min(options.expires, _moment(value))
        elif name in ("restrict", "no-pty", "pty"):
            options.terminal = name == "pty"
        elif name in ("touch-required", "no-touch-required"):
            options.touch = name == "touch-required"
        elif name in ("verify-required", "no-verify-required"):
            options.verify = name == "verify-required"
        elif name in FORMS and not _well_formed(name, value):
            raise ValueError(f"the value of {name}= is malformed")
    if "cert-authority" in options.names:
        raise ValueError("cert-authority is not supported: list each player's own key")
    if "principals" in options.names:
        raise ValueError("principals= is for certificates, which are not supported")
    return options


def _name_and_value(item: str) -> tuple[str, str]:
    typed, equals, value = item.partition("=")
    name = typed.lower() if typed.isascii() else typed
    if name not in FLAGS | VALUED:
        raise ValueError(f"unknown option {typed[:40]!r}")
    if name in FLAGS and equals:
        raise ValueError(f"{name} takes no value")
    if name in VALUED and not re.fullmatch(QUOTED, value):
        raise ValueError(f'{name} needs one value in straight double quotes: {name}="..."')
    return name, value[1:-1].replace('\\"', '"')


def _well_formed(name: str, value: str) -> bool:
    if not (found := re.fullmatch(FORMS[name], value, re.ASCII)):
        return False
    port = found.groupdict().get("port", "*")
    try:
        return port == "*" or 0 < (int(port) if port.isdigit() else socket.getservbyname(port, "tcp")) < 1 << 16
    except OSError:
        return False


def _moment(stamp: str) -> float:
    day = r"(\d{4})(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])"
    clock = r"(?:([01]\d|2[0-3])([0-5]\d)([0-5]\d|6[01])?)?"
    if not (found := re.fullmatch(f"{day}{clock}(Z|UTC)?", stamp, re.ASCII | re.IGNORECASE)):
        raise ValueError(f"expiry-time {stamp[:40]!r} is not YYYYMMDD[HHMM[SS]][Z]")
    *numbers, utc = found.groups()
    when = time.struct_time((*(int(number or 0) for number in numbers), 0, 0, -1))
    if when.tm_year < 1970:
        return 0
    return calendar.timegm(when) if utc else time.mktime(when)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """By the C library, as in sshd, so that 127.1 is an address. Nothing is looked up."""
    try:
        found = socket.getaddrinfo(text.encode(), None, flags=socket.AI_NUMERICHOST)
    except OSError:
        return None
    return ip_address(str(found[0][4][0]).partition("%")[0])


def _network(pattern: str) -> IPv4Network | IPv6Network | None:
    """None for a pattern that is matched as text."""
    if not pattern:
        raise ValueError("from= has an empty pattern")
    found = re.fullmatch(r"([^/*]+)(?:/(\d+))?", pattern, re.ASCII)
    if not found or (address := _address(found[1])) is None:
        return None
    try:
        return ip_network((address, int(found[2] or address.max_prefixlen)))
    except ValueError:
        raise ValueError(f"in from=, the mask of {pattern[:60]!r} does not fit its address") from None


def _comes_from(address: str, patterns: str) -> bool:
    """Some pattern must match, and none that starts with `!`."""
    if (client := _address(address)) is None:
        return False
    if isinstance(client, IPv6Address):
        client = client.ipv4_mapped or client

    def matches(pattern: str) -> bool:
        if network := _network(pattern):
            return client in network
        return fnmatchcase(str(client), pattern.lower().replace("[", "[[]"))  # only * and ? are wild

    matched = [pattern for pattern in patterns.split(",") if matches(pattern.removeprefix("!"))]
    return bool(matched) and not any(pattern.startswith("!") for pattern in matched)
