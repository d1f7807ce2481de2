"""Which key was meant, whatever the keyboard's layout and locks."""

import unicodedata
from collections.abc import Callable

from textual import events

from woth_tui.ui.keymap import key_of

_LAYOUTS = {
    "йцукенгшщзфывапролдячсмитьіў": "qwertyuiopasdfghjklzxcvbnmso",  # Russian, Ukrainian and Belarusian
    "љњј": "qwj",  # Serbian and Macedonian
    "ςερτυθιοπασδφγηξκλζχψωβνμ": "wertyuiopasdfghjklzxcvbnm",
    "קראטוןםפשדגכעיחלךזסבהנמצ": "ertyuiopasdfghjklzxcvbnm",
}
_LATIN = {own: latin for keys, places in _LAYOUTS.items() for own, latin in zip(keys, places, strict=True)}
_NUMBER_PAD = {"8": "up", "2": "down", "4": "left", "6": "right"}
_MODIFIERS = ("_shift", "_control", "_alt", "_super", "_hyper", "_meta", "_lock")


def is_modifier(event: events.Key) -> bool:
    """The kitty protocol reports Alt, Shift and Caps Lock as keys of their own."""
    return event.key.endswith(_MODIFIERS) or event.key == "<ignore>"


def latin(character: str) -> str:
    """The letter on the same key of a QWERTY keyboard, in the same case."""
    plain = unicodedata.normalize("NFKC", character)  # an input method's full-width letters
    letter = _LATIN.get(plain.lower())
    if letter is None:
        return plain
    return letter.upper() if plain.isupper() else letter


class Keyboard:
    def __init__(self) -> None:
        self.caps_lock = False  # terminals do not report it, so it is guessed from capitals that mean nothing

    def meant(self, event: events.Key, known: Callable[[str], bool]) -> str:
        """A key that the screen knows, if this one can be read as such; otherwise the key as it came."""
        key = key_of(event)
        if key.startswith("ctrl+") and len(key) == 6:
            return f"ctrl+{latin(key[-1]).lower()}"
        if len(key) > 1:
            return key
        if key in _NUMBER_PAD and not known(key):
            return _NUMBER_PAD[key]
        letter = key if known(key) else latin(key)
        if letter.islower():
            self.caps_lock = False
        elif letter.isupper() and known(letter.lower()):
            self.caps_lock = self.caps_lock or not known(letter)
            if self.caps_lock:
                return letter.lower()
        return letter if known(letter) else key
