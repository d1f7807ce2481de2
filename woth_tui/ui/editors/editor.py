"""What every editor shares: its draft, saving, leaving, and the player's cursor keys."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Generic, TypeVar

from textual.binding import Binding
from textual.keys import key_to_character

from woth_tui.errors import FileError, UserError
from woth_tui.storage.drafts import Document, Draft, DraftFile
from woth_tui.ui.app import WothApp
from woth_tui.ui.dialogs import Notice, Pick
from woth_tui.ui.keymap import MOVES, actions_for, keys_for, textual_keymap
from woth_tui.ui.page import Page
from woth_tui.ui.terminal.internals import binding_name

T = TypeVar("T", bound=Any)
STEERING = (*MOVES, "next", "previous")
_COMMAND = "editor:"
_STEER = "steer:"


def command(key: str, action: str, label: str = "") -> Binding:
    """An editor's key. If the player moves the cursor with it, the action is given another."""
    return Binding(key, action, label, show=bool(label), id=_COMMAND + key)


def _is_command(binding: Binding) -> bool:
    return binding.id is not None and binding.id.startswith(_COMMAND)


def offer_drafts(
    app: WothApp,
    left: Iterator[DraftFile[T]],
    wanted: Callable[[Draft[T] | None], bool],
    resume: Callable[[DraftFile[T]], object],
) -> None:
    """Ask about each wanted draft, until one is taken up. One that cannot be read is put to `wanted` as None."""

    def answered(file: DraftFile[T], ways: list[str], row: int | None) -> None:
        with app.reporting():
            try:
                if row is not None and ways[row] == go_on:
                    resume(file)
                    return
                if row is not None and ways[row] == throw_away:
                    file.discard()
            except UserError:
                file.release()
                raise
            file.release()
            if row is not None:
                offer_drafts(app, left, wanted, resume)

    go_on, later, throw_away = "Go on editing it", "Keep it for later", "Throw it away"
    for file in left:
        try:
            draft = file.read()
            question, ways = f"You left a draft of '{draft.value.name}'.", [go_on, later, throw_away]
        except FileError as error:
            draft = None
            question, ways = app.home.without_paths(f"A draft cannot be opened. {error}"), [later, throw_away]
        if wanted(draft):
            app.push_screen(Pick(question, ways), partial(answered, file, ways))
            return
        file.release()


class Editor(Page[Any], Generic[T]):
    """A subclass makes every change through `become`, and gives `draw` and `steer`.

    It dismisses with the value as it was last saved, or None.
    """

    BINDINGS = [
        command("q", "back", "back"),
        Binding("escape", "back", show=False),
        # These have no real key until the keymap gives them the player's. They come before a focused list's own.
        *(Binding(_STEER + way, f"steer('{way}')", show=False, priority=True, id=_STEER + way) for way in STEERING),
    ]

    def __init__(self, document: Document[T], value: T) -> None:
        super().__init__()
        self.document, self.value = document, value
        self.untouched: T | None = value  # which needs no draft
        self.draft = DraftFile(self.app.home, document.form)
        self.drafted = False  # is the work as it stands in the draft?
        self._warned: set[str] = set()
        self._moved = self._make_way()

    def draw(self) -> None:
        raise NotImplementedError

    def steer(self, action: str) -> None:
        """A cursor key was pressed: one of STEERING."""
        raise NotImplementedError

    def on_mount(self) -> None:
        def mine(draft: Draft[T] | None) -> bool:
            return draft is not None and draft.origin == self.document.origin

        def resume(file: DraftFile[T]) -> None:
            self.take_up(file)
            self.draw()

        if self.document.origin.file and not self.drafted:
            self.call_later(offer_drafts, self.app, self.draft.left_behind(), mine, resume)

    # Keys

    def _declared(self) -> list[Binding]:
        classes = type(self).__mro__
        return list(Binding.make_bindings(binding for cls in classes for binding in vars(cls).get("BINDINGS", ())))

    def _make_way(self) -> dict[str, str]:
        """Move each command that is on one of the player's cursor keys to its capital, or to a function key."""
        keys = keys_for(self.app.settings.keys)
        steering = {key for name in STEERING for key in keys[name]}
        own = {binding.key for binding in self._declared() if _is_command(binding)}
        taken, moved = steering | own, {}
        for key in sorted(key for key in own if key in steering or key_to_character(key) in steering):
            spares = [key.swapcase()] if len(key) == 1 else []
            spares += [f"f{number}" for number in range(2, 25)]
            moved[key] = next(spare for spare in spares if spare not in taken)
            taken.add(moved[key])
        return moved

    def key_for(self, key: str) -> str:
        """The key that a command is really on."""
        return self._moved.get(key, key)

    def _steers(self, key: str) -> bool:
        return actions_for(self.app.settings.keys).get(key) in STEERING

    def knows(self, key: str) -> bool:
        return self._steers(key) or super().knows(key)

    def on_screen_resume(self) -> None:
        kept = {binding.key for binding in self._declared()} - set(self._moved)
        steering = {
            key: action
            for key, action in actions_for(self.app.settings.keys).items()
            if action in STEERING and binding_name(key) not in kept
        }
        commands = {_COMMAND + key: spare for key, spare in self._moved.items()}
        self.app.set_keymap(commands | textual_keymap(steering, _STEER))

    def action_steer(self, action: str) -> None:
        self.steer(action)

    # The draft

    @property
    def changed(self) -> bool:
        return bool(self.value != self.untouched)

    def become(self, value: T) -> None:
        self.value, self.drafted = value, False
        try:
            if self.changed:
                self.draft.write(Draft(self.document.origin, self.document.saved, value))
                self.drafted = True
            else:
                self.draft.discard()
        except FileError as error:
            self._warn_once(f"No draft is being kept. {error}")
        self._warn_once(self.document.overtaken())

    def _warn_once(self, warning: str) -> None:
        if warning and warning not in self._warned:
            self._warned.add(warning)
            self.app.tell(warning)

    def take_up(self, file: DraftFile[T]) -> None:
        """Go on from a draft. Raises UserError, changing nothing, if it cannot be shown."""
        draft = file.read()
        self.document.check(draft.value)
        self.document.take_up(draft)
        self.draft, self.untouched = file, draft.saved
        self.become(draft.value)

    def on_unmount(self) -> None:
        if self.drafted and not self.app.is_running:
            self.app.exit_message = f"Your changes to '{self.value.name}' are kept as a draft, for when you come back."
        self.draft.release()

    # Saving and leaving

    def save(self, then: Callable[[], object]) -> None:
        """If it cannot be saved, the player is told why, and the work is still here."""

        def read(_: None) -> None:
            then()

        with self.app.reporting():
            warning = self.document.save(self.value)
            assert self.document.saved
            self.untouched = self.document.saved
            self.become(self.document.saved)
            self.draw()
            if warning:
                self.app.push_screen(Notice(warning), read)
            else:
                then()

    def action_save(self) -> None:
        self.save(self.leave)

    def action_back(self) -> None:
        if self.changed:
            self.ask_before_leaving()
        else:
            self.leave()

    def ask_before_leaving(self) -> None:
        def throw_away() -> None:
            self.draft.discard()
            self.drafted = False
            self.leave()

        ways: dict[str, Callable[[], object]] = {
            "Save it and leave": partial(self.save, self.leave),
            "Leave without saving": throw_away,
            "Go on editing": self.draw,
        }
        if self.drafted:
            ways["Keep it as a draft and leave"] = self.leave
        self.app.ask(Pick("It is not saved.", list(ways)), lambda row: list(ways.values())[row]())

    def leave(self) -> None:
        self.dismiss(self.document.saved)
