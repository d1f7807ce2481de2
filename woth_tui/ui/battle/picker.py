"""Which option of a choice is selected, and how the cursor, Tab and shortcut keys change that."""

from collections.abc import Collection

from woth_tui.engine.questions import Answer
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.view import Mark, Offer, Preview


class Picker:
    def __init__(self, game: AnyGame, play: AnyPlay, cursor: int | None, taken: Collection[str] = ()) -> None:
        self.game, self.play, self.cursor = game, play, cursor
        self.offers = game.presenter.offers(play)
        self.by_answer = {offer.answer: offer for offer in self.offers}
        self.by_cell: dict[int, list[Offer]] = {}
        for offer in self.offers:
            if offer.cell is not None:
                self.by_cell.setdefault(offer.cell, []).append(offer)
        ranked = [self.by_answer[answer] for answer in game.evaluator.rank(play)]
        # Tab passes over the mass of cells, but for the few that are worth a look.
        self.listed = [offer for offer in ranked if offer.minor] + [offer for offer in self.offers if not offer.minor]
        self.marks = {cell: offers[0].mark for cell, offers in self.by_cell.items()}
        self._previews: dict[Answer, Preview] = {}
        self.selected: Offer | None = None
        self.select(ranked[0])
        self.give_up_keys(taken)

    def give_up_keys(self, taken: Collection[str]) -> None:
        """A key that the player has given to something else is no answer's shortcut."""
        self.by_key: dict[str, list[Offer]] = {}
        for offer in self.offers:
            if offer.key and offer.key not in taken:
                self.by_key.setdefault(offer.key, []).append(offer)

    def select(self, offer: Offer) -> None:
        self.selected = offer
        if offer.cell is not None:
            self.cursor = offer.cell
        else:
            actors = (cell for cell, mark in self.preview(offer).marks.items() if mark.tone == "actor")
            self.cursor = next(actors, self.cursor)

    def point(self, cell: int) -> None:
        """Put the cursor on a cell. Where no answer is a cell, that only looks around."""
        self.cursor = cell
        if self.by_cell:
            self.selected = self.by_cell[cell][0] if cell in self.by_cell else None

    def cycle(self, step: int) -> None:
        here = self.by_cell.get(self.cursor, []) if self.cursor is not None else []
        ring = self.listed if self.selected in self.listed else [*here, *(o for o in self.listed if o not in here)]
        outside = -1 if step > 0 else 0
        at = ring.index(self.selected) if self.selected in ring else outside
        self.select(ring[(at + step) % len(ring)])

    def shortcuts(self) -> dict[str, Offer]:
        """What each key would choose: of offers that share one, that under the cursor."""
        usable = {
            key: offers if len(offers) == 1 else [o for o in offers if o.cell in (self.cursor, None)]
            for key, offers in self.by_key.items()
        }
        return {
            key: self.selected if self.selected in found and self.selected else found[0]
            for key, found in usable.items()
            if found
        }

    def preview(self, offer: Offer | None) -> Preview:
        if offer is None:
            return Preview()
        if offer.answer not in self._previews:
            self._previews[offer.answer] = self.game.presenter.preview(self.play, offer.answer)
        return self._previews[offer.answer]

    def shown_marks(self) -> dict[int, Mark]:
        return {**self.marks, **self.preview(self.selected).marks}
