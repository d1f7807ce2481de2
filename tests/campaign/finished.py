"""Campaigns that are over, without the playing."""

from msgspec.structs import replace

from tests.campaign.kit import start
from woth_tui.campaign.roster import ROSTER, Fought
from woth_tui.campaign.store import Campaign


def ended(roster, won=True):
    """With one battle behind it, against a force that it has from the start."""
    definition = roster.definition
    key, battle = next((key, each) for key, each in definition.battles.items() if each.opponent in roster.forces)
    at = next(key for key, ending in definition.endings.items() if ending.won == won)
    fought = Fought(key, battle.opponent, 0 if won else 1, (0, 0), scored=False)
    return replace(roster, stage="over", at=at, roads=(), benched=(), log=(fought,))


def finished(home, name="woth-expedition", won=True, seed=1, **terms):
    """As a program leaves it that is killed just after the roster's last write."""
    campaign = start(home, name, seed, **terms)
    campaign.path.write_bytes(ROSTER.dumps(ended(campaign.roster, won)))
    return Campaign(home, campaign.folder)
