"""A player's standing orders for a game by turns. Each change is saved at once, and kept for their next game."""

from textual.app import ComposeResult
from textual.containers import Vertical

from woth_tui.game.reactions import Reaction
from woth_tui.game.view import line
from woth_tui.lobby.orders import remember_orders
from woth_tui.match.match import Match
from woth_tui.ui.page import Page
from woth_tui.ui.widgets.form import Field, Form
from woth_tui.ui.widgets.passage import Passage


class OrdersScreen(Page[None]):
    DEFAULT_CSS = """
    OrdersScreen #purpose { padding: 0 1; margin-bottom: 1; }
    OrdersScreen .centred > Form > .note { height: 4; }
    """

    def __init__(self, match: Match, side: int) -> None:
        super().__init__()
        self.match, self.side = match, side
        self.kinds = {kind.key: kind for kind in match.game.referee.reactions}
        self.heading = f"Standing orders: {match.game.title}"

    def body(self) -> ComposeResult:
        if all(kind.set_up for kind in self.kinds.values()):
            purpose = "This game asks you nothing in your opponent's turn, so these are for set-up."
        else:
            purpose = "These answer for you in your opponent's turn."
        self.form = Form(self.fields())
        said = Passage(line(f"{purpose} They are secret, and kept for your next game."), id="purpose")
        yield Vertical(said, self.form, classes="centred")

    def fields(self) -> list[Field]:
        return [self._field(kind) for kind in self.kinds.values()]

    def _field(self, kind: Reaction) -> Field:
        about = {order.label: order.about for order in kind.orders}
        standing = kind.order(self.match.record.orders[self.side])
        return Field(kind.key, kind.label, kind.about, standing.label, list(about), about)

    def on_form_changed(self, event: Form.Changed) -> None:
        kind = self.kinds[event.field.key]
        order = next(order for order in kind.orders if order.label == event.field.value)
        with self.app.reporting():
            self.match.refresh()  # the same player may have given other orders in another window
            orders = self.match.record.orders[self.side] | {kind.key: order.key}
            self.match.set_orders(self.side, orders)
            remember_orders(self.app.home, self.match.game.id, orders)
        self.form.fill(self.fields())
