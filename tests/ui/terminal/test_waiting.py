"""The input thread sleeps until there is a key, or it must stop."""

import os
import selectors
from concurrent.futures import ThreadPoolExecutor

from woth_tui.ui.terminal import waiting


def test_an_idle_selector_outwaits_its_timeout_and_wakes_for_a_key_or_the_alarm(monkeypatch):
    monkeypatch.setattr(waiting, "ALERT_SECONDS", 0)
    (keys, keyboard), alarm = os.pipe(), waiting.Alarm()
    selector = waiting.PatientSelector(alarm)
    selector.register(keys, selectors.EVENT_READ)
    with ThreadPoolExecutor() as pool:
        waited = pool.submit(selector.select, 0)
        os.write(keyboard, b"k")
        assert [key.fd for key, _ in waited.result(30)] == [keys]
        os.read(keys, 1)
        waited = pool.submit(selector.select, 0)
        alarm.set()
        assert waited.result(30) == []


def test_just_after_a_key_it_keeps_to_the_timeout_so_that_escape_is_seen():
    assert waiting.PatientSelector(waiting.Alarm()).select(0) == []
