"""Write a club's folder, with a sample of each of its files: `python -m tests.frozen.freeze_club FOLDER`.

Samples of a released version never change.
"""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.club.seasons import Cup
from tests.club.test_library import publish
from tests.lobby.people import id_of, join, key_of, take
from tests.lobby.tables import LIVE, SLOW, move, play_until, to_the_turn_of
from woth_tui.club.chat import Chat
from woth_tui.club.notice import NoticeBoard
from woth_tui.club.notify import Notifier
from woth_tui.club.seasons import advance
from woth_tui.games.deadwars.forces import warbands
from woth_tui.lobby.clocks import give_grace
from woth_tui.lobby.invitations import Invitations
from woth_tui.lobby.limits import DAY
from woth_tui.lobby.lobby import Lobby
from woth_tui.lobby.orders import remember_orders
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.table import acts
from woth_tui.storage.home import Home

THEN = 1_798_761_600  # the first moment of 2027
CODE = "AAAA-AAAA-AAAA-AAAA"  # of the invitation that is still open


def members(club):
    """One of them came by invitation, and one more is still to come."""
    invitations = Invitations(club)
    invitations.accept("dan", invitations.invite("dan", DAY)[1], key_of("dan"))
    invitations.withdraw("dan")
    with patch("secrets.choice", return_value=CODE[0]):
        invitations.invite("Fay", 7 * DAY)
    return *(join(club, name) for name in ("ann", "bob", "cat")), Lobby(club, "dan")


def a_leaver(club, ann):
    """Their league ends as they go. It has been pruned since, so only the record tells of it."""
    eve = join(club, "eve")
    take(eve, key := ann.challenge("woth", {}, "eve", next(iter(ann.leagues("woth")))))
    club.remove_player("eve")
    club.leagues.delete(key)


def a_season(club):
    """In its second round, after a correction and an award, with one fixture offered and the other extended."""
    cup = Cup(club, timing=SLOW, days=5)
    played, unplayed = cup.due()
    cup.begin(played).resign(0)
    club.settle()
    advance(club)
    cup.organise("correct", played.key, "draw")
    cup.organise("correct", unplayed.key, "p2")
    club.games.delete(played.key)
    offered, waiting = cup.due()
    cup.offer(offered, 1)
    cup.organise("extend", 2, waiting.key)


def a_rematch(ann, bob):
    match = take(bob, ann.challenge("woth", {"p1-faction": "yeti"}, "bob", timing=LIVE))
    acts.offer_draw(match, 0)
    acts.accept_draw(match, 1)
    ann.rematch(id_of(match))


def a_live_game(club, cat, dan):
    match = take(dan, cat.challenge("woth", {}, "dan", timing=LIVE, key="live"))
    acts.come(match, 0, together=True)
    move(to_the_turn_of(0, match))
    match.say("cat", "good luck [b]")
    match.say("bob", "cat is doomed")
    acts.offer_draw(match, 1)
    give_grace(club)


def a_game_by_turns(ann, bob):
    """Played until one of the orders has answered."""
    remember_orders(bob.home, "woth", {"block": "take"})
    match = take(bob, ann.challenge("woth", {}, "bob", timing=SLOW, key="slow"))
    play_until(match, lambda: any(entry.ordered for entry in match.record.history))
    assert match.play.question


def fill(club):
    club.uptime.beat(starting=True)
    (club.root / "address.json").write_text(json.dumps({"host": "club.example.org", "port": 2222}))
    ann, bob, cat, dan = members(club)
    a_leaver(club, ann)
    a_season(club)
    a_rematch(ann, bob)
    a_live_game(club, cat, dan)
    a_game_by_turns(ann, bob)
    publish(warbands.library(cat.home), "Night Shift")
    NoticeBoard(club).post("ann", "Club night is Thursday.")
    Chat(club).say("bob", "Who is for a game? [b]")
    Notifier(club, Path(shutil.which("true"))).tend()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        club = ServerHome(Home(Path(scratch)))
        with patch("time.time", return_value=THEN - 3600.0):  # so that it has been down for an hour
            club.uptime.beat(starting=True)
        with patch("time.time", return_value=float(THEN)):
            fill(club)
        shutil.copytree(club.root, sys.argv[1], ignore=shutil.ignore_patterns(".*", "*.bak", "removed", "online"))
