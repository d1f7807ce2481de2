"""The odds of an attack once the leaders have had their say, found by trying their abilities under the real rules."""

from collections.abc import Iterator
from typing import NamedTuple, get_args

from msgspec.structs import replace

from woth_tui.games.hexbattle.ai import policy
from woth_tui.games.hexbattle.ai.leading import after
from woth_tui.games.hexbattle.rules.abilities.base import Moment, Occasion, Use
from woth_tui.games.hexbattle.rules.abilities.catalogue import ABILITIES
from woth_tui.games.hexbattle.rules.attacks import melee_targets
from woth_tui.games.hexbattle.rules.combat import Blow
from woth_tui.games.hexbattle.rules.odds import forecast
from woth_tui.games.hexbattle.rules.state import Phase, Position, stats
from woth_tui.games.hexbattle.rules.tables import Rules
from woth_tui.games.hexbattle.rules.turns import fresh_turn
from woth_tui.games.hexbattle.rules.windows import abilities_for, success

ORDER = get_args(Phase)


class Odds(NamedTuple):
    losses: float  # the mean
    destroyed: float
    breaks: float
    abilities: tuple[str, ...] = ()  # those that these figures allow for

    @property
    def routs(self) -> float:
        return self.destroyed + self.breaks


def expected(pos: Position, rules: Rules, blow: Blow, opponent: int) -> Odds:
    """With Bolster Morale, and with whichever one ability serves `opponent` best, if its moment is still to come."""
    side, target = pos.units[blow.unit].side, pos.units[blow.target]
    if side != pos.active:
        pos = replace(fresh_turn(pos, side), phase="movement")
    moment = Moment("shooting" if blow.shooting else "melee")
    found = [_bolstered(pos, rules, blow)]
    if ORDER.index(pos.phase) < ORDER.index(moment.when):
        pair = blow.unit, blow.target
        uses = (use for use in legal_uses(pos, rules, moment, opponent) if use.unit in pair)
        found += [_attempted(pos, rules, blow, moment, use) for use in uses]

    def attack_value(odds: Odds) -> float:
        return round(odds.routs + odds.losses / stats(rules, target).strength, 9)

    return max(found, key=attack_value) if side == opponent else min(found, key=attack_value)


def legal_uses(pos: Position, rules: Rules, moment: Moment, side: int) -> Iterator[Use]:
    for number, leader in enumerate(pos.leaders):
        if leader.side == side and not leader.dead:
            for rule in abilities_for(rules, leader.abilities, moment.when):
                occasion = Occasion(pos, rules, moment, number, rule.key)
                if rule.ready(occasion):
                    yield from rule.uses(occasion)


def _attempted(pos: Position, rules: Rules, blow: Blow, moment: Moment, use: Use) -> Odds:
    """Pass or fail, the leader has no attempt left to bolster with."""
    spent, chance = pos.with_leader(use.leader, attempted=True), success(pos, rules, moment, use)
    passed = _bolstered(after(spent, rules, moment, use, policy.best), rules, blow)
    failed = _bolstered(spent, rules, blow)
    return Odds(
        chance * passed.losses + (1 - chance) * failed.losses,
        chance * passed.destroyed + (1 - chance) * failed.destroyed,
        chance * passed.breaks + (1 - chance) * failed.breaks,
        tuple(dict.fromkeys((use.ability, *passed.abilities, *failed.abilities))),
    )


def _bolstered(pos: Position, rules: Rules, blow: Blow) -> Odds:
    if not blow.shooting and not melee_targets(pos, blow.unit):
        return Odds(0, 0, 0)
    odds = forecast(pos, rules, blow.attack(pos, rules), blow.target)
    holds = 0.0
    used: tuple[str, ...] = ()
    if odds.breaks:
        moment, wavering = Moment("failed-test", blow.target), pos.with_unit(blow.target, wavering=True)
        for use in legal_uses(wavering, rules, moment, pos.units[blow.target].side):
            if test := ABILITIES[use.ability].retest(pos, rules, use):
                holds = max(holds, success(pos, rules, moment, use) * test.chance)
                used = (use.ability,)
    return Odds(odds.losses, odds.destroyed, odds.breaks * (1 - holds), used if holds else ())
