"""Text in tones, which is never read as markup."""

from rich.text import Text
from textual import events, getters
from textual.geometry import Size
from textual.widget import Widget

from woth_tui.game.view import Line
from woth_tui.ui.app import WothApp
from woth_tui.ui.typeset import flow, key_item
from woth_tui.ui.widgets.sheet import Sheet


class Passage(Widget):
    """Lines that wrap, as tall as they need to be."""

    app = getters.app(WothApp)

    def __init__(self, *lines: Line, id: str | None = None, classes: str | None = None) -> None:
        super().__init__(id=id, classes=classes)
        self.lines = lines

    def show(self, *lines: Line) -> None:
        if lines != self.lines:
            self.lines = lines
            self.refresh(layout=True)

    def render(self) -> Text:
        return self.app.palette.text(*self.lines)


class KeyLine(Sheet):
    """The screen's described bindings, kept up to date. Give it `keys` to show others first."""

    def __init__(self, *keys: tuple[str, str], id: str | None = None) -> None:
        super().__init__(id=id)
        self.keys = keys

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._update())

    def on_resize(self, event: events.Resize) -> None:
        self._update()

    def _rows(self, width: int) -> list[Line]:
        described: dict[str, tuple[str, str]] = {}
        for node, binding, enabled, _ in self.screen.active_bindings.values():
            if binding.show and binding.description and enabled and type(node).__module__.startswith("woth_tui"):
                key = binding.key_display or {"question_mark": "?", "slash": "/"}.get(binding.key, binding.key)
                described.setdefault(binding.action, (key, binding.description))
        leaving = [described.pop("back")] if "back" in described else []
        return flow((key_item(*key) for key in (*self.keys, *described.values(), *leaving)), width)

    def _update(self) -> None:
        rows, height = self._rows(self.size.width), len(self.rows)
        self.show(rows)
        if len(rows) != height:
            self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._rows(width))
