"""Write a few small saves that between them hold every step tag: `python -m tests.frozen.freeze FOLDER`.

Run it into a new folder when the save format gains a version. Samples of a released version never change.
"""

import sys
import tempfile
from copy import copy
from pathlib import Path
from unittest import mock

from tests.conformance import HUMANS, walk
from woth_tui.engine.steps import Step
from woth_tui.game.referee import tagged
from woth_tui.games.catalogue import GAMES, find_game
from woth_tui.match.match import Match
from woth_tui.match.record import Entry, Snapshot, encode
from woth_tui.storage.home import Home

ENGINE_GAMES = (*GAMES, "scenario")
MOST_GAMES = 400


def step_tags(game):
    return {kind.__struct_config__.tag for kind in tagged(Step, game.referee.packages)}


def moments(match, seed):
    """The game before each step is played, including the steps that ask nothing and so pass in a moment."""
    found, seen = [], set()

    def note(play, stack):
        if (tags := frozenset(step.tag for step in stack)) not in seen:
            seen.add(tags)
            found.append((tags, match.record, Snapshot(play.pos, stack)))

    def watching(run):
        def watched(step, play):
            if play is match.play:
                note(play, (step, *play.stack[::-1]))
            run(step, play)

        return watched

    runs = {kind: kind.run for kind in tagged(Step, match.game.referee.packages)}
    for kind, run in runs.items():
        mock.patch.object(kind, "run", watching(run)).start()
    for _ in walk(match, seed):
        note(match.play, tuple(match.play.stack[::-1]))
    mock.patch.stopall()
    return found


def begun_at(record, now):
    """A match that starts here, as one played on from a replay does."""
    record = copy(record)
    record.start = record.now = now
    record.history, record.undo, record.entered, record.seen = [Entry("match", "start")], [], (), (0, 0)
    return record


def freeze(game, home, folder):
    wanted, found = step_tags(game), []
    options = game.referee.options(game.referee.rules(home.content), home)
    for seed in range(MOST_GAMES):
        given = {each.key: each.choices[(seed // 2 + n) % len(each.choices)] for n, each in enumerate(options)}
        if seed % 2:  # scenarios and missions skip much of a classic set-up
            given = {key: value for key, value in given.items() if key not in ("scenario", "mission")}
        match = Match.new(game, home, HUMANS, given, seed, manual_dice=True)
        found += moments(match, seed)
        if wanted <= set().union(*(tags for tags, _, _ in found)):
            break
    while wanted:
        tags, record, now = max(found, key=lambda moment: len(moment[0] & wanted))
        assert tags & wanted, f"{game.id} never reached {wanted}"
        (folder / f"{game.id}-{min(tags & wanted)}.json").write_bytes(encode(begun_at(record, now)))
        wanted -= tags
    # And one game with all its history, left a few answers from its end with a choice to undo.
    match, last = Match.new(game, home, HUMANS, {}, 1), None
    for _ in walk(match, 1):
        last = match.record if match.can_undo() else last
    (folder / f"{game.id}.json").write_bytes(encode(last))


if __name__ == "__main__":
    (target := Path(sys.argv[1])).mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        for game_id in ENGINE_GAMES:
            freeze(find_game(game_id), Home(Path(scratch)), target)
