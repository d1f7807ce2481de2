"""Trying a scenario: the computer plays both sides many times, and says who wins."""

from functools import partial
from statistics import median_low

from textual.app import ComposeResult
from textual.binding import Binding

from woth_tui.ai.simulate import Outcome, Tally, interval, play_out
from woth_tui.engine.dice import derive
from woth_tui.game import AnyGame
from woth_tui.game.view import SIDES, Line, Span, line, pips
from woth_tui.scenarios.file import Scenario
from woth_tui.scenarios.referee import ScenarioReferee
from woth_tui.storage.home import Home
from woth_tui.text import plural
from woth_tui.ui.dialogs import Dialog
from woth_tui.ui.widgets.passage import Passage

GAMES = 40


def one_game(game: AnyGame, home: Home, scenario: Scenario, number: int) -> Outcome:
    referee, seed = game.referee, derive(scenario.seed, "try", number)
    assert isinstance(referee, ScenarioReferee)
    rules = referee.rules(home.content)
    pos = referee.staged(rules, scenario, referee.plain_request(home, derive(seed, "setup")))
    return play_out(game, game.start(rules, pos), ("normal", "normal"), seed)


def findings(outcomes: list[Outcome], names: tuple[str, str]) -> list[Line]:
    tally = Tally()
    for outcome in outcomes:
        tally.add(outcome)
    sides = [Span(f"{name} ({side.upper()})", side) for name, side in zip(names, SIDES, strict=True)]
    score, turns = tally.p1_points / tally.games, sorted(outcome.turns for outcome in outcomes)
    low, high = interval(score, tally.games)
    verdict = (
        line("Neither side is clearly ahead.") if low <= 0.5 <= high else line("It favours ", sides[high < 0.5], ".")
    )
    return [
        line(sides[0], f" won {tally.p1_wins}, ", sides[1], f" {tally.p2_wins}, and {tally.draws} drawn."),
        line(f"P1 scores {score:.0%} (95% interval {low:.0%} to {high:.0%})."),
        line(f"It usually lasts {plural(median_low(turns), 'turn')} (from {turns[0]} to {turns[-1]})."),
        verdict,
    ]


class TrialDialog(Dialog[None]):
    """One game runs at a time, so closing it stops the work."""

    BINDINGS = [Binding("q,enter,escape", "back", "stop and close", key_display="q")]

    def __init__(self, game: AnyGame, scenario: Scenario, names: tuple[str, str]) -> None:
        super().__init__([line(Span(f"The computer plays both sides, {GAMES} times", "title"))])
        self.game, self.scenario, self.names = game, scenario, names
        self.outcomes: list[Outcome] = []
        self.report = Passage()

    def body(self) -> ComposeResult:
        yield self.report

    def on_mount(self) -> None:
        self.go_on()

    def go_on(self) -> None:
        done = len(self.outcomes)
        bar = line(pips(done, GAMES, "good"), f" {done} of {GAMES}")
        self.report.show((), bar, (), *(findings(self.outcomes, self.names) if done else [()] * 4))
        if done < GAMES:
            self.app.in_background(partial(one_game, self.game, self.app.home, self.scenario, done), self.played, self)

    def played(self, outcome: Outcome) -> None:
        if self in self.app.screen_stack:
            self.outcomes.append(outcome)
            self.go_on()
