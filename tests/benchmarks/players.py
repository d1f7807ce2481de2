"""The players that benchmarks can seat: the computer's own, `policy`, `glance`, and each game's simple plans."""

from importlib import import_module
from pathlib import Path

from woth_tui.ai import search
from woth_tui.ai.players import PLAYERS


def players(game_id):
    """`policy` is `hard` with no search, and `glance` is `hard` with no planning of whole turns."""
    files = [path.stem for path in Path(__file__).parent.glob(f"rivals_{game_id}*.py")]
    rivals = import_module(f"tests.benchmarks.{files[0]}").RIVALS if files else {}
    own = {
        "policy": lambda game, play, whim: game.evaluator.default_policy(play),
        "glance": lambda game, play, whim: search.best_at_a_glance(game, play),
    }
    return PLAYERS | own | rivals
