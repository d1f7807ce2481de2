"""Theme, pace, bell and keys. Each change takes effect, and is saved, at once."""

from typing import get_args

import msgspec
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical

from woth_tui.game.referee import ON_OFF
from woth_tui.storage.formats import convert
from woth_tui.ui.keymap import KEYMAP, keys_for
from woth_tui.ui.page import Page
from woth_tui.ui.settings import Colours, Pace, Settings, ThemeName
from woth_tui.ui.widgets.form import Field, Form


class SettingsScreen(Page[None]):
    heading = "Settings"
    BINDINGS = [Binding("r", "reset_keys", "reset keys")]

    def fields(self) -> list[Field]:
        now = self.app.settings
        rows = [
            Field("theme", "Theme", "NO_COLOR overrides this.", now.theme, get_args(ThemeName)),
            Field("ascii", "ASCII only", "For terminals that show boxes as rubbish.", ON_OFF[now.ascii], ON_OFF),
            Field("pace", "Playback pace", "How quickly moves and dice are shown.", now.pace, get_args(Pace)),
            Field("bell", "Bell", "Rings when it is your move against someone on a server.", ON_OFF[now.bell], ON_OFF),
            Field("colours", "Colours", "How many your terminal has; auto guesses.", now.colours, get_args(Colours)),
        ]
        for name, keys in keys_for(now.keys).items():
            also = f" Also: {', '.join(KEYMAP[name].also)}." if KEYMAP[name].also else ""
            about = f"Characters, or names such as f2, with spaces between.{also}"
            rows.append(Field(name, f"Key: {KEYMAP[name].label}", about, " ".join(keys)))
        return rows

    def body(self) -> ComposeResult:
        self.form = Form(self.fields())
        yield Vertical(self.form, classes="centred")

    def on_form_changed(self, event: Form.Changed) -> None:
        name, value = event.field.key, event.field.value
        raw = msgspec.json.decode(msgspec.json.encode(self.app.settings))
        if name not in KEYMAP:
            raw[name] = value
        elif (keys := value.split()) and tuple(keys) != KEYMAP[name].keys:
            raw["keys"][name] = keys[0] if len(keys) == 1 else keys
        else:
            raw["keys"].pop(name, None)
        with self.app.reporting():
            self.app.change_settings(convert(raw, Settings, "Not changed"))
        self.form.fill(self.fields())

    def action_reset_keys(self) -> None:
        self.app.change_settings(msgspec.structs.replace(self.app.settings, keys={}))
        self.form.fill(self.fields())
