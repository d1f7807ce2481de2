"""Listening, keeping watch over the connections, and stopping."""

import asyncio
import getpass
import ipaddress
import os
import signal
import socket
from collections import Counter
from collections.abc import Callable
from contextlib import closing, suppress

import asyncssh

from woth_tui.errors import UserError
from woth_tui.lobby.players import checked_name
from woth_tui.lobby.venue import Venue
from woth_tui.ssh import SAVED
from woth_tui.ssh.child import Nursery
from woth_tui.ssh.connection import Connection
from woth_tui.ssh.keys import Guests, host_key
from woth_tui.storage.files import reason

WATCH_SECONDS = 0.5
WELCOME_EVERY = 4  # watches, between checks that a player is still admitted
MOST_WAITING = 100  # connections that have no game on, which are mostly logging in


class Server:
    def __init__(self, venue: Venue, guests: Guests, nursery: Nursery) -> None:
        self.venue, self.guests, self.nursery = venue, guests, nursery
        self.key = host_key(venue.root / "host_key")
        self.connections: set[Connection] = set()

    def playing(self) -> Counter[str]:
        return Counter(c.name for c in self.connections for _ in range(c.playing))

    def arrive(self, connection: Connection) -> None:
        """In a crowd, the address with most connections waiting loses its oldest, so it cannot shut others out."""
        waiting = [other for other in self.connections if not other.playing]
        if len(waiting) >= MOST_WAITING:
            crowd = Counter(other.address for other in waiting)
            oldest = min(waiting, key=lambda other: (-crowd[other.address], other.idle_since))
            oldest.drop("Too many are logging in at once. Try again.")
        self.connections.add(connection)

    async def listen(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Connection(self),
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
                keepalive_interval=15,
                keepalive_count_max=3,
            )
        except (OSError, UnicodeError) as error:
            why = "no such address"
            if isinstance(error, OSError):
                why = reason(error) if not error.errno or error.errno < 0 else os.strerror(error.errno).lower()
            raise UserError(f"cannot listen on {host} port {port}: {why}. See --host and --port.") from error

    async def run(self, host: str, port: int, announce: Callable[[str], None]) -> None:
        """Serve until told to stop by a signal."""
        stop = asyncio.Event()
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        with closing(await self.listen(host, port)) as acceptor:
            announce(self._greeting(host, *acceptor.get_addresses()[0][:2]))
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
            f"Players and games are kept in {self.venue.root}\n"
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
