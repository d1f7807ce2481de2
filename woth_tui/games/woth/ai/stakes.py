"""What a token, a hit or a Scrap gains, in points, with whatever a mission adds to a figure's life."""

from woth_tui.games.woth.ai.expectation import expectation, profile_of
from woth_tui.games.woth.ai.weights import fighting_value, policy_value, survival
from woth_tui.games.woth.rules.state import Position, helpless
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.scenarios.ai import tactics

DECISIVE = 6  # what it is worth to kill the figure that a mission hangs on


class Stakes:
    """As the side that is deciding sees them. Each gain is to the owner of `who`."""

    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        self.pos, self.rules, self.orders = pos, rules, tactics.orders(pos, side)
        self.scoring = self.orders is None or self.orders.scoring
        self.usual = expectation(rules, policy_value if self.scoring else fighting_value)
        self.raids = pos.raids[side] if self.scoring else ()

    def price(self, who: int) -> float:
        """What a figure's death means to the mission."""
        if self.orders is None:
            return 0
        return DECISIVE * (self.orders.hunted.get(who, 0) + self.orders.guarded.get(who, 0))

    def token(self, who: int) -> float:
        profile = profile_of(self.pos.figures[who])
        gain = -self.usual.losses(profile).token
        if price := self.price(who):
            gain -= price * expectation(self.rules, survival).losses(profile).token
        return gain

    def attack(self, who: int, target: int, earlier: tuple[int, int] | None = None) -> float:
        """A Scrap after so many earlier ones, or with None a plain hit."""
        victim = self.pos.figures[target]
        pair = profile_of(self.pos.figures[who]), profile_of(victim), helpless(self.pos, victim)
        gain = self.usual.scrap(*pair, earlier) if earlier else self.usual.hit(*pair)
        if self.orders and (self.price(who) or self.price(target)):
            scales = expectation(self.rules, survival, 0), expectation(self.rules, survival)
            kills, net_kills = (scale.scrap(*pair, earlier) if earlier else scale.hit(*pair) for scale in scales)
            gain += self.price(target) * kills - self.price(who) * (kills - net_kills)
        return gain
