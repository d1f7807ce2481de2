"""Small positions for tests of one rule."""

from msgspec.structs import replace

from tests.scripted import script
from woth_tui.engine.play import Play
from woth_tui.game.view import plain
from woth_tui.games.deadwars.game import GAME
from woth_tui.games.deadwars.rules.actions import Declare
from woth_tui.games.deadwars.rules.profiles import profile
from woth_tui.games.deadwars.rules.rounds import EndActivation
from woth_tui.games.deadwars.rules.state import Activation, Fighter, Figure, Position
from woth_tui.geometry.square import SIZE, TABLE
from woth_tui.scenarios.rules.mission import Mission
from woth_tui.scenarios.rules.state import changed, with_mission
from woth_tui.storage.content import Content

RULES = GAME.referee.rules(Content())
NO_LIMIT = replace(RULES, battle=replace(RULES.battle, deadly_limit=0))  # for tests that need several Deadly AP
CELL = TABLE.index


def figure(label, cell, *items, name="", race="human", perks=(), **state):
    """An upper-case label is p1's."""
    state.setdefault("lives", profile(RULES, Fighter(label, race, items, perks=perks)).lives)
    side = int(label.islower())
    return Figure(name or label, race, items, label, perks, side=side, label=label.lower(), cell=CELL[cell], **state)


def position(*figures, wall="", hard="", soft="", **state):
    cells = ["."] * SIZE**2
    for names, kind in ((wall, "#"), (hard, "="), (soft, "~")):
        for name in names.split():
            cells[CELL[name]] = kind
    terrain = tuple("".join(cells[y * SIZE : (y + 1) * SIZE]) for y in range(SIZE))
    state.setdefault("round", 1)
    return Position(("Ours", "Theirs"), figures, "Test", terrain, **state)


def activate(*figures, rules=RULES, **state):
    """The first figure's activation, and nothing after it."""
    pos = position(*figures, **state)
    return Play(rules, replace(pos, act=Activation(0)), [Declare(), EndActivation()])


def on_mission(*figures, wall="", round=1, turns=6, **mission):
    """The same, in a mission."""
    pos = with_mission(position(*figures, wall=wall, round=round), RULES, Mission(turns=turns, **mission))
    pos = changed(replace(pos, act=Activation(0)), turn=round, ended=round - 1)
    return Play(RULES, pos, [Declare(), EndActivation()])


def roll(play, action, ap, sixes=0):
    """Declare an action and roll so many AP. Failures are 1s, and so are their rerolls."""
    script(play, action, *[6] * sixes, *[5] * (ap - sixes), *[1] * (6 - ap))
    while play.question and type(play.step).__name__ == "Reroll":
        script(play, *[1] * play.question.count)
    return play


def dangers(play):
    return [len(each.danger) for each in play.pos.figures]


def lives(play):
    return [each.lives for each in play.pos.figures]


def options(play):
    return {play.text(answer) for answer in play.choice.options}


def best(play):
    return play.text(GAME.evaluator.best(play))


def previewed(play, text):
    return GAME.presenter.preview(play, play.answer_called(text))


def shown(play, text):
    preview = previewed(play, text)
    return " | ".join([*map(plain, preview.lines), preview.warning])
