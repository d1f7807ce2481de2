"""The enemy's turn in a few lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from woth_tui.engine.events import Event
from woth_tui.game.view import SIDES, Beat, Line, Span, line
from woth_tui.games.deadwars.rules import events as e
from woth_tui.games.deadwars.rules.knacks.tricks import TRICKS
from woth_tui.games.deadwars.rules.state import Position
from woth_tui.games.deadwars.rules.tables import Rules
from woth_tui.games.deadwars.view.log import lives, side_name, unaided
from woth_tui.text import shortened

LONGEST_NAME = 12


def recap(beats: Sequence[Beat], rules: Rules, side: int) -> list[Line]:
    if not beats:
        return []
    pos, events = beats[-1].pos, [beat.event for beat in beats]
    return [
        *_losses(pos, events, side),
        *_knacks(pos, events, 1 - side),
        *_gains(pos, events, 1 - side),
        *_losses(pos, events, 1 - side),
        *_gains(pos, events, side),
        *_the_rest(pos, events, 1 - side),
    ]


def _who(pos: Position, figures: Iterable[int]) -> Line:
    """`Ruh`, `Ruh and Pog`, or `Ruh and 2 more`."""
    first, *rest = (
        Span(shortened(pos.figures[who].name, LONGEST_NAME), SIDES[pos.figures[who].side])
        for who in dict.fromkeys(figures)
    )
    if len(rest) > 1:
        return line(first, f" and {len(rest)} more")
    return line(first, " and ", rest[0]) if rest else line(first)


def _losses(pos: Position, events: list[Event], side: int) -> Iterator[Line]:
    """One line for each figure of a side that suffered: the worst that befell it."""
    own = [who for who, figure in enumerate(pos.figures) if figure.side == side]
    told = set()
    for died in (event for event in events if isinstance(event, e.Died) and event.figure in own):
        told.add(died.figure)
        killer = line(", felled by ", _who(pos, [died.by])) if died.by is not None else ""
        yield line(_who(pos, [died.figure]), Span(" died", "bad"), killer, ".")
    for fall in (event for event in events if isinstance(event, e.KnockedOut) and event.figure in own):
        if fall.figure in told:
            continue
        told.add(fall.figure)
        if fall.by is None:
            yield line(_who(pos, [fall.figure]), Span(" fell", "bad"), unaided(fall.cause), ".")
        else:
            yield line(_who(pos, [fall.by]), Span(" knocked out ", "bad"), _who(pos, [fall.figure]), ".")
    for who in (who for who in own if who not in told):
        if wounds := [event for event in events if isinstance(event, e.Wounded) and event.figure == who]:
            culprits = [wound.by for wound in wounds if wound.by is not None]
            cause = line(" to ", _who(pos, culprits)) if culprits else unaided(wounds[0].cause)
            yield line(_who(pos, [who]), " lost ", Span(lives(sum(w.lost for w in wounds)), "blood"), cause, ".")
    hits = [event for event in events if isinstance(event, e.Endangered) and event.figure in own]
    dangers: Counter[int] = Counter()
    for hit in hits:
        dangers[hit.figure] += hit.danger
    for who, danger in dangers.most_common():
        if who not in told:
            culprits = [hit.by for hit in hits if hit.figure == who and hit.by is not None]
            attackers = _who(pos, culprits) if culprits else "A hazard"
            yield line(attackers, " put ", Span(f"{danger} danger", "warn"), " on ", _who(pos, [who]), ".")


def _knacks(pos: Position, events: list[Event], side: int) -> Iterator[Line]:
    """A side's tricks and habits."""
    for event in events:
        match event:
            case e.TrickUsed(who, key, other) if pos.figures[who].side == side:
                whom = line(" on ", _who(pos, [other])) if other != who and key != "quick-draw" else ""
                yield line(_who(pos, [who]), " used ", Span(TRICKS[key].name, "magic"), whom, ".")
            case e.Devoured(who, by) if pos.figures[by].side == side:
                yield line(_who(pos, [by]), Span(" ate ", "bad"), _who(pos, [who]), ".")
            case e.Raised(who, by) if pos.figures[by].side == side:
                yield line(_who(pos, [by]), Span(" raised ", "magic"), _who(pos, [who]), ".")
            case e.Swapped(who, other) if pos.figures[who].side == side:
                yield line(_who(pos, [who]), Span(" swapped with ", "magic"), _who(pos, [other]), ".")


def _gains(pos: Position, events: list[Event], side: int) -> Iterator[Line]:
    if earned := sum(isinstance(event, e.ShrineHeld) and event.side == side for event in events):
        band = side_name(pos, side)
        yield line(Span(shortened(band.text, 24), band.tone), " scored ", Span(str(earned), "magic"), " at shrines.")
    for event in events:
        if isinstance(event, e.GotUp) and pos.figures[event.figure].side == side:
            yield line(_who(pos, [event.figure]), " got up again.")
    cures = (event for event in events if isinstance(event, e.Healed) and pos.figures[event.by].side == side)
    for by, who in dict.fromkeys((cure.by, cure.figure) for cure in cures):
        yield line(_who(pos, [by]), " healed", line(" ", _who(pos, [who])) if who != by else "", ".")


def _the_rest(pos: Position, events: list[Event], side: int) -> Iterator[Line]:
    """What a side's figures did that harmed nobody."""
    own = {who for who, figure in enumerate(pos.figures) if figure.side == side}
    harmful = {event.by for event in events if isinstance(event, e.Endangered | e.Wounded)}
    if attacks := [event for event in events if isinstance(event, e.Attacked) and event.figure in own - harmful]:
        victims = _who(pos, (attack.target for attack in attacks))
        yield line(_who(pos, (attack.figure for attack in attacks)), " failed to hurt ", victims, ".")
    if blocks := [event for event in events if isinstance(event, e.Blocked) and event.figure in own]:
        yield line(_who(pos, (b.figure for b in blocks)), f" blocked {sum(b.danger for b in blocks)} danger.")
    if movers := [event.figure for event in events if isinstance(event, e.Moved) and event.figure in own]:
        yield line(_who(pos, movers), " moved.")
    busy = {event.figure for event in events if isinstance(event, e.Attacked | e.Blocked | e.Moved)}
    busy |= {event.by for event in events if isinstance(event, e.Healed)}
    if idle := [event.figure for event in events if isinstance(event, e.ActionRolled) and event.figure in own - busy]:
        yield line(_who(pos, idle), " stayed put.")
    if down := [event.figure for event in events if isinstance(event, e.StayedDown) and event.figure in own]:
        yield line(_who(pos, down), " stayed down.")
