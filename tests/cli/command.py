"""Running `woth` in this process."""

import contextlib
import io
import json
from typing import NamedTuple
from unittest import mock

from woth_tui.cli.main import run
from woth_tui.storage.home import Home


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def objects(self):
        return [json.loads(line) for line in self.out.splitlines()]


def woth(*arguments, lines=()):
    out, err = io.StringIO(), io.StringIO()
    typed = io.StringIO("".join(f"{line}\n" for line in lines))
    with mock.patch("sys.stdin", typed), contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        status = run([str(argument) for argument in arguments])
    assert "something went wrong" not in err.getvalue(), (Home.default().root / "crash.log").read_text()
    return Ran(status, out.getvalue(), err.getvalue())
