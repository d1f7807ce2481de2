"""Small battles laid out by hand. North is p1; a unit is written `G4 foot`, with an optional facing and strength."""

from msgspec.structs import replace

from woth_tui.engine.asking import Asking
from woth_tui.engine.play import Play
from woth_tui.engine.questions import Choice
from woth_tui.games.hexbattle.forces.muster import Force, Officer, Recruit, muster, numbered
from woth_tui.games.hexbattle.game import GAME
from woth_tui.games.hexbattle.rules.abilities.base import Moment
from woth_tui.games.hexbattle.rules.attacks import attack
from woth_tui.games.hexbattle.rules.options import Word
from woth_tui.games.hexbattle.rules.state import PHASES
from woth_tui.games.hexbattle.rules.turns import StartPhase, Turn
from woth_tui.games.hexbattle.rules.windows import Window
from woth_tui.geometry.arcs import FACINGS
from woth_tui.geometry.hexes import BOARD
from woth_tui.storage.content import Content

SHIPPED = GAME.referee.rules(Content())
# Scripted dice are written for these saves, whatever balance does to the shipped ones.
SAVES = {"green": 6, "blue": 5, "red": 4}
RULES = replace(SHIPPED, troops={kind: replace(row, save=SAVES[row.banner]) for kind, row in SHIPPED.troops.items()})
NAMES = {"North": ("Aldric", "Berenger", "Cadoc"), "South": ("Sigrid", "Tancred", "Ulf")}
AT = BOARD.index
USUAL = (Asking(), Asking())
EVERY_USE = (Asking(asked="legal"), Asking())  # North has asked for every legal use
PASSES, FAILS = (1, 1), (6, 6)  # 2D6 against any Leadership


def lay_out(north, south, leaders=(), ground=None, active=0, target=5, rules=RULES):
    """`leaders` are `n G3 retinue push`: the side, the hex (`-` if not yet placed) and abilities; the Warlord first."""
    written = [[text.split() for text in army.split(",") if text.strip()] for army in (north, south)]
    staff = [[text.split()[1:] for text in leaders if text[0] == letter] for letter in "ns"]
    forces = []
    for name, units, officers in zip(("North", "South"), written, staff, strict=True):
        recruits = []
        titles = numbered([words[1].replace(":", " ").replace("-", " ").title() for words in units])
        for (cell, kind, *_), title in zip(units, titles, strict=True):
            people, _, kind = kind.rpartition(":")
            people = None if kind in rules.council.creatures else people or "human"
            recruits.append(Recruit(cell, title, kind, people, AT[cell]))
        heads = [Officer(f"{name}{n}", NAMES[name][n], tuple(words[1:])) for n, words in enumerate(officers)]
        forces.append(Force(name, recruits, heads[0] if heads else None, heads[1:]))
    pos = muster(rules, {AT[cell]: kind for cell, kind in (ground or {}).items()}, forces, target)
    for number, words in enumerate(written[0] + written[1]):
        for word in words[2:]:
            pos = pos.with_unit(
                number, **({"strength": int(word)} if word.isdigit() else {"facing": FACINGS.index(word)})
            )
    for number, words in enumerate(staff[0] + staff[1]):
        pos = pos.with_leader(number, hex=AT.get(words[0]))
    return replace(pos, active=active, round=1)


def phase(pos, name, rules=RULES):
    """Just one phase."""
    return Play(rules, pos, [StartPhase(name)])


def onward(pos, name, asking=USUAL):
    """From the start of a phase to the end of the battle."""
    rest = map(StartPhase, PHASES[PHASES.index(name) :])
    return Play(RULES, pos, [*rest, Turn(1, 1 - pos.active)], asking=asking)


def window(pos, when, side=0, asking=USUAL):
    if when in ("reserve", "deployment"):
        pos = replace(pos, round=0)
    return Play(RULES, pos, [Window(Moment(when), side)], asking=asking)


def idle(play, until):
    """Nobody does anything, and every die is a 2: attacks miss and tests are passed."""
    while not until(play.pos):
        if isinstance(play.question, Choice):
            options = play.question.options
            play.choose(next((word for word in (Word.PASS, Word.END) if word in options), options[0]))
        else:
            play.roll((2,) * play.question.count)
    return play


def options(play):
    return set(map(play.text, play.question.options)) if isinstance(play.question, Choice) else set()


def offered(play):
    """The abilities in the pending prompt."""
    return {option.split()[0] for option in options(play)} & set(RULES.council.abilities)


def number(pos, first_hex):
    """Each unit's id is the hex it started in."""
    return next(n for n, each in enumerate(pos.units) if each.id == first_hex)


def unit(play, first_hex):
    return play.pos.units[number(play.pos, first_hex)]


def place(play, first_hex):
    found = unit(play, first_hex)
    return f"{BOARD.names[found.hex]} {FACINGS[found.facing]}" if found.state == "field" else found.state


def effects(play, first_hex):
    return {effect.key for effect in unit(play, first_hex).effects}


def numbers(pos, by, at, shooting=False):
    return attack(pos, RULES, pos.stand(number(pos, by)), pos.stand(number(pos, at)), shooting)
