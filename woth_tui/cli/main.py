"""The `woth` command: its table of subcommands, and the one place where mistakes become a line on stderr."""

import io
import os
import sys
from contextlib import suppress

import click

from woth_tui import __version__
from woth_tui.cli.shared import complain, open_screen
from woth_tui.errors import OurFault, UserError
from woth_tui.storage.files import reason
from woth_tui.storage.home import Home

COMMANDS = (
    "play", "resume", "saves", "replay", "campaign", "warband", "scenario", "serve",
    "simulate", "check", "content", "rules",
)  # fmt: skip


class Woth(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Each is imported only when it is used, so that the menu opens quickly."""
        found: click.Command | None = None
        match cmd_name:
            case "play":
                from woth_tui.cli.play import play as found
            case "resume":
                from woth_tui.cli.play import resume as found
            case "saves":
                from woth_tui.cli.saves import command as found
            case "replay":
                from woth_tui.cli.replay import command as found
            case "campaign":
                from woth_tui.cli.campaign import command as found
            case "warband":
                from woth_tui.cli.warband import command as found
            case "scenario":
                from woth_tui.cli.scenario import command as found
            case "serve":
                from woth_tui.cli.serve.command import command as found
            case "simulate":
                from woth_tui.cli.simulate import command as found
            case "check":
                from woth_tui.cli.check import command as found
            case "content":
                from woth_tui.cli.content import command as found
            case "rules":
                from woth_tui.cli.content import rules as found
        return found


@click.group(cls=Woth, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="woth")
@click.option("--ascii", "ascii_only", is_flag=True, help="Draw the whole screen in ASCII.")
@click.pass_context
def woth(context: click.Context, ascii_only: bool) -> None:
    """Three tabletop wargames for the terminal: W.O.T.H, Dead Wars 2000 and hex battles.

    With no command, opens the menu. Set WOTH_HOME to keep saves and settings in a folder of your choice.
    """
    context.obj = context.obj or Home.default()
    context.meta["ascii"] = ascii_only
    if context.invoked_subcommand is None:
        open_screen(context.obj)


def run(arguments: list[str] | None = None, home: Home | None = None) -> int:
    """Run a command and return its exit status."""
    with suppress(UserError):  # --help needs no home, and a command will say that it has none
        home = home or Home.default()
    told = ""
    try:
        return woth.main(arguments, "woth", standalone_mode=False, obj=home) or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.ClickException as error:
        context = getattr(error, "ctx", None)
        complain(error.format_message() + (f" See '{context.command_path} --help'." if context else ""))
        return error.exit_code
    except UserError as error:
        if home and isinstance(error, OurFault):
            home.log_crash(error)
        complain(told := str(error))
        return 1
    except click.Abort:
        return 130
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 0
    except OSError as error:
        complain(f"{error.filename}: {reason(error)}" if error.filename else reason(error))
        return 1
    except Exception as error:
        complain(home.log_crash(error) if home else repr(error))
        return 1
    finally:
        for problem in home.content.problems if home else ():
            if problem != told:
                complain(f"skipped {problem}")


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run())
