import json

from tests.conformance import Conformance
from woth_tui.games.deadwars.rules.knacks.habits import HABITS
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS


class TestDeadWars(Conformance):
    game_id = "deadwars"
    variants = (
        {},
        {"p1-warband": "Deep Guard", "p2-warband": "Pale Hunt", "rules": "as-written"},
        {"p1-warband": "random", "p2-warband": "random", "aimed-shots": "true"},
    )


class TestTricksAndHabits(Conformance):
    """A mission in which every trick is on both sides, and every habit on somebody."""

    game_id = "deadwars"

    def new(self, home, options, seed, manual=True):
        def side(row, habits):
            tricks = list(TRICKS)
            return {
                "figures": [
                    {"at": f"{column}{row}", "kit": [item], "traits": dict.fromkeys([*tricks[n::3], habits[n]], 1)}
                    for n, (column, item) in enumerate(zip("JLN", ("rifle", "power-melee-weapon", "smg"), strict=True))
                ]
            }

        scenario = {"format": "woth-scenario", "version": 2, "game": "deadwars", "name": "Everything"}
        scenario |= {"p1": side(9, list(HABITS)[::2]), "p2": side(15, list(HABITS)[1::2])}
        scenario["mission"] = {"turns": 4, "at_limit": "points"}
        home.root.mkdir(parents=True, exist_ok=True)
        (path := home.root / "everything.json").write_text(json.dumps(scenario))
        return super().new(home, {"scenario": str(path)}, seed, manual)
