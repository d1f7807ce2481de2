"""The hall of fame in words."""

from collections.abc import Sequence

from woth_tui.campaign.expedition import unlocks
from woth_tui.campaign.expedition.hall import Entry
from woth_tui.campaign.journey import chronicle
from woth_tui.game.view import Line, Span, line
from woth_tui.games.catalogue import GAMES
from woth_tui.storage.home import Home
from woth_tui.text import plural

EMPTY = "Nobody is here yet. Every campaign that is finished gets a place, won or lost."
TONES = {"won": "good", "lost": "bad", "drawn": "warn"}


def plaque(entry: Entry) -> list[Line]:
    facts = f"{GAMES[entry.game].title} {entry.kind}, {entry.difficulty}; {entry.finished}."
    result = Span(entry.result, TONES[entry.result])
    return [
        line(Span(f"{entry.name}: {entry.ending}", "title")),
        line(Span(facts, "dim")),
        line(Span(entry.force, "bold"), ": ", result, f" after {plural(entry.battles, 'battle')}."),
        *([line("Land: ", Span(entry.code, "key"))] if entry.code else []),
        (),
        line(Span(f"Score: {entry.score}", "title")),
        *chronicle.sum_of(entry.parts),
        (),
        line(Span(chronicle.FATES, "title")),
        *map(line, entry.fates),
    ]


def still_locked(home: Home, entries: Sequence[Entry]) -> list[str]:
    """A sentence for each way to open something."""
    won, locks = unlocks.games_won(entries), dict[str, list[str]]()
    offers = [("difficulty", offer) for offer in unlocks.difficulties(home, won).values()]
    offers += [("origin", offer) for game in GAMES for offer in unlocks.origins(home, game, won).values()]
    for what, offer in offers:
        if offer.lock:
            locks.setdefault(offer.lock, []).append(f"the {what} {offer.name}")
    return [f"{lock.removesuffix('it.')}{' and '.join(names)}." for lock, names in locks.items()]
