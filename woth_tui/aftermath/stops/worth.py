"""What the computer thinks a reward is worth to a force, in ordinary advances."""

from woth_tui.aftermath.forces import Fighter, Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.stops.tables import Effect, Trek
from woth_tui.aftermath.tables import Reward, Trait

EXPERIENCE = 0.2  # one point, for one fighter
COIN = 0.35
FULL_PURSE = 10  # at which a coin is worth half as much
LAST_MARKET = 2  # with so few days left, coins are only for the score


def of_trait(rules: Progression, fighter: Fighter, trait: Trait) -> float:
    if fighter.has(trait) or not rules.suits(fighter, trait):
        return 0
    return trait.worth * (0.4 if trait.fleeting or trait.rests else 1)


def of_coins(force: Force, trek: Trek, amount: int) -> float:
    amount = max(amount, -force.purse)
    rate = COIN * 1.5 * FULL_PURSE / (FULL_PURSE + force.purse + amount / 2)
    return amount * rate * (0.2 if trek.days_left < LAST_MARKET else 1)


def of_heart(trek: Trek, change: int) -> float:
    """The last is dear, while there are battles to lose."""
    if not trek.heart:
        return 0
    low, high = sorted((trek.heart, max(trek.heart + change, 1)))
    worth = sum(min(trek.days_left, 6) / heart for heart in range(low, high))
    return worth if change > 0 else -worth


def of_lead(trek: Trek, change: int) -> float:
    if trek.lead is None or trek.lead + min(change, 0) > trek.days_left:
        return 0
    return change * (0.9 if trek.lead <= 2 else 0.4)


def of_table(rules: Progression, fighter: Fighter, key: str) -> float:
    """Exact enough for a table of one die; one of several is read as if its totals were as likely as each other."""
    table, worth = rules.growth.rolls[key], 0.0
    totals = range(table.dice, 6 * table.dice + 1)
    for row in map(table.row, totals):
        if row.dead:
            worth -= rules.might_of(fighter)
        worth += max((of_trait(rules, fighter, rules.growth.traits[key]) for key in row.gives), default=0)
        worth += of_table(rules, fighter, row.then) if row.then else 0
    return worth / len(totals)


def _harm(fighter: Fighter) -> float:
    return -sum(trait.worth for trait in fighter.traits if trait.injury)


def of_reward(rules: Progression, force: Force, trek: Trek, reward: Reward) -> float:
    traits, fighters = rules.growth.traits, force.fighters
    worth = of_coins(force, trek, reward.purse) + reward.experience * EXPERIENCE * min(len(fighters), 8)
    worth += sum(of_trait(rules, fighter, traits[key]) for key in reward.everyone for fighter in fighters)
    worth += sum(max(of_trait(rules, fighter, traits[key]) for fighter in fighters) for key in reward.gifts)
    injuries = sorted(trait.worth for fighter in fighters for trait in fighter.traits if trait.injury)
    worth -= sum(injuries[: reward.heal])
    if reward.roll:
        worth += max(of_table(rules, fighter, reward.roll) for fighter in fighters)
    room = rules.growth.most - len(force.ranked("ranker"))
    for wanted in reward.recruits:
        _, recruit = rules.enlist(force, wanted)
        worth += min(wanted.count, room) * rules.might_of(recruit) * min(0.25 + 0.15 * room, 1)
    return worth


def of_effect(rules: Progression, force: Force, trek: Trek, effect: Effect, who: Fighter) -> float:
    worth = of_reward(rules, force, trek, effect) + of_coins(force, trek, -effect.pay)
    worth += of_heart(trek, effect.heart) + of_lead(trek, effect.lead) + effect.learns * EXPERIENCE
    worth += sum(of_trait(rules, who, rules.growth.traits[key]) for key in effect.gives)
    if effect.rested:
        worth += 0.6 * (rules.might(force.having(f.rested() for f in force.fighters)) - rules.might(force))
    if effect.mark and trek.days_left > 3:  # there may be time for its sequel
        worth += 0.5
    if effect.cures:
        worth += _harm(who)
    if effect.rolls:
        worth += of_table(rules, who, effect.rolls)
    if effect.leaves:
        worth -= rules.might_of(who) * 0.7
    return worth
