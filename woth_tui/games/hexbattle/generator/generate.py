"""Automatic generation: the same steps that people play, with the computer answering them."""

from collections.abc import Mapping, Sequence

from woth_tui.engine.dice import Stream, fresh_seed
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Roll
from woth_tui.engine.steps import Step
from woth_tui.games.hexbattle.generator.ai.policy import rank
from woth_tui.games.hexbattle.generator.model import VARIANTS, Scenario, Terrain, with_house_troops
from woth_tui.games.hexbattle.generator.state import Draft, Force
from woth_tui.games.hexbattle.generator.steps.muster import muster_steps
from woth_tui.games.hexbattle.generator.steps.placing import placing_steps
from woth_tui.games.hexbattle.generator.steps.terrain import terrain_steps
from woth_tui.games.hexbattle.generator.tables import ScenarioRules, generator_options
from woth_tui.games.hexbattle.rules.council import Council
from woth_tui.games.hexbattle.rules.troops import People
from woth_tui.scenarios.file import SEED_LIMIT

SHORT_SEEDS = 10**9  # a seed that nobody chose is cut to one that is easy to pass on
Councils = tuple[Council | None, Council | None]
_AGREED: dict[str, tuple[People, People]] = {"north-dwarves": ("dwarf", "goblin"), "north-goblins": ("goblin", "dwarf")}


def new_seed() -> int:
    return fresh_seed() % SHORT_SEEDS


def all_steps() -> list[Step]:
    return [*terrain_steps(), *muster_steps(), *placing_steps()]


def blank(rules: ScenarioRules, seed: int, options: Mapping[str, str], councils: Councils = (None, None)) -> Draft:
    """An empty board. `options` are checked values of `generator_options`; any that are missing have their defaults."""
    options = {option.key: options.get(option.key, option.choices[0]) for option in generator_options(rules)}
    hires = _AGREED.get(options["mercenaries"], ("human", "human"))
    return Draft(
        seed=seed if abs(seed) <= SEED_LIMIT else seed % SHORT_SEEDS,
        victory_points=int(options["vp"]),
        variants=tuple(variant for variant in VARIANTS if options[variant] == "true"),
        trades=options["trades"] == "true",
        mercenaries=options["mercenaries"] == "random",
        forces=(Force(hires[0], council=councils[0]), Force(hires[1], council=councils[1])),
    )


def carry_out(rules: ScenarioRules, draft: Draft, steps: Sequence[Step]) -> Draft:
    """Play some steps with the computer's choices, and dice from the draft's seed."""
    play, dice = Play(rules, draft, steps), Stream(draft.seed, "dice").dice
    while (question := play.question) is not None:
        if isinstance(question, Roll):
            play.roll(dice(question))
        else:
            play.choose(rank(play)[0])
    return play.pos


def terrain_of(rules: ScenarioRules, seed: int, options: Mapping[str, str]) -> tuple[Terrain, ...]:
    """The terrain of a seed's scenario, before any is traded for, without the time that its armies take."""
    return carry_out(rules, blank(rules, seed, options), terrain_steps()).terrain


def generate(
    rules: ScenarioRules, seed: int, options: Mapping[str, str] | None = None, councils: Councils = (None, None)
) -> Scenario:
    """The scenario of a seed. A side that is given no council takes one of the doctrines."""
    made = carry_out(rules, blank(rules, seed, options or {}, councils), all_steps()).scenario()
    return with_house_troops(made, rules.troops)
