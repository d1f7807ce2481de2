"""What the players of a game on a server can do beside playing: come to the table, hand over, and agree to a draw."""

from woth_tui.engine.values import put
from woth_tui.errors import IllegalAnswer
from woth_tui.match.match import Match
from woth_tui.match.table.clock import GRACE


def come(match: Match, side: int, together: bool) -> None:
    """A live game's clocks start once its players are at the table `together`."""
    if match.uptime and (clock := match.record.clock) and clock.joined(side, together, match.uptime()) != clock:
        with match.changing():
            record = match.record
            record.clock = record.clock and record.clock.joined(side, together, match.uptime())


def come_back(match: Match) -> None:
    """Give the players of a live game time to connect again, after the server has restarted."""
    with match.changing():
        record, clock = match.record, match.record.clock
        if match.uptime and record.timing.minutes and clock and clock.started and clock.side is not None:
            if clock.grace <= (now := match.uptime()):  # a server that fails again and again must not fill the log
                record.remark("", f"The server restarted, so the clocks stop for {GRACE} s.")
            record.clock = clock.resumed(now)


def hand_over(match: Match, side: int, wanted: bool) -> None:
    """Let the computer finish a battle, or take it back. A rival on a server is told whom they are playing."""
    match.hand_over_battle(side, wanted)
    if match.remote:
        with match.changing():
            match.record.announce(side, "lets the computer play on for them" if wanted else "takes the battle back")


def may_draw(match: Match) -> bool:
    """Not in a league, whose battles are paid for by how they were fought."""
    return match.uptime is not None and match.play.result is None


def offer_draw(match: Match, side: int) -> None:
    """Once a turn. Two offers that cross are an agreement."""
    with match.changing():
        _check(match)
        record, status = match.record, match.game.referee.status(match.play.pos, match.play.rules)
        if record.draw_offer == 1 - side:
            _agree(match)
        elif record.draw_offer == side:
            raise IllegalAnswer("Your offer of a draw still stands.")
        elif status.turn < record.next_offer[side]:
            raise IllegalAnswer(f"You have already offered a draw in this {status.turn_word.split()[-1].lower()}.")
        else:
            turns = put(record.next_offer, side, status.turn + 1)
            record.draw_offer, record.next_offer = side, (turns[0], turns[1])
            record.announce(side, "offers a draw")


def accept_draw(match: Match, side: int) -> None:
    with match.changing():
        _check(match, offered_by=1 - side)
        _agree(match)


def refuse_draw(match: Match, side: int, offered_by: int) -> None:
    """Decline the other's offer, or take back one's own."""
    with match.changing():
        _check(match, offered_by)
        match.record.draw_offer = None
        match.record.announce(side, "takes back the offer of a draw" if side == offered_by else "declines the draw")


def _check(match: Match, offered_by: int | None = None) -> None:
    if match.play.result:
        raise IllegalAnswer("The game is over.")
    if not may_draw(match):
        raise IllegalAnswer("A draw can be agreed only in a single battle on a server.")
    if offered_by is not None and match.record.draw_offer != offered_by:
        raise IllegalAnswer("That offer of a draw no longer stands.")


def _agree(match: Match) -> None:
    match.end(None, "the players agreed to a draw", "draw")
