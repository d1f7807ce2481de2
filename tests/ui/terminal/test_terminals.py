"""The real program on a pty, in the terminals and accidents that it will meet."""

import re
import signal

import pytest

from tests.terminal import DOWN, LEFT, RIGHT, UP, WOTH, Terminal
from woth_tui.match.match import Match
from woth_tui.ui.settings import Settings, save_settings

PLAY = (*WOTH, "play", "woth", "--seed", 1, "--save", "game")


@pytest.fixture(autouse=True)
def instant(home):
    save_settings(home, Settings(pace="instant"))


def to_first_turn(terminal):
    terminal.wait("set up for me")
    terminal.send("a")
    terminal.wait("pick for me")


def colour_codes(terminal):
    return {code for codes in re.findall(rb"\x1b\[([\d;]*)m", terminal.output) for code in codes.split(b";")}


@pytest.mark.parametrize("term", ["linux", "screen"])
def test_sixteen_colour_terminals_get_their_own_colours(term):
    with Terminal(*WOTH, TERM=term) as terminal:
        terminal.wait("New game")
        terminal.send("\r")
        terminal.wait("Fight now")
        terminal.send("jj\r")
        terminal.wait("set up for me")
        assert {b"31", b"33"} <= colour_codes(terminal)
        assert not {b"38", b"48", b"35", b"95"} & colour_codes(terminal)


def test_a_true_colour_terminal_is_sent_the_shorter_codes():
    with Terminal(*WOTH, TERM="alacritty", COLORTERM="truecolor") as terminal:
        terminal.wait("New game")
        assert b"38;5;203" in terminal.output
        assert b"38;2;" not in terminal.output


def test_no_color_sends_no_colour_and_still_shows_the_cursor():
    with Terminal(*PLAY, NO_COLOR="1") as terminal:
        to_first_turn(terminal)
        assert colour_codes(terminal) <= {b"0", b"1", b"2", b"4", b"7", b"22", b"39", b"49"}
        assert b"7" in colour_codes(terminal)


@pytest.mark.parametrize(("flags", "env"), [((), {"LANG": "C"}), ((), {"LC_ALL": "C"}), (("--ascii",), {})])
def test_the_c_locale_and_the_flag_draw_only_ascii(flags, env):
    with Terminal(*PLAY, *flags, **env) as terminal:
        to_first_turn(terminal)
        terminal.send("m")
        terminal.wait("Resign")
        assert terminal.output.isascii()


def test_a_row_short_a_tiny_window_and_a_large_one():
    with Terminal(*PLAY, size=(80, 23)) as terminal:
        to_first_turn(terminal)
        terminal.send(DOWN * 24)
        terminal.wait("\n24")
        terminal.resize(20, 6)
        terminal.wait("50x16")
        terminal.resize(140, 45)
        terminal.wait("ENRAGE lob rush scrap")


@pytest.mark.parametrize("game", ["woth", "deadwars", "hex"])
def test_what_the_cursor_redraws_is_what_a_fresh_start_draws(game):
    def board(terminal):
        return [row[:51] for row in terminal.text.splitlines()[:18]]

    with Terminal(*WOTH, "play", game, "--seed", 1, "--p2", "human") as terminal:
        terminal.wait("? more")
        terminal.send((RIGHT + DOWN) * 3 + (LEFT + UP) * 2 + "\t" * 3)
        with Terminal(*WOTH, "resume") as fresh:
            fresh.wait("? more")
            fresh.send((RIGHT + DOWN) * 3 + (LEFT + UP) * 2 + "\t" * 3 + "i")
            fresh.wait("q back")
            fresh.send("q")
            fresh.wait("? more")
            terminal.wait(lambda: board(terminal) == board(fresh))


def test_bad_bytes_a_paste_and_a_held_key_do_no_harm(home):
    with Terminal(*PLAY) as terminal:
        to_first_turn(terminal)
        number = Match.open(home.saves / "game.json").number
        terminal.send(b"\xff\xfe\xc3\x80\x80")
        terminal.send("\x1b[200~a\r\re\rq\x1b[201~")
        terminal.send(RIGHT * 150 + LEFT * 150 + "\x1b[A" * 30)
        terminal.wait("A1 open ground")
        terminal.send("q")
        assert (terminal.ended(), terminal.restored) == (0, True)
        assert Match.open(home.saves / "game.json").number == number


@pytest.mark.parametrize("ending", [signal.SIGTERM, signal.SIGHUP, signal.SIGKILL, "closed", "ctrl+c"])
def test_however_it_ends_the_game_resumes_at_the_same_question(ending):
    with Terminal(*PLAY) as terminal:
        to_first_turn(terminal)
        terminal.send("\r")
        terminal.wait("at whom?")
        board = [row[:51] for row in terminal.text.splitlines()[:20]]
        if ending == "closed":
            terminal.hang_up()
            terminal.process.wait(30)
        else:
            terminal.send("\x03") if ending == "ctrl+c" else terminal.process.send_signal(ending)
            terminal.ended()
            assert terminal.restored or ending == signal.SIGKILL
    with Terminal(*WOTH, "resume") as terminal:
        terminal.wait("at whom?")
        terminal.wait(lambda: [row[:51] for row in terminal.text.splitlines()[:20]] == board)


def test_a_crash_is_one_line_a_log_file_and_a_failing_status(home):
    code = "from woth_tui.ui.menus.main import MenuScreen as M; M.action_help = lambda self: 1 / 0\n"
    with Terminal(WOTH[0], "-c", code + "from woth_tui.cli.main import main; main()") as terminal:
        terminal.wait("New game")
        terminal.send("?")
        assert (terminal.ended(), terminal.restored) == (1, True)
        assert b"something went wrong" in terminal.output
        assert b"Traceback" not in terminal.output
        assert "ZeroDivisionError" in (home.root / "crash.log").read_text()
