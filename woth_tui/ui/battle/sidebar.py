"""What stands beside the board, fitted to whatever room there is."""

from dataclasses import dataclass, field
from functools import lru_cache

from woth_tui.game.view import SIDES, Line, Span, Status, heading, line
from woth_tui.text import shortened
from woth_tui.ui.typeset import apart, flow, width_of, wrap

KEY_ROWS = 2
STEADY_ROWS = 4


@dataclass
class Prompt:
    """What the screen says to the player. Of `options`, as many as fit are shown around the one `at`."""

    lines: list[Line] = field(default_factory=list)
    options: "Options | None" = None
    warnings: list[Line] = field(default_factory=list)
    details: list[Line] = field(default_factory=list)
    threats: list[Line] = field(default_factory=list)
    recap: list[Line] = field(default_factory=list)
    recap_title: str = ""
    steady: bool = False  # the cursor roams the board, and what is above the details must keep still
    fresh: bool = False  # the recap is news, and matters more than the log
    keys: list[Line] = field(default_factory=list)  # the most needed first; the last is always shown
    more_keys: Line = ()  # takes the last one's place when some are left out


class Options:
    """A list that is drawn only where it is seen, since each row's odds take working out."""

    count = at = 0

    def rows(self, first: int, count: int, width: int) -> list[Line]:
        raise NotImplementedError

    def window(self, most: int, width: int) -> list[Line]:
        """About `most` rows. A list that is cut says so."""
        if self.count <= most:
            return self.rows(0, self.count, width)
        shown = max(most - 1, 1)
        first = min(self.at // shown * shown, self.count - shown)  # by pages, so that Tab seldom moves the rest
        return [*self.rows(first, shown, width), line(Span(f"  and {self.count - shown} more: tab", "dim @key=tab"))]


@lru_cache(maxsize=512)
def _wrapped(spans: Line, width: int, indent: int) -> tuple[Line, ...]:
    return tuple(wrap(spans, width, indent))


def wrapped(lines: list[Line], width: int, indent: int = 0) -> list[Line]:
    return [row for spans in lines for row in _wrapped(spans, width, indent)]


def whole_lines(lines: list[Line], width: int, rows: int, indent: int = 1) -> list[Line]:
    """As many of the first lines as fit without cutting one short."""
    found: list[Line] = []
    for spans in lines:
        more = _wrapped(spans, width, indent)
        if len(found) + len(more) > rows:
            break
        found += more
    return found


def paged(lines: list[Line], width: int, rows: int) -> list[list[Line]]:
    """Whole paragraphs to a page where they fit. Blank lines are given up if that saves a page."""

    def pages_of(paragraphs: list[Line]) -> list[list[Line]]:
        pages: list[list[Line]] = [[]]
        for spans in paragraphs:
            more = _wrapped(spans, width, 0)
            if len(more) <= rows < len(pages[-1]) + len(more):
                pages.append([])
            for row in more:
                if len(pages[-1]) == rows:
                    pages.append([])
                pages[-1] += [row] if row or pages[-1] else []
        return [page for page in pages if page] or [[]]

    return min(pages_of(lines), pages_of([spans for spans in lines if spans]), key=len)


def latest(log: list[Line], width: int, rows: int) -> list[Line]:
    found: list[Line] = []
    for spans in reversed(log):
        more = _wrapped(spans, width, 1)
        if len(found) + len(more) > rows:
            return found or list(more[: max(rows, 0)])
        found[:0] = more
    return found


def key_rows(prompt: Prompt, width: int, most: int = KEY_ROWS) -> list[Line]:
    return list(_key_rows(tuple(prompt.keys), prompt.more_keys, width, most))


@lru_cache(maxsize=32)
def _key_rows(keys: tuple[Line, ...], more: Line, width: int, most: int) -> list[Line]:
    if len(rows := flow(keys, width)) <= most:
        return rows
    last = more or keys[-1]
    kept: list[Line] = []
    for key in keys[:-1]:
        if len(flow([*kept, key, last], width)) <= most:
            kept.append(key)
    return flow([*kept, last], width)


def header(
    status: Status, names: tuple[str, str], you: int | None, width: int, tags: tuple[str, str] = ("", "")
) -> list[Line]:
    """Each side's name and score on its colour, the goal, and the turn. A tag is a word beside a name."""

    def chip(side: int, room: int) -> Line:
        tag = "you" if side == you else tags[side]
        tail = (f" ({tag})" if tag else "") + (f" {status.score[side]}" if status.score else "")
        return line(Span(f" {shortened(names[side], room - len(tail) - 2)}{tail} ", f"{SIDES[side]}-counter"))

    when = line(Span(status.when if status.turn else "Set-up", "title"))
    goal, phases = line(Span(status.goal, "dim")), _phases(status, width - width_of(when) - 1)
    both = line(chip(0, 99), " ", chip(1, 99))
    if width_of(both) + width_of(goal) < width:
        return [apart(both, goal, width), line(when, " ", phases)]
    if width_of(both) <= width and width_of(line(when, " ", _phases(status, 0), " ", goal)) <= width:
        return [both, apart(line(when, " ", _phases(status, width - width_of(line(when, goal)) - 2)), goal, width)]
    if not phases and max(width_of(chip(0, 99)) + width_of(when), width_of(chip(1, 99)) + width_of(goal)) < width:
        return [apart(chip(0, 99), when, width), apart(chip(1, 99), goal, width)]
    second = chip(1, width)
    beside = goal if width_of(second) + width_of(goal) < width else ()
    return [chip(0, width), apart(second, beside, width), line(when, " ", phases)]


def _phases(status: Status, width: int) -> Line:
    if len(status.phases) < 2:
        return ()
    now = Span(status.phase.upper(), "bold" if status.active is None else SIDES[status.active])
    every = line(*(line(now if phase == status.phase else Span(phase, "dim"), " ") for phase in status.phases))[:-1]
    return every if width_of(every) <= width else (now,)


def news_rows(prompt: Prompt, log: list[Line], width: int, rows: int) -> list[Line]:
    """The recap while it is news, and otherwise the end of the log."""
    if prompt.fresh and (recap := whole_lines(prompt.recap, width, rows - 1)):
        return [heading(prompt.recap_title, width, "dim"), *recap]
    told = latest(log, width, rows - 1 if rows > 2 else rows)
    return [heading("Log", width, "dim"), *told] if told and rows > 2 else told


def cramped(prompt: Prompt, summary: list[Line], log: list[Line] | None, width: int, height: int) -> list[Line]:
    """With no row to spare, each part gets its least in order of need, and then what is left. No log, no news."""
    asked, warnings = wrapped(prompt.lines, width), wrapped(prompt.warnings, width)
    options = prompt.options
    listed = min(options.count, 2) if options else 0
    free = height - len(asked) - len(warnings) - (len(options.window(listed, width)) if options else 0)

    def take(wanted: int) -> int:
        nonlocal free
        given = max(min(wanted, free), 0)
        free -= given
        return given

    details, threats = wrapped(prompt.details, width), wrapped(prompt.threats, width, 1)
    first_threat = len(wrapped(prompt.threats[:1], width, 1))
    recap = 1 + len(wrapped(prompt.recap[:3], width, 1)) if prompt.fresh and prompt.recap and log is not None else 0
    if prompt.steady:  # what changes with the cursor comes last, out of rows that are kept for it
        free += len(warnings)
        kept = take(max(STEADY_ROWS, len(warnings)))
        shown, news = take(len(summary)), take(recap)
        listed += take(min(options.count, 4) - listed) if options else 0
        free += kept - len(warnings)
        explained, warned = take(min(len(details), 1)), take(first_threat)
    else:
        explained, warned = take(min(len(details), 1)), take(first_threat)
        shown, news = take(len(summary)), take(recap)
        listed += take(min(options.count, 4) - listed) if options else 0
    explained += take(min(len(details), 4) - explained)
    news += take(3) if log is not None and not recap else 0
    explained += take(len(details) - explained)
    warned += take(min(len(threats), 4) - warned)
    listed += take(min(options.count, 8) - listed) if options and not prompt.steady else 0
    rule = [line(Span("─" * width, "dim"))] * take(1) if shown and not prompt.steady else []
    top = [*summary[:shown], *rule, *asked, *(options.window(listed, width) if options else ()), *warnings]
    top += details[:explained] + whole_lines(prompt.threats, width, warned)
    bottom = news_rows(prompt, log, width, height - len(top)) if log is not None else []
    return [*top, *[()] * (height - len(top) - len(bottom)), *bottom][:height]


def roomy(prompt: Prompt, summary: list[Line], log: list[Line] | None, width: int, height: int) -> list[Line]:
    """Each part under its heading. The question keeps its place as the cursor moves, and so does the recap."""
    recap = wrapped(prompt.recap, width, 1)
    bottom = [heading(prompt.recap_title, width, "title" if prompt.fresh else "dim"), *recap] if recap else []
    threats = whole_lines(prompt.threats, width, 5)
    threats = [(), heading("Threats", width, "bad"), *threats] if threats else []
    top = [*summary, line(Span("─" * width, "dim")), *wrapped(prompt.lines, width)]
    below = [*wrapped(prompt.warnings, width), *wrapped(prompt.details, width), *threats]
    free = height - len(top) - len(below) - len(bottom)
    if free < (min(prompt.options.count, 4) if prompt.options else 0):
        return cramped(prompt, summary, log or [], width, height)
    top += [*(prompt.options.window(min(free, 8), width) if prompt.options else ()), *below]
    rows = min(height - len(top) - len(bottom) - 2, 10)
    if log is not None and (told := latest(log, width, rows)):
        bottom += [heading("Log", width, "dim"), *told]
    return [*top, *[()] * (height - len(top) - len(bottom)), *bottom]
