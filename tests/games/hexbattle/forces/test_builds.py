"""The space of councils that the benchmark searches."""

import click
import pytest

from woth_tui.engine.dice import Stream
from woth_tui.games.hexbattle.rules.council import problems
from woth_tui.storage.content import Content

pytest.importorskip("numpy", reason="the benchmarks need the bench extra")
from tests.benchmarks.builds_hex import SUSPECTS, Councils

SPACE = Councils(Content())


def test_the_search_tries_only_legal_councils_and_reaches_every_part():
    stream = Stream(1, "test")
    starts = [SPACE.random(stream) for _ in range(100)]
    councils = starts + [SPACE.mutated(council, stream) for council in starts]
    assert not any(problems(council, SPACE.tables) for council in councils)
    assert set().union(*map(SPACE.parts_of, councils)) == set(SPACE.parts)
    assert [SPACE.parsed(SPACE.describe(council)) for council in councils] == councils


def test_a_suspect_must_be_legal():
    assert all(map(SPACE.parsed, SUSPECTS))
    with pytest.raises(click.BadParameter, match="Only the Warlord may have Rally"):
        SPACE.parsed("- / rally / - / -")
