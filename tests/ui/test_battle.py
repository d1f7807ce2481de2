from tests.ui.harness import press, running, screen_text
from woth_tui.ui.screens.result import ResultScreen


async def test_enter_alone_plays_a_whole_game_from_the_menu(home):
    async with running(home) as pilot:
        await press(pilot, "enter up enter =7 enter s")
        match = pilot.app.screen.match
        assert match.record.seed == "7"
        for _ in range(600):
            if isinstance(pilot.app.screen, ResultScreen):
                break
            await press(pilot, "enter")
        assert match.play.result is not None
        assert "Enemies dead" in screen_text(pilot.app)
        await press(pilot, "r")
        assert pilot.app.screen.match.names == match.names
        assert pilot.app.screen.match.play.result is None
