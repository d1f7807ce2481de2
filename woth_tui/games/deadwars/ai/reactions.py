"""Standing orders. A figure blocks and spends gods' dice in its own activation, so only set-up has any."""

from woth_tui.game.reactions import ASK, COMPUTER, Reaction
from woth_tui.games.deadwars.rules.deployment import Deploy, PickEdge, PlaceShrine

REACTIONS = (
    Reaction(
        "deploying",
        "Set-up: warband",
        "Picking an edge, and deploying your whole warband in one go.",
        lambda play: isinstance(play.step, PickEdge | Deploy),
        (ASK, COMPUTER),
        set_up=True,
    ),
    Reaction(
        "shrine",
        "Set-up: shrine",
        "Placing your shrine. Whoever deployed first comes back to do it.",
        lambda play: isinstance(play.step, PlaceShrine),
        (ASK, COMPUTER),
        set_up=True,
    ),
)
