"""The JSON line protocol: one object at the start, and one for each line in. docs/bots.md describes it."""

import json
from functools import cached_property
from typing import Any

import msgspec

from woth_tui.engine.events import Event
from woth_tui.engine.questions import Choice
from woth_tui.game.view import SIDES, plain
from woth_tui.lines.session import Session
from woth_tui.storage.content import AS_WRITTEN


def _side(side: int | None) -> str | None:
    return None if side is None else SIDES[side]


class JsonSession(Session):
    @cached_property
    def events(self) -> list[dict[str, str]]:
        return []

    def happened(self, event: Event, text: str) -> None:
        # An event's other fields are internal, so they are not promised here.
        self.events.append({"type": msgspec.to_builtins(event)["type"], "text": text})

    def state(self) -> dict[str, Any]:
        match, play = self.match, self.match.play
        status = match.game.referee.status(play.pos, play.rules)
        position = {
            "game": match.game.id,
            "names": dict(zip(SIDES, match.names, strict=True)),
            "turn": status.turn,
            "phase": status.phase,
            "active": _side(status.active),
            "score": dict(zip(SIDES, status.score, strict=True)) if status.score else None,
        }
        if play.rules.as_written:
            position["rules"] = AS_WRITTEN
        return {"events": self.events, "position": match.game.presenter.public(play.pos, play.rules) | position}

    def details(self) -> dict[str, list[str]]:
        """Off the board, an option's word is not enough to choose by."""
        presenter, play = self.match.game.presenter, self.match.play
        return {
            play.text(offer.answer): [offer.label, *map(plain, presenter.preview(play, offer.answer).lines)]
            for offer in presenter.offers(play)
        }

    def fail(self, problem: str) -> None:
        self.say(json.dumps(self.state() | {"error": problem}))

    def report(self, problem: str) -> None:
        match, play, out = self.match, self.match.play, self.state()
        if play.result:
            out["result"] = {"winner": _side(play.result.winner), "reason": play.result.reason}
        else:
            out["question"] = {
                "number": match.number,
                "player": SIDES[match.player],
                "prompt": match.prompt,
                "options": list(match.options),
            }
            if not match.game.grid and isinstance(play.question, Choice):
                out["question"]["details"] = self.details()
        out |= {key: text for key, text in (("error", problem), ("warning", match.trouble)) if text}
        self.say(json.dumps(out))
        self.events.clear()

    def refuse(self, problem: str) -> None:
        self.report(problem)
