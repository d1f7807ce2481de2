from tests.conformance import Conformance


class TestHexBattles(Conformance):
    game_id = "hex"
    variants = (
        {"p1-council": "carthaginian", "p2-council": "parthian"},
        {"p1-council": "saxon", "p2-council": "theban", "rules": "as-written"},
        {"p1-council": "roman", "p2-council": "norse"},
    )
