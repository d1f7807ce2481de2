from pathlib import Path

from tests.hilltop.rules import NAMES, Pick, Position, Rules, Turn
from woth_tui.game import Game
from woth_tui.game.evaluator import Evaluator
from woth_tui.game.presenter import Presenter
from woth_tui.game.referee import Referee
from woth_tui.game.view import SIDES, Offer, Span, Status, Tile, Told, line
from woth_tui.geometry.hexes import BOARD, DISTANCE, HEXES

FOLDER = str(Path(__file__).parent)  # a real game names a folder in content/


class HilltopReferee(Referee):
    packages, position_type, rules_type = (__package__,), Position, Rules

    def rules(self, content):
        return content.tables(FOLDER, Rules)

    def setup(self, rules, request):
        return Position(tuple(BOARD.index[name] for name in ("C1", "C9", "K1", "K9")), BOARD.index["G5"])

    def opening(self, pos):
        return [Turn()]

    def names(self, pos):
        return "North", "South"

    def status(self, pos, rules):
        return Status(pos.turn, ("run",), "run", pos.active, pos.score)


class HilltopPresenter(Presenter):
    def tiles(self, pos, rules, counter):
        board = dict.fromkeys(HEXES, Tile()) | {pos.flag: Tile("site", rows=(line(Span("|>", "bold")),))}
        for who, cell in enumerate(pos.runners):
            board[cell] = Tile(rows=(line(Span(NAMES[who].ljust(3), f"{SIDES[who % 2]}-counter")),), solid=True)
        return board

    def describe(self, pos, rules, cell):
        return [NAMES[pos.runners.index(cell)] if cell in pos.runners else "the flag" if cell == pos.flag else "grass"]

    def look(self, pos, rules):
        return [f"{BOARD.names[cell]}: {self.describe(pos, rules, cell)[0]}." for cell in (*pos.runners, pos.flag)]

    def public(self, pos, rules):
        return {"runners": [BOARD.names[cell] for cell in pos.runners], "flag": BOARD.names[pos.flag]}

    def offers(self, play):
        if isinstance(play.step, Pick):
            return [Offer(who, NAMES[who], play.pos.runners[who]) for who in play.choice.options]
        return [Offer(cell, BOARD.names[cell], cell, minor=True) for cell in play.choice.options]

    def topic(self, play):
        return "A turn"

    def words(self, event, pos, rules):
        news = " and takes the flag!" if event.scored else "."
        return Told(line(f"{NAMES[event.who]} runs to {BOARD.names[event.end]}{news}"), (event.start, event.end))


class HilltopEvaluator(Evaluator):
    def rank(self, play):
        away, picking = DISTANCE[play.pos.flag], isinstance(play.step, Pick)
        return sorted(play.choice.options, key=lambda answer: away[play.pos.runners[answer] if picking else answer])[:4]

    def features(self, play):
        away = [DISTANCE[play.pos.flag][cell] for cell in play.pos.runners]
        return {"points": play.pos.score[0] - play.pos.score[1], "nearness": min(away[1::2]) - min(away[::2])}


GAME = Game("hilltop", "Hilltop", FOLDER, BOARD, HilltopReferee(), HilltopPresenter(), HilltopEvaluator())
