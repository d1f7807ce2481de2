"""Naming the slip that stopped a parser, in the words of whoever typed the file."""

import json
import re
import tomllib

_CURLY = "a curly quote; use straight ones, as in a plain text editor"
_QUOTES = "[\u201c-\u201f\u2018-\u201b\u00ab\u00bb]"
_UNQUOTED = 'text needs straight double quotes, "like this"'
# Each pattern is tried at the place where the parser stopped.
_EITHER = {
    _QUOTES: _CURLY,
    "[\u00a0\u2000-\u200d\u202f\u2060\u3000\ufeff]": "a special or invisible space; retype it as an ordinary one",
    "[\u2010-\u2015\u2212]": "a typographic dash; use the plain -",
    "```": "a Markdown fence; delete the lines with ```",
    r"(True|False|TRUE|FALSE)\b": "write true and false in small letters",
    r"(?<=\d),\d|(?<=\d,)\d|\.\d": "write a decimal number as 0.5",
    r"\\|(?<=\\)|(?<=\\.)": "a lone backslash; write it twice",
}
_JSON = {
    r"//|/\*|#": "a comment, which JSON does not allow; delete it",
    r",\s*[\]}]": "a trailing comma, which JSON does not allow; delete it",
    r"(?<=,)\s*,": "a comma too many",
    "'": "single quotes; JSON needs double ones",
    "=": "JSON has : between a key and its value, not =",
    r"(?!(?i:true|false)\b|null\b)[^\W\d]": _UNQUOTED,
}
_TOML = {
    r"//|/\*|;": "a comment must start with # in TOML",
    ":": "TOML has = between a key and its value, not :",
    r"(?<=,)\s*}|,\s*(#|$)": "a trailing comma, which TOML allows only in a [list]; delete it",
}
# What the parsers' own messages mean, where the place does not tell.
_MEANINGS = {
    "Expecting ',' delimiter": "a comma or a closing bracket is missing before this",
    "Expecting ':' delimiter": "a colon is missing after the key",
    "Invalid control character": "a closing quote is missing, or there is a tab or line break inside the quotes",
    "Extra data": "there is more after the last closing brace",
    "Illegal character '\\n'": "a closing quote is missing",
    "Cannot overwrite a value": "this key is given twice",
    "Cannot declare": "this table is given twice",
    "Unclosed array": "a comma or a closing ] is missing before this",
    "Unclosed inline table": "a comma or a closing } is missing; a { table } must be on one line",
    "Expected '=' after a key": "a key needs = and a value after it, and cannot contain spaces",
    "Invalid value": f"a value is missing or mistyped; {_UNQUOTED}",
}


def in_json(text: str, error: json.JSONDecodeError) -> str:
    if not text[error.pos :].strip() or error.msg.startswith("Unterminated") or "{" not in text:
        return f"damaged, or not JSON: {error}"
    return _named(text, error.pos, error.msg, _JSON) or f"damaged, or not JSON: {error}"


def in_toml(text: str, error: tomllib.TOMLDecodeError) -> str:
    at = len(text)
    if place := re.search(r"\(at line (\d+), column (\d+)\)$", str(error)):
        at = sum(len(row) + 1 for row in text.split("\n")[: int(place[1]) - 1]) + int(place[2]) - 1
    return _named(text, at, str(error), _TOML) or f"damaged, or not TOML: {error}"


def _named(text: str, at: int, message: str, slips: dict[str, str]) -> str:
    before = text[:at].rstrip(" \t\n")
    if before.endswith(",") and text[at : at + 1] in ("]", "}", ","):  # the slip is the comma, maybe a line above
        at = len(before) - (slips is _JSON and text[at] != ",")
    row = text.count("\n", 0, at)
    found = [slip for pattern, slip in (slips | _EITHER).items() if re.compile(pattern, re.MULTILINE).match(text, at)]
    if text[at : at + 1] == "\n" and re.search(_QUOTES, text[text.rfind("\n", 0, at) + 1 : at]):
        found.append(_CURLY)  # it was meant to close a straight one
    found += [meaning for start, meaning in _MEANINGS.items() if message.startswith(start)]
    return f"line {row + 1}: {found[0]}" if found else ""
