"""How each objective stands: beside the board all through a battle, and in full at its end."""

import re
from typing import Any

from rich.cells import cell_len

from woth_tui.game.view import SIDES, Line, Span, fitted, line
from woth_tui.geometry.layout import Size
from woth_tui.scenarios.rules.objectives import Objective
from woth_tui.scenarios.rules.situation import Situation
from woth_tui.scenarios.rules.state import Progress, situation
from woth_tui.scenarios.view import things
from woth_tui.text import one_line, shortened

SIGNS = {None: "-", True: "+", False: "x"}
TONES = {None: "", True: "good", False: "dim"}
LEAST_NAME = 4
WON_BY = "won by "


def rows(pos: Any, names: tuple[str, str], turn_word: str, room: Size) -> list[Line]:
    """As many rows as the mission can ever need, so that what is under them keeps still."""
    progress: Progress = pos.mission
    now, (width, most) = situation(pos), room
    needed = sum(max(len(g.everything) for s, g in progress.plan.all_goals() if s == side) for side in (0, 1))
    listed = list(things.objectives(progress))
    height = min(needed, most)
    if len(listed) > height:
        listed.sort(key=lambda each: each[1].met(now, each[0]) is not None)
    found = [_row(now, side, objective, bonus, width) for side, objective, bonus in listed]
    if len(found) > height:
        found[height - 1 :] = [line(Span(f"and {len(found) - height + 1} more on the cards", "dim"))]
    found += [()] * (height - len(found))
    if height < most - 1:
        found.append(_limit(progress, names, turn_word, width))
    return [fitted(spans, width) for spans in found]


def _row(now: Situation, side: int, objective: Objective, bonus: bool, width: int) -> Line:
    met = objective.met(now, side)
    prefix = ("Bonus: " if width > 36 else "Bonus ") if bonus else ""
    words = squeezed(standing(now, side, objective), width - 2 - len(prefix))
    return line(Span(SIGNS[met], f"{SIDES[side]}-counter"), " ", Span(prefix, "dim"), Span(words, TONES[met]))


def standing(now: Situation, side: int, objective: Objective) -> str:
    """Its progress in a few words, or that it is settled."""
    words = things.brief(objective.progress(now, side))
    subject, colon, _ = words.rpartition(": ")
    if (met := objective.met(now, side)) is None:
        return words
    return f"{subject if colon else words}: {'done' if met else 'failed'}"


def squeezed(words: str, width: int) -> str:
    """Numbers matter most, so the names give way first."""
    if cell_len(words) <= width:
        return words
    subject, colon, state = words.rpartition(": ")
    state = re.sub(r"(\d+) of (\d+)( turns?)?", r"\1/\2", state)
    if not colon:
        return state
    if cell_len(state) + 2 + min(cell_len(subject), 2 * LEAST_NAME) > width:
        state = state.removesuffix(" to go").removesuffix(" to last")
    if cell_len(state) + 2 + LEAST_NAME > width:
        state = state.rpartition(", ")[2]
    spare, last = max(width - 2 - cell_len(state), LEAST_NAME), subject.rpartition(" ")[2]
    if cell_len(subject) > spare >= cell_len(last) and last.isalpha() and " of " not in subject:
        subject = things.capital(last)  # the Tall Black Rock is a rock
    return f"{shortened(subject, spare)}: {state}"


def _limit(progress: Progress, names: tuple[str, str], turn_word: str, width: int) -> Line:
    start, rule = f"After {turn_word.lower()} {progress.plan.turns}: ", progress.at_limit
    if rule not in SIDES:
        return line(Span(start + ("a draw" if rule == "draw" else "on points"), "dim"))
    side = SIDES.index(rule)
    if len(start + WON_BY) + cell_len(names[side]) > width:
        start = f"After {progress.plan.turns}: "
    return line(Span(start + WON_BY, "dim"), Span(shortened(names[side], width - len(start + WON_BY)), rule))


def in_full(pos: Any, names: tuple[str, str]) -> list[Line]:
    now = situation(pos)
    return [
        line(
            Span(names[side], SIDES[side]),
            f" {'may, for a bonus,' if bonus else 'must'} {things.lowered(one_line(objective.goal(now)))}. ",
            Span(f"{standing(now, side, objective)}.", "bold"),
        )
        for side, objective, bonus in things.objectives(pos.mission)
    ]


def ending(pos: Any, names: tuple[str, str]) -> list[Line]:
    """Each objective and bonus of a battle that is over, and whether it was met."""
    progress: Progress = pos.mission
    found, now, at_end = [], situation(pos), situation(pos, over=True)
    for side, objective, bonus in things.objectives(progress):
        met = objective.met(at_end if bonus else now, side)  # as a campaign pays a bonus
        outcome = ("Bonus met" if met else "Bonus missed") if bonus else "Done" if met else "Not done"
        deed = one_line(objective.goal(now))
        who = Span(names[side], SIDES[side])
        found.append(line(Span(outcome, "good" if met else "dim"), " by ", who, f": {things.lowered(deed)}."))
    return found
