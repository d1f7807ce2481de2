from tests.conformance import Conformance


class TestWoth(Conformance):
    game_id = "woth"
    variants = (
        {},
        {"deployment": "clock", "p1-faction": "yeti", "p2-faction": "flores"},
        {"deployment": "quarters", "tiebreak": "true"},
        {"deployment": "terrain-type", "p1-faction": "sasquatch"},
        {"deployment": "cards", "p2-faction": "neanderthal"},
        {"deployment": "encounter", "events": "true"},
        {"deployment": "brawl"},
        {"deployment": "assault", "events": "true", "p1-faction": "skunk-ape"},
    )
