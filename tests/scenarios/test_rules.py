"""The rules that every game's missions share, tried on W.O.T.H by moving figures and running a mission's steps."""

import tomllib

import msgspec
import pytest
from msgspec.structs import replace

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Choice
from woth_tui.engine.steps import Step
from woth_tui.engine.values import put
from woth_tui.games.woth.game import GAME
from woth_tui.games.woth.scenario import WothScenario
from woth_tui.geometry.square import TABLE
from woth_tui.scenarios.ai.features import of_mission
from woth_tui.scenarios.rules import events
from woth_tui.scenarios.rules.state import bonus_met, hazards, situation
from woth_tui.scenarios.rules.steps import REVIEW, TurnEnds, TurnStarts

FORCES = """
name = "Trial"
p1.figures = [{ name = "Ann", at = "A1" }, { name = "Bob", at = "A5" }]
p2.figures = [{ name = "Yan", at = "X20" }, { name = "Zed", at = "X24" }]
[mission]
turns = 4
places = { ford = ["K10-L11"], home = ["west"] }
"""


class Rest(Step, frozen=True):
    def ask(self, play):
        return Choice(0, (0, 1))


class Trial:
    def __init__(self, home, mission):
        scenario = msgspec.convert(tomllib.loads(FORCES + mission), WothScenario)
        self.rules, self.pos = GAME.referee.rules(home.content), GAME.referee.start_of(home, scenario)
        self.turn, self.events, self.result = 0, [], None
        self.next_turn()

    def run(self, step, *dice):
        play = Play(self.rules, self.pos, (step, Rest()))
        for throw in dice:
            play.roll(throw)
        self.pos, self.result = play.pos, play.result
        self.events += play.events
        return self

    def change(self, name, **changes):
        who = situation(self.pos).named(name).who
        self.pos = replace(self.pos, figures=put(self.pos.figures, who, replace(self.pos.figures[who], **changes)))
        return self.run(REVIEW)

    def move(self, name, cell):
        return self.change(name, cell=TABLE.index[cell])

    def fell(self, name):
        return self.change(name, gone=True)

    def next_turn(self):
        self.turn += 1
        return self.run(TurnStarts(self.turn))

    def end_turn(self, *dice):
        self.run(TurnEnds((0, 1)), *dice)
        return self if self.result else self.next_turn()

    @property
    def winner(self):
        return "open" if self.result is None else self.result.winner

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]


def test_a_place_counts_only_while_one_side_is_alone_in_it(home):
    trial = Trial(home, 'p1.objectives = [{ kind = "hold", place = "ford", turns = 2 }]')
    trial.move("Ann", "K10").end_turn().move("Yan", "L11").end_turn()
    assert (situation(trial.pos).turns_held(0, "ford"), trial.winner) == (1, "open")
    assert trial.move("Yan", "M12").end_turn().winner == 0


def test_a_hold_that_there_is_no_time_for_has_failed(home):
    trial = Trial(home, 'p1.objectives = [{ kind = "hold", place = "ford", turns = 3 }]')
    assert (trial.end_turn().winner, trial.end_turn().winner) == ("open", 1)


@pytest.mark.parametrize(("cell", "winner"), [("K10", 0), ("J10", 1)])
def test_a_hold_with_no_turns_is_judged_at_the_end(home, cell, winner):
    trial = Trial(home, 'p1.objectives = [{ kind = "hold", place = "ford" }]').move("Ann", "K10")
    assert trial.end_turn().end_turn().end_turn().winner == "open"
    assert trial.move("Ann", cell).end_turn().winner == winner


@pytest.mark.parametrize(("need", "after_one"), [("all", "open"), ("any", 0)])
def test_objectives_are_joined_by_all_or_any(home, need, after_one):
    both = '[{ kind = "slay", figure = "Yan" }, { kind = "escape", place = "ford" }]'
    trial = Trial(home, f'p1 = {{ need = "{need}", objectives = {both} }}')
    assert trial.fell("Yan").winner == after_one
    assert trial.move("Ann", "K10").winner == 0


CARRY = """props = [{ name = "fire", at = "H8", carried = true }]
p1.objectives = [{ kind = "carry", prop = "fire", place = "home" }]"""


def test_a_prop_is_picked_up_slows_its_carrier_and_is_delivered(home):
    trial = Trial(home, CARRY).move("Ann", "H8")
    assert (trial.pos.mission.slows(0), trial.pos.mission.slows(1)) == (True, False)
    assert (trial.move("Ann", "B8").winner, trial.move("Ann", "A8").winner) == ("open", 0)


def test_a_prop_drops_where_its_carrier_falls_and_another_may_take_it(home):
    trial = Trial(home, CARRY).move("Ann", "H8").move("Ann", "E8").fell("Ann")
    [dropped] = trial.told(events.Dropped)
    assert TABLE.distance(dropped.cell, TABLE.index["E8"]) <= 1
    assert situation(trial.move("Yan", TABLE.names[dropped.cell]).pos).carrier("fire").name == "Yan"


def test_a_prop_may_be_for_one_side_only(home):
    trial = Trial(home, CARRY.replace("true", 'true, only = "p1"')).move("Yan", "H8")
    assert situation(trial.pos).carrier("fire") is None


def test_escapes_are_counted_and_fail_when_too_few_are_left(home):
    mission = 'p1.objectives = [{ kind = "escape", place = "ford", count = 2 }]'
    trial = Trial(home, mission).move("Ann", "K10")
    assert (situation(trial.pos).named("Ann").state, trial.winner) == ("escaped", "open")
    assert trial.move("Bob", "K10").winner == 0
    assert Trial(home, mission).fell("Ann").winner == 1


def test_only_the_named_figure_escapes(home):
    trial = Trial(home, 'p1.objectives = [{ kind = "escape", place = "ford", figure = "Bob" }]').move("Ann", "K10")
    assert (trial.told(events.Escaped), trial.move("Bob", "L11").winner) == ([], 0)


def test_survival_is_met_after_its_turn_and_fails_at_once(home):
    mission = 'p1.objectives = [{ kind = "survive", figure = "Bob", turns = 2 }]'
    trial = Trial(home, mission)
    assert trial.pos.mission.at_limit == "p1"
    assert (trial.end_turn().winner, trial.end_turn().winner) == ("open", 0)
    assert Trial(home, mission).fell("Bob").winner == 1


def test_a_prop_is_hit_on_four_or_more_and_is_in_the_way_until_destroyed(home):
    mission = 'props = [{ name = "gate", at = "H8", hits = 2 }]\np1.objectives = [{ kind = "destroy", prop = "gate" }]'
    trial = Trial(home, mission).move("Ann", "G7").move("Yan", "I9").end_turn((3,)).end_turn((4,))
    assert (trial.pos.mission.blocked, trial.winner) == (1 << TABLE.index["H8"], "open")
    assert (trial.end_turn((6,)).winner, trial.pos.mission.blocked) == (0, 0)


def test_both_sides_succeeding_at_once_is_a_draw(home):
    lasting = 'objectives = [{ kind = "survive", turns = 1 }]'
    assert Trial(home, f"p1.{lasting}\np2.{lasting}").end_turn().winner is None


SLAY = 'p1.objectives = [{ kind = "slay", figure = "Zed" }]\n'


@pytest.mark.parametrize(("rule", "winner"), [("p1", 0), ("p2", 1), ("draw", None), ("points", None)])
def test_the_mission_says_who_wins_at_the_limit(home, rule, winner):
    trial = Trial(home, f'{SLAY}at_limit = "{rule}"').end_turn().end_turn().end_turn()
    assert (trial.winner, trial.end_turn().winner) == ("open", winner)


def test_a_side_with_nobody_left_loses_unless_more_are_sure_to_come(home):
    assert Trial(home, SLAY).fell("Ann").fell("Bob").winner == 1
    relief = 'triggers = [{ turn = 3, bring = [{ side = "p1", at = "home" }] }]'
    assert Trial(home, SLAY + relief).fell("Ann").fell("Bob").winner == "open"


def test_a_bonus_decides_nothing(home):
    trial = Trial(home, SLAY + 'p1.bonus = { kind = "slay", figure = "Yan" }')
    assert not bonus_met(trial.pos, 0)
    assert (bonus_met(trial.fell("Yan").pos, 0), trial.winner) == (True, "open")


def test_a_trigger_fires_once_and_its_reinforcements_are_known_a_turn_ahead(home):
    trigger = '{ enters = "ford", by = "p1", say = "Splash!", bring = [{ side = "p2", at = "east", count = 2 }] }'
    trial = Trial(home, f"{SLAY}triggers = [{trigger}]").move("Yan", "L11")
    assert not trial.told(events.Said)
    trial.move("Ann", "K10").move("Bob", "K11").end_turn()
    assert (len(trial.told(events.Said)), trial.told(events.Reinforced)) == (1, [])
    assert [turn for turn, _ in trial.pos.mission.arrivals()] == [3]
    assert [TABLE.names[each.cell][0] for each in trial.end_turn().told(events.Reinforced)] == ["X", "X"]


def test_a_trigger_changes_ground_and_objectives(home):
    goal = '{ objectives = [{ kind = "escape", place = "ford" }] }'
    trial = Trial(home, f'{SLAY}triggers = [{{ falls = "Zed", ground = {{ swamp = ["ford"] }}, p1 = {goal} }}]')
    assert trial.fell("Zed").winner == "open"
    assert [len(piece.cells) for piece in trial.pos.terrain.pieces] == [4]
    assert trial.move("Ann", "K10").winner == 0


def test_a_hazard_appears_spreads_and_catches_whoever_ends_a_turn_in_it(home):
    trial = Trial(home, SLAY + 'hazards = [{ name = "lava", cells = ["H8"], starts = 2, spreads = 1 }]')
    assert [hazards(trial.pos, ahead).bit_count() for ahead in range(3)] == [0, 1, 5]
    trial.move("Ann", "H9").end_turn().end_turn()
    assert not trial.told(events.Caught)
    assert [each.name for each in trial.run(TurnEnds((0,))).told(events.Caught)] == ["Ann"]


def test_a_position_can_be_judged_between_a_carrier_s_fall_and_the_drop(home):
    trial = Trial(home, CARRY).move("Ann", "H8")
    fallen = replace(trial.pos, figures=put(trial.pos.figures, 0, replace(trial.pos.figures[0], gone=True)))
    assert of_mission(fallen, trial.rules, 0)["mission-force"] < of_mission(trial.pos, trial.rules, 0)["mission-force"]
