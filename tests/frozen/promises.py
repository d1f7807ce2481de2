"""The public interface, a line for each fact. `python -m tests.frozen.promises` prints it, to be kept at a release."""

import errno
import json
import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import click
from click.testing import CliRunner

import woth_tui
from woth_tui.campaign.folders import rosters
from woth_tui.cli.main import woth as root
from woth_tui.engine.events import Event
from woth_tui.game.referee import tagged
from woth_tui.games.catalogue import GAMES, WORKSHOPS, find_game
from woth_tui.storage.home import Home

SAMPLES = Path(__file__).parent / "v1"
NAMED_BY_AUTHORS = ("endings", "battles")  # in `campaign simulate`, keyed by whatever the definition calls them


def names():
    for name in woth_tui.__all__:
        if hasattr(woth_tui, name):
            yield f"name woth_tui.{name}"


def commands(command=root, parent=None, name="woth"):
    context = click.Context(command, parent, name, **command.context_settings)
    path = f"command {context.command_path}"
    arguments = [each for each in command.params if isinstance(each, click.Argument)]
    options = [each for each in command.get_params(context) if isinstance(each, click.Option)]
    if not any(option.required for option in options):
        yield f"{path}: needs no option"
    for count in range(sum(each.required for each in arguments), len(arguments) + 1):
        yield f"{path}: takes {count} arguments"
    for number, argument in enumerate(arguments, 1):
        yield from values(f"{path}: argument {number}", argument)
    for option in options:
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{path}: {flag}" if option.is_flag else f"{path}: {flag} VALUE"
            yield from values(f"{path}: {flag}", option)
    if isinstance(command, click.Group):
        if command.invoke_without_command:
            yield f"{path}: needs no subcommand"
        for each in command.list_commands(context):
            yield from commands(command.get_command(context, each), context, each)


def values(path, parameter):
    if parameter.multiple or parameter.nargs < 0:
        yield f"{path} repeats"
    for choice in getattr(parameter.type, "choices", ()):
        yield f"{path} may be {choice}"


def events():
    for name in (*GAMES, *WORKSHOPS):
        for kind in tagged(Event, find_game(name).referee.packages):
            yield f"event {name}: {kind.__struct_config__.tag}"


def shape(value, path):
    """Every key in some JSON, with the type of what it holds."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from shape(each, f"{path}.{'*' if path.endswith(NAMED_BY_AUTHORS) else key}")
    elif isinstance(value, list):
        yield f"{path} list"
        for each in value:
            yield from shape(each, f"{path}[]")
    elif value is not None:
        yield f"{path} {'number' if type(value) in (int, float) else type(value).__name__}"
    yield path


def woth(*arguments, lines=()):
    return CliRunner().invoke(root, [str(each) for each in arguments], "".join(f"{line}\n" for line in lines))


def printed(*arguments, lines=()):
    """The JSON objects: one on many lines, or one to a line."""
    ran = woth(*arguments, lines=lines)
    assert ran.exit_code == 0, (arguments, ran.stderr, ran.exception)
    try:
        return [json.loads(ran.stdout)]
    except ValueError:
        return [json.loads(line) for line in ran.stdout.splitlines()]


def protocol(scratch):
    """Positions come from the frozen samples, so that what is seen does not depend on how a game goes."""
    samples = shutil.copytree(SAMPLES, scratch / "samples")
    states = [each for path in sorted(samples.glob("saves/*.json")) for each in printed("resume", path, "--json")]
    for roster in sorted(samples.glob("campaigns/*/roster.json")):
        shutil.copytree(roster.parent, rosters(Home.default()) / roster.parent.name)
        states += printed("campaign", "play", roster.parent.name, "--json")
    for state in states:
        position = state["position"]
        yield from shape(position, f"json {position['game']}: position")
    for game in GAMES:
        start = ("play", game, "--seed", 1, "--json")
        states = printed(*start, lines=["nonsense", "resign"])
        printed(*start, "--save", game)
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
            unsaved = woth("resume", game, "--json", lines=["auto"])
        states += map(json.loads, unsaved.stdout.splitlines())
        for state in states:
            yield from shape(state | {"position": {}}, f"json {game}: line")


def reports():
    once = ("--games", 1, "--seed", 1, "--jobs", 1, "--json")
    for name, arguments in (
        ("simulate", ("woth", "--compare", *once)),
        ("campaign simulate", ("fire", *once)),
        ("campaign simulate", ("woth-league", "--battles", 2, *once)),
        ("warband show", (SAMPLES / "warband.json", "--json")),
        ("scenario export", (SAMPLES / "scenario.json", "--format", "json")),
        ("scenario generate", ("--seed", 1, "-o", "-")),
    ):
        [report] = printed(*name.split(), *arguments)
        yield from shape(report, f"json {name}: output")


def facts(scratch):
    return {*names(), *commands(), *events(), *protocol(scratch), *reports()}


def runs():
    """Values that click does not know of, as commands that must go on working."""
    home = Home.default()
    for name in (*GAMES, "scenario"):
        game = find_game(name)
        start = "scenario generate -o -" if name == "scenario" else f"play {name} --p2 human --json"
        for option in game.referee.options(game.referee.rules(home.content), home):
            for choice in option.choices:
                yield f'run {start} --seed 1 --option "{option.key}={choice}"'
    for points in (5, 6):
        yield f"run scenario generate -o - --seed 1 --vp {points}"
    for definition in (*GAMES, *(path.stem for path in Path("campaigns").glob("*.toml"))):
        yield f"run campaign new {definition} --seed 1"
    for level in ("easy", "normal", "hard", "brutal"):
        yield f"run campaign new fire --seed 1 --difficulty {level}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WOTH_HOME"] = folder
        found = facts(Path(folder))
        # A key that is listed with a type needs no line without one.
        typed = {fact.rpartition(" ")[0] for fact in found if fact.startswith("json ")}
        print(*sorted(found - typed | set(runs())), sep="\n")
