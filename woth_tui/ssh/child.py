"""The server's hold on a player's process: its pty, and a control socket that ends it when dropped."""

import asyncio
import os
import signal
import socket
import subprocess
import sys
import termios
import tty
from collections.abc import Callable
from contextlib import suppress

import msgspec

from woth_tui.lobby.limits import Limits
from woth_tui.lobby.server_home import ServerHome

TICKET_SIZE = 2048  # every request is padded to this, which marks where one ends
PID_SIZE = 4
GRACE_SECONDS = 2  # between hanging up on a process and ending it
KEPT_ENVIRONMENT = ("PATH", "HOME", "TZ", "TMPDIR", "LD_LIBRARY_PATH", "PYTHONHOME", "PYTHONDONTWRITEBYTECODE")


class Orders(msgspec.Struct):
    """What the fork server is started with."""

    root: str
    house_rules: str
    limits: Limits


class Ticket(msgspec.Struct):
    """A request for one player's process."""

    name: str
    environment: dict[str, str]


class ForkServer:
    """Runs `ssh.fork_server`, and runs it again if it has died."""

    def __init__(self, server_home: ServerHome) -> None:
        self.orders = Orders(str(server_home.host.root), str(server_home.host.content.house or ""), server_home.limits)
        self._start()

    def _start(self) -> None:
        # The host's own terminal settings must not reach the players.
        environment = {key: os.environ[key] for key in KEPT_ENVIRONMENT if key in os.environ}
        environment |= {"PYTHONPATH": os.pathsep.join(sys.path), "PYTHONUTF8": "1", "PYTHONCOERCECLOCALE": "0"}
        command = [sys.executable, "-P", "-m", "woth_tui.ssh.fork_server", msgspec.json.encode(self.orders).decode()]
        self._socket, theirs = socket.socketpair()
        self._socket.setblocking(False)
        with theirs:
            self._process = subprocess.Popen(
                command, stdin=theirs.fileno(), stdout=subprocess.DEVNULL, env=environment, start_new_session=True
            )

    def fork(self, ticket: Ticket, terminal: int, control: int) -> None:
        if self._process.poll() is not None:
            self._socket.close()
            self._start()
        socket.send_fds(self._socket, [msgspec.json.encode(ticket).ljust(TICKET_SIZE)], [terminal, control])

    def close(self) -> None:
        self._socket.close()
        self._process.kill()
        self._process.wait()


class Child:
    """`output` is given what the process draws; `ended` its exit status, or None if it crashed."""

    def __init__(
        self,
        fork_server: ForkServer,
        ticket: Ticket,
        size: tuple[int, int],
        output: Callable[[bytes], None],
        ended: Callable[[int | None], None],
    ) -> None:
        self._loop, self._output, self._ended = asyncio.get_running_loop(), output, ended
        self._unsent = bytearray()
        self._heard = b""  # on the control socket: the process's id, then its exit status
        self._control, their_end = socket.socketpair()
        self._control.setblocking(False)
        with their_end:
            self._pty, terminal = os.openpty()
            try:
                # Raw from the start, or a key pressed early could echo, or stop the process.
                modes = termios.tcgetattr(terminal)
                modes[tty.LFLAG] &= ~(termios.ECHO | termios.ICANON | termios.ISIG | termios.IEXTEN)
                modes[tty.IFLAG] &= ~(termios.IXON | termios.ICRNL)
                termios.tcsetattr(terminal, termios.TCSANOW, modes)
                self.resize(*size)
                fork_server.fork(ticket, terminal, their_end.fileno())
            except OSError:
                os.close(self._pty)
                self._control.close()
                raise
            finally:
                os.close(terminal)
        os.set_blocking(self._pty, False)
        self._loop.add_reader(self._control, self._finish)
        self.listen(True)

    def resize(self, columns: int, rows: int) -> None:
        termios.tcsetwinsize(self._pty, (rows, columns))

    def listen(self, on: bool) -> None:
        """While nobody listens the pty fills, and then the process waits."""
        if on:
            self._loop.add_reader(self._pty, self._read)
        else:
            self._loop.remove_reader(self._pty)

    @property
    def backlog(self) -> int:
        return len(self._unsent)

    def send(self, keys: bytes = b"") -> None:
        self._unsent += keys
        with suppress(OSError):  # full for now, or the process has gone and the control socket will say so
            del self._unsent[: os.write(self._pty, self._unsent)]
        if self._unsent:
            self._loop.add_writer(self._pty, self.send)
        elif not keys:
            self._loop.remove_writer(self._pty)

    def _read(self) -> bool:
        try:
            data = os.read(self._pty, 1 << 16)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data:
            self._output(data)
        else:
            self.listen(False)
        return bool(data)

    def _alive(self) -> bool:
        """Takes in what the process has said. Its end of the control socket is open for as long as it lives."""
        try:
            while data := self._control.recv(PID_SIZE + 1):
                self._heard += data
        except OSError as error:
            return isinstance(error, BlockingIOError)
        return False

    def _finish(self) -> None:
        if self._alive():
            return
        while self._read():
            pass
        status = self._heard[PID_SIZE:]
        self._ended(status[0] if status else None)

    def hang_up(self) -> None:
        """Closing the pty sends the process SIGHUP. Call this once, whether or not it has ended."""
        self._loop.remove_reader(self._control)
        self._loop.remove_reader(self._pty)
        self._loop.remove_writer(self._pty)
        os.close(self._pty)
        self._loop.call_later(GRACE_SECONDS, self._kill)

    def _kill(self) -> None:
        """However stuck it may be. One that has ended is not signalled, since its id may be another's by now."""
        if self._alive() and len(self._heard) >= PID_SIZE:
            with suppress(OSError):
                os.kill(int.from_bytes(self._heard[:PID_SIZE]), signal.SIGKILL)
        self._control.close()
