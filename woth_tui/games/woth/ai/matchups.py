"""How each profile of figure fares, alone and against each other. Every sum is made once and remembered."""

from functools import cache, lru_cache
from typing import NamedTuple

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
BRUISER = Profile(chief=False, blood=1, crippled=False, blinded=False, perks=())  # a typical attacker


class Attack(Struct, frozen=True, order=True, gc=False):
    """What a Lob or a Scrap does on average."""

    gain: float = 0.0  # in `search_value`
    points: float = 0.0  # that it scores
    risk: float = 0.0  # the points that it gives away
    kill: float = 0.0  # the chance of one


class Strength(NamedTuple):
    """What a figure adds to its tribe's features."""

    grunt: int
    grunt_blood: int
    grunt_full: int
    grunt_nearly_full: int
    chief: int
    chief_blood: int
    chief_full: int
    chief_nearly_full: int
    blinded: int
    crippled: int
    lob_perk: int
    scrap_perk: int
    save_perk: int


class Rating:
    """A profile's numbers, while it is or is not helpless and has this cover from Lobs."""

    def __init__(self, rules: Rules, profile: Profile, helpless: bool, cover: tuple[Modifier, ...]) -> None:
        self.figure = figure = profile.figure()
        room = limit(rules, figure) - figure.blood
        self.rules, self.profile, self.helpless, self.cover = rules, profile, helpless, cover
        self.scales = expectation(rules, search_value), expectation(rules, survival, 0), expectation(rules, survival)
        self.chief = figure.chief
        self.points = rules.rank(figure.chief).points
        self.inches = rush_inches(rules, figure)
        self.full = room <= 0
        self.token_gain = -self.scales[0].losses(profile).token
        self.toughness = -self.scales[0].scrap(BRUISER, profile, helpless, (0, 0))  # the least is attacked first
        own, none = (1, figure.blood, self.full, room == 1), (0, 0, 0, 0)
        self.strength = Strength(
            *(none if figure.chief else own),
            *(own if figure.chief else none),
            blinded=1 + figure.blood + figure.chief if figure.blinded else 0,
            crippled=figure.crippled,
            lob_perk=bonus(figure.perks, "lob"),
            scrap_perk=bonus(figure.perks, "scrap"),
            save_perk=bonus(figure.perks, "save"),
        )
        self.lob, self.scrap, self.lob_chance = cache(self._lob), cache(self._scrap), cache(self._lob_chance)

    def _lob_chance(self, cover: tuple[Modifier, ...], weather: Modifier | None) -> float:
        """Sight lines change with every Rush, so the target is taken to be less than wholly visible."""
        if self.profile.blinded:
            return 0
        return lob_faces(self.rules, total(lob_modifiers(self.rules, self.figure, cover, weather)), is_hidden=True) / 6

    def _lob(self, target: "Rating", weather: Modifier | None) -> Attack:
        if not (chance := self.lob_chance(target.cover, weather)):
            return Attack()
        hits = [scale.hit(self.profile, target.profile, target.helpless) for scale in self.scales]
        return self._attack(target, chance, *hits)

    def _scrap(self, target: "Rating", fought: int) -> Attack:
        """With a target that has already fought so many."""
        scraps = [scale.scrap(self.profile, target.profile, target.helpless, (0, fought)) for scale in self.scales]
        return self._attack(target, SURVIVES**fought, *scraps)

    def _attack(self, target: "Rating", chance: float, gain: float, kills: float, net_kills: float) -> Attack:
        """One that has this chance of happening."""
        deaths = kills - net_kills
        return Attack(chance * gain, chance * kills * target.points, chance * deaths * self.points, chance * kills)


rating = lru_cache(maxsize=2048)(Rating)
