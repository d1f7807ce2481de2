"""Exact odds, from the rules' own steps. They follow a chain as far as it stays between the two figures involved,
with each Block's token given as best suits the blocker, and with moves declined."""

from fractions import Fraction
from functools import cache, lru_cache
from itertools import product

from msgspec.structs import replace

from woth_tui.engine.odds import endings
from woth_tui.engine.steps import Step
from woth_tui.engine.values import Perk, total
from woth_tui.games.woth.rules.blood import Gain, in_blast
from woth_tui.games.woth.rules.habits import shielded
from woth_tui.games.woth.rules.hits import Block, Damage, Hit
from woth_tui.games.woth.rules.lobs import cover, hidden, lob_hits, lob_modifiers
from woth_tui.games.woth.rules.state import PIECES, Figure, Piece, Play, Position, Terrain, helpless
from woth_tui.games.woth.rules.steps import Decline, Pick
from woth_tui.games.woth.rules.tables import STATS, Rules
from woth_tui.games.woth.rules.turn import Scrap
from woth_tui.geometry.square import CELLS

_BARE = Terrain((Piece("none"),) * PIECES)
FACES = range(1, 7)


@lru_cache(maxsize=256)
def plain_perks(perks: tuple[Perk, ...]) -> tuple[Perk, ...]:
    """Without tricks and habits, which add to no roll."""
    return tuple(perk for perk in perks if perk.stat in STATS)


def anonymous(figure: Figure, side: int, cell: int, is_helpless: bool = False) -> Figure:
    """The figure without what makes no difference to a roll, so that odds can be remembered.

    Its spare lives go too: the odds of killing a boss are those of taking one. So do its tricks and habits.
    """
    if figure.perks:
        figure = replace(figure, perks=plain_perks(figure.perks), spent=(), winded=False)
    placed = replace(figure, id="", name="-", label="", side=side, cell=cell)
    return replace(placed, discombobulated=is_helpless, sitting_out=False, lives=0, arrived=0)


def best_reply(play: Play) -> Pick:
    """A Block's token goes wherever it makes the enemy likeliest to die, less the blocker's own risk."""
    if not isinstance(play.step, Block):
        return Decline.STAY
    side = play.choice.player

    def gain(answer: Pick) -> Fraction:
        after = play.copy()
        after.choose(answer)
        found = Fraction(0)
        for end, chance in _endings(after.rules, after.pos, tuple(after.stack[::-1])).items():
            found += chance * sum(-1 if figure.side == side else 1 for figure in end.figures if figure.dead)
        return found

    options: list[Pick] = list(play.choice.options)
    return max(reversed(options), key=gain)  # declining is last, and wins a tie


@lru_cache(maxsize=4096)
def _endings(rules: Rules, pos: Position, steps: tuple[Step, ...]) -> dict[Position, Fraction]:
    return endings(Play(rules, pos, steps), best_reply)


@lru_cache(maxsize=4096)
def fates(rules: Rules, figures: tuple[Figure, ...], step: Step) -> dict[Position, Fraction]:
    """How a step can end for figures alone on a bare table, in p1's turn."""
    return _endings(rules, Position(tribes=("a", "b"), figures=figures, terrain=_BARE), (step,))


def _death(ends: dict[Position, Fraction], who: int) -> Fraction:
    return sum((chance for end, chance in ends.items() if end.figures[who].dead), Fraction(0))


def _deaths(rules: Rules, pos: Position, who: int, target: int, step: Step) -> tuple[Fraction, Fraction]:
    """The chances that the target dies and that the attacker does; `step` calls them 1 and 0."""
    attacker, defender = pos.figures[who], pos.figures[target]
    side = 0 if attacker.side == defender.side else 1  # a figure may be Thrown into a friend
    cell = 1 if in_blast(rules, attacker, defender) else CELLS[-1]
    pair = anonymous(attacker, 0, 0), anonymous(defender, side, cell, helpless(pos, defender))
    pair = replace(pair[0], curled=shielded(pos, who)), replace(pair[1], curled=shielded(pos, target))
    ends = fates(rules, pair, step)
    return _death(ends, 1), _death(ends, 0)


def hit_deaths(pos: Position, rules: Rules, who: int, target: int) -> tuple[Fraction, Fraction]:
    return _deaths(rules, pos, who, target, Hit(1, 0))


def scrap_deaths(pos: Position, rules: Rules, scrap: Scrap) -> tuple[Fraction, Fraction]:
    return _deaths(rules, pos, scrap.who, scrap.target, Scrap(0, 1, scrap.earlier))


def heave_deaths(pos: Position, rules: Rules, who: int, target: int) -> tuple[Fraction, Fraction]:
    """After a hit that allows no save."""
    return _deaths(rules, pos, who, target, Hit(1, 0) if shielded(pos, target) else Damage(1, 0))


def token_fates(rules: Rules, figure: Figure, tokens: int) -> dict[Position, Fraction]:
    alone = Position(tribes=("a", "b"), figures=(anonymous(figure, 0, 0),), terrain=_BARE)
    return _endings(rules, alone, (Gain(0, ""),) * tokens)


def token_death(rules: Rules, figure: Figure, tokens: int = 1) -> Fraction:
    """The chance that so many more Blood tokens kill."""
    return _death(token_fates(rules, figure, tokens), 0)


@lru_cache(maxsize=256)
def lob_faces(rules: Rules, added: int, is_hidden: bool) -> int:
    return sum(lob_hits(rules, die, added, is_hidden) for die in FACES)


def lob_sixths(pos: Position, rules: Rules, thrower: Figure, target: Figure, extra: int = 0) -> int:
    """On how many faces a Lob hits."""
    added = extra + total(lob_modifiers(rules, thrower, cover(pos, target), pos.weather))
    clear, obscured = lob_faces(rules, added, False), lob_faces(rules, added, True)
    return obscured if clear != obscured and hidden(pos, thrower, target) else clear


@cache
def scrap_throws(lead: int) -> tuple[int, int, int]:
    """Wins, ties and losses out of 36."""
    margins = [mine + lead - theirs for mine, theirs in product(FACES, FACES)]
    return sum(m > 0 for m in margins), margins.count(0), sum(m < 0 for m in margins)
