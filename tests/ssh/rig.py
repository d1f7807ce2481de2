"""A real server on loopback, in a folder of its own, and clients that see what a terminal would show."""

import asyncio
import os
import re
import subprocess
import sys
import termios
import time
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import asyncssh
import pyte

from tests.lobby.people import begin
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh.keylist import key_text
from woth_tui.storage.home import Home
from woth_tui.ui.settings import Settings, save_settings

REPOSITORY = Path(__file__).resolve().parents[2]
PATIENCE = 60
MENU, LOBBY = "three wargames", "Lobby: you are"
# Keyboard-protocol and mode queries, which pyte would print as text.
UNSUPPORTED = re.compile(rb"\x1b\[[<>=]\d*u|\x1b\[\?\d+\$p")


async def until(condition, describe=lambda: ""):
    deadline = time.monotonic() + PATIENCE
    while not (found := condition()):
        assert time.monotonic() < deadline, f"waited in vain\n{describe()}"
        await asyncio.sleep(0.01)
    return found


def descendants(pid):
    """By Linux's /proc."""
    parents = {}
    for path in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError, IndexError):
            state, parent = path.read_text().rpartition(")")[2].split()[:2]
            if state != "Z":
                parents[int(path.parent.name)] = int(parent)
    found = [pid]
    for known in found:
        found += [child for child, parent in parents.items() if parent == known]
    return found[1:]


class Screen:
    """Everything that a client has been sent."""

    def __init__(self, size=(80, 24)):
        self.output = bytearray()
        self.terminal = pyte.Screen(*size)
        self._stream, self._fed = pyte.ByteStream(self.terminal), 0

    @property
    def text(self):
        self._stream.feed(UNSUPPORTED.sub(b"", bytes(self.output[self._fed :])))
        self._fed = len(self.output)
        if self.terminal.dirty:  # reading every cell is slow, and `until` asks often
            self.terminal.dirty.clear()
            rows = (self.terminal.buffer[y] for y in range(self.terminal.lines))
            self._text = "\n".join("".join(row[x].data for x in range(self.terminal.columns)).rstrip() for row in rows)
        return self._text

    @property
    def said(self):
        return self.output.decode(errors="replace")

    async def sees(self, *words):
        await until(lambda: all(word in self.text for word in words), lambda: f"for {words} in:\n{self.text}")

    async def point_at(self, words):
        """Move down a list to the row that has these words."""

        def marked():
            return next((row[:40] for row in self.text.splitlines() if row.startswith(" > ")), "")

        await self.sees(words)
        for _ in range(80):
            if words in (before := await until(marked)):
                return
            self.send("j")
            await until(lambda: marked() not in (before, ""), lambda: self.text)
        raise AssertionError(self.text)


class Client(Screen, asyncssh.SSHClientSession):
    def connection_made(self, chan):
        self.channel = chan

    def data_received(self, data, datatype):
        self.output += data

    def send(self, keys):
        self.channel.write(keys.encode() if isinstance(keys, str) else keys)

    async def ended(self):
        """The exit status."""
        await asyncio.wait_for(self.channel.wait_closed(), PATIENCE)
        return self.channel.get_exit_status()

    def drop(self):
        self.channel.get_connection().abort()


class Banners(asyncssh.SSHClient):
    def __init__(self, heard):
        self.heard = heard

    def auth_banner_received(self, msg, lang):
        self.heard.append(msg)


class Rig:
    def __init__(self, folder):
        self.folder, self.user = folder, folder / "user"
        (self.user / ".ssh").mkdir(parents=True)
        self.server_home = ServerHome(Home(folder / "host"))
        self.process, self.host, self.port = None, "127.0.0.1", 0
        self.keys, self.banners, self.connections = {}, [], []

    @property
    def environment(self):
        return {
            "PATH": os.environ["PATH"],
            "HOME": str(self.user),
            "WOTH_HOME": str(self.server_home.host.root),
            "PYTHONPATH": str(REPOSITORY),
        }

    def start(self, *arguments):
        """On a free port the first time, and on the same one after that."""
        command = [sys.executable, "-m", "woth_tui", "serve", "--port", str(self.port), *arguments]
        with (self.folder / "log").open("ab") as log:
            self.process = subprocess.Popen(
                command, env=self.environment, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True
            )
        self.greeting = ""
        while "ssh -p" not in self.greeting:
            row = self.process.stdout.readline()
            assert row, self.log
            self.greeting += row
        self.host, port = re.match(r"Listening on (\S+) port (\d+)", self.greeting).groups()
        self.port = int(port)
        self.host_key = asyncssh.read_private_key(self.server_home.root / "host_key").convert_to_public()
        return self

    def stop(self):
        if self.process:
            self.process.terminate()
            self.process.communicate(timeout=PATIENCE)
            self.process = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def key(self, label):
        if label not in self.keys:
            self.keys[label] = asyncssh.generate_private_key("ssh-ed25519")
        return self.keys[label]

    def key_line(self, label):
        return key_text(self.key(label))

    def lobby(self, name):
        """A registered player's lobby, with moves shown at once."""
        self.server_home.players.register(name, self.key_line(name))
        save_settings(self.server_home.home(name), Settings(pace="instant"))
        return Lobby(self.server_home, name)

    def game(self, first, second, game="woth"):
        return begin(self.lobby(first), self.lobby(second), game)

    async def connect(self, name, *labels, **options):
        """With the keys of these labels; by default, the name's own."""
        settings = {
            "client_keys": [self.key(label) for label in labels or [name]],
            "known_hosts": ([self.host_key], [], []),
            "client_factory": lambda: Banners(self.banners),
            "config": None,
            "agent_path": None,
            "x509_trusted_certs": None,
            "gss_host": None,
        }
        self.connections.append(await asyncssh.connect(self.host, self.port, username=name, **settings | options))
        return self.connections[-1]

    async def session(self, name, *labels, size=(80, 24), kind=Client, **options):
        connection = await self.connect(name, *labels)
        shown = (min(size[0] or 80, 420), min(size[1] or 24, 160))
        settings = {"term_type": "xterm-256color", "term_size": size, "encoding": None} | options
        return (await connection.create_session(lambda: kind(shown), **settings))[1]

    async def login(self, name, *labels, sees=MENU, **options):
        client = await self.session(name, *labels, **options)
        await client.sees(sees)
        return client

    async def hang_up(self):
        for connection in self.connections:
            connection.abort()
        self.connections, self.banners = [], []
        await until(lambda: not self.server_home.online())

    def players_processes(self):
        return descendants(self.process.pid)[1:]  # the first is the fork server

    def openssh(self, name, *arguments, program="ssh"):
        """The command for OpenSSH's client, which is given no configuration but this."""
        key, hosts = self.folder / f"{name}.key", self.folder / "known_hosts"
        key.write_bytes(self.key(name).export_private_key())
        key.chmod(0o600)
        hosts.write_text(f"[{self.host}]:{self.port} {key_text(self.host_key)}\n")
        options = {
            "Port": self.port,
            "IdentityFile": key,
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": hosts,
            "GlobalKnownHostsFile": os.devnull,
            "StrictHostKeyChecking": "yes",
            "BatchMode": "yes",
        }
        return [
            program,
            "-F",
            os.devnull,
            *(f"-o{k}={v}" for k, v in options.items()),
            f"{name}@{self.host}",
            *arguments,
        ]


class Program(Screen):
    """A command on a pty of its own."""

    def __init__(self, command, environment, size=(80, 24)):
        super().__init__(size)
        self.pty, terminal = os.openpty()
        self.resize(*size)
        self.process = subprocess.Popen(
            command, env=environment | {"TERM": "xterm-256color"}, preexec_fn=lambda: os.login_tty(terminal)
        )
        os.close(terminal)
        asyncio.get_running_loop().add_reader(self.pty, self._read)
        self.closed = False

    def _read(self):
        try:
            self.output += os.read(self.pty, 1 << 16)
        except OSError:
            self.closed = asyncio.get_running_loop().remove_reader(self.pty)

    def resize(self, columns, rows):
        self.terminal.resize(rows, columns)
        termios.tcsetwinsize(self.pty, (rows, columns))

    def send(self, keys):
        os.write(self.pty, keys.encode())

    async def ended(self):
        await until(lambda: self.closed and self.process.poll() is not None, lambda: self.text)
        return self.process.returncode


@asynccontextmanager
async def on_a_pty(command, environment):
    program = Program(command, environment)
    try:
        yield program
    finally:
        program.process.kill()
        program.process.wait()
        asyncio.get_running_loop().remove_reader(program.pty)
        os.close(program.pty)
