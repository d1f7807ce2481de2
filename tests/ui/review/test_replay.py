from threading import Event

import pytest

from tests.match.test_review import blundered
from tests.ui.harness import beside_board, both_sizes, key_event, make_app, press, running, screen_text, snapshot, until
from woth_tui.games.catalogue import GAMES
from woth_tui.match.alternative import reason
from woth_tui.match.record import Snapshot
from woth_tui.match.review import Review
from woth_tui.ui.battle.screen import BattleScreen
from woth_tui.ui.review.choice import BETTER, BOTH, PLAYED

JUDGED = {}


@pytest.fixture(autouse=True)
def judge_once(monkeypatch):
    """These tests look at the same few games, and judging their entries is most of their time."""
    further = Review.further

    def once(review, least):
        key = (review.ready, review.reached, *(given.answer for given in review.replay.history))
        if key not in JUDGED:
            JUDGED[key] = further(review, least)
        return JUDGED[key]

    monkeypatch.setattr(Review, "further", once)


async def test_stepping_jumping_and_playing_on_from_the_result_screen(home):
    match = blundered(home, "hex")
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
        assert "nothing to play" in beside_board(pilot)
        await press(pilot, "t")
        assert "costly choice first" in beside_board(pilot)
        await press(pilot, "1")
        assert screen.entry == screen.review.luckiest()[0].entry
        await press(pilot, "r")
        assert "estimates" in screen_text(pilot.app) and "fair die" not in screen_text(pilot.app)
        await press(pilot, "d")
        assert "a fair die averages 3.5" in screen_text(pilot.app)
        await press(pilot, "q c")
        assert screen.choice.swing == screen.review.costly()[0]
        await press(pilot, "r 4")
        assert "Better:" in screen_text(pilot.app)
        await press(pilot, "p end enter")
        assert isinstance(pilot.app.screen, BattleScreen)
        assert pilot.app.screen.match.play.pos == screen.replay.pos(screen.review.costliest()[0].entry - 1)
        assert len(list(home.saves.glob("*.json"))) == 2


@pytest.mark.parametrize(("game", "options"), [*((game, None) for game in GAMES), ("hex", {"mission": "slay"})])
async def test_each_costly_choice_is_shown_with_its_reason_and_can_be_tried_again(home, game, options):
    match = blundered(home, game, 2 if options else 1, options)
    saved = match.file.path.read_bytes()
    async with running(home, "replay", match) as pilot:
        screen = pilot.app.screen
        costly = screen.review.costly()
        for number, swing in enumerate(costly, 1):
            await press(pilot, "c")
            choice, words = screen.choice, beside_board(pilot)
            assert choice.swing == swing and f"Choice {number} of {len(costly)}" in words
            assert choice.played.label in words and choice.better.label in words
            assert f"Why: {reason(screen.replay, swing)}." in words
            for deed, mark in ((choice.played, PLAYED), (choice.better, BETTER)):
                cells = [offer.cell for _, offer in deed.parts if offer.cell is not None]
                assert all(choice.marks()[cell] in (mark, BOTH) for cell in cells)
        await press(pilot, "c C C c")
        assert screen.choice.swing == costly[-1]
        asked = screen.replay.plays[costly[-1].entry - 1]
        for pos in (screen.choice.played.then.pos, screen.choice.better.then.pos, asked.pos):
            await press(pilot, "tab")
            assert screen.choice.pos == pos
        await press(pilot, "tab t")
        again = pilot.app.screen.match
        assert again.record.start == Snapshot.of(asked) and again.record.seed != match.record.seed
        assert [seat.kind for seat in again.record.seats] == ["human", "normal"]
        assert again.file.path != match.file.path
    assert match.file.path.read_bytes() == saved


async def test_keys_work_and_progress_shows_while_the_review_is_worked_out(home, monkeypatch):
    further, gates = Review.further, {False: Event(), True: Event()}

    def held(review, least):
        gates[review.ready].wait(60)
        return further(review, least)

    monkeypatch.setattr(Review, "further", held)
    app = make_app(home, "replay", blundered(home, "hex"))
    async with app.run_test(size=(80, 24)) as pilot:
        await until(pilot, lambda: "Still reviewing 0%" in screen_text(app))
        app.post_message(key_event("end"))
        await until(pilot, lambda: app.screen.beat > 0)
        gates[False].set()
        await until(pilot, lambda: "First pass; refining 0%" in screen_text(app))
        app.post_message(key_event("r"))
        await until(pilot, lambda: "may yet change" in screen_text(app))
        gates[True].set()
        await until(pilot, lambda: "the computer's estimates" in screen_text(app))


@both_sizes
@pytest.mark.parametrize("keys", ["4", "r"], ids=["replay", "review"])
def test_snapshot(snap_compare, home, size, keys):
    assert snapshot(snap_compare, make_app(home, "replay", blundered(home, "hex")), size, keys)
