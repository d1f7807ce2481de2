"""What a computer player cares about, and how much. The unit is one shrine for one round."""

from dataclasses import dataclass, replace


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
    dash: float = 1  # these multiply `errand`: to escape or deliver
    escort: float = 1
    chase: float = 1
    wreck: float = 1  # or to fetch
    hold: float = 1
    gunner_hangs_back: float = 0  # for each point by which its gun is better than its melee
    place: float = 0  # a place to hold, for a round; with none, it is an errand like any other
    getaway: float = 0  # each AP of a Sprint that is left on picking up a prop
    straggler: float = 0  # the least share of `hunted` for any enemy who is to escape
    squat: float = 0  # standing on a prop that the enemy is to carry off
    hinder: float = 0  # each figure beside a prop that contact keeps from breaking it
    flee: float = 0  # for a figure that the mission depends on, being far from the enemy
    # Set-up, in inches of walking
    deploy_cover: float = 1.5
    deploy_apart: float = 2
    deploy_seen: float = 0.25
    deploy_errand: float = 20
    deploy_hazard: float = 10
    shrine_near: float = 1.5
    shrine_guarded: float = 2
    shrine_central: float = 0.0
    deploy_view: float = 0.0  # a clear view of the centre shrine, for each point of its gun
    shrine_view: float = 0.0  # a view of it from hard cover by the shrine


@dataclass(frozen=True, eq=False)
class Foresights(Weights):
    """`hard` cares about more. Its `lasting` is the worth of being at a shrine for the rounds to come."""

    # Danger
    action: float = 0.35  # the share of a figure's value that its last action adds
    last_life: float = 0.4  # the share that is left with next to no lives
    support: float = 0.9  # the share of friends' fire that can be counted on
    elsewhere: float = 0.03  # the share of a figure's value that each of their attacks would take from another target
    pinned: float = 0.12  # the share of its firepower that each danger takes from a figure
    # The enemy's reply
    threat: float = 0.15  # the share of the harm that it could do, which it will
    volley: float = 0.75  # the share of the danger that it could deal here, which is feared
    peek: float = 0.5  # the share of its fire that a step to one side would bring on a figure that must live
    weakest_link: float = 0.01  # each danger that it could deal here, beyond what it could elsewhere
    aim: float = 0.035  # each danger that the figure could deal from here
    # Shrines
    relied_on: float = 0.9  # that a friend stays at a shrine through an activation
    willing: float = 0.4  # that a friend who could reach one does go
    worn: float = 0.7  # the share of the fire that a friend is under, which it will take


NORMAL = Weights()
# Found by self-play: python -m tests.benchmarks.deadwars_weights
HARD = Foresights(
    figure=0.6,
    figure_per_round=0.19,
    holder=0.43,
    waiting_holder=0.22,
    gunner=0.085,
    caution=1.2,
    gods_die=0.15,
    on_the_way=0.7,
    march=5.5,
    lasting=0.63,
    gunner_stays=0.2,
    under_fire=0.0045,
    cover=0.025,
    deploy_cover=3.4,
    deploy_apart=-2.6,
    deploy_seen=0.25,
    deploy_view=1.0,
    shrine_near=2.2,
    shrine_guarded=0.57,
    shrine_central=0.2,
    shrine_view=2.8,
)
HARD_ON_MISSION = replace(
    HARD,
    caution=1.05,
    action=0.43,
    threat=0.22,
    aim=0.042,
    errand=0.8,
    hunted=3.4,
    guarded=4.6,
    shy=18,
    dash=1.7,
    escort=0.5,
    chase=0.6,
    wreck=1.2,
    hold=0.27,
    place=2.2,
    getaway=0.4,
    straggler=0.6,
    squat=2,
    hinder=0.2,
    flee=1.35,
)
