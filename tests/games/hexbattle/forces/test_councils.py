import json
from pathlib import Path

import msgspec
import pytest

from tests.games.hexbattle.field import SHIPPED
from woth_tui.errors import UserError
from woth_tui.games.hexbattle.forces import councils
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.council import EMPTY, Council, CouncilTables, problems, spent

FROZEN = Path(__file__).parents[3] / "frozen/v1/council.json"
TABLES = SHIPPED.council


def test_the_first_format_still_loads(home):
    council = councils.find(home, str(FROZEN))
    assert (council.warlord, council.commanders) == (("retinue", "narrow-frontage"), (("change-facing",), ()))
    assert (council.creatures, spent(council, TABLES)) == (("wolf-pack", "troll"), 6)


@pytest.mark.parametrize("rules", ["standard", "as-written"])
def test_every_council_that_was_legal_still_is(home, rules):
    """No limit is tighter and nothing is dearer than in the first release, which covers every council at once."""
    save = json.loads((FROZEN.parent / "saves/hex.json").read_text())
    first = msgspec.convert(save["rules"]["council"], CouncilTables)
    now = GAME.rules_for(home.content, {"rules": rules}).council
    for limit in ("levels", "commanders", "lists_each", "abilities_each"):
        assert getattr(now, limit) >= getattr(first, limit)
    for key, was in first.abilities.items():
        ability = now.abilities[key]
        assert ability.cost <= was.cost and ability.list == was.list
        assert was.warlord_only or not ability.warlord_only
    assert all(now.creatures[key].cost <= was.cost for key, was in first.creatures.items())
    assert not any(problems(doctrine, now) for doctrine in first.doctrines.values())


def test_doctrines_spend_all_their_levels():
    assert len(TABLES.doctrines) >= 6
    assert {spent(doctrine, TABLES) for doctrine in TABLES.doctrines.values()} == {6}


def test_the_last_of_each_list_is_the_warlords():
    last = {ability.list: key for key, ability in TABLES.abilities.items() if ability.list}
    assert {key for key, ability in TABLES.abilities.items() if ability.warlord_only} == set(last.values())


@pytest.mark.parametrize(
    ("council", "problem"),
    [
        (Council("x", ("retinue", "rally", "push")), "The Warlord may have at most 2 abilities."),
        (Council("x", ("push", "push")), "The Warlord has Push twice."),
        (Council("x", (), (("rally",),)), "Only the Warlord may have Rally."),
        (Council("x", ("retinue", "push"), (("testudo",),)), "at most 2 lists"),
        (Council("x", ("push",), (), ("stone-giant", "war-mammoth")), "It costs 7 levels, and a council has 6."),
        (Council("x", (), ((), (), ())), "An army has 2 Commanders, not 3."),
        (Council("x", ("retinu",)), "Did you mean retinue?"),
        (Council("x", ("bolster-morale",)), "unknown ability"),
        (Council("x", creatures=("dragon",)), "unknown creature 'dragon'"),
    ],
)
def test_problems(council, problem):
    assert [problem in found for found in problems(council, TABLES)] == [True]


def test_finding_by_any_name(home):
    councils.library(home).add(Council("Les [Bleus]", ("push",)))
    assert councils.find(home, " ROMAN ") == TABLES.doctrines["roman"]
    assert councils.find(home, "None") == EMPTY
    assert councils.find(home, "les [bleus]").warlord == ("push",)
    assert councils.names(home)[-2:] == ["Les [Bleus]", "none"]
    with pytest.raises(UserError, match="Did you mean Roman"):
        councils.find(home, "romann")


@pytest.mark.parametrize(
    ("name", "kept"), [("roman", "roman 2"), ("None", "None council"), ("scenario", "scenario council")]
)
def test_a_saved_council_never_hides_a_built_in_name(home, name, kept):
    assert councils.CouncilLibrary(home).add(Council(name)).name == kept


def test_abilities_may_be_typed_by_their_names(home):
    text = json.dumps({"format": "woth-council", "version": 1, "name": "x", "warlord": [" Genius for Murder"]})
    assert councils.library(home).paste(text).warlord == ("genius-for-murder",)
