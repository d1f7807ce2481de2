"""The battle screen's keys, as data. Settings may give any action other keys."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from textual import events

from woth_tui.errors import UserError
from woth_tui.text import one_line, pick
from woth_tui.ui.terminal.internals import binding_name

Changes = Mapping[str, str | Sequence[str]]


class Action(NamedTuple):
    keys: tuple[str, ...]  # those that settings can change
    label: str
    also: tuple[str, ...] = ()  # these work too, unless the player gives them to another action
    gives_way: bool = False  # so do its keys, as settings that are older than it may have taken them


KEYMAP = {
    "left": Action(("h",), "cursor left", ("left", "4")),
    "down": Action(("j",), "cursor down", ("down", "2")),
    "up": Action(("k",), "cursor up", ("up", "8")),
    "right": Action(("l",), "cursor right", ("right", "6")),
    "up-left": Action(("7",), "cursor up and left"),
    "up-right": Action(("9",), "cursor up and right"),
    "down-left": Action(("1",), "cursor down and left"),
    "down-right": Action(("3",), "cursor down and right"),
    "next": Action((".",), "next option", ("tab",)),
    "previous": Action((",",), "previous option", ("shift+tab",)),
    "choose": Action(("space",), "choose", ("enter",)),
    "switch": Action(("n",), "another figure acts", ("f5",), gives_way=True),
    "auto": Action(("a",), "let the computer finish this phase"),
    "undo": Action(("u",), "undo, or go back", ("backspace",)),
    "hint": Action(("t",), "hint"),
    "threats": Action(("x",), "shade what the enemy can attack", ("f6",), gives_way=True),
    "again": Action(("r",), "see the enemy's turn again", ("f7",), gives_way=True),
    "zoom": Action(("z",), "the next size of board", ("f8",), gives_way=True),
    "type": Action((":",), "type an answer"),
    "explain": Action(("?",), "explain this", ("f1",)),
    "info": Action(("i",), "every figure's card"),
    "mission": Action(("M",), "the mission's briefing", ("f9",), gives_way=True),
    "withdraw": Action(("W",), "withdraw, on an expedition", ("f10",), gives_way=True),
    "log": Action(("L",), "the whole log", ("pageup",)),
    "chat": Action(("C",), "chat, on a server"),
    "menu": Action(("m",), "game menu: save, pace, finish for me, resign"),
    "quit": Action(("q",), "leave the game, which is saved"),
}
MOVES = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1),
}  # fmt: skip
_FREE = re.compile(r"\S|space|home|end|delete|insert|pagedown|f([2-9]|1[0-2])|ctrl\+[adefgklnoprtuvwxy]")
_SPELLINGS = {"spacebar": "space", "del": "delete", "ins": "insert", "pgdn": "pagedown", "pgdown": "pagedown"}


def _key_name(typed: str) -> str:
    """`F5`, `Ctrl-E`, `^e` and `Page Down` as Textual names them. A single character keeps its case."""
    if len(typed) == 1:
        return "space" if typed == " " else typed
    name = re.sub(r"[\s_-]+", "", typed.lower())
    if shifted := re.fullmatch(r"shift\+?([a-z])", name):
        return shifted[1].upper()
    return _SPELLINGS.get(name) or re.sub(r"^(ctrl|control|\^)\+?(?=[a-z]$)", "ctrl+", name)


def read_keys(changes: Changes) -> dict[str, tuple[str, ...]]:
    """The keys that a player has set, checked. Raises UserError."""
    chosen = {}
    for typed, given in changes.items():
        action = pick(typed, KEYMAP, "action")
        chosen[action] = tuple(dict.fromkeys(map(_key_name, [given] if isinstance(given, str) else given)))
        if not chosen[action]:
            raise UserError(f"{action} needs a key.")
        for key in chosen[action]:
            if not _FREE.fullmatch(key) and key not in KEYMAP[action].also:
                advice = "Use one character, f2 to f12, or one like ctrl+e."
                raise UserError(f"'{one_line(key)[:40]}' cannot be the key for {action}. {advice}")
    owners: dict[str, str] = {}
    for action in (*chosen, *(name for name in KEYMAP if name not in chosen and not KEYMAP[name].gives_way)):
        for key in chosen.get(action, KEYMAP[action].keys):
            if owners.setdefault(key, action) != action:
                raise UserError(f"'{key}' cannot be the key for both {owners[key]} and {action}.")
    return chosen


def keys_for(changes: Changes) -> dict[str, tuple[str, ...]]:
    """Each action's keys. The first is the one to show."""
    chosen = read_keys(changes) if changes else {}
    taken = {key for keys in chosen.values() for key in keys}
    usual = {
        name: action.keys if taken.isdisjoint(action.keys) else tuple(key for key in action.also if key not in taken)
        for name, action in KEYMAP.items()
    }
    return usual | chosen


def actions_for(changes: Changes) -> dict[str, str]:
    """What each key does."""
    spare = {key: name for name, action in KEYMAP.items() for key in action.also}
    return spare | {key: name for name, keys in keys_for(changes).items() for key in keys}


def key_of(event: events.Key) -> str:
    """A key as a player would write it: `.`, where Textual says `full_stop`."""
    if event.is_printable and event.character and event.key != "space" and not event.key.startswith(("ctrl+", "alt+")):
        return event.character
    return event.key


def textual_keymap(actions: Mapping[str, str], prefix: str = "") -> dict[str, str]:
    """From what each key does, to each action's keys. An action's binding has the id `prefix + action`."""
    keys: dict[str, list[str]] = {}
    for key, action in actions.items():
        keys.setdefault(prefix + action, []).append(binding_name(key))
    return {binding_id: ",".join(names) for binding_id, names in keys.items()}
