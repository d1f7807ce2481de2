import pytest

from tests.match.test_review import played
from tests.ui.harness import both_sizes, make_app, press, running, screen_text, snapshot
from woth_tui.match import review
from woth_tui.ui.battle.screen import BattleScreen

JUDGED = {}


@pytest.fixture(autouse=True)
def judge_once(monkeypatch):
    """These tests look at the same game, and judging its entries is most of their time."""
    judge = review.judge

    def once(replay, entry):
        key = (replay.game.id, *(given.answer for given in replay.history[: entry + 1]))
        if key not in JUDGED:
            JUDGED[key] = judge(replay, entry)
        return JUDGED[key]

    monkeypatch.setattr(review, "judge", once)


async def test_stepping_jumping_and_playing_on_from_the_result_screen(home):
    match = played(home)
    async with running(home, "battle", match) as pilot:
        await press(pilot, "v")
        screen = pilot.app.screen
        for keys, beat in [
            ("home right right left", screen.replay.stops[1]),
            ("down down up", screen.replay.turn_stops[1]),
            ("end", len(match.events)),
        ]:
            await press(pilot, keys)
            assert screen.beat == beat
        await press(pilot, "p")
        assert "nothing to play" in screen_text(pilot.app)
        await press(pilot, "1")
        assert screen.entry == screen.review.luckiest()[0].entry
        await press(pilot, "r")
        assert "estimates" in screen_text(pilot.app)
        await press(pilot, "4")
        assert "Better:" in screen_text(pilot.app)
        await press(pilot, "p end enter")
        assert isinstance(pilot.app.screen, BattleScreen)
        assert pilot.app.screen.match.play.pos == screen.replay.pos(screen.review.costliest()[0].entry - 1)
        assert len(list(home.saves.glob("*.json"))) == 2


@both_sizes
@pytest.mark.parametrize("keys", ["4", "r"], ids=["replay", "review"])
def test_snapshot(snap_compare, home, size, keys):
    assert snapshot(snap_compare, make_app(home, "replay", played(home)), size, keys)
