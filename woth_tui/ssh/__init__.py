"""`woth serve`: an SSH server that gives each connection the app, in a process of its own, and nothing else."""

import warnings

warnings.filterwarnings("ignore", module="asyncssh")  # its use of older ciphers is nothing a host can act on

NO_COMMANDS = "This server plays games. It runs no commands and moves no files: connect without a command."
NO_TERMINAL = "The game needs a terminal. Connect with ssh -t."
SAVED = "Your games are saved; connect again to carry on."


def too_idle(minutes: float) -> str:
    return f"Idle for too long: the limit is {minutes:g} minutes without a key. {SAVED}"
