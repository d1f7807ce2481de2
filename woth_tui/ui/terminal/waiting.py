"""Waiting for a key without waking ten times a second, which eighty idle players on a server would notice."""

import os
import selectors
import time
from threading import Event
from typing import Any

ALERT_SECONDS = 1.0  # after a key, while half an escape sequence may yet have to time out


class Alarm(Event):
    """An event that a selector can wait for."""

    def __init__(self) -> None:
        super().__init__()
        self.heard, self._rung = os.pipe()

    def set(self) -> None:
        super().set()
        os.write(self._rung, b"!")

    def clear(self) -> None:
        if self.is_set():
            os.read(self.heard, 64)
        super().clear()


class PatientSelector(selectors.SelectSelector):
    """Keeps to the timeout only just after some input. Otherwise it waits for more, or for the alarm."""

    def __init__(self, alarm: Alarm) -> None:
        super().__init__()
        self._alarm = self.register(alarm.heard, selectors.EVENT_READ)
        self._last = time.monotonic()

    def select(self, timeout: float | None = None) -> list[Any]:
        alert = time.monotonic() - self._last < ALERT_SECONDS
        ready = [each for each in super().select(timeout if alert else None) if each[0] != self._alarm]
        if ready:
            self._last = time.monotonic()
        return ready
