import pyte
from hypothesis import given, settings
from hypothesis import strategies as st

from woth_tui.ui.terminal.thrift import thrifty

CODES = ["1", "7", "1;4;31", "38;5;16;48;5;75", "1;38;5;16;48;5;75", "38;5;251;48;5;233", "1;7;93;104", "39;49"]
runs = st.builds("\x1b[{}m{}\x1b[0m".format, st.sampled_from(CODES), st.sampled_from(["a", "  ", "b c"]))


def seen(output):
    screen = pyte.Screen(80, 3)
    pyte.Stream(screen).feed(output + "z")
    cells = [screen.buffer[y][x] for y in range(3) for x in range(80)]
    return [c._replace(fg="", bold=False) if c.data == " " and not (c.reverse or c.underscore) else c for c in cells]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(runs | st.sampled_from(["\x1b[2;5H", "plain", "\x1b[?25l"]), max_size=12))
def test_the_terminal_shows_the_same(parts):
    assert seen(thrifty("".join(parts))) == seen("".join(parts))


def test_only_the_difference_is_sent():
    output = "\x1b[1;38;5;16;48;5;75ma\x1b[0m\x1b[2;1H\x1b[38;5;9;48;5;75m \x1b[0m\x1b[1;38;5;17;48;5;75mb\x1b[0m"
    assert thrifty(output) == "\x1b[1;38;5;16;48;5;75ma\x1b[2;1H \x1b[38;5;17mb\x1b[0m"
