"""Reading answers as people type them."""

import re

from woth_tui.engine.questions import Answer
from woth_tui.engine.values import Dice
from woth_tui.errors import IllegalAnswer
from woth_tui.game import AnyGame, AnyPlay
from woth_tui.text import fold, one_line, some


def read_choice(game: AnyGame, play: AnyPlay, text: str) -> Answer:
    """An option in any letter case; or else the cell or the first words of the label of just one of them."""
    options = {play.text(answer): answer for answer in play.choice.options}
    if text in options:
        return options[text]
    typed = fold(text)
    if exact := [option for option in options if fold(option) == typed]:
        return options[exact[0]]
    if typed:
        meant = [
            offer.answer
            for offer in game.presenter.offers(play)
            if re.match(rf"{re.escape(typed)}\b", fold(offer.label))
            or (game.grid and offer.cell is not None and fold(game.grid.names[offer.cell]) == typed)
        ]
        if len(meant) == 1:
            return meant[0]
    cell = text.strip().upper()
    reason = game.presenter.refusal(play, cell if game.grid and cell in game.grid.index else typed)
    problem = reason or f"'{one_line(text)[:40]}' is not an option."
    raise IllegalAnswer(f"{problem} Choose from: {some(list(options), 12)}.")


def read_dice(text: str) -> Dice:
    faces = re.split(r"[\s,+]+", text.strip())
    if not all(re.fullmatch(r"[0-9]{1,3}", face) for face in faces):
        raise IllegalAnswer(f"'{one_line(text)[:40]}' is not a roll. Give the number on each die.")
    return tuple(map(int, faces))
