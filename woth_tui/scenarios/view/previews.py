"""What a move would mean for the mission. It is tried on a copy, so no rule is written twice."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from woth_tui.engine.play import Play
from woth_tui.engine.questions import Answer
from woth_tui.game import AnyPlay
from woth_tui.game.view import Preview, Span, line
from woth_tui.scenarios.rules import events
from woth_tui.scenarios.rules.objectives import Carry, Destroy, Escape, Hold
from woth_tui.scenarios.rules.situation import Figure
from woth_tui.scenarios.rules.state import facts_of, situation
from woth_tui.scenarios.rules.steps import REVIEW
from woth_tui.scenarios.view import things
from woth_tui.text import one_line

STAYING = ("stay", "end")  # the answers that leave a figure where it is


class Note(NamedTuple):
    text: str
    tone: str = "good"
    brief: str = ""  # a word or two, for a list of options


def notes(play: AnyPlay, answer: Answer, preview: Preview, leads: bool) -> list[Note]:
    """The weightiest first. An answer that `leads` picks who is to act, and so leaves nobody anywhere."""
    trial, facts = play.copy(), facts_of(play.pos)
    trial.choose(answer)
    own, after = situation(play.pos).standing(play.choice.player), {f.who: f.cell for f in facts.figures(trial.pos)}
    moves = {figure: after[figure.who] for figure in own if 0 <= after[figure.who] != figure.cell}
    happened = [*trial.events, *Play(play.rules, trial.pos, [REVIEW]).events] if moves else []
    if not moves and not leads:
        moves = _intended(play, answer, preview, own)
    found: list[Note] = []
    for mover, cell in moves.items():
        deeds = list(_deeds(happened, mover))
        found += deeds
        if not any(isinstance(event, events.Escaped) and event.name == mover.name for event in happened):
            found += [*_hazards(play.pos, cell), *_errands(play.pos, mover, cell, bool(deeds))]
    return list(dict.fromkeys(found))


def _intended(play: AnyPlay, answer: Answer, preview: Preview, own: list[Figure]) -> dict[Figure, int]:
    """Where the acting figure means to be, if it stays put or has dice to roll first."""
    facts, text = facts_of(play.pos), play.text(answer)
    actor = next((f for f in own if f.cell in preview.marks and preview.marks[f.cell].tone == "actor"), None)
    if actor is None:
        return {}
    cell = actor.cell if text in STAYING else facts.grid.index.get(text)
    if cell is None or (cell != actor.cell and facts.occupied(play.pos) >> cell & 1):
        return {}
    return {actor: cell}


def with_notes(preview: Preview, found: list[Note]) -> Preview:
    alarms = [note.text for note in found if note.tone == "bad"]
    lines = [line(Span(note.text, note.tone)) for note in found if note.tone != "bad"]
    brief = next((note.brief for note in found if note.brief), "")
    return replace(
        preview,
        lines=[*lines, *preview.lines],
        warning=" ".join(filter(None, (preview.warning, *alarms))),
        brief=brief if brief and preview.chance is None else preview.brief,
    )


def _deeds(happened: list[Any], mover: Figure) -> Iterator[Note]:
    for event in happened:
        if isinstance(event, events.Deed) and event.name == mover.name:
            match event:
                case events.PickedUp():
                    yield Note(f"Picks up {one_line(event.prop)}.", brief="picks it up")
                case events.Delivered():
                    yield Note(f"Delivers {one_line(event.prop)}.", brief="delivers it")
                case events.Escaped():
                    yield Note(f"Gets away by {one_line(event.place)}.", brief="gets away")


def _hazards(pos: Any, cell: int) -> Iterator[Note]:
    for hazard, cells, soon in things.spreads(pos):
        if cells >> cell & 1:
            yield Note(f"Ends in {one_line(hazard.name)}.", "bad", "hazard!")
        elif soon >> cell & 1:
            yield Note(f"In the path of {one_line(hazard.name)}.", "warn")


def _errands(pos: Any, mover: Figure, cell: int, eventful: bool) -> Iterator[Note]:
    now = situation(pos)
    for side, objective, _ in things.objectives(pos.mission):
        ours = side == mover.side
        if objective.met(now, side) is not None:
            continue
        if isinstance(objective, Hold):
            place, name = now.place(objective.place), one_line(objective.place)
            if place >> cell & 1:
                verb = "Holds" if ours and not now.standing(1 - side, place) else "Contests"
                yield Note(f"{verb} {name}.", brief=f"{verb.lower()} it")
            elif place >> mover.cell & 1:
                yield Note(f"Leaves {name}.", "warn")
        elif (
            isinstance(objective, Destroy) and ours and now.grid.around(1 << now.prop_cell(objective.prop)) >> cell & 1
        ):
            yield Note(f"Can strike {one_line(objective.prop)} from here.", brief="beside it")
        elif isinstance(objective, Carry | Escape) and ours and not eventful:
            going = objective.runners(now, side) if isinstance(objective, Escape) else [now.carrier(objective.prop)]
            if mover in going:
                far = now.grid.length(now.distance(cell, now.place(objective.place)))
                yield Note(f"{far} from {one_line(objective.place)}.", "")
