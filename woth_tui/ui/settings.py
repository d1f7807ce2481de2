"""The player's settings, kept as TOML."""

import re
from typing import Literal

import msgspec

from woth_tui.engine.values import Key, Value
from woth_tui.errors import FileError, UserError
from woth_tui.storage.files import write_atomic
from woth_tui.storage.formats import Format
from woth_tui.storage.home import Home
from woth_tui.text import pick
from woth_tui.ui.keymap import KEYMAP, keys_for

ThemeName = Literal["dark", "light", "16-colour", "colour-blind", "monochrome"]
Colours = Literal["auto", "16", "256"]
Pace = Literal["slow", "normal", "fast", "instant"]
BEAT_SECONDS: dict[Pace, float] = {"slow": 1.1, "normal": 0.55, "fast": 0.2, "instant": 0}
_KEY = re.compile(r"\S|space|home|end|delete|insert|pagedown|f([2-9]|1[0-2])|ctrl\+[adefgklnoprtuvwxy]")


class Settings(Value, frozen=True, omit_defaults=False):
    theme: ThemeName = "dark"
    colours: Colours = "auto"
    ascii: bool = False
    pace: Pace = "normal"
    bell: bool = True
    keys: dict[Key, str] = {}

    def __post_init__(self) -> None:
        for action, key in self.keys.items():
            try:
                pick(action, KEYMAP, "action")
            except UserError as error:
                raise ValueError(f"at keys: {error}") from None
            if not _KEY.fullmatch(key):
                raise ValueError(
                    f"'{key}' cannot be the key for {action}. Use one character, f2 to f12, or one like ctrl+e."
                )
            if rivals := [other for other, its in keys_for(self.keys).items() if its == key and other != action]:
                raise ValueError(f"'{key}' cannot be the key for both {action} and {rivals[0]}.")


SETTINGS = Format("woth-settings", Settings)


def load_settings(home: Home) -> tuple[Settings, str]:
    """The settings, or the defaults and what is wrong with the file."""
    try:
        return SETTINGS.load(home.settings) if home.settings.exists() else Settings(), ""
    except (FileError, OSError) as error:
        return Settings(), str(error)


def save_settings(home: Home, settings: Settings) -> None:
    if problem := load_settings(home)[1]:
        raise FileError(f"Changed for now, but not saved until you mend or delete {problem}")
    header = {"format": SETTINGS.name, "version": SETTINGS.version}
    write_atomic(home.settings, msgspec.toml.encode(header | msgspec.to_builtins(settings)))
