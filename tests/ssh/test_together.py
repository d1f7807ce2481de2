"""Games between people, and what survives a dropped line or a dead server."""

import asyncio
import re
from contextlib import contextmanager

from tests.ssh.rig import LOBBY, descendants, until
from woth_tui.engine.dice import seal
from woth_tui.match.match import Match

ASKED, WAITING, BOARD = "enter ok", "Waiting for", "? more"
QUESTION = re.compile(r"\w+ \w+\?")  # its last words
OPENING, ENDING = 6, 8  # answers


async def to_the_board(rig, name):
    client = await rig.login(name, sees=LOBBY)
    client.send("\r")
    await client.sees(BOARD)
    return client


async def answer(client, match):
    """Type the computer's choice, and wait for it to reach the disk."""
    await client.sees(ASKED)
    number, side = match.number, match.player
    client.send(":")
    await client.sees("Type an answer")
    client.send(text := match.play.text(match.game.evaluator.best(match.play)))
    await until(lambda: client.text.splitlines()[-1] == f" {text}", lambda: client.text)
    client.send("\r")
    await until(lambda: (match.refresh(), match.number > number)[1], lambda: client.text)
    await until(lambda: not client.text.splitlines()[-1].startswith((" Type", f" {text}")))
    if match.play.question and match.player != side:
        await client.sees(WAITING)


def answers_to_the_end(match):
    twin, answers = Match(match.game, match.record), []
    while not twin.play.result:
        answers.append(twin.play.text(twin.game.evaluator.best(twin.play)))
        twin.answer(answers[-1], twin.number)
    return answers


@contextmanager
def written_once(match):
    file, match.file = match.file, None
    yield
    match.keep(file.path)


def play_until(match, condition):
    with written_once(match):
        while not condition(match):
            match.choose(match.game.evaluator.best(match.play), match.number)


async def test_two_players_finish_a_game_while_a_third_watches(server):
    for name in ("ann", "bob", "cat"):
        server.lobby(name)
    ann, bob, cat = await asyncio.gather(*(server.login(name) for name in ("ann", "bob", "cat")))
    ann.send("\r")
    await ann.sees(LOBBY, "bob", "cat")
    ann.send("n")
    await ann.sees("Offer it")
    ann.send("\r")
    bob.send("\r")
    await bob.point_at("from ann")
    bob.send("\r")
    await bob.sees("ann offers W.O.T.H")
    bob.send("\r")
    await bob.sees(BOARD)
    await ann.sees(BOARD)
    (game,) = server.server_home.games.list("ann")
    match = server.server_home.games.open(game.id)

    cat.send("\r")
    await cat.point_at("ann v bob")
    cat.send("\r")
    await cat.sees(WAITING)
    number, players = match.number, (ann, bob)
    for meddler in (cat, players[1 - match.player]):
        meddler.send("\rau.\rL")
        await meddler.sees("The whole log", seal(int(match.record.seed))[:40])
        meddler.send("q")
        await meddler.sees(WAITING)
    assert not match.refresh() and match.number == number

    bob.send("C")
    await bob.sees("Say:")
    bob.send("[b]good luck\r")
    for client in (ann, cat):
        await client.sees("<bob> [b]good luck")

    for _ in range(OPENING):
        await answer(players[match.player], match)
    # The middle of the game is played here, which is many times quicker than drawing it on three screens.
    with written_once(match):
        for text in answers_to_the_end(match)[:-ENDING]:
            match.answer(text, match.number)
    for client in (ann, bob, cat):
        await until(lambda: "Set-up" not in client.text)  # noqa: B023
        assert match.record.seed not in client.said
    while not match.play.result:
        await answer(players[match.player], match)
    for client in (ann, bob, cat):
        await client.sees("the result", "check the dice")
        client.send("d")
        await client.sees(match.record.seed)
    assert b"\a" in ann.output and b"\a" in bob.output


async def test_a_dropped_line_and_a_second_login_resume_in_the_middle_of_a_chain(server):
    match = server.game("dee", "eve", "deadwars")
    play_until(match, lambda match: match.record.history[-1].by == "dice" and len(match.play.stack) > 3)
    name, number, stack = ("dee", "eve")[match.player], match.number, match.play.stack
    question = match.prompt[:18]

    first = await to_the_board(server, name)
    await first.sees(f"{name} (you)", question, ASKED)
    first.drop()
    await until(lambda: name not in server.server_home.online())
    second, third = await to_the_board(server, name), await to_the_board(server, name)
    for client in (second, third):
        await client.sees(f"{name} (you)", question, ASKED)
    assert not match.refresh() and (match.number, match.play.stack) == (number, stack)

    await answer(second, match)
    await until(lambda: second.text[:150] == third.text[:150])
    await third.sees(ASKED if match.record.seats[match.player].player == name else WAITING)


async def test_a_server_that_is_killed_or_stopped_resumes_at_the_same_question(rig):
    rig.start("--open")
    match, greeting = rig.game("fay", "gus"), rig.greeting
    play_until(match, lambda match: match.record.summary.turn)
    await answer(await to_the_board(rig, ("fay", "gus")[match.player]), match)
    before = await to_the_board(rig, name := ("fay", "gus")[match.player])
    await before.sees(ASKED)
    question = await until(lambda: QUESTION.search(before.text), lambda: before.text)
    match.refresh()
    number, family = match.number, descendants(rig.process.pid)

    rig.process.kill()
    rig.stop()
    await until(lambda: not rig.server_home.online() and not {*family} & {*descendants(0)})
    assert rig.start("--open").greeting == greeting  # the same port and host key
    client = await to_the_board(rig, name)
    await client.sees(f"{name} (you)", question[0], ASKED)
    assert not match.refresh() and match.number == number
    await answer(client, match)

    rig.process.terminate()
    assert await client.ended() == 1
    assert "The server is stopping. Your games are saved" in client.said
    assert await until(lambda: rig.process.poll() is not None) and rig.process.returncode == 0
