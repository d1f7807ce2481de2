import pytest

from tests.monkey import STARTS, Monkey
from woth_tui.ui.terminal.gate import GatedApp


@pytest.mark.parametrize("name", STARTS)
async def test_the_monkey_neither_crashes_it_nor_answers_unseen(tmp_path, name):
    monkey = Monkey(name)
    await monkey.visit(tmp_path / "visit", name, 30)
    assert monkey.sent


async def test_the_monkey_notices_an_answer_given_unseen(tmp_path, monkeypatch):
    monkeypatch.setattr(GatedApp, "_was_meant", lambda *_: True)
    monkey = Monkey(1)
    with pytest.raises(AssertionError, match="answered unseen"):
        for visit in range(10):
            await monkey.visit(tmp_path / str(visit), "woth", 100)
