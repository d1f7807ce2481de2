"""Writing down a session of `woth`, as a bot sees it. Nothing internal is imported, so moving code changes nothing."""

import contextlib
import hashlib
import io
import json
import os
import runpy
import shlex
import sys
from unittest import mock

SHOWN = 6  # options; the rest are counted


class Keyboard(io.TextIOBase):
    """Standard input that types each line only when the program reads it."""

    def __init__(self, next_line):
        self.next_line = next_line

    def readline(self, size=-1):
        return self.next_line()


def run(command, out, next_line=str):
    """Run `woth COMMAND` in this process, which must succeed."""
    err, status = io.StringIO(), 0
    with (
        mock.patch.multiple(sys, argv=["woth", *shlex.split(command)], stdin=Keyboard(next_line)),
        mock.patch("os.fsync"),  # each answer is saved, and a slow disk would take most of the time
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
    ):
        try:
            runpy.run_module("woth_tui", run_name="__main__")
        except SystemExit as stop:
            status = stop.code
    assert not status, f"woth {command}: {err.getvalue()}"


def digest(*words):
    return hashlib.sha256(repr(words).encode()).hexdigest()


def brief(value):
    match value:
        case None:
            return "-"
        case list():
            return f"[{', '.join(map(brief, value))}]"
        case dict():
            return "{" + " ".join(f"{key}={brief(each)}" for key, each in value.items()) + "}"
    return str(value)


def facts(value, path=""):
    """A position as {what: {field: value}}, with one entry for each figure, unit or piece."""
    found = {path: {}}
    for key, each in value.items():
        where = f"{path}.{key}".lstrip(".")
        if isinstance(each, list) and each and isinstance(each[0], dict):
            for number, item in enumerate(each):
                found[f"{where} {item.get('id') or item.get('label') or number}"] = item
        elif isinstance(each, dict) and any(isinstance(inner, dict | list) for inner in each.values()):
            found |= facts(each, where)
        else:
            found[path][key] = each
    return found


class Bot:
    """Answers for the human seats: a share of the time, `whim`, with any option, and otherwise with `auto`.

    It picks by a hash of each option, so a new option, or a new order, leaves most of its answers as they were.
    It leaves after `answers` answers, or once it has seen `battles` battles and their aftermaths.
    """

    def __init__(self, command, whim=0.3, answers=None, battles=None):
        self.command, self.whim, self.answers, self.battles_left = command, whim, answers, battles
        self.out, self.lines = io.StringIO(), []
        self.known, self.stage, self.asked = {}, (None, None), 0

    def play(self):
        run(self.command, self.out, self.next_line)
        if self.out.getvalue():
            self.note(self.take(), last=True)
        return self.lines

    def take(self):
        state = json.loads(self.out.getvalue())
        self.out.seek(0)
        self.out.truncate()
        return state

    def next_line(self):
        state = self.take()
        game = state["position"]["game"]
        if self.battles_left is not None and game != self.stage[0] and not game.endswith("-aftermath"):
            self.battles_left -= 1
        leaving = self.asked == self.answers or self.battles_left == -1
        self.note(state, last=leaving)
        question = state["question"]
        options, self.asked = question["options"], self.asked + 1
        if leaving:
            answer = "quit"
        elif int(digest(self.command, self.asked), 16) % 100 < 100 * self.whim:
            answer = min(options, key=lambda option: digest(self.asked, option))
        else:
            answer = "auto"
        more = f", and {len(options) - SHOWN} more #{digest(*options)[:4]}" if len(options) > SHOWN else ""
        self.lines.append(f"? {question['player']} {question['prompt']} ({', '.join(options[:SHOWN])}{more})")
        self.lines.append(f"> {answer}")
        return f"{answer}\n"

    def note(self, state, last):
        assert not {"error", "warning"} & set(state), state
        self.lines += [f"{event['type']}: {event['text']}" for event in state["events"]]
        position = state["position"]
        if position["game"] != self.stage[0]:
            self.known = {}
        if last or self.stage != (position["game"], position["turn"]):
            self.note_changes(facts(position))
        self.stage = (position["game"], position["turn"])
        if "result" in state:
            self.lines.append(f"result: {brief(state['result'])}")

    def note_changes(self, now):
        """Only what differs from the last position written down. At first, empty fields are left out."""
        for what, fields in now.items():
            before = self.known.get(what) or {key: each for key, each in fields.items() if not each}
            if changed := {key: each for key, each in fields.items() if key not in before or each != before[key]}:
                self.lines.append(f"= {what or 'position'} {brief(changed)[1:-1]}")
        if gone := [what for what in self.known if what not in now]:
            self.lines.append(f"= gone: {', '.join(gone)}")
        self.known = now


def typed(command, lines):
    """All that a command prints, with the lines that are typed at it."""
    out, waiting = io.StringIO(), iter(lines)

    def next_line():
        line = next(waiting, "quit")
        out.write(f"> {line}\n")
        return f"{line}\n"

    run(command, out, next_line)
    return out.getvalue().splitlines()


def transcript(sessions, home):
    """Each session is a command, or a command and a dict: `lines` to type, or for `--json` the bot's settings."""
    lines = []
    with mock.patch.dict(os.environ, WOTH_HOME=str(home)):
        for session in sessions:
            command, settings = (session, {}) if isinstance(session, str) else session
            lines.append(f"$ woth {command}")
            if command.endswith("--json"):
                lines += Bot(command, **settings).play()
            else:
                lines += typed(command, settings.get("lines", ()))
    return "".join(f"{line.replace(str(home), 'HOME').rstrip()}\n" for line in lines)
