"""What `hard` thinks things are worth, in points, in each part that it may have to play.

The numbers were tuned by evolution strategies, against a mix of `normal`, simple plans and themselves.
"""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.state import Figure, Position
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold, Objective, Slay, Survive
from woth_tui.scenarios.rules.state import situation


class Weights(Struct, frozen=True, eq=False):
    """The defaults are for a classic battle."""

    # A figure
    alive: float = 1.4
    blood: float = 0.57  # for each token
    chief: float = 0.75
    bounty: float = 1.16  # the share of its points that is counted
    full: float = 0.59  # the share of its life that is as good as lost, with no room for Blood
    nearly_full: float = 0.11
    blinded: float = 0.42  # the share of its strength that it loses
    crippled: float = 0.12
    stunned: float = 0.82
    turncoat: float = -0.08  # for each of its points, when it changes sides
    # A death
    kill: float = 0.1  # for each point that it scores
    kill_late: float = -0.08  # and more, as the score nears the target
    kill_finish: float = 0.48  # for reaching the target
    loss: float = 0.02  # likewise, for the points that it gives away
    loss_late: float = 0.02
    loss_finish: float = 0.51
    splash_nearest: float = 0.31  # the chance that the nearest friend gains Blood by it
    splash_all: float = 0.43  # and that all do
    # Attacks
    lob_bias: float = 0.1  # for any hit by a Lob
    scrap_bias: float = 0.15  # for any Scrap
    lob_order: float = 0.1  # for each token of the one that throws first
    rush_order: float = 1.14
    # A place to stand
    raid: float = 1.12
    raid_shared: float = 0.32  # less, if a friend that has yet to Rush could make the raid
    raid_finish: float = 0.74
    raid_next: float = 0.15  # one Rush from a raid
    second_fight: float = 0.53  # the share of a Scrap that counts, with a better one to hand
    pile: float = 0.58  # and for each friend that touches the target already
    stalk: float = 0.05  # and one Rush from it
    danger: float = 0.39  # the share of the worst enemy's Scrap that is feared
    more_danger: float = 0.09  # and of each other's
    # Whom to Enrage
    rage_blood: float = 0.03
    rage_chief: float = 0.11
    rage_engaged: float = 0.1  # with an enemy in reach
    rage_idle: float = 0.08
    rage_quick: float = 0  # if one more inch saves a move on its errand
    rage_guarded: float = 0
    # A death, in a mission
    hunt: float = 0
    guard: float = 0
    lives: float = 0  # how much less a figure's death counts for each spare life
    own_near: float = 0  # a friend's, when it is at its errand
    own_key: float = 0  # and when few others are
    enemy_near: float = 0
    enemy_key: float = 0
    # An errand
    arrive: float = 0
    first: float = 0  # where no friend is yet
    clear: float = 0  # touching no enemy there, for each die that it would roll against a prop
    centre: float = 0  # on the very spot
    deny: float = 0  # for touching each cell of a small place that no friend touches
    move: float = 0  # for each move that is saved
    half_move: float = 0
    in_time: float = 0  # near enough to arrive before the end
    order_guarded: float = 0  # to Rush first
    order_near: float = 0

    def value(self, rules: Rules, figure: Figure) -> float:
        """A figure's worth to p1."""
        points = rules.rank(figure.chief).points
        if figure.dead:
            return -self.bounty * points
        power = self.blood * figure.blood + (self.chief if figure.chief else 0)
        value = self.alive + power
        if (room := limit(rules, figure) - figure.blood) <= 1:
            value -= (1 + self.bounty * points) * (self.nearly_full if room == 1 else self.full)
        if figure.blinded:
            value -= self.blinded * (power + 0.5)
        if figure.crippled:
            value -= self.crippled
        if figure.discombobulated:
            value -= self.stunned
        return self.turncoat * points - value if figure.side else value


CLASSIC = Weights()
# With the target score, all that matters is to keep the enemy from it.
LEADING = replace(
    CLASSIC,
    alive=-0.01,
    blood=0.95,
    kill=-0.48,
    loss=0.98,
    lob_bias=0.35,
    scrap_bias=0.48,
    raid=0,
    danger=0.68,
    more_danger=0.04,
)
CHASING = replace(
    CLASSIC,
    alive=0.87,
    blood=1.1,
    kill=2.5,
    loss=-0.7,
    lob_bias=0.14,
    scrap_bias=0.01,
    raid=3.71,
    danger=0.52,
    more_danger=0.27,
)
BRAWLING = replace(CLASSIC, bounty=0, turncoat=0, alive=CLASSIC.alive + 2)

_MISSION = replace(
    CLASSIC,
    chief=0.86,
    full=0.79,
    nearly_full=0.09,
    blinded=0.38,
    crippled=0.42,
    stunned=1.11,
    turncoat=0.01,
    splash_nearest=0.45,
    splash_all=0.45,
    lob_order=0.19,
    rush_order=0.77,
    second_fight=0.86,
    pile=0.65,
    stalk=0,
    rage_blood=0.05,
    rage_chief=0.15,
    rage_engaged=0.13,
    rage_idle=0.15,
    rage_quick=0.81,
    lives=0.23,
    own_key=1.25,
    enemy_key=0.08,
    half_move=0.51,
    in_time=0.74,
    order_guarded=-4.95,
    order_near=-3.88,
)
# fmt: off
_BY_PART = {
    #                  take   spoil    hunt protect   fetch   chase    flee     bar   wreck  defend
    "alive":        (  2.08,   1.73,   2.41,   1.20,   1.51,   2.23,   2.07,   1.99,   1.18,   1.68),
    "blood":        (  0.20,   0.33,   0.42,   0.52,   0.36,   0.41,   0.30,   0.35,   0.31,   0.40),
    "lob_bias":     (  0.01,  -0.04,   0.01,   0.19,   0.39,   0.08,   0.31,   0.52,   0.23,   0.08),
    "scrap_bias":   (  0.60,   0.22,  -0.07,   1.05,   0.94,   0.36,  -0.41,   0.68,   0.66,   0.65),
    "danger":       (  0.78,   0.33,   0.20,   0.69,   0.29,   0.16,   0.26,   0.42,   0.10,   0.52),
    "more_danger":  (  0.06,   0.14,   0.21,   0.10,   0.08,   0.15,   0.07,   0.17,   0.56,  -0.08),
    "rage_guarded": (  0.00,   0.00,   0.00,  -0.82,   0.46,   0.00,   0.00,   0.00,   0.00,   0.00),
    "hunt":         ( 15.17,   9.56,  14.23,  10.00,   9.58,   4.98,  10.00,  10.40,   4.06,  10.56),
    "guard":        ( 10.00,  10.00,  10.00,  15.24,   5.14,  10.00,  10.00,  10.00,  10.00,  10.00),
    "own_near":     ( -0.40,   2.48,   0.31,  -1.09,   0.98,   0.76,  -0.61,  -0.74,   1.27,   0.09),
    "enemy_near":   ( -0.98,  -1.84,  -0.94,   0.63,   0.66,  -0.48,  -3.32,   0.38,  -0.12,  -0.38),
    "arrive":       (  0.28,   2.54,   2.04,  -1.17,   1.38,   2.10,   1.75,   0.45,   1.72,   2.29),
    "first":        (  1.64,   1.84,   0.79,   0.55,   1.36,  -0.02,  -0.25,  -0.24,  -0.07,   1.14),
    "clear":        ( -0.05,   0.37,  -0.56,  -1.61,  -0.02,  -0.03,   0.36,   0.05,   1.37,  -0.30),
    "centre":       ( -0.76,   1.58,  -0.47,  -0.83,   0.71,   0.11,   0.94,  -0.20,  -0.45,  -0.19),
    "deny":         (  0.24,  -0.08,  -0.05,  -0.24,   0.23,   0.55,   0.06,  -0.37,   0.12,   0.17),
    "move":         (  0.37,   0.41,   1.30,  -1.01,   1.01,   0.44,   1.28,   1.18,  -0.03,   0.74),
}
# fmt: on
TAKE, SPOIL, HUNT, PROTECT, FETCH, CHASE, FLEE, BAR, WRECK, DEFEND = (
    replace(_MISSION, **dict(zip(_BY_PART, column, strict=True))) for column in zip(*_BY_PART.values(), strict=True)
)
# For the side whose objective it is, and for the other.
PARTS: dict[type[Objective], tuple[Weights, Weights]] = {
    Hold: (TAKE, SPOIL),
    Slay: (HUNT, PROTECT),
    Survive: (PROTECT, HUNT),
    Carry: (FETCH, CHASE),
    Escape: (FLEE, BAR),
    Destroy: (WRECK, DEFEND),
}


@lru_cache(maxsize=8)
def _without_points(weights: Weights) -> Weights:
    return replace(weights, bounty=0, kill=0, loss=0)


def weights_for(pos: Position, rules: Rules, side: int) -> Weights:
    """In a mission, by the side's first open objective, or failing that the enemy's.

    Protecting comes last, and every other part minds a guarded friend too. Its errand has negative weights: the
    friends do better to keep the fight away from their charge than to stand by it.
    """
    if pos.mission:
        now, parts = situation(pos), []
        for owner in (side, 1 - side):
            still_open = [each for each in pos.mission.goals(owner).objectives if each.met(now, owner) is None]
            parts += [PARTS[type(each)][owner != side] for each in still_open if type(each) in PARTS]
        weights = min(parts, key=lambda part: part is PROTECT, default=CLASSIC)
        return weights if pos.mission.scored else _without_points(weights)
    if pos.deployment == "brawl":
        return BRAWLING
    if pos.score[side] >= rules.numbers.target_score:
        return LEADING
    return CHASING if pos.score[1 - side] >= rules.numbers.target_score else CLASSIC
