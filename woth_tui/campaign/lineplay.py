"""A campaign as one chain of matches, for line play."""

from msgspec.structs import replace

from woth_tui.aftermath.events import Headed, Narrated
from woth_tui.aftermath.forces import Report
from woth_tui.aftermath.phases import PickRoad
from woth_tui.aftermath.state import Aftermath
from woth_tui.aftermath.stops.muster import Muster
from woth_tui.campaign import pages
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import roads
from woth_tui.campaign.store import Campaign
from woth_tui.engine.events import Event
from woth_tui.engine.play import Play
from woth_tui.engine.steps import Step
from woth_tui.game import AnyPlay
from woth_tui.game.view import plain
from woth_tui.match.match import Match


class Tell(Step, frozen=True):
    events: tuple[Event, ...]

    def run(self, play: AnyPlay) -> None:
        for event in self.events:
            play.emit(event)


class Finish(Step, frozen=True):
    winner: int | None
    reason: str

    def run(self, play: AnyPlay) -> None:
        play.finish(self.winner, self.reason)


class Chain:
    """Briefings, forks and endings are told by matches that are never saved. They ask only who fights, or which way."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.told = campaign, campaign.roster

    def first(self) -> Match:
        return self.campaign.match() or self.telling()

    def after(self, match: Match) -> Match | None:
        if match.file:
            self.campaign.finish(match)
        elif self.campaign.roster.stage == "over":
            return None
        elif self.told.stage == "road":
            self.campaign.go(match.play.pos.road or match.play.pos.roads[0].key, self.told)
        elif self.campaign.roster.stage == "briefing":
            if match.play.pos.benched != self.told.benched:
                self.campaign.bench(match.play.pos.benched)
            self.campaign.fight()
        return self.first()

    def telling(self) -> Match:
        roster, rules = self.campaign.roster, self.campaign.rules
        self.told, over = roster, roster.stage == "over"
        pos = Aftermath(
            number=len(roster.log),
            name=roster.name,
            forces=roster.sides,
            report=Report(None, roster.wins, ()),
            benched=roster.benched,
            trek=roster.trek,
        )
        steps: list[Step] = [Muster(0)] if roster.benched else []
        if roster.stage == "road":
            pos = replace(pos, forces=(roster.force, roster.force.having(())), roads=roads.open_roads(rules, roster))
            steps = [PickRoad(0)]
        words = (Narrated(plain(spans)) for spans in filter(None, pages.briefing(rules, roster)))
        verdict = {"over": "The campaign is over.", "road": "Onward."}.get(roster.stage, "To battle.")
        end = Finish(roster.winner if over else None, verdict)
        play = Play(rules, pos, [Tell((Headed(pages.title(roster)), *words)), *steps, end])
        return Match.begin(aftermath_game(rules.game), play, roster.seats, 0)
