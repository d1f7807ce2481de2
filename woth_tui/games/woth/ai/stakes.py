"""What a token, a hit or a Scrap gains, in points, with whatever a mission adds to a figure's life."""

from woth_tui.games.woth.ai.expectation import expectation, profile_of
from woth_tui.games.woth.ai.weights import fighting_value, policy_value, survival
from woth_tui.games.woth.rules.habits import BROODS, GORGES, on_the_table, shielded
from woth_tui.games.woth.rules.lobs import HEAVE
from woth_tui.games.woth.rules.odds import anonymous, lob_sixths, token_death, token_fates
from woth_tui.games.woth.rules.state import Position, helpless, tribe
from woth_tui.games.woth.rules.tables import Rules
from woth_tui.scenarios.ai import tactics

DECISIVE = 6  # what it is worth to kill the figure that a mission hangs on
FRESH = (0, 0)  # earlier Scraps
CUB = 1.0  # what it costs to wake one
WASTED = -0.05  # an attack that can do no harm


class Stakes:
    """As the side that is deciding sees them. Each gain is to the owner of `who`."""

    def __init__(self, pos: Position, rules: Rules, side: int) -> None:
        self.pos, self.rules, self.orders = pos, rules, tactics.orders(pos, side)
        self.scoring = self.orders is None or self.orders.scoring
        self.usual = expectation(rules, policy_value if self.scoring else fighting_value)
        self.raids = pos.raids[side] if self.scoring else ()
        self.habits = on_the_table(pos)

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

    def tokens(self, who: int, count: int) -> float:
        """Several at once."""
        rules, figure, value = self.rules, self.pos.figures[who], self.usual.value
        ends = token_fates(rules, figure, count).items()
        gain = sum(float(chance) * value(rules, end.figures[0]) for end, chance in ends)
        gain -= value(rules, anonymous(figure, 0, 0))
        return gain - self.price(who) * float(token_death(rules, figure, count))

    def lob(self, who: int, target: int, heaved: bool = False) -> float:
        pos = self.pos
        sixths = lob_sixths(pos, self.rules, pos.figures[who], pos.figures[target], HEAVE.value if heaved else 0)
        gain = sixths / 6 * self.blow(who, target, unsaved=heaved)
        if self.habits and (target, BROODS) in self.habits and BROODS.has_more(pos, target):
            gain -= CUB
        return gain

    def lobs(self, who: int) -> dict[int, float]:
        return {enemy: self.lob(who, enemy) for enemy in tribe(self.pos, 1 - self.pos.figures[who].side)}

    def blow(self, who: int, target: int, earlier: tuple[int, int] | None = None, unsaved: bool = False) -> float:
        """An attack made now, when its target may be proof against it."""
        return WASTED if shielded(self.pos, target) else self.attack(who, target, earlier, unsaved)

    def meal(self, who: int, target: int) -> float:
        """What the target's death would gain for `who`, by feeding a boss."""
        figures, gain = self.pos.figures, 0.0
        for boss, habit in self.habits:
            if habit is GORGES and GORGES.would_eat(self.pos, boss, target):
                life = self.price(boss) or 2
                gain += life if figures[boss].side == figures[who].side else -life
        return gain

    def attack(self, who: int, target: int, earlier: tuple[int, int] | None = None, unsaved: bool = False) -> float:
        """A Scrap after so many earlier ones, or with None a plain hit."""
        victim = self.pos.figures[target]
        pair = profile_of(self.pos.figures[who]), profile_of(victim), unsaved or helpless(self.pos, victim)
        gain = self.usual.scrap(*pair, earlier) if earlier else self.usual.hit(*pair)
        meal = self.meal(who, target) if self.habits else 0
        if meal or (self.orders and (self.price(who) or self.price(target))):
            scales = expectation(self.rules, survival, 0), expectation(self.rules, survival)
            kills, net_kills = (scale.scrap(*pair, earlier) if earlier else scale.hit(*pair) for scale in scales)
            gain += (self.price(target) + meal) * kills - self.price(who) * (kills - net_kills)
        return gain
