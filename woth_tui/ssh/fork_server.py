"""The process that players' processes are forked from, run as `python -m woth_tui.ssh.fork_server`.

It has imported the app, so they start at once and share most of their memory. It is a program apart from the server,
so they hold neither the host key nor anyone else's connection.
"""

import gc
import importlib
import os
import pkgutil
import resource
import signal
import socket
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from threading import Thread
from typing import NoReturn

import msgspec

import woth_tui
from woth_tui.game import AnyGame
from woth_tui.games.caches import clear_caches
from woth_tui.games.catalogue import GAMES, WORKSHOPS, find_game
from woth_tui.lobby.server_home import ServerHome
from woth_tui.match.match import Match
from woth_tui.match.record import Seat, record_type
from woth_tui.ssh.child import PID_SIZE, TICKET_SIZE, Orders, Ticket
from woth_tui.ssh.visit import visit
from woth_tui.storage.content import Content
from woth_tui.storage.home import Home

MEMORY_LIMIT = 1 << 30
REHEARSED = 20  # answers
COLLECT_EVERY = 5000  # objects; at Python 3.11's 700, reading one save sets off several collections


def warm_up(server_home: ServerHome) -> None:
    """Do once what every player's process would do for itself."""
    for module in pkgutil.walk_packages(woth_tui.__path__, "woth_tui."):
        if module.name.split(".")[1] not in ("__main__", "cli", "lines", "ssh"):
            with suppress(Exception):  # it will fail again, and be reported, for whoever needs it
                importlib.import_module(module.name)
    for name in ("filelock", "textual.drivers.linux_driver"):
        importlib.import_module(name)
    with suppress(Exception):
        server_home.results.all()
    for game_id in (*GAMES, *WORKSHOPS):
        with suppress(Exception):  # a game that is broken must keep nobody from the others
            msgspec.json.Decoder(record_type(game := find_game(game_id)))
            msgspec.json.Decoder(record_type(game, with_rules=False))
            if game_id in GAMES:
                rehearse(game, server_home)
    clear_caches()


def rehearse(game: AnyGame, server_home: ServerHome) -> None:
    """A few moves fill the tables of sight and distance that every battle shares."""
    match = Match.new(game, server_home.host, (Seat("normal"), Seat("normal")), seed=0)
    for _ in range(REHEARSED):
        match.choose(match.thinker()(), match.number)
    if grid := game.grid:
        for scale in grid.scales:
            grid.layout(scale)


def take_terminal(terminal: int) -> None:
    os.login_tty(terminal)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        stream = open(number, "w" if number else "r", encoding="utf-8", errors="replace", closefd=False)  # noqa: SIM115
        setattr(sys, name, stream)
        setattr(sys, f"__{name}__", stream)


def end_with_server(control: int) -> NoReturn:
    """The server never writes to the control socket, so this waits until it lets go or dies."""
    with suppress(OSError):
        os.read(control, 1)
    os._exit(0)


def live(server_home: ServerHome, ticket: Ticket, terminal: int, control: int) -> NoReturn:
    """A player's process, from fork to exit. It writes its id to `control`, then its status unless it crashes."""
    log = os.dup(2)
    try:
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        os.write(control, os.getpid().to_bytes(PID_SIZE))
        Thread(target=end_with_server, args=[control], daemon=True).start()
        with suppress(ValueError, OSError):  # the host's own limit may be lower
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, MEMORY_LIMIT))
        take_terminal(terminal)
        os.environ.update(ticket.environment)
        gc.set_threshold(COLLECT_EVERY)
        gc.enable()
        status = visit(server_home, ticket.name)
        with suppress(OSError):  # the line has dropped
            sys.stdout.flush()
            sys.stderr.flush()
            os.write(control, bytes([status & 0xFF]))
    except BaseException:
        os.write(log, f"{ticket.name}'s process failed:\n{traceback.format_exc()}".encode(errors="replace"))
    finally:
        os._exit(0)


def main() -> None:
    """The server's requests come on standard input, which is a socket. It ends when the server does."""
    gc.disable()  # collecting would leave holes, and filling them would unshare the pages
    orders = msgspec.json.decode(sys.argv[1], type=Orders)
    house = Path(orders.house_rules) if orders.house_rules else None
    server_home = ServerHome(Home(Path(orders.root), content=Content(house)), orders.limits)
    warm_up(server_home)
    gc.freeze()
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)  # so that they leave no zombies
    with socket.socket(fileno=os.dup(0)) as server:
        while True:
            message, handles, _, _ = socket.recv_fds(server, TICKET_SIZE, 2, socket.MSG_WAITALL)
            if not message:
                return
            with suppress(OSError):  # out of processes: the server sees the control socket drop, and tells the player
                if os.fork() == 0:
                    server.close()
                    live(server_home, msgspec.json.decode(message, type=Ticket), *handles)
            for handle in handles:
                os.close(handle)


if __name__ == "__main__":
    main()
