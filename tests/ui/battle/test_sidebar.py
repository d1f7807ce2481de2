import pytest

from woth_tui.game.view import line, plain
from woth_tui.ui.battle.sidebar import Options, Prompt, cramped, key_rows, roomy
from woth_tui.ui.typeset import key_item


class Numbers(Options):
    def __init__(self, count, at):
        self.count, self.at = count, at

    def rows(self, first, count, width):
        return [line(f"option {number}") for number in range(first, first + count)]


@pytest.mark.parametrize("compose", [cramped, roomy])
@pytest.mark.parametrize("height", [8, 20, 48])
@pytest.mark.parametrize("at", [0, 17, 35])
def test_a_long_list_shows_the_selected_option_and_counts_the_rest(compose, height, at):
    prompt = Prompt([line("Which?")], Numbers(36, at), details=[line("A detail.")] * 5)
    rows = [plain(row) for row in compose(prompt, [line("panel")] * 6, [line("news")] * 30, 30, height)]
    shown = sum(row.startswith("option") for row in rows)
    assert len(rows) == height
    assert {"Which?", f"option {at}", f"  and {36 - shown} more: tab"} <= set(rows)


def test_keys_that_do_not_fit_give_way_to_the_one_that_lists_them():
    prompt = Prompt(keys=[key_item(key, "something") for key in "abcdefg"], more_keys=key_item("?", "more"))
    rows = [plain(row) for row in key_rows(prompt, 26)]
    assert (len(rows), rows[0].split()[0], rows[-1].split()[-2:]) == (2, "a", ["?", "more"])
    assert "more" not in plain(key_rows(prompt, 200)[0])
