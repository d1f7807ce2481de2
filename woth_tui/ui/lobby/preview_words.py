"""A challenge's terms, forces and mission, in words for one of its two players."""

from collections.abc import Iterable, Mapping, Sequence

from woth_tui.game import AnyGame, AnyPlay
from woth_tui.game.referee import Option
from woth_tui.game.view import SIDES, Line, Span, heading, line
from woth_tui.games.catalogue import find_game
from woth_tui.lobby.challenges import SCENARIO, Setup, belongs_to, common
from woth_tui.match.table.timing import Timing
from woth_tui.scenarios.referee import GENERATED, ScenarioReferee
from woth_tui.text import one_line, plural
from woth_tui.ui.battle.battlefield import panel_rows
from woth_tui.ui.widgets.form import Field, option_fields

MISSION, TASK_FOR = "mission", "mission-side"
ON_OFF = {"true": "on", "false": "off"}
SIDE_NAMES = ("first", "second")


def about_timing(timing: Timing) -> str:
    if timing.minutes:
        gain = f", and {timing.increment} s more each time play passes" if timing.increment else ""
        return f"Live: {timing.minutes} min each{gain}. Run out, and lose."
    if not timing.by_turns:
        return "No time limit. You answer every question yourself."
    limit = f"Move within {plural(timing.days, 'day')}, or lose." if timing.days else "There is no time limit."
    return f"Standing orders react for you. {limit}"


def labelled(options: Iterable[Option], values: Mapping[str, str], whose: str = "Your") -> list[Field]:
    """Options as rows, where a side's own are called `Your warband` rather than `P1 warband`."""
    fields = option_fields(list(options), values)
    for field in fields:
        if belongs_to(0, field.key) or belongs_to(1, field.key):
            field.label = f"{whose} {field.key[3:].replace('-', ' ')}".strip().capitalize()
    return fields


def _term(label: str, value: str) -> Line:
    return line(Span(f"{label} ", "dim"), one_line(ON_OFF.get(value, value)))


def _forces(game: AnyGame, setup: Setup, players: Sequence[str], side: int) -> list[Line]:
    """A line for each side: who plays it, how many they field, and the force that they chose."""
    referee, play, rows = game.referee, setup.play, []
    figures = referee.director.facts.figures(play.pos) if play and isinstance(referee, ScenarioReferee) else []
    for each, tone in enumerate(SIDES):
        facts = [SIDE_NAMES[each]]
        if count := sum(figure.side == each for figure in figures):
            facts.append(f"{count} strong")
        for key, value in (setup.options | setup.fixed).items():
            if belongs_to(each, key) and value != SCENARIO:
                facts.append(f"any {key[3:]}" if value == "any" else one_line(value))
        rows.append(
            line(Span(f" {'You' if each == side else players[each]} ", f"{tone}-counter"), " ", ", ".join(facts))
        )
    return rows


def _mission(game: AnyGame, play: AnyPlay, side: int) -> list[Line]:
    if briefing := game.presenter.briefing(play.pos, play.rules, side):
        return [row for row in briefing.lines if row]
    status = game.referee.status(play.pos, play.rules)
    length = f", in {plural(status.turns, status.turn_word.lower())}" if status.turns else ""
    return [line(f"A classic battle: {status.goal}{length}." if status.goal else "A classic battle.")]


def _terms(setup: Setup, options: Sequence[Option]) -> list[Line]:
    """But for those that the mission and the forces have told."""
    values = common(setup.options | setup.fixed)
    told = {MISSION, TASK_FOR} | ({SCENARIO} if values.get(SCENARIO) == GENERATED else set())
    shown = [option for option in options if option.key in values and option.key not in told]
    return [_term(field.label, field.value) for field in option_fields(shown, values)]


def described(setup: Setup, options: Sequence[Option], players: Sequence[str], side: int, width: int) -> list[Line]:
    """What matters most comes first, as a small window shows no more."""
    challenge, play, game = setup.challenge, setup.play, find_game(setup.challenge.game)
    rows = [line(Span(one_line(challenge.fixture), "title"))] if challenge.fixture else []
    rows += [*_forces(game, setup, players, side), _term("Timing", str(challenge.timing))]
    if play is None:
        return [*rows, _term("League", challenge.league or ""), *_terms(setup, options)]
    rows += [heading("Mission", width), *_mission(game, play, side), heading("Terms", width), *_terms(setup, options)]
    rows.append(line(Span(about_timing(challenge.timing), "dim")))
    return [*rows, *panel_rows(game.presenter.panels(play.pos, play.rules), width)]
