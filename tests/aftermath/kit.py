"""What the tests of each game's progression share."""

from msgspec.structs import replace

from tests.campaign.kit import CONTENT, RULES, STORIES, definition, force
from woth_tui.campaign.games import rules_for
from woth_tui.engine.events import Ended
from woth_tui.engine.play import Play
from woth_tui.engine.values import put, total
from woth_tui.game.view import plain
from woth_tui.games.catalogue import find_game


def options(play):
    return [play.text(answer) for answer in play.choice.options]


def report(game, happened, change, ours=None, winner=0):
    rules, forces = RULES[game], (ours or force(game, "a"), force(game, "b"))
    pos = change(rules.field(forces, rules.settle({}), 1))
    made = rules.report(forces, Play(rules.battle, pos, (), Ended(winner, "done")), happened)
    return made, {performance.id: performance for performance in made.showings}


def changed(pos, number, **fields):
    return replace(pos, figures=put(pos.figures, number, replace(pos.figures[number], **fields)))


def earned(performance):
    return {modifier.reason: modifier.value for modifier in performance.experience}


def fielded(game, given, **fields):
    """The next battle's position, in which the fighter `a1` has these traits."""
    rules, forces = RULES[game], (force(game, "a", 2, a1={"traits": given, **fields}), force(game, "b", 2))
    return rules.field(forces, rules.settle({}), 1)


def named(modifiers, sign=1):
    """A probe gives a number, where more is better for the fighter, and the reasons shown for it."""
    return sign * total(modifiers), [modifier.reason for modifier in modifiers]


def traits_of(game):
    return rules_for(CONTENT, definition(STORIES[game])).growth.traits


def check_trait(game, trait, probe):
    """It changes the next battle by what it says, and is named there."""
    for stat, value in trait.effects.items():
        (without, _), (with_it, reasons) = probe((), stat), probe((trait,), stat)
        assert with_it - without == value, stat
        assert reasons is None or trait.name in reasons, stat
    battle = find_game(game)
    cards = " ".join(
        plain(row)
        for panel in battle.presenter.panels(fielded(game, (trait,)), RULES[game].battle)
        for row in panel.lines
    )
    assert trait.name in " ".join(cards.split()) or set(trait.effects) <= {"crippled", "blinded"}
