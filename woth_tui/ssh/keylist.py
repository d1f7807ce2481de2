"""The one reader of public keys: OpenSSH's authorized_keys format, and the forms that keys arrive in.

A key is mended only where that cannot lose a restriction. Whatever else is wrong is noted with its line's number.
"""

import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import asyncssh

from woth_tui.ssh.options import FLAGS, QUOTED, Options, read_options

LEAST_RSA_BITS = 1024
MOST_PIECES = 100  # of a wrapped key; the longest has 44 at 64 columns

_TYPE = r"(?:sk-)?(?:ssh|ecdsa|rsa)-[\w@.-]{1,60}"
_ENTRY = re.compile(rf'(?:(?P<options>(?:{QUOTED}|[^ "])++) +)??(?P<type>{_TYPE})(?: +(?P<rest>.*))?')
_SOME_KEY = re.compile(rf"{_TYPE} +AAAA|-- ?BEGIN ")
_BASE64 = re.compile(r"[A-Za-z0-9+/]+=*|=+")
_BEGIN = re.compile(r"-{4,5} ?BEGIN [A-Z0-9 ]+-{4,5}|PuTTY-User-Key-File-\d.*")
_END = re.compile(r"-{4,5} ?END [A-Z0-9 ]+-{4,5}")
_HEADER = re.compile(r"[\w-]+:")
_WIDE_STARTS = {
    "utf-32-le": rb"\xff\xfe\0\0|[^\0]\0\0\0",
    "utf-32-be": rb"\0\0\xfe\xff|\0\0\0[^\0]",
    "utf-16-le": rb"\xff\xfe|[^\0]\0",
    "utf-16-be": rb"\xfe\xff|\0[^\0]",
}


class Line(NamedTuple):
    number: int
    text: str


@dataclass(frozen=True)
class Entry:
    line: int
    key: str  # as `key_text` gives it
    options: Options


@dataclass
class KeyList:
    lines: list[Line]
    entries: list[Entry] = field(default_factory=list)
    problems: list[Line] = field(default_factory=list)


def key_text(key: asyncssh.SSHKey) -> str:
    """The type and the key, without any comment."""
    return " ".join(key.export_public_key().decode(errors="replace").split()[:2])


def read_keys(data: bytes) -> KeyList:
    found = KeyList([Line(number, _plain(text)) for number, text in enumerate(_decoded_lines(data), 1)])
    waiting = deque(line for line in found.lines if line.text)
    stray_options = False
    while waiting:
        number, text = waiting.popleft()
        if text.startswith("#"):
            continue
        count = len(waiting)
        try:
            if _BEGIN.fullmatch(text):
                key, options, comment = _block(text, waiting), Options(), ""
            else:
                key, options, comment = _one_line(text, waiting)
            # sshd takes a whole line on its own merits. One that it would not take may have lost its options.
            if stray_options and (len(waiting) < count or _BEGIN.fullmatch(text)):
                raise ValueError("options stand above this key; put them and the key on one line")
            found.entries.append(entry := Entry(number, key, options))
            found.problems += [Line(number, remark) for remark in _remarks(entry, comment)]
        except ValueError as error:
            found.problems.append(Line(number, f"{error}; skipped"))
        stray_options = _only_options(text)
    return found


def _decoded_lines(data: bytes) -> Iterator[str]:
    """Each line has its own encoding, since a list is joined from files that were saved on different systems."""
    patterns = {encoding: _line_pattern(encoding) for encoding in (*_WIDE_STARTS, "utf-8")}
    at = 0
    while at < len(data):
        encoding = next((name for name, start in _WIDE_STARTS.items() if re.match(start, data[at : at + 4])), "utf-8")
        found = patterns[encoding].match(data, at)
        assert found
        at = found.end()
        try:
            yield found[1].decode(encoding)
        except UnicodeDecodeError:
            yield found[1].decode("cp1252" if encoding == "utf-8" else encoding, errors="replace")


def _line_pattern(encoding: str) -> re.Pattern[bytes]:
    cr, lf = (re.escape(end.encode(encoding)) for end in "\r\n")
    width = len(" ".encode(encoding))
    narrow = rb"|(?=[ -~\r\n]{32})" if width > 1 else b""  # a wide file had no last newline, and a narrow follows
    character = rb".(?:(?!\n[ -~]{32}).){0,%d}+" % (width - 1)  # one cut short takes nothing from the next line
    return re.compile(rb"(?s)((?:%b)*?)(?:(?:%b){0,2}%b|%b|\Z%b)" % (character, cr, lf, cr, narrow))


def _plain(text: str) -> str:
    """Without the odd spaces and invisible marks that mail, chat and editors add."""
    if not (text.isascii() and text.isprintable()):
        text = "".join(" " if c.isspace() else c for c in text if c != "\0" and unicodedata.category(c) != "Cf")
    return text.strip()


def _only_options(text: str) -> bool:
    return not _SOME_KEY.search(text) and ('"' in text or re.split("[ ,]", text)[0].lower() in FLAGS)


def _one_line(text: str, waiting: deque[Line]) -> tuple[str, Options, str]:
    """The key, its options and its comment."""
    if not (found := _ENTRY.fullmatch(text)):
        raise ValueError(_why_no_key(text))
    kind = "ssh-rsa" if found["type"] in ("rsa-sha2-256", "rsa-sha2-512") else found["type"]
    if "-cert-" in kind:
        raise ValueError("this is a certificate, which is not supported; use the plain .pub file")
    key, comment = _unwrapped(kind, found["rest"] or "", waiting)
    options = read_options(found["options"] or "")
    if options.verify and kind.startswith("sk-"):
        raise ValueError("verify-required is not supported")
    return _strong(key), options, comment


def _why_no_key(text: str) -> str:
    if _only_options(text):
        return "options with no key; they do not apply to the next line"
    if not (key := _SOME_KEY.search(text)):
        return "a key's type is missing, or this is part of a key" if text.startswith("AAAA") else "not a public key"
    if text[: key.start()].replace('\\"', "").count('"') % 2:
        return "a quote is not closed"
    return "what stands before the key is not options, which are joined by commas with no spaces"


def _unwrapped(kind: str, rest: str, waiting: deque[Line]) -> tuple[asyncssh.SSHKey, str]:
    """A key knows its own length, so pieces are added until it is whole. Returns the comment too."""
    body, words, taken = "", deque(rest.split()), 0
    for _ in range(MOST_PIECES):
        if not words and taken < len(waiting) and not _SOME_KEY.search(waiting[taken].text):
            words.extend(waiting[taken].text.split())
            taken += 1
        if not words or not _BASE64.fullmatch(words[0]):
            break
        body += words.popleft()
        if (key := _imported(f"{kind} {body}")) and key_text(key) == f"{kind} {body}":
            for _ in range(taken):
                waiting.popleft()
            return key, " ".join(words)
    if _SOME_KEY.search(rest):
        raise ValueError("two keys are joined with no newline between them")
    raise ValueError(f"not a public key of type {kind}: it is cut short, altered or of another type")


def _block(begin: str, waiting: deque[Line]) -> str:
    """RFC 4716, PEM or PuTTY's own form. One that lacks its end takes no line that could be another key."""
    body, end, continued = [], "", False
    while waiting and not end:
        number, text = waiting[0]
        if found := _END.match(text):
            end = found[0]
        elif _HEADER.match(text) or (continued and not _SOME_KEY.search(text)):
            continued = text.endswith("\\")
        elif _BASE64.fullmatch(text):
            body.append(text)
        else:
            break
        waiting.popleft()
        if end and (joined := text[len(end) :].strip()):
            waiting.appendleft(Line(number, joined))
    if "PRIVATE" in begin or begin.startswith("PuTTY"):
        raise ValueError("this is a private key, which must stay secret; ask for the public half of a new one")
    if not (key := _imported("\n".join((begin, *body, end, "")))):
        raise ValueError("the key that begins here is cut short or altered, or is not a public key")
    return _strong(key)


def _imported(text: str) -> asyncssh.SSHKey | None:
    try:
        return asyncssh.import_public_key(text)
    except (ValueError, OverflowError):
        return None


def _strong(key: asyncssh.SSHKey) -> str:
    if key.algorithm == b"ssh-dss":
        raise ValueError("DSA keys are too weak, and sshd refuses them too")
    if key.algorithm == b"ssh-rsa" and getattr(key.pyca_key, "key_size", 0) < LEAST_RSA_BITS:
        raise ValueError(f"an RSA key needs at least {LEAST_RSA_BITS} bits")
    return key_text(key)


def _remarks(entry: Entry, comment: str) -> Iterator[str]:
    if _SOME_KEY.search(comment):  # where the comment ends and that key's options begin cannot be told
        yield "a second key is in the first one's comment, and is not admitted; give it a line of its own"
    if entry.key.startswith("sk-") and not entry.options.touch:
        yield "no-touch-required is not supported, so this key works only with a touch"
