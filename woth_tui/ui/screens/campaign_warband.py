"""The warband builder, spending a campaign's purse."""

from collections.abc import Sequence

from woth_tui.campaign.games.deadwars import Warbands
from woth_tui.campaign.store import Campaign
from woth_tui.games.deadwars.state import Fighter
from woth_tui.games.deadwars.tables import Limits
from woth_tui.games.deadwars.warbands import Warband
from woth_tui.ui.screens.warband_editor import WarbandEditor


class RefitScreen(WarbandEditor):
    """Its limit is what the warband has now, plus the purse. A dismissed veteran gives back only its equipment."""

    def __init__(self, campaign: Campaign, side: int) -> None:
        rules, force, fought = campaign.rules, campaign.roster.sides[side], len(campaign.roster.log)
        assert isinstance(rules, Warbands)
        worth = sum(rules.numbers(fighter).points for fighter in force.fighters)

        def cost(figures: Sequence[Fighter]) -> int:
            return worth + rules.price(force, figures)

        def save(warband: Warband) -> None:
            campaign.refit(side, lambda now: rules.refit(now, warband.figures, fought))

        super().__init__(
            Warband(force.name, tuple(map(rules.figure, force.fighters))),
            Limits(worth + force.purse, 1, max(rules.battle.limits.most, len(force.fighters))),
            cost,
            ("equip", "add", "remove", "rename", "race"),
            save,
            rules.battle,
        )
