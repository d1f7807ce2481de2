from tests.conformance import Conformance


class TestScenario(Conformance):
    game_id = "scenario"
    variants = ({}, {"vp": "6", "contested-terrain": "true", "mercenary-costs": "true"})
