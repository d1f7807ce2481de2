"""Keeping what flows in and out of a connection within bounds."""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import asyncssh

WIRE_RATE, WIRE_BURST = 64 << 10, 1 << 20  # well above what the limit on input lets through


class Allowance:
    """A token bucket: `burst` at once, and `rate` a second after that."""

    def __init__(self, rate: float, burst: float) -> None:
        self.rate, self.burst = rate, burst
        self._left, self._when = burst, time.monotonic()

    def spend(self, amount: int) -> float:
        """Returns the seconds that it will take to be out of debt: 0 if there was enough."""
        now = time.monotonic()
        self._left = min(self.burst, self._left + (now - self._when) * self.rate) - amount
        self._when = now
        return max(0, -self._left / self.rate)

    def wait_for(self, amount: int) -> float:
        """The seconds until there is that much to spend."""
        self.spend(0)
        return max(0, (amount - self._left) / self.rate)


class Wire(asyncio.Protocol):
    """Stands between the socket and asyncssh, which ignores a full socket and would buffer without end.

    SSH's own window is no defence, since the client chooses its size.
    """

    def __init__(self, connection: asyncssh.SSHServerConnection, changed: Callable[[], None]) -> None:
        self.full = False
        self._connection, self._changed = connection, changed
        self._allowance = Allowance(WIRE_RATE, WIRE_BURST)
        transport: Any = connection._transport  # asyncssh has no public way to it
        self._transport: asyncio.Transport = transport
        self._transport.set_protocol(self)

    def data_received(self, data: bytes) -> None:
        self._connection.data_received(data)
        self._regulate(len(data))

    def _regulate(self, received: int = 0) -> None:
        """Requests draw replies, so a client that does not read is not read from."""
        wait = self._allowance.spend(received)
        if wait or self.full:
            self._transport.pause_reading()
        else:
            self._transport.resume_reading()
        if wait:
            asyncio.get_running_loop().call_later(wait, self._regulate)

    def pause_writing(self) -> None:
        self._set_full(True)

    def resume_writing(self) -> None:
        self._set_full(False)

    def _set_full(self, full: bool) -> None:
        self.full = full
        self._regulate()
        self._changed()

    def eof_received(self) -> None:
        self._connection.eof_received()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.connection_lost(exc)
