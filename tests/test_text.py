from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from woth_tui.errors import UserError
from woth_tui.text import clean, fit, labels, percent, pick


def test_control_characters_are_dropped_and_other_text_is_kept():
    assert clean("a\x1b[2J\x9b\u202eb\tc 石 [/]") == "a[2Jb c 石 [/]"


def test_names_are_matched_in_any_case_and_spacing():
    assert pick("  Heavy_ARMOUR ", ["heavy-armour"], "item") == "heavy-armour"


def test_an_unknown_name_gets_a_guess_and_the_choices():
    with pytest.raises(UserError, match=r"unknown faction 'yety'. Did you mean yeti\? Choose from: hominid, yeti\."):
        pick("yety", ["hominid", "yeti"], "faction")


@given(st.lists(st.text(), max_size=80))
def test_labels_are_distinct_letters_whatever_the_names(names):
    made = labels(names)
    assert len(set(made)) == len(names)
    assert all(len(label) == 2 and label.isascii() and label.islower() for label in made)


@given(st.text("a石é😀 "), st.integers(0, 20))
def test_fit_counts_columns(text, width):
    assert cell_len(fit(text, width)) == width


def test_a_possibility_is_never_rounded_away():
    assert [percent(Fraction(n, 1000)) for n in (0, 1, 500, 999, 1000)] == ["0%", "<1%", "50%", ">99%", "100%"]
