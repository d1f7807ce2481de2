"""Write campaigns under way, and aftermaths that hold every step tag: `python -m tests.frozen.freeze_campaigns FOLDER`.

FOLDER must already hold `league.toml`. Samples of a released version never change.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from tests.campaign.kit import STORIES, play_off, play_stage, play_to, start
from tests.conformance import HUMANS
from tests.frozen.freeze import begun_at, moments, step_tags
from woth_tui.aftermath.phases import opening
from woth_tui.campaign import course, library
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.store import Campaign
from woth_tui.match.match import Match
from woth_tui.match.record import Snapshot, encode
from woth_tui.storage.home import Home

CAMPAIGNS_TRIED = 3


def keep(campaign, target):
    shutil.copytree(campaign.folder, target, ignore=shutil.ignore_patterns(".locks"))


def part_way(campaign):
    match = play_off(campaign.match(), until=lambda match: len(match.record.history) > 12 and not match.computer)
    assert match.play.question
    return campaign


def under_way(home, game, folder):
    campaign = start(home, STORIES[game])
    keep(part_way(play_to(campaign, "aftermath")), folder / f"{game}-aftermath")
    keep(play_stage(campaign), folder / f"{game}-between")
    keep(part_way(play_stage(campaign)), folder / f"{game}-battle")


def aftermath_moments(home, game):
    for seed in range(CAMPAIGNS_TRIED):
        campaign = start(home, STORIES[game], seed)
        while play_to(campaign, "aftermath", campaign.roster.number).roster.stage != "over":
            play = course.aftermath_play(campaign.rules, campaign.roster)
            match = Match.begin(aftermath_game(game), play, HUMANS, seed, manual_dice=True)
            steps = tuple(opening(play.pos))
            yield frozenset(step.tag for step in steps), match.record, Snapshot(play.pos, steps)
            yield from moments(match, seed)
            play_stage(campaign)


def aftermaths(home, folder):
    """Most steps are common to the three games, and one sample of those is enough."""
    found = [(game, *moment) for game in STORIES for moment in aftermath_moments(home, game)]
    wanted = set().union(*(step_tags(aftermath_game(game)) for game in STORIES))
    folder.mkdir()
    while wanted:
        game, tags, record, now = max(found, key=lambda moment: len(moment[1] & wanted))
        assert tags & wanted, f"never reached {wanted}"
        (folder / f"{game}-{min(tags & wanted)}.json").write_bytes(encode(begun_at(record, now)))
        wanted -= tags


if __name__ == "__main__":
    target = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        player = Home(Path(scratch))
        for game_id in STORIES:
            under_way(player, game_id, target)
        keep(play_to(start(player, "woth-league", length=1), "over"), target / "woth-over")
        league = Campaign.create(player, library.read(player, target / "league.toml"), course.Terms(players=HUMANS), 1)
        league.fight([1])
        keep(league, target / "hex-league")
        aftermaths(player, target / "aftermaths")
