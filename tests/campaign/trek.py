"""A small campaign that travels over a drawn land, for the tests of the map."""

from tests.campaign.test_journey import WALK, written
from woth_tui.campaign.course import Terms
from woth_tui.campaign.store import Campaign

LAND = """
[land]
rows = [
    "....~.........~......^^...",
    "....~~~..&&...~~....^^^...",
    ".&&....~.&&&...~.....^....",
    ".&&^...~~.......~.........",
    "...^^....~......~..&&.....",
    "..........~.^^.....&&&....",
    "...&&.....~..^^.......&...",
    "..&&&......~.........^^^..",
    "...........~~.........^^..",
]
spots = { cave = [0, 4], tree = [4, 0], stump = [9, 1], ford = [14, 3], swap = [5, 6], spring = [4, 8], peak = [25, 5] }
"""
PEAK = 'peak = { name = "Peak", habit = "Old Reek: He sits on whoever is nearest.", '
FORD = 'ford = { name = "Ford", teaser = "Fetch the Egg home.", subject = "the Egg", options.mission = "carry", '
TREK = (
    WALK.replace('first = "cave"', 'first = "cave"\nprologue = "They left the cave."')
    .replace('peak = { name = "Peak", ', PEAK)
    .replace('ford = { name = "Ford", ', FORD)
) + LAND


def trek(home, *roads, text=TREK):
    campaign = Campaign.create(home, written(home, text), Terms(), 1)
    for road in roads:
        campaign.go(road)
    return campaign
