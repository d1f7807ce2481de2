"""Listening, keeping watch over the connections, and stopping."""

import asyncio
import getpass
import ipaddress
import json
import os
import signal
import socket
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

import asyncssh

from woth_tui.club.keeper import kept_by_server
from woth_tui.errors import FileError, UserError
from woth_tui.lobby.players import checked_name
from woth_tui.lobby.server_home import ServerHome
from woth_tui.ssh import SAVED
from woth_tui.ssh.child import ForkServer
from woth_tui.ssh.connection import MOST_KEYS, Connection, Connections
from woth_tui.ssh.keys import Guests, host_key
from woth_tui.storage.files import reason, write_atomic

WATCH_SECONDS = 0.5
WELCOME_EVERY = 4  # watches, between checks that a player is still admitted


class Server:
    def __init__(self, server_home: ServerHome, guests: Guests, fork_server: ForkServer) -> None:
        self.server_home, self.guests, self.fork_server = server_home, guests, fork_server
        self.key = host_key(server_home.root / "host_key")
        self.connections = Connections()

    async def listen(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Connection(self.server_home, self.guests, self.fork_server, self.connections),
                server_host_keys=[self.key],
                server_version="woth",
                config=None,
                reuse_address=True,
                encoding=None,
                line_editor=False,
                window=1 << 16,
                compression_algs=["none"],
                password_auth=False,
                kbdint_auth=False,
                host_based_auth=False,
                gss_host=None,
                x509_trusted_certs=None,
                agent_forwarding=False,
                x11_forwarding=False,
                login_timeout=0,  # ours says why
                max_auth_tries=2 * MOST_KEYS,  # ours comes first, and says why
                keepalive_interval=15,
                keepalive_count_max=3,
            )
        except (OSError, UnicodeError) as error:
            why = "no such address"
            if isinstance(error, OSError):
                why = reason(error) if not error.errno or error.errno < 0 else os.strerror(error.errno).lower()
            raise UserError(f"cannot listen on {host} port {port}: {why}. See --host and --port.") from error

    async def run(self, host: str, port: int, announce: Callable[[str], None], notify: Path | None = None) -> None:
        """Serve until told to stop by a signal."""
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        with closing(await self.listen(host, port)) as acceptor:
            address, port = acceptor.get_addresses()[0][:2]
            with suppress(FileError):  # then an invitation guesses
                write_atomic(self.server_home.root / "address.json", json.dumps({"host": host, "port": port}).encode())
            with kept_by_server(self.server_home, notify):
                announce(self._greeting(host, address, port))
                watch = asyncio.create_task(self._watch())
                await stop.wait()
                watch.cancel()
        await self._say_goodbye()

    def _greeting(self, host: str, address: str, port: int) -> str:
        bound, name = ipaddress.ip_address(address), "NAME"
        with suppress(UserError, KeyError, OSError):
            name = checked_name(getpass.getuser())
        reach = " (this machine only; for others, add --host 0.0.0.0)" if bound.is_loopback else ""
        return (
            f"Listening on {address} port {port}{reach}\n"
            f"Host key fingerprint: {self.key.get_fingerprint()}\n"
            f"{self.guests.describe()}\n"
            f"Players and games are kept in {self.server_home.root}\n"
            "Invite a friend with: woth serve invite NAME\n"
            f"Connect, under any name you like, with: ssh -p {port} {name}@"
            f"{socket.gethostname() if bound.is_unspecified else host}"
        )

    async def _watch(self) -> None:
        while True:
            for turn in range(WELCOME_EVERY):
                await asyncio.sleep(WATCH_SECONDS)
                for connection in list(self.connections):
                    connection.check_time()
                    # A few at a time, as this reads files.
                    if connection.doubted or connection.serial % WELCOME_EVERY == turn:
                        connection.check_welcome()

    async def _say_goodbye(self) -> None:
        """Give clients a moment to read why, and to hang up for themselves."""
        leaving = [connection for connection in self.connections if connection.playing]
        for connection in leaving:
            connection.end(f"The server is stopping. {SAVED}")
        with suppress(TimeoutError):
            async with asyncio.timeout(1):
                for connection in leaving:
                    await connection.ssh.wait_closed()
        for connection in list(self.connections):
            connection.drop("The server is stopping.")
        await asyncio.sleep(0)  # for the sockets to close
