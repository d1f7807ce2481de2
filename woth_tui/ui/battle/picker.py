"""Which answer is selected, and how the cursor, Tab and shortcut keys change that.

Where a choice only picks the figure that is to act, the picker takes one as its *lead*, and shows that figure's own
question at once. Nothing is sent until that is answered too.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from msgspec.structs import replace

from woth_tui.engine.questions import Answer
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.view import Mark, Offer, Preview, Shortcut, line


@dataclass(eq=False)
class Entry:
    """Choosing it gives an `answer`, makes its figure the `lead`, or takes its cell as the first `end` of two."""

    game: AnyGame
    play: AnyPlay
    offer: Offer
    does: Literal["answer", "lead", "end"] = "answer"

    @cached_property
    def preview(self) -> Preview:
        if self.does == "end":
            return Preview([line("Then pick the other end.")])
        return self.game.presenter.preview(self.play, self.offer.answer)


class Picker:
    def __init__(
        self, game: AnyGame, play: AnyPlay, cursor: int | None, taken: Collection[str] = (), first: Answer = None
    ) -> None:
        """`taken` are the keys that the screen needs; `first` is an answer to begin with, in place of the best."""
        self.game, self.asked, self.cursor, self.taken = game, play, cursor, taken
        self.play = play  # whose question is shown
        self.lead: Entry | None = None
        self.end: int | None = None
        self.selected: Entry | None = None
        self._outer = [Entry(game, play, offer) for offer in game.presenter.offers(play)]
        self._trials = dict(self._leading()) if game.presenter.leads(play) else {}
        self._inner = self._outer
        self._ranked = game.evaluator.rank(play)
        best = self.entry_for(self._ranked[0] if first is None else first, self._outer)
        if best.does == "lead":
            self.follow(best)
        else:
            self._arrange()
            self.select(best)

    def _leading(self) -> Iterator[tuple[Entry, AnyPlay]]:
        for entry in self._outer:
            trial = self.asked.copy()
            trial.choose(entry.offer.answer)
            if trial.continues(self.asked.choice.player) and not trial.events:
                entry.does = "lead"
                yield entry, trial

    def entry_for(self, answer: Answer, among: list[Entry] | None = None) -> Entry:
        return next(entry for entry in among or self._inner if entry.offer.answer == answer)

    def answers(self, entry: Entry | None = None) -> list[Answer]:
        """What to send to reach the question that is shown, and then for an entry."""
        own = [entry.offer.answer] if entry else []
        shown = entry is None or entry.play is self.play
        return [self.lead.offer.answer, *own] if self.lead and shown else own

    # What can be chosen

    def follow(self, entry: Entry) -> None:
        """Go on to what an entry that is no answer opens."""
        if entry.does == "lead":
            self.lead, self.play, self.end = entry, self._trials[entry], None
            self._inner = [Entry(self.game, self.play, offer) for offer in self.game.presenter.offers(self.play)]
            self._ranked = self.game.evaluator.rank(self.play)
        else:
            self.end = entry.offer.cell
        self._arrange()
        self.select(self.listed[0] if self.end is not None else self.entry_for(self._ranked[0]))

    def drop_end(self) -> None:
        self.end = None
        self._arrange()
        self.select(self.entry_for(self._ranked[0]))

    def next_lead(self) -> bool:
        """Make the next figure the lead; say whether there is one."""
        leads = list(self._trials)
        others = leads[leads.index(self.lead) + 1 :] + leads[: leads.index(self.lead)] if self.lead else leads
        if others:
            self.follow(others[0])
        return bool(others)

    @property
    def has_other_leads(self) -> bool:
        return self.lead is not None and len(self._trials) > 1

    def _by_ends(self) -> list[Entry]:
        """The question's own entries. Those that have two ends give way to the first end, and then to the second."""
        paired = [(entry, entry.offer.ends) for entry in self._inner if entry.offer.ends]
        if not paired or self.game.grid is None:
            return self._inner
        if self.end is None:
            cells = sorted({cell for _, ends in paired for cell in ends})
            ends = [Offer(None, f"From {self.game.grid.names[cell]}...", cell, minor=True) for cell in cells]
            whole = [entry for entry in self._inner if not entry.offer.minor or entry.offer.answer == self._ranked[0]]
            return [*whole, *(Entry(self.game, self.play, offer, "end") for offer in ends)]
        return [
            Entry(self.game, self.play, replace(entry.offer, cell=sum(ends) - self.end, minor=False))
            for entry, ends in paired
            if self.end in ends
        ]

    def _arrange(self) -> None:
        own = self._by_ends()
        others = [entry for entry in self._outer if entry is not self.lead] if self.lead else []
        self.entries = own + others
        self.by_cell: dict[int, list[Entry]] = {}
        for entry in self.entries:
            if entry.offer.cell is not None:
                self.by_cell.setdefault(entry.offer.cell, []).append(entry)
        # Tab passes over the mass of cells, but for the few that are worth a look.
        place = {answer: number for number, answer in enumerate(self._ranked)}
        worthwhile = [entry for entry in own if entry.offer.minor and entry.offer.answer in place]
        self.listed = worthwhile + [entry for entry in own if not entry.offer.minor]
        if sum(entry.offer.cell is not None for entry in self.listed) > 1:  # a menu of words keeps its order
            self.listed.sort(key=lambda entry: place.get(entry.offer.answer, len(place)))
        self.listed += [entry for entry in others if entry.does == "answer"]
        self.marks = {cell: entries[0].offer.mark for cell, entries in self.by_cell.items()}
        if self.lead and self.lead.offer.cell is not None:
            self.marks[self.lead.offer.cell] = Mark("actor")
        self.give_up_keys(self.taken)

    def give_up_keys(self, taken: Collection[str]) -> None:
        """A key that the player has given to something else is no answer's shortcut."""
        self.taken = taken
        self.by_key: dict[str, list[Entry]] = {}
        for entry in self.entries:
            key = entry.offer.key
            if key and key not in taken and entry.play is self.by_key.get(key, [entry])[0].play:
                self.by_key.setdefault(key, []).append(entry)

    # Selecting

    def select(self, entry: Entry) -> None:
        self.selected = entry
        if entry.offer.cell is not None:
            self.cursor = entry.offer.cell
        else:
            actors = (cell for cell, mark in entry.preview.marks.items() if mark.tone == "actor")
            self.cursor = next(actors, self.cursor)

    def point(self, cell: int) -> None:
        """Put the cursor on a cell. Where no answer is a cell, that only looks around."""
        self.cursor = cell
        if self.by_cell:
            self.selected = self.by_cell[cell][0] if cell in self.by_cell else None

    def cycle(self, step: int) -> None:
        here = self.by_cell.get(self.cursor, []) if self.cursor is not None else []
        ring = self.listed if self.selected in self.listed else [*here, *(e for e in self.listed if e not in here)]
        outside = -1 if step > 0 else 0
        at = ring.index(self.selected) if self.selected in ring else outside
        self.select(ring[(at + step) % len(ring)])

    def keyed(self, key: str) -> Entry | None:
        """What a key would choose: of entries that share it, that under the cursor."""
        sharing = self.by_key[key]
        if self.selected in sharing:
            return self.selected
        return next((e for e in sharing if len(sharing) == 1 or e.offer.cell in (self.cursor, None)), None)

    def shortcuts(self) -> dict[str, Shortcut]:
        return self._shortcuts(self.selected)

    @property
    def usual_shortcuts(self) -> dict[str, Shortcut]:
        """While the cursor is on no answer of the question's own, those of the suggested one."""
        own = self.selected and self.selected.play is self.play
        return {} if own else self._shortcuts(self.listed[0])

    def _shortcuts(self, selected: Entry | None) -> dict[str, Shortcut]:
        own = selected and selected.play is self.play and selected.does == "answer"
        found = self.game.presenter.shortcuts(self.play, selected.offer.answer if selected and own else None)
        return {each.key: each for each in found if each.key not in self.taken and each.key not in self.by_key}

    @property
    def preview(self) -> Preview:
        return self.selected.preview if self.selected else Preview()

    def shown_marks(self) -> dict[int, Mark]:
        return {**self.marks, **self.preview.marks}
