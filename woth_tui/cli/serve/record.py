"""`woth serve standings`."""

import click

COMMANDS: tuple[click.Command, ...] = ()
