"""The real program on a real pty, with the screen that a player would see."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).parent.parent
WOTH = (sys.executable, "-m", "woth_tui")
QUERIES = re.compile(rb"\x1b\[[<>=]\d*u|\x1b\[\?\d+\$p")  # pyte would print these as text
UP, DOWN, RIGHT, LEFT = (f"\x1b[{letter}" for letter in "ABCD")


class Terminal:
    def __init__(self, *command, size=(80, 24), **env):
        self.master, self.slave = pty.openpty()
        self.screen, self.output = pyte.Screen(*size), b""
        self.stream, self.fed = pyte.ByteStream(self.screen), 0
        self.resize(*size)
        self.modes = termios.tcgetattr(self.slave)
        dropped = ("LC_", "COLORTERM", "NO_COLOR", "COLUMNS", "LINES")
        inherited = {key: value for key, value in os.environ.items() if not key.startswith(dropped)}
        self.process = subprocess.Popen(
            [str(word) for word in command],
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=ROOT,
            env=inherited | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | env,
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def resize(self, width, height):
        self.screen.resize(height, width)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", height, width, 0, 0))

    def send(self, keys):
        os.write(self.master, keys if isinstance(keys, bytes) else keys.encode())

    def read(self, seconds):
        """Take one burst of output; say whether any came in time."""
        if not select.select([self.master], [], [], seconds)[0]:
            return False
        self.output += os.read(self.master, 1 << 16)
        return True

    @property
    def text(self):
        self.stream.feed(QUERIES.sub(b"", self.output[self.fed :]))
        self.fed = len(self.output)
        if self.screen.dirty:  # reading every cell is slow, and `wait` asks often
            self.screen.dirty.clear()
            self._text = "\n".join(row.rstrip() for row in self.screen.display)
        return self._text

    def wait(self, wanted, patience=60):
        """Wait for some text to be on the screen, or for a test of the terminal to pass."""
        deadline, gone = time.monotonic() + patience, False
        while not (wanted in self.text if isinstance(wanted, str) else wanted()):
            assert time.monotonic() < deadline and not gone, f"waited for {wanted!r}, and saw:\n{self.text}"
            gone = self.process.poll() is not None
            while self.read(0.02) and time.monotonic() < deadline:
                pass

    def ended(self):
        """Wait for the program to end, and give its exit status."""
        self.wait(lambda: self.process.poll() is not None)
        while self.read(0):
            pass
        return self.process.returncode

    @property
    def restored(self):
        left_alternate = self.output.rfind(b"\x1b[?1049l") > self.output.rfind(b"\x1b[?1049h")
        cursor_shown = self.output.rfind(b"\x1b[?25h") > self.output.rfind(b"\x1b[?25l")
        mouse_off = self.output.rfind(b"\x1b[?1000l") > self.output.rfind(b"\x1b[?1000h")
        return left_alternate and cursor_shown and mouse_off and termios.tcgetattr(self.slave) == self.modes
