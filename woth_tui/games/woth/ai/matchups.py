"""How each profile of figure fares, alone and against each other. Every sum is made once and remembered."""

from functools import cache, lru_cache

from msgspec import Struct

from woth_tui.engine.values import Modifier, bonus, total
from woth_tui.games.woth.ai.expectation import Profile, expectation
from woth_tui.games.woth.ai.weights import search_value, survival
from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.hits import rush_inches
from woth_tui.games.woth.rules.lobs import lob_modifiers
from woth_tui.games.woth.rules.odds import lob_faces
from woth_tui.games.woth.rules.tables import Rules

SURVIVES = 0.7  # roughly the chance that a figure is still there to fight after a Scrap
MOST_FOUGHT = 2  # a target's earlier Scraps are counted no further


class Attack(Struct, frozen=True, order=True):
    """What a Lob or a Scrap does on average."""

    gain: float = 0.0  # in `search_value`
    points: float = 0.0  # that it scores
    risk: float = 0.0  # the points that it gives away
    kill: float = 0.0  # the chance of one


class Rating:
    """A profile's numbers, while it is or is not helpless and has this cover from Lobs."""

    def __init__(self, rules: Rules, profile: Profile, helpless: bool, cover: tuple[Modifier, ...]) -> None:
        figure = profile.figure()
        room = limit(rules, figure) - figure.blood
        self.rules, self.profile, self.helpless, self.cover = rules, profile, helpless, cover
        self.chief = figure.chief
        self.points = rules.rank(figure.chief).points
        self.inches = rush_inches(rules, figure)
        self.full = room <= 0
        self.token_gain = -expectation(rules, search_value).losses(profile).token
        rank = figure.rank.lower()
        features = {
            rank: 1,
            f"{rank}-blood": figure.blood,
            f"{rank}-full": self.full,
            f"{rank}-nearly-full": room == 1,
            "blinded": 1 + figure.blood + figure.chief if figure.blinded else 0,
            "crippled": figure.crippled,
        } | {f"{stat}-perk": bonus(figure.perks, stat) for stat in ("lob", "scrap", "save")}
        self.features = [(name, amount) for name, amount in features.items() if amount]
        self.lob, self.scraps = cache(self._lob), cache(self._scraps)

    def lob_chance(self, target: "Rating", weather: Modifier | None) -> float:
        """Sight lines change with every Rush, so the target is taken to be less than wholly visible."""
        if self.profile.blinded:
            return 0
        added = lob_modifiers(self.rules, self.profile.figure(), target.cover, weather)
        return lob_faces(self.rules, total(added), is_hidden=True) / 6

    def _lob(self, target: "Rating", weather: Modifier | None) -> Attack:
        return self._attack(target, self.lob_chance(target, weather), None)

    def _scraps(self, target: "Rating") -> list[Attack]:
        """By the number of Scraps that the target has already fought."""
        return [self._attack(target, SURVIVES**fought, (0, fought)) for fought in range(MOST_FOUGHT + 1)]

    def _attack(self, target: "Rating", chance: float, earlier: tuple[int, int] | None) -> Attack:
        """A Scrap after so many earlier ones, or with None a plain hit, that has this chance of happening."""
        rules, pair = self.rules, (self.profile, target.profile, target.helpless)
        scales = expectation(rules, search_value), expectation(rules, survival, 0), expectation(rules, survival)
        gain, kills, net_kills = (scale.scrap(*pair, earlier) if earlier else scale.hit(*pair) for scale in scales)
        deaths = kills - net_kills
        return Attack(chance * gain, chance * kills * target.points, chance * deaths * self.points, chance * kills)


rating = lru_cache(maxsize=2048)(Rating)
