"""Mistakes that are the user's to mend. Each is shown as one line, never as a traceback."""


class UserError(Exception):
    """Something asked for cannot be done; the message says why."""


class IllegalAnswer(UserError):
    """The answer is not one that the question allows. Nothing has changed."""


class StaleAnswer(IllegalAnswer):
    """The answer was meant for an earlier question."""


class FileError(UserError):
    """A file cannot be read or written; the message names it."""


class Damaged(FileError):
    """A file's own content is wrong, or it is missing. Nothing else is a reason to put a copy in its place."""


class Mistakes(FileError):
    """Several, each for a line of its own."""

    def __str__(self) -> str:
        return str(self.args[0])


class OurFault(FileError):
    """Our own code failed on a file that may well be sound. Raise it with the file and the failure."""

    def __str__(self) -> str:
        source, cause = self.args
        return (
            f"{source}: a fault in woth-tui stopped it from opening: {repr(cause)[:120]}. "
            "The file is untouched. Please report this, unless it was edited by hand."
        )


class TooNew(FileError):
    """A file was written by a later release."""
