"""The space that the benchmark searches, and that balance never outlaws a council."""

import json
from pathlib import Path

import click
import msgspec
import pytest

from tests.benchmarks.builds_hex import SUSPECTS, Councils
from woth_tui.engine.dice import Stream
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.council import CouncilTables, problems
from woth_tui.storage.content import Content

SAVE = Path(__file__).parents[3] / "frozen/v1/saves/hex.json"
FIRST = msgspec.convert(json.loads(SAVE.read_text())["rules"]["council"], CouncilTables)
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


@pytest.mark.parametrize("rules", ["standard", "as-written"])
def test_every_council_that_was_legal_still_is(rules):
    """No limit is tighter and nothing is dearer than in the first release, which covers every council at once."""
    now = GAME.rules_for(Content(), {"rules": rules}).council
    for limit in ("levels", "commanders", "lists_each", "abilities_each"):
        assert getattr(now, limit) >= getattr(FIRST, limit)
    for key, was in FIRST.abilities.items():
        ability = now.abilities[key]
        assert ability.cost <= was.cost and ability.list == was.list
        assert was.warlord_only or not ability.warlord_only
    assert all(now.creatures[key].cost <= was.cost for key, was in FIRST.creatures.items())
    assert not any(problems(doctrine, now) for doctrine in FIRST.doctrines.values())
