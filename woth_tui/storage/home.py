"""One player's folders. A Home is always passed in, so that a server can give each player their own."""

import os
import re
import traceback
from contextlib import suppress
from pathlib import Path

from woth_tui.errors import FileError
from woth_tui.storage.content import Content
from woth_tui.storage.files import write_atomic
from woth_tui.storage.published import Club


class Home:
    """`remote` forbids naming paths on this machine. `quota` is the most bytes the folder may hold.

    On a server, `club` is where its libraries find what others share.
    """

    def __init__(
        self,
        root: Path,
        config: Path | None = None,
        content: Content | None = None,
        remote: bool = False,
        quota: int | None = None,
        club: Club | None = None,
    ) -> None:
        self.root = root
        self.saves = root / "saves"
        self.settings = (config or root) / "settings.toml"
        self.content = content or Content(root / "content")
        self.remote = remote
        self.quota = quota
        self.club = club

    @classmethod
    def default(cls) -> "Home":
        with suppress(RuntimeError, KeyError):  # how the libraries say that ~ means nothing
            if override := os.environ.get("WOTH_HOME"):
                return cls(Path(override).expanduser())
            import platformdirs

            root = platformdirs.user_data_path("woth-tui", False).expanduser()
            return cls(root, platformdirs.user_config_path("woth-tui", False).expanduser())
        raise FileError("cannot find your home folder. Set WOTH_HOME to the full path of a folder for saved games.")

    def typed_path(self, text: str) -> Path | None:
        """The file that some typed text names, if it may name one and looks as if it does."""
        if self.remote or "\0" in text:
            return None
        path = Path(os.path.expanduser(text))  # noqa: PTH111 - Path.expanduser raises on an unknown ~user
        with suppress(OSError):
            if path.is_file() or (path.suffix.lower() in (".json", ".toml") and len(path.parts) > 1):
                return path
        return None

    def check_room(self) -> None:
        """Call before making a new file. Files that exist may always grow, so no game is stopped half-way."""
        if self.quota is None:
            return
        used = 0
        for path in self.root.rglob("*"):
            with suppress(OSError):
                used += path.stat().st_size if path.is_file() else 0
        if used >= self.quota:
            raise FileError(f"Your storage is full ({self.quota / 2**20:.3g} MiB). Delete something you have saved.")

    def log_crash(self, error: BaseException | None) -> str:
        """Keep the traceback of a fault of ours, and give the one line to show in its place."""
        log, message = self.root / "crash.log", "something went wrong. Any game is saved up to its last answer."
        with suppress(FileError):
            write_atomic(log, "".join(traceback.format_exception(error)).encode(errors="replace"))
            message += "" if self.remote else f" Details are in {log}"
        return message

    def without_paths(self, message: str) -> str:
        """A message fit for this player: a remote one is not told where the host keeps things."""
        if not self.remote:
            return message
        for folder in (self.root, *list(self.root.parents)[:-1]):  # first those that may have spaces in their names
            message = message.replace(f"{folder}/", "/")
        return re.sub(r"(?<![^\s'\"(])/(?:[^\s/]+/)*(?=[^\s/])", "", message)
