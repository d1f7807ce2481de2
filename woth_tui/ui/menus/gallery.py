"""The games' pictures side by side, as large as there is room for."""

from textual.geometry import Size as Room

from woth_tui.game.view import Line, Span, fitted, line
from woth_tui.games.catalogue import GAMES
from woth_tui.geometry.layout import Size
from woth_tui.ui.menus.postcards import LARGE, SMALL, postcard
from woth_tui.ui.typeset import wrap
from woth_tui.ui.widgets.sheet import Sheet

GAP = 2
LEAST_ROWS = 4
CAPTION = 4  # rows for a title and its blurb


class Gallery(Sheet):
    """It leaves `spare` rows of the window to the rest. With a game `chosen` it has captions, and can be clicked."""

    def __init__(self, spare: int, chosen: str = "") -> None:
        super().__init__()
        self.spare, self.chosen = spare, chosen

    def _fitting(self) -> tuple[Size, bool]:
        """The size of one picture, and whether it is at the large scale."""
        width, height = self.app.size
        columns = (width - GAP * len(GAMES)) // len(GAMES)
        rows = height - self.spare - (CAPTION if self.chosen else 0)
        if columns >= LARGE.columns * 3 // 4 and rows >= LARGE.rows * 3 // 4:
            return Size(min(columns // 4 * 4, LARGE.columns), min(rows // 2 * 2, LARGE.rows)), True
        rows = min(rows, SMALL.rows) if rows >= LEAST_ROWS else 0
        return Size(max(min(columns // 2 * 2, SMALL.columns), 2), rows), False

    def get_content_height(self, container: Room, viewport: Room, width: int) -> int:
        return self._fitting()[0].rows + (CAPTION if self.chosen else 0)

    def on_resize(self) -> None:
        self.draw()

    def _caption(self, game_id: str, width: int) -> list[Line]:
        listing, chosen = GAMES[game_id], game_id == self.chosen
        title = Span(
            (f"> {listing.title} <" if chosen else listing.title).center(width), "chosen" if chosen else "bold"
        )
        blurb = wrap(line(Span(listing.blurb, "" if chosen else "dim")), width)
        return [fitted(row, width) for row in [line(title), *blurb, (), ()][:CAPTION]]

    def draw(self) -> None:
        if not self.size.width:  # not laid out yet
            return
        (size, large), cards = self._fitting(), []
        for game_id in GAMES:
            card = list(postcard(game_id, size, large, self.app.palette.painted))
            if self.chosen:
                card += self._caption(game_id, size.columns)
                card = [tuple(Span(text, f"{tone} @game={game_id}") for text, tone in row) for row in card]
            cards.append(card)
        margin = " " * ((self.size.width + GAP - len(cards) * (size.columns + GAP)) // 2)
        self.show([line(margin, *(line(part, " " * GAP) for part in row)) for row in zip(*cards, strict=True)])
