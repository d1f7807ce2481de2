"""What can be done with a campaign besides playing it: exports, replays, one-off battles and retiring."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from woth_tui.aftermath.forces import Force
from woth_tui.campaign import export, store
from woth_tui.campaign.roster import Roster
from woth_tui.campaign.store import Campaign
from woth_tui.match.match import Match
from woth_tui.match.record import Seat
from woth_tui.storage import files
from woth_tui.ui.app import WothApp
from woth_tui.ui.campaign.aftermath import AftermathScreen
from woth_tui.ui.dialogs import Confirm, Pick
from woth_tui.ui.menus.reader import Reader


def lasting(roster: Roster) -> list[Force]:
    """The player's force, the enemy at hand, and those of the rest who matter: none that only passed."""
    definition = roster.definition
    keys = [roster.force.key]
    keys += [roster.sides[1].key] if roster.stage not in ("road", "stop") else []
    keys += [definition.nemesis.force] if definition.nemesis and roster.nemesis else []
    keys += [fought.opponent for fought in roster.log if not definition.forces[fought.opponent].passing]
    return [roster.forces[key] for key in dict.fromkeys(keys)]


class Chores:
    def __init__(self, app: WothApp, campaign: Campaign, mine: Sequence[int], changed: Callable[[], object]) -> None:
        self.app, self.campaign, self.mine, self.changed = app, campaign, mine, changed

    def for_my_side(self, question: str, then: Callable[[int], object]) -> None:
        if len(self.mine) > 1:
            self.app.ask(Pick(question, [force.name for force in self.campaign.roster.sides]), then)
        else:
            then(self.mine[0])

    def export(self) -> None:
        """A remote player's files are out of reach, so for them it is only shown, to be copied."""
        roster, home = self.campaign.roster, self.app.home
        text = export.markdown(self.campaign.rules, roster)
        self.app.push_screen(Reader(f"{roster.name}, as Markdown", text))
        if not home.remote:
            with self.app.reporting():
                path = files.unused(home.root / "exports", roster.name, ".md")
                files.write_atomic(path, text.encode())
                self.app.tell(f"Written to {path}")

    def offer(self) -> None:
        campaign, roster = self.campaign, self.campaign.roster
        entries: dict[str, Callable[[], object]] = {}
        if self.mine:
            entries[f"Field your {campaign.rules.noun} in a one-off battle"] = partial(
                self.for_my_side, "Which?", self.field
            )
        entries["Export the chronicle as Markdown"] = self.export
        if (last := campaign.save_of("aftermath", len(roster.log))).exists():
            entries["Watch the last aftermath again"] = partial(self.watch_aftermath, last)
        for number in range(len(roster.log), 0, -1):
            if (path := campaign.save_of("battle", number)).exists():
                name = roster.definition.battles[roster.log[number - 1].battle].name
                entries[f"Replay battle {number}: {name}"] = partial(self.replay, path)
        if self.mine and roster.definition.league and roster.stage == "briefing":
            entries["Retire the league"] = partial(self.app.ask, Confirm("End the league here, for good?"), self.retire)
        entries["Settings: pace, theme and keys"] = partial(self.app.open, "settings")
        actions = list(entries.values())
        self.app.ask(Pick(roster.name, list(entries)), lambda n: actions[n]())

    def watch_aftermath(self, path: Path) -> None:
        self.app.push_screen(AftermathScreen(Match.open(path), self.mine, again=True))

    def replay(self, path: Path) -> None:
        self.app.open("replay", Match.open(path))

    def retire(self, _: bool) -> None:
        self.campaign.retire()
        self.changed()

    def field(self, side: int) -> None:
        campaign, roster = self.campaign, self.campaign.roster
        rivals: list[tuple[str, Force | None]] = [("Strangers, helped to match you", None)]
        rivals += [(force.name, force) for force in lasting(roster) if force.key != roster.sides[side].key]
        for other in (each.campaign for each in store.list_campaigns(self.app.home)):
            if other and other.folder != campaign.folder and other.rules.game == campaign.rules.game:
                rivals.append((f"{other.roster.sides[0].name}, of {other.roster.name}", other.roster.sides[0]))
        seats = (Seat("normal"), Seat("easy"), Seat("hard"), Seat("human"))

        def start(rival: int, seat: int) -> None:
            self.app.open_match(campaign.skirmish(side, (Seat("human"), seats[seat]), rivals[rival][1]))

        def seat_them(rival: int) -> None:
            self.app.ask(Pick("Who plays them?", [seat.kind for seat in seats]), partial(start, rival))

        self.app.ask(Pick("Against whom? No roster will be changed.", [label for label, _ in rivals]), seat_them)
