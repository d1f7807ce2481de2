"""Tricks and habits in words: their offers, the log, and what a figure has left."""

from woth_tui.game.view import Line, Offer, Span, Told, line
from woth_tui.games.woth.rules.events import HabitActed, Tricked
from woth_tui.games.woth.rules.habits import habits_of
from woth_tui.games.woth.rules.state import Figure, Play, Position
from woth_tui.games.woth.rules.steps import FigureStep, Use
from woth_tui.games.woth.rules.tricks.kinds import TRICKS, unspent
from woth_tui.games.woth.view.names import named
from woth_tui.text import NAME_LIMIT

READY = "!"  # beside a figure that has a trick left
KEYS = {
    "roar": "o", "taunt": "g", "boulder": "b", "gravel": "g", "lasso": "v",
    "charge": "c", "hurl": "p", "curl": "w", "shed": "b",
}  # fmt: skip
SHORT = {"hurl": "Hurl", "taunt": "Gesture"}  # for the key line
# What the log says before and after the target's name, and the recap's verb.
WORDS = {
    "roar": ("Roars until its ears pop.", "", "Roared"),
    "taunt": ("shows", "what a thumb is for.", "insulted"),
    "boulder": ("heaves a Big rock at", "and needs a sit down.", "heaved a Big rock at"),
    "gravel": ("flings Gravel at", "and the neighbours.", "flung Gravel at"),
    "lasso": ("gets a Vine round", "and pulls.", "dragged in"),
    "charge": ("puts its head down and Stampedes.", "", "Stampeded"),
    "hurl": ("picks up", "and Hurls.", "Hurled"),
    "curl": ("Curls up, and is not at home to callers.", "", "Curled up"),
    "shed": ("has a Nosebleed all over", "and feels much better.", "bled on"),
    "tramples": ("goes over", "without noticing.", "trampled"),
    "broods": ("yowls at the rock, and", "wakes up.", "woke"),
    "gorges": ("eats", "and gains a life.", "ate"),
    "preaches": ("explains things to", "at length.", "preached at"),
    "chills": ("breathes on", "who has nobody to huddle with.", "froze"),
}


def offer(play: Play, use: Use) -> Offer:
    name = TRICKS[use.trick].name
    short = SHORT.get(use.trick, name)
    if isinstance(play.step, FigureStep):
        return Offer(use, name, key=KEYS[use.trick], key_label=short)
    label = f"{named(play.pos, use.who).text}: {name}"
    return Offer(use, label, play.pos.figures[use.who].cell, KEYS[use.trick], short)


def _key(event: Tricked | HabitActed) -> str:
    return event.trick if isinstance(event, Tricked) else event.habit


def verb(event: Tricked | HabitActed) -> str:
    return WORDS[_key(event)][2]


def tell(event: Tricked | HabitActed, pos: Position) -> Told:
    before, after, _ = WORDS[_key(event)]
    words = line(named(pos, event.who, NAME_LIMIT), " ", Span(before, "magic"))
    if after:
        words = line(words, " ", named(pos, event.target, NAME_LIMIT), Span(f" {after}", "magic"))
    return Told(words, tuple({pos.figures[who].cell: None for who in (event.who, event.target)}))


def names(figure: Figure) -> list[str]:
    """Its habits, and the tricks that it has left."""
    return [habit.name for habit in habits_of(figure)] + [TRICKS[key].name + READY for key in unspent(figure)]


def sentences(figure: Figure) -> list[str]:
    habits = [f"{habit.name}: {habit.about}." for habit in habits_of(figure)]
    return habits + [f"{TRICKS[key].name}: once a battle, it {TRICKS[key].about}." for key in unspent(figure)]


def warning(figure: Figure) -> Line:
    """To follow a threat, whose odds leave these out."""
    return line(Span(f" ({', '.join(known)})", "magic")) if (known := names(figure)) else ()
