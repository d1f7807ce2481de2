"""The warband builder, spending a campaign's purse."""

from collections.abc import Callable, Sequence

from woth_tui.aftermath.forces import Force
from woth_tui.campaign.store import Campaign
from woth_tui.errors import UserError
from woth_tui.games.deadwars.campaign import Warbands
from woth_tui.games.deadwars.forces.warbands import WARBAND, Warband
from woth_tui.games.deadwars.rules.profiles import check_kit
from woth_tui.games.deadwars.rules.state import Fighter
from woth_tui.games.deadwars.rules.tables import Limits
from woth_tui.storage.drafts import Document, Origin
from woth_tui.storage.home import Home
from woth_tui.ui.dialogs import Pick
from woth_tui.ui.editors.warband import WarbandEditor


class Refit(Document[Warband]):
    """One side of a campaign, as a warband."""

    form = WARBAND

    def __init__(self, home: Home, campaign: Campaign, side: int) -> None:
        assert isinstance(campaign.rules, Warbands)
        self.campaign, self.side, self.rules = campaign, side, campaign.rules
        self.origin = Origin.at(home, campaign.path, campaign.roster.sides[side].key)
        self.saved = self.now

    @property
    def now(self) -> Warband:
        force = self.campaign.roster.sides[self.side]
        return Warband(force.name, tuple(map(self.rules.figure, force.fighters)))

    def check(self, value: Warband) -> None:
        for fighter in value.figures:
            check_kit(self.rules.battle, fighter)

    def overtaken(self) -> str:
        try:
            self.campaign.refresh()
        except UserError as error:
            return str(error)
        return self._difference()

    def _difference(self) -> str:
        return "" if self.now == self.saved else f"'{self.now.name}' has changed since you began editing it."

    def save(self, value: Warband) -> str:
        def change(force: Force) -> Force:
            if warning := self._difference():
                raise UserError(warning)
            return self.rules.refit(force, value.figures, len(self.campaign.roster.log))

        self.campaign.refit(self.side, change)
        self.saved = self.now
        return ""


class RefitScreen(WarbandEditor):
    """Its limit is what the warband has now, plus the purse. A dismissed veteran gives back only its equipment."""

    def __init__(self, campaign: Campaign, side: int) -> None:
        self.refit = refit = Refit(self.app.home, campaign, side)
        rules, force = refit.rules, campaign.roster.sides[side]
        worth = sum(rules.numbers(fighter).points for fighter in force.fighters)

        def cost(figures: Sequence[Fighter]) -> int:
            return worth + rules.price(force, figures)

        super().__init__(
            refit,
            refit.now,
            Limits(worth + force.purse, 1, max(rules.most, len(force.fighters))),
            cost,
            ("equip", "add", "remove", "rename", "race"),
            rules.battle,
        )

    def save(self, then: Callable[[], object]) -> None:
        """A campaign has room for only one of two warbands, so the other can be kept only as a draft."""

        def replace_it() -> None:
            self.refit.saved = self.refit.now
            self.save(then)

        warning = self.refit.overtaken()
        if self.refit.now == self.refit.saved:
            super().save(then)
            return
        ways: dict[str, Callable[[], object]] = {"Go on editing": self.draw, "Replace it with mine": replace_it}
        if self.drafted:
            ways = {"Leave it be, and keep mine as a draft": self.leave, **ways}
        self.app.ask(Pick(self.app.home.without_paths(warning), list(ways)), lambda row: list(ways.values())[row]())
