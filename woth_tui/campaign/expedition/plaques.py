"""The hall of fame in words."""

from collections.abc import Sequence
from contextlib import suppress

from woth_tui.campaign.expedition import unlocks
from woth_tui.campaign.expedition.hall import Entry
from woth_tui.campaign.journey import chronicle
from woth_tui.errors import FileError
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
    won = unlocks.games_won(entries)
    groups = [("difficulty", "difficulties", unlocks.difficulties(home, won))]
    for game in (game for game in GAMES if game not in won):
        with suppress(FileError):  # starting that game's expedition will say what is wrong; the hall need not fail
            groups.append(("origin", "origins", unlocks.origins(home, game, won)))
    sentences = []
    for one, several, offers in groups:
        if locked := [offer for offer in offers.values() if offer.lock]:
            names = " and ".join(f"'{offer.name}'" for offer in locked)
            sentences.append(f"{locked[0].lock.removesuffix('it.')}the {several if locked[1:] else one} {names}.")
    return sentences
