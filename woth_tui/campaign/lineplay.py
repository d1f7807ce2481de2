"""A campaign as one chain of matches, for line play."""

from msgspec.structs import replace

from woth_tui.aftermath.events import Headed, Narrated
from woth_tui.aftermath.forces import Report
from woth_tui.aftermath.phases import PickRoad
from woth_tui.aftermath.state import Aftermath, Road
from woth_tui.aftermath.steps import Item, distinct
from woth_tui.aftermath.stops.muster import Muster
from woth_tui.campaign import pages
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.journey import roads
from woth_tui.campaign.route import route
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


class Fork(PickRoad, frozen=True):
    """A rolled land's keys mean nothing, so its roads are answered by name."""

    def menu(self, play: AnyPlay) -> list[Item[Road]]:
        return distinct(replace(item, text=item.label) for item in super().menu(play))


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
                return self.telling(again=True)
            self.campaign.fight()
        return self.first()

    def telling(self, again: bool = False) -> Match:
        roster, rules = self.campaign.roster, self.campaign.rules
        self.told, over = roster, roster.stage == "over"
        pos = Aftermath(
            number=len(roster.log),
            name=roster.name,
            forces=roster.sides,
            report=Report(None, roster.wins, ()),
            benched=roster.benched,
            trek=roster.trek,
            company=roster.definition.company is not None,
        )
        steps: list[Step] = []
        words = [plain(spans) for spans in pages.briefing(rules, roster) if spans]
        if roster.stage == "road":
            pos = replace(pos, forces=(roster.force, roster.force.having(())), roads=roads.open_roads(rules, roster))
            land = roster.definition.land
            pos, steps = replace(pos, phase="road"), [Fork(0) if land and land.number is not None else PickRoad(0)]
            if len(pos.roads) == 1:  # nothing will be asked, so no option will tell of it
                words.append(" ".join((f"One road: {pos.roads[0].name}.", pos.roads[0].teaser)).strip())
        elif roster.benched and not over:
            pos, steps = replace(pos, phase="muster"), [Muster(0)]
        told = () if again else (Headed(pages.title(roster)), *map(Narrated, words))
        verdict = {"over": "The campaign is over.", "road": "Onward."}.get(roster.stage, "To battle.")
        end = Finish(roster.winner if over else None, verdict)
        play = Play(rules, pos, [Tell(told), *steps, end])
        match = Match.begin(aftermath_game(rules.game), play, roster.seats, 0)
        match.chart = lambda: [plain(spans) for spans in route(roster)]
        return match
