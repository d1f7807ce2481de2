"""Write campaigns under way, and aftermaths that hold every step tag: `python -m tests.frozen.freeze_campaigns FOLDER`.

Samples of a released version never change.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path

from tests.campaign.kit import STORIES, play_off, play_stage, play_to, start
from tests.conformance import HUMANS
from tests.frozen.freeze import begun_at, moments, step_tags
from tests.frozen.samples import FROZEN
from woth_tui.aftermath.phases import opening
from woth_tui.campaign import course
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import stops
from woth_tui.match.match import Match
from woth_tui.match.record import Snapshot, encode
from woth_tui.storage.home import Home

CAMPAIGNS_TRIED = 3


def keep(campaign, target):
    shutil.copytree(campaign.folder, target, ignore=shutil.ignore_patterns(".locks", "*.bak"))


def part_way(campaign):
    match = play_off(campaign.match(), until=lambda match: len(match.record.history) > 12 and not match.computer)
    assert match.play.question
    return campaign


def under_way(home, folder):
    """At a stop, at a fork and in a battle, each in another game."""
    woth, deadwars, hexes = (start(home, f"{game}-expedition") for game in STORIES)
    play_to(woth, "stop", 2).match()
    keep(woth, folder / "woth-stop")
    keep(play_to(deadwars, "road", 2), folder / "deadwars-fork")
    keep(part_way(play_to(hexes, "battle")), folder / "hex-battle")


def aftermath_moments(home, name):
    """Each playing withdraws from its third battle, half way through."""
    for seed in range(CAMPAIGNS_TRIED):
        campaign = start(home, name, seed)
        while (roster := campaign.roster).stage != "over":
            if roster.stage in ("aftermath", "stop"):
                play = (stops.stop_play if roster.stage == "stop" else course.aftermath_play)(campaign.rules, roster)
                match = Match.begin(aftermath_game(campaign.rules.game), play, HUMANS, seed, manual_dice=True)
                steps = tuple(opening(play.pos))
                yield frozenset(step.tag for step in steps), match.record, Snapshot(play.pos, steps)
                yield from moments(match, seed)
            if (roster.stage, roster.number) == ("battle", 3):
                match = play_off(campaign.match(), until=lambda match: len(match.record.history) > 80)
                if match.play.question:
                    match.resign(0)
            play_stage(campaign)


def aftermaths(home, folder):
    """Of the steps that no earlier version's samples hold. Most are common to the games, and one sample is enough."""
    wanted = set().union(*(step_tags(aftermath_game(game)) for game in STORIES))
    for path in FROZEN.glob("v*/campaigns/aftermaths/*.json"):
        wanted -= {step["step"] for step in json.loads(path.read_bytes())["now"]["stack"]}
    folder.mkdir()
    for game in STORIES:
        found = list(aftermath_moments(home, f"{game}-expedition")) if wanted else []
        while any(tags & wanted for tags, _, _ in found):
            tags, record, now = max(found, key=lambda moment: len(moment[0] & wanted))
            (folder / f"{game}-{min(tags & wanted)}.json").write_bytes(encode(begun_at(record, now)))
            wanted -= tags
    assert not wanted, f"never reached {wanted}"


if __name__ == "__main__":
    (target := Path(sys.argv[1])).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        player = Home(Path(scratch))
        under_way(player, target)
        keep(play_to(start(player, "woth-expedition", 2), "over"), target / "woth-over")
        for save in (target / "woth-over").glob("*-*.json"):
            save.unlink()
        shutil.copytree(player.root / "hall", target.parent / "hall", ignore=shutil.ignore_patterns(".locks", "*.bak"))
        aftermaths(player, target / "aftermaths")
