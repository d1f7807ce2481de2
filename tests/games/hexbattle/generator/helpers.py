import json
from functools import cache
from itertools import product

from tests.games.hexbattle.generator.checker import faults
from woth_tui.engine.dice import Stream
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Roll
from woth_tui.games.hexbattle.generator.ai.policy import rank
from woth_tui.games.hexbattle.generator.generate import all_steps, blank, generate
from woth_tui.games.hexbattle.generator.model import SCENARIO
from woth_tui.games.hexbattle.generator.steps.terrain import RollSector
from woth_tui.games.hexbattle.generator.tables import scenario_rules
from woth_tui.games.hexbattle.rules.council import EMPTY
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.content import Content

RULES = scenario_rules(Content())
TABLE = RULES.generator
AT = BOARD.index
EVERY_KIND = [
    {"vp": vp, "contested-terrain": contested, "mercenary-costs": costs}
    for vp, contested, costs in product("56", ("false", "true"), ("false", "true"))
]


def as_file(scenario):
    return json.loads(SCENARIO.dumps(scenario, pretty=False))


def faults_of(scenario):
    return faults(as_file(scenario))


@cache
def sample(seed, vp="5"):
    """With no councils, so that retuning a doctrine changes nothing here."""
    return generate(RULES, seed, {"vp": vp}, (EMPTY, EMPTY))


def start(steps=None, seed=1, **options):
    options = {key.replace("_", "-"): value for key, value in options.items()}
    return Play(RULES, blank(RULES, seed, options), all_steps() if steps is None else steps)


def texts(play):
    return [play.text(option) for option in play.choice.options]


def play_on(play, seed, sense=0.0, rolls=None):
    """Finish with random answers, or with the computer's as often as `sense` says. `rolls` fixes the sectors' D6."""
    whim = Stream(seed, "play on")
    while (question := play.question) is not None:
        if rolls and isinstance(play.step, RollSector) and not play.step.so_far:
            play.roll((rolls[play.step.sector],))
        elif isinstance(question, Roll):
            play.roll(whim.dice(question))
        else:
            play.choose(rank(play)[0] if whim.random() < sense else whim.pick(question.options))
    return play.pos.scenario()
