from tests.conformance import Conformance


class TestDeadWars(Conformance):
    game_id = "deadwars"
    variants = ({}, {"p1-warband": "random", "p2-warband": "random", "aimed-shots": "true"})
