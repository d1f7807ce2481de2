"""Scripted dice and choices."""

from woth_tui.engine.questions import Roll


def script(play, *answers):
    """Answer in order: a string is a choice; ints are dice, as many as each roll takes."""
    waiting = list(answers)
    while waiting:
        if isinstance(waiting[0], str):
            assert not isinstance(play.question, Roll), f"{play.step} wants dice, not {waiting[0]!r}"
            play.choose(play.answer_called(waiting.pop(0)))
        else:
            assert isinstance(play.question, Roll), f"{play.stack[-1:]} does not want the dice {waiting}"
            count = play.question.count
            play.roll(tuple(waiting[:count]))
            del waiting[:count]
    return play


def events(play, kind):
    return [event for event in play.events if isinstance(event, kind)]
