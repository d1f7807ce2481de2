"""A campaign as one chain of matches, for line play."""

from woth_tui.aftermath.events import Headed, Narrated
from woth_tui.aftermath.forces import Report
from woth_tui.aftermath.state import Aftermath
from woth_tui.campaign import pages
from woth_tui.campaign.games import aftermath_game
from woth_tui.campaign.store import Campaign
from woth_tui.engine.play import Play
from woth_tui.game.view import plain
from woth_tui.match.match import Match


class Chain:
    """Briefings and endings are told by matches that ask nothing and are never saved."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign

    def first(self) -> Match:
        return self.campaign.match() or self.telling()

    def after(self, match: Match) -> Match | None:
        if match.file:
            self.campaign.finish(match)
        elif self.campaign.roster.stage == "over":
            return None
        else:
            self.campaign.fight()
        return self.first()

    def telling(self) -> Match:
        roster, rules = self.campaign.roster, self.campaign.rules
        over = roster.stage == "over"
        report = Report(None, roster.wins, ())
        play = Play(rules, Aftermath(number=len(roster.log), name=roster.name, forces=roster.sides, report=report), ())
        play.emit(Headed(pages.title(roster)))
        for spans in filter(None, pages.briefing(rules, roster)):
            play.emit(Narrated(plain(spans)))
        play.finish(roster.winner if over else None, "The campaign is over." if over else "To battle.")
        return Match.begin(aftermath_game(rules.game), play, roster.seats, 0)
