"""What the computer thinks a figure is worth to p1, in points."""

from woth_tui.games.woth.rules.blood import limit
from woth_tui.games.woth.rules.state import Figure
from woth_tui.games.woth.rules.tables import Rules

PERIL = {0: 0.75, 1: 0.2}  # the share of a figure's points that is as good as lost, by the Blood it has room for


def strength(rules: Rules, figure: Figure) -> float:
    """As a fighter, apart from the points that its death gives away."""
    power = 1.0 + 0.55 * (figure.blood + figure.chief)
    if figure.blood >= limit(rules, figure):
        power -= 0.45
    if figure.blinded:
        power *= 0.7
    if figure.crippled:
        power *= 0.9
    return power - 0.6 if figure.discombobulated else power


def policy_value(rules: Rules, figure: Figure) -> float:
    """As `normal` sees it. A turncoat is a bounty that its new owner may have to pay."""
    points = rules.rank(figure.chief).points
    value = -points if figure.dead else strength(rules, figure) - 0.35 * points
    return -value if figure.side else value


def fighting_value(rules: Rules, figure: Figure) -> float:
    """As `normal` sees it in a mission where points count for nothing."""
    value = 0 if figure.gone else strength(rules, figure) + 1
    return -value if figure.side else value


def search_value(rules: Rules, figure: Figure) -> float:
    """As the evaluation sees it. Self-play prizes Blood less than `normal` does, and fears a full figure more."""
    points = rules.rank(figure.chief).points
    if figure.dead:
        return -points
    power = 0.5 * figure.blood + (0.6 if figure.chief else 0)
    if figure.blinded:
        power *= 0.6
    room = max(limit(rules, figure) - figure.blood, 0)
    injuries = figure.crippled + figure.blinded
    value = 1.1 + power - points * PERIL.get(room, 0) - 0.2 * injuries
    if figure.discombobulated:
        value -= 1
    return -value if figure.side else value


def survival(rules: Rules, figure: Figure) -> float:
    """With this as the value, an expected gain is the chance of a kill."""
    return 0 if figure.dead else 1
