"""Simple plans for W.O.T.H, such as a person or an outside program might try. They know nothing of the odds."""

from functools import partial

from woth_tui.games.woth.rules import turn
from woth_tui.games.woth.rules.scoring import raided_from
from woth_tui.games.woth.rules.state import tribe
from woth_tui.games.woth.rules.steps import Decline
from woth_tui.geometry.square import gap2


def might(figure):
    return figure.blood + figure.chief - 9 * figure.discombobulated


def all_rush(pos, own, enemies, cell):
    return -min(gap2(cell, enemy.cell) for enemy in enemies)


def camp(pos, own, enemies, cell):
    """Keep away, and leave it to the rocks."""
    return min(gap2(cell, enemy.cell) for enemy in enemies) + 50 * len(raided_from(pos, own.side, cell))


def bully(pos, own, enemies, cell):
    """Raid, and pick on whoever is weaker."""
    weaker = [enemy for enemy in enemies if might(enemy) < might(own)]
    fight = max((might(own) - might(enemy) for enemy in weaker if gap2(cell, enemy.cell) <= 2), default=0)
    goals = [enemy.cell for enemy in weaker] + [pos.terrain.pieces[piece].cells[0] for piece in pos.raids[own.side]]
    far = min((gap2(cell, goal) for goal in goals), default=0)
    return 1.5 * len(raided_from(pos, own.side, cell)) + fight - far / 1000


def follow(worth, odds, game, play, whim):
    """Move by `worth`, Lob with all, and Scrap with a lead of `odds` or more. The lesser choices are `normal`'s."""
    pos, options = play.pos, list(play.choice.options)
    figures, numbers = pos.figures, [each for each in options if type(each) is int]

    def lead(who, fought):
        return max(might(figures[who]) - might(figures[other]) for other in turn.opponents(pos, who, fought))

    match play.step:
        case turn.Enrage():
            return max(
                numbers, key=lambda who: might(figures[who]) - 20 * (figures[who].blood >= 2 + figures[who].chief)
            )
        case turn.Lobs() | turn.Rushes():
            return options[0]
        case turn.Aim() | turn.PickFight():
            return min(numbers, key=lambda who: might(figures[who]) - 3 * figures[who].chief)
        case turn.Scraps(fought):
            return next((who for who in numbers if lead(who, fought) >= odds), Decline.END)
        case turn.Rush(who) if enemies := [figures[each] for each in tribe(pos, 1 - pos.active)]:
            cell = max([figures[who].cell, *numbers], key=partial(worth, pos, figures[who], enemies))
            return Decline.STAY if cell == figures[who].cell else cell
    return game.evaluator.best(play)


RIVALS = {"rush": partial(follow, all_rush, -99), "camp": partial(follow, camp, 1), "bully": partial(follow, bully, 0)}
