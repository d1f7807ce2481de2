"""Who may run seasons, correct results and post the club's notice. Only the host names them."""

from pathlib import Path

from woth_tui.engine.values import Name, Value
from woth_tui.errors import UserError
from woth_tui.storage import files
from woth_tui.storage.formats import Format
from woth_tui.text import fold


class Named(Value, frozen=True):
    names: tuple[Name, ...] = ()


ORGANISERS = Format("woth-organisers", Named)


class Organisers:
    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> tuple[str, ...]:
        return ORGANISERS.load(self.path).names if self.path.exists() else ()

    def include(self, name: str) -> bool:
        return fold(name) in map(fold, self.names())

    def require(self, name: str, act: str) -> None:
        """Called by each act itself, so that no screen has to be trusted."""
        if not self.include(name):
            raise UserError(f"Only an organiser can {act}. The host names organisers.")

    def appoint(self, name: str, wanted: bool = True) -> None:
        with files.locked(self.path):
            others = tuple(other for other in self.names() if fold(other) != fold(name))
            files.write_atomic(self.path, ORGANISERS.dumps(Named((*others, name) if wanted else others)))
