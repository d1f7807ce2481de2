"""What a game must provide. Screens, line play, saves and the computer's seats know a game only through this."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic

from woth_tui.engine.events import Ended, Event, RolledOff
from woth_tui.engine.play import Play
from woth_tui.game.evaluator import Evaluator
from woth_tui.game.presenter import Presenter
from woth_tui.game.referee import P, R, Referee, as_written
from woth_tui.game.view import SIDES, Span, Told, dice, line
from woth_tui.geometry.grid import Grid
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home
from woth_tui.text import fold, pick


@dataclass(frozen=True, eq=False)
class Game(Generic[P, R]):
    """Three parts, none of which holds any state."""

    id: str
    title: str
    folder: str  # in content/: its tables and rulebook.md
    grid: Grid | None
    referee: Referee[P, R]
    presenter: Presenter[P, R]
    evaluator: Evaluator[P, R]

    def settle(self, rules: R, homes: tuple[Home, Home], given: Mapping[str, str]) -> dict[str, str]:
        """Every option's value: those given, checked, and the defaults of the rest."""
        known = {option.key: option for option in self.referee.options(rules, homes[0])}
        settled = {key: option.choices[0] for key, option in known.items()}
        for typed, value in given.items():
            option = known[pick(typed, known, f"{self.title} option")]
            listed = any(fold(value) == fold(choice) for choice in option.choices)
            settled[option.key] = value if option.open and not listed else pick(value, option.choices, option.key)
        return settled

    def rules_for(self, content: Content, options: Mapping[str, str]) -> R:
        """The tables that a game with these settled options is played by."""
        if as_written(options):
            return content.as_written(self.folder, self.referee.rules_type)
        return self.referee.rules(content)

    def start(self, rules: R, pos: P) -> Play[P, R]:
        return Play(rules, pos, self.referee.opening(pos))

    def tell(self, event: Event, pos: P, rules: R) -> Told:
        """Any event in words, the engine's own included."""
        match event:
            case RolledOff(prize, (a, b)):
                names = [Span(name, tone) for name, tone in zip(self.referee.names(pos), SIDES, strict=True)]
                outcome = "A tie." if a == b else line(names[b > a], " wins it.")
                rolls = line(names[0], " ", dice([a]), ", ", names[1], " ", dice([b]))
                return Told(line(f"Roll-off for {prize}: ", rolls, ". ", outcome))
            case Ended():
                return Told(line(Span(self.presenter.verdict(event, self.referee.names(pos)), "title")))
        return self.presenter.words(event, pos, rules)


AnyGame = Game[Any, Any]
AnyPlay = Play[Any, Any]
