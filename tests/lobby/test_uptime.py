"""The server's own time."""

from types import SimpleNamespace

import pytest

from woth_tui.lobby import uptime as module
from woth_tui.lobby.uptime import Uptime

START = 1_800_000_000


@pytest.fixture
def wall(monkeypatch):
    wall = SimpleNamespace(now=float(START))
    monkeypatch.setattr(module, "time", SimpleNamespace(time=lambda: wall.now))
    return wall


@pytest.fixture
def uptime(tmp_path, wall):
    (uptime := Uptime(tmp_path / "uptime.json")).beat(starting=True)
    return uptime


def run(uptime, wall, seconds):
    for _ in range(seconds):
        wall.now += 1
        uptime.beat()


def test_it_runs_with_the_server(uptime, wall):
    run(uptime, wall, 102)
    assert Uptime(uptime.path).now() == START + 102


@pytest.mark.parametrize("down", [8, 86400])
def test_it_stands_still_from_a_kill_to_a_restart(uptime, wall, down):
    run(uptime, wall, 100)
    wall.now += down
    (again := Uptime(uptime.path)).beat(starting=True)
    run(again, wall, 7)
    assert again.now() == uptime.now() == START + 107


@pytest.mark.parametrize("jump", [3600, -3600])
def test_neither_sleep_nor_a_changed_clock_is_charged(uptime, wall, jump):
    wall.now += jump
    uptime.beat()
    assert uptime.now() == START


def test_a_command_run_while_the_server_is_down_sees_it_stopped(uptime, wall):
    wall.now += 5000
    assert uptime.now() == START


def test_under_a_stock_sshd_it_runs_on_with_no_beats(uptime, wall):
    wall.now += 5000
    uptime.run_on()
    wall.now += 300
    assert uptime.now() == START + 300
