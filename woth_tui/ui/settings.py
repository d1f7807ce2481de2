"""The player's settings, kept as TOML."""

from collections.abc import Mapping, MutableMapping
from typing import Any, Literal, get_args

from msgspec.structs import asdict

from woth_tui.engine.values import Key, Value
from woth_tui.errors import FileError, UserError
from woth_tui.storage import files
from woth_tui.storage.formats import Format, Raw, parse
from woth_tui.storage.home import Home
from woth_tui.text import fold
from woth_tui.ui.keymap import KEYMAP, read_keys

ThemeName = Literal["dark", "light", "16-colour", "colour-blind", "monochrome"]
Colours = Literal["auto", "16", "256"]
Pace = Literal["slow", "normal", "fast", "instant"]
BEAT_SECONDS: dict[Pace, float] = {"slow": 1.1, "normal": 0.55, "fast": 0.2, "instant": 0}


class Settings(Value, frozen=True, omit_defaults=False):
    theme: ThemeName = "dark"
    ascii: bool = False
    pace: Pace = "normal"
    bell: bool = True
    keys: dict[Key, str | tuple[str, ...]] = {}
    colours: Colours = "auto"

    def __post_init__(self) -> None:
        try:
            read_keys(self.keys)
        except UserError as error:
            raise ValueError(f"at keys: {error}") from None


def _plain(word: str) -> str:
    """The form in which `Color Blind`, `colorblind` and `colour-blind` are one."""
    return fold(word).replace("-", "").replace("color", "colour").removesuffix("s")


_THEMES = {_plain(name): name for name in get_args(ThemeName)} | {"16": "16-colour", "mono": "monochrome"}


class _SettingsFormat(Format[Settings]):
    def current(self, raw: Raw, source: object) -> Raw:
        body = {}
        for key, value in super().current(raw, source).items():
            if fold(key) == "theme":
                value = _THEMES.get(_plain(str(value)), value)
            name = "colours" if _plain(key) == "colour" else key
            if name in body:
                raise FileError(f"{source}: '{name}' is given twice")
            body[name] = value
        return body


SETTINGS = _SettingsFormat("woth-settings", Settings)


def load_settings(home: Home) -> tuple[Settings, str]:
    """The settings, or the defaults and what is wrong with the file."""
    try:
        return SETTINGS.load(home.settings) if home.settings.exists() else Settings(), ""
    except OSError as error:
        return Settings(), f"{home.settings}: {files.reason(error)}"
    except FileError as error:
        return Settings(), str(error)


def save_settings(home: Home, settings: Settings, before: Settings | None = None) -> None:
    """Write only what differs from `before`, or else from the file. All else in it stays, comments included."""
    import tomlkit  # slow to import, and only a change needs it

    path = home.settings
    with files.locked(path):
        stored, problem = load_settings(home)
        if problem:
            raise FileError(f"Changed for now, but not saved until you mend or delete {problem}")
        before = before or stored
        blank = f'format = "{SETTINGS.name}"\nversion = {SETTINGS.version}\n'
        document = tomlkit.parse(files.read_text(path) if path.exists() else blank)
        for name, value in asdict(settings).items():
            if name != "keys" and (value != getattr(before, name) or not path.exists()):
                document[_as_written(name, document)] = value
        if settings.keys != before.keys or (settings.keys and not path.exists()):
            table = document.setdefault(_as_written("keys", document), tomlkit.table())
            _change_keys(table, before.keys if path.exists() else {}, settings.keys)
        text, refusal = document.as_string(), f"Changed for now, but not saved, as it clashes with {path}"
        SETTINGS.from_raw(parse(text, refusal, toml=True), refusal)
        files.write_atomic(path, text.encode())


def _as_written(name: str, table: Mapping[str, Any]) -> str:
    return next((key for key in table if _plain(key) == _plain(name)), name)


def _change_keys(table: MutableMapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]) -> None:
    for action, usual in KEYMAP.items():
        written, keys = _as_written(action, table), after.get(action)
        if keys == before.get(action):
            continue
        if keys is None and written in table and table[written].trivia.comment:
            keys = usual.keys  # since deleting the line would delete its comment
        if keys is None:
            table.pop(written, None)
        else:
            keys = [keys] if isinstance(keys, str) else list(keys)
            table[written] = keys[0] if len(keys) == 1 else keys
