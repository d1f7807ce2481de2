"""Seeded games go as they were recorded. A change of rules or words shows here, and a move of code does not."""

import difflib
from itertools import islice

import pytest

from tests.playthroughs.catalogue import FOLDER, PLAYTHROUGHS
from tests.playthroughs.driver import transcript

DIFF_LINES = 60  # once two games part, the rest says nothing


def difference(name, home):
    recorded = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    played = transcript(PLAYTHROUGHS[name], home)
    diff = difflib.unified_diff(recorded.splitlines(), played.splitlines(), "recorded", "played", lineterm="")
    return "\n".join(islice(diff, DIFF_LINES))


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_it_goes_as_recorded(name, tmp_path):
    if diff := difference(name, tmp_path / "home"):
        pytest.fail(f"{diff}\n\nIf this is meant: python -m tests.playthroughs {name}", pytrace=False)


def test_no_transcript_is_left_over():
    assert {path.stem for path in FOLDER.iterdir()} == set(PLAYTHROUGHS)
