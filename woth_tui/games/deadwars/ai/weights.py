"""What a computer player cares about, and how much. The unit is one shrine for one round."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class Weights:
    # Figures
    figure: float = 0.6
    figure_per_round: float = 0.12  # for each round still to come
    holder: float = 0.7  # the added worth of the only figure at a shrine
    waiting_holder: float = 0.0  # and more, if it has yet to act, since danger will tell before the round is scored
    gunner: float = 0.0  # for each point of firepower
    caution: float = 1.0  # its own worth, against an enemy's
    pin: float = 0.0  # each danger put on an enemy, for each point of its firepower
    finish: float = 0.0  # the added share for an enemy that has danger waiting already
    gods_die: float = 0.12  # one kept for later
    # Places
    backup: float = 0.15  # standing by a friend at a shrine that the enemy is near
    on_the_way: float = 0.55  # being just short of a shrine
    march: float = 5  # the inches that a figure covers in a round
    left_to_friend: float = 0.75  # the share of a shrine's worth that is left when a friend is nearer to it
    crowded: float = 0.0  # how much each enemy at a shrine puts a figure off
    lasting: float = 0.0  # the added share of a shrine's worth for each round to come
    gunner_stays: float = 0.0  # how much less a figure cares for shrines, for each point of its gun
    under_fire: float = 0.004  # these three are for each point of firepower
    in_melee: float = 0.025
    field_of_fire: float = 0.025
    cover: float = 0.0
    # Missions
    errand: float = 0.7  # arriving where the mission wants a figure
    hunted: float = 3  # the added worth of an enemy that the mission is after
    guarded: float = 3  # and of a friend that it depends on
    shy: float = 12  # how many times more such a friend minds being under fire
    hazard: float = 0.6
    idle_shrine: float = 0.15  # a shrine's worth when only its gods' die counts
    # Set-up, in inches of walking
    deploy_cover: float = 1.5
    deploy_apart: float = 2
    deploy_seen: float = 0.25
    deploy_errand: float = 20
    deploy_hazard: float = 10
    shrine_near: float = 1.5
    shrine_guarded: float = 2
    shrine_central: float = 0.0


NORMAL = Weights()
# Found by self-play: python -m tests.benchmarks.deadwars_weights
HARD = Weights(
    figure=0.4476,
    figure_per_round=0.2023,
    holder=0.4166,
    waiting_holder=0.2252,
    gunner=0.0927,
    caution=1.1513,
    pin=0.002,
    finish=-0.2034,
    gods_die=0.1349,
    backup=0.1079,
    on_the_way=0.4754,
    march=5.6413,
    left_to_friend=0.7765,
    crowded=0.0253,
    lasting=0.33,
    gunner_stays=0.1104,
    under_fire=0.0096,
    in_melee=0.0053,
    field_of_fire=0.044,
    cover=0.0096,
    deploy_cover=2.8362,
    deploy_apart=-3.2199,
    deploy_seen=-0.0414,
    shrine_near=2.0598,
    shrine_guarded=0.566,
    shrine_central=0.4411,
)
