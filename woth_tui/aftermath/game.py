"""The aftermath as a Game with no board, which gives it saves, undo, the computer's seats and line play."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from woth_tui.aftermath import cards, phases
from woth_tui.aftermath.events import Headed, Learned, Narrated, Noted, Rolled
from woth_tui.aftermath.forces import Force
from woth_tui.aftermath.progression import Progression
from woth_tui.aftermath.state import Aftermath, Play
from woth_tui.aftermath.steps import Ask, Item
from woth_tui.aftermath.tables import GrowthTables
from woth_tui.engine.events import Ended, Event
from woth_tui.engine.steps import Step
from woth_tui.engine.values import total
from woth_tui.errors import UserError
from woth_tui.game import AnyGame, Game
from woth_tui.game.evaluator import Evaluator
from woth_tui.game.presenter import Presenter
from woth_tui.game.referee import Option, Referee, Request
from woth_tui.game.view import (
    SIDES,
    Line,
    Offer,
    Panel,
    Preview,
    Span,
    Status,
    Tile,
    Told,
    dice,
    fitted,
    line,
    plain,
    terms,
)
from woth_tui.geometry.layout import Size
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home


def roll_line(event: Rolled) -> Line:
    """The dice and their sum."""
    if len(event.dice) == 1 and not event.modifiers:
        return line(dice(event.dice))
    return line(dice(event.dice), f"{terms(event.modifiers)} = {sum(event.dice) + total(event.modifiers)}")


def _alone(pos: Aftermath) -> bool:
    """At a stop or a fork, the player's force stands in for the enemy too."""
    return pos.forces[0].key == pos.forces[1].key


def _enemy(pos: Aftermath) -> Force:
    return replace(pos.forces[1], name="Nobody", purse=0) if _alone(pos) else pos.forces[1]


class AftermathReferee(Referee[Aftermath, Progression]):
    position_type = Aftermath

    def __init__(self, progression: type[Progression], battles: AnyGame) -> None:
        self.rules_type, self.battles = progression, battles
        self.packages = "woth_tui.aftermath", progression.__module__

    def parts(self, content: Content) -> dict[str, Any]:
        """The fields of its progression."""
        growth = content.tables("campaign", GrowthTables).growth[self.rules_type.game]
        return {"growth": growth, "battle": self.battles.referee.rules(content)}

    def rules(self, content: Content) -> Progression:
        return self.rules_type(**self.parts(content))

    def options(self, rules: Progression, home: Home) -> list[Option]:
        return []

    def setup(self, rules: Progression, request: Request) -> Aftermath:
        raise UserError("An aftermath follows a campaign's battle. Start with: woth campaign new")

    def opening(self, pos: Aftermath) -> Sequence[Step]:
        return phases.opening(pos)

    def check(self, pos: Aftermath, rules: Progression) -> None:
        rules.check_growth(rules.growth)
        rules.growth.check_reward(pos.reward)
        rules.growth.check_reward(pos.bonus)
        rules.check_forces(pos.forces)

    def names(self, pos: Aftermath) -> tuple[str, str]:
        return pos.forces[0].name, _enemy(pos).name

    def contested(self, pos: Aftermath) -> bool:
        return not _alone(pos) and pos.phase != "muster"

    def status(self, pos: Aftermath, rules: Progression) -> Status:
        score = pos.report.score if pos.report.scored else None
        phase = "stop" if pos.visit and pos.phase == "result" else pos.phase
        return Status(pos.number, (phase,), phase, None, score, "After battle")


def _shown(pos: Aftermath) -> list[tuple[int, Force]]:
    return [(side, force) for side, force in enumerate(pos.forces) if force.fighters or not side]


class AftermathPresenter(Presenter[Aftermath, Progression]):
    def tiles(self, pos: Aftermath, rules: Progression, counter: Size) -> dict[int, Tile]:
        return {}

    def summary(self, pos: Aftermath, rules: Progression, room: Size) -> list[Line]:
        width = room.columns
        return [fitted(cards.banner(rules, force, side), width) for side, force in _shown(pos)]

    def panels(self, pos: Aftermath, rules: Progression) -> list[Panel]:
        return [Panel(force.name, cards.rows(rules, force, 40, side), SIDES[side]) for side, force in _shown(pos)]

    def describe(self, pos: Aftermath, rules: Progression, cell: int) -> list[str]:
        return []

    def look(self, pos: Aftermath, rules: Progression) -> list[str]:
        lines = [spans for side, force in _shown(pos) for spans in cards.listing(rules, force, side)]
        return [*map(plain, lines), *([plain(cards.standing(rules, pos))] if pos.company else [])]

    def public(self, pos: Aftermath, rules: Progression) -> dict[str, Any]:
        facts: dict[str, Any] = {"forces": {"p1": cards.public(pos.forces[0]), "p2": cards.public(_enemy(pos))}}
        if pos.company:
            facts["journey"] = {"heart": pos.trek.heart, "lead": pos.trek.lead, "benched": list(pos.benched)}
        return facts

    def offers(self, play: Play) -> list[Offer]:
        return [Offer(item, item.label) for item in play.choice.options]

    def preview(self, play: Play, answer: Item[Any]) -> Preview:
        return Preview([line(text) for text in answer.details if text])

    def topic(self, play: Play) -> str:
        return play.step.topic if isinstance(play.step, Ask) else "The fallen"

    def words(self, event: Event, pos: Aftermath, rules: Progression) -> Told:
        match event:
            case Headed(text):
                return Told(line(Span(f"-- {text} --", "title")))
            case Noted(side, name, text, tone, _, minor):
                return Told(line(Span(name, SIDES[side]), " ", Span(text, tone)), minor=minor)
            case Learned(side, name, gains, now, needed):
                due = Span(", enough to advance" if needed is not None and now >= needed else "", "good")
                return Told(line(Span(name, SIDES[side]), f"{terms(gains)}: now {now}", due, "."), minor=True)
            case Rolled():
                who = line(Span(event.name, SIDES[event.side]), f" {event.why}" if event.why else "", ": ")
                result = Span(f"{event.result}.", f"bold {event.tone}".strip())
                return Told(line(who, roll_line(event), ", ", result, f" {event.text}" if event.text else ""))
        assert isinstance(event, Narrated)
        return Told(line(event.text))

    def story(self, events: Sequence[Event], pos: Aftermath, rules: Progression) -> list[tuple[str, str, str]]:
        return []

    def verdict(self, ended: Ended, names: tuple[str, str]) -> str:
        return ended.reason


class AftermathEvaluator(Evaluator[Aftermath, Progression]):
    def rank(self, play: Play) -> list[Item[Any]]:
        return sorted(play.choice.options, key=lambda item: -item.worth)


def aftermath_of(referee: AftermathReferee) -> Game[Aftermath, Progression]:
    name = f"{referee.battles.id}-aftermath"
    return Game(name, "Campaign", "campaign", None, referee, AftermathPresenter(), AftermathEvaluator())
