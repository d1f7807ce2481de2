"""The battle screen's keys, as data. Settings may give any action another key."""

from collections.abc import Mapping
from typing import NamedTuple


class Action(NamedTuple):
    key: str  # the one that settings can change
    label: str
    also: tuple[str, ...] = ()  # these always work


KEYMAP = {
    "left": Action("h", "cursor left", ("left",)),
    "down": Action("j", "cursor down", ("down",)),
    "up": Action("k", "cursor up", ("up",)),
    "right": Action("l", "cursor right", ("right",)),
    "up-left": Action("7", "cursor up and left"),
    "up-right": Action("9", "cursor up and right"),
    "down-left": Action("1", "cursor down and left"),
    "down-right": Action("3", "cursor down and right"),
    "next": Action(".", "next option", ("tab",)),
    "previous": Action(",", "previous option", ("shift+tab",)),
    "choose": Action("space", "choose", ("enter",)),
    "auto": Action("a", "let the computer finish this phase"),
    "undo": Action("u", "undo, or go back", ("backspace", "escape")),
    "hint": Action("t", "hint"),
    "type": Action(":", "type an answer"),
    "explain": Action("?", "explain this", ("f1",)),
    "info": Action("i", "every figure's card"),
    "log": Action("L", "the whole log", ("pageup",)),
    "chat": Action("C", "chat, on a server"),
    "menu": Action("m", "game menu: save, pace, resign"),
    "quit": Action("q", "leave the game, which is saved"),
}
MOVES = {
    "left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1),
    "up-left": (-1, -1), "up-right": (1, -1), "down-left": (-1, 1), "down-right": (1, 1),
}  # fmt: skip


def keys_for(changes: Mapping[str, str]) -> dict[str, str]:
    return {name: changes.get(name, action.key) for name, action in KEYMAP.items()}


def actions_for(changes: Mapping[str, str]) -> dict[str, str]:
    """What each key does."""
    fixed = {key: name for name, action in KEYMAP.items() for key in action.also}
    return {key: name for name, key in keys_for(changes).items()} | fixed
