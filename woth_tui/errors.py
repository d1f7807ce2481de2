"""Mistakes that are the user's to mend. Each is shown as one line, never as a traceback."""


class UserError(Exception):
    """Something asked for cannot be done; the message says why."""


class IllegalAnswer(UserError):
    """The answer is not one that the question allows. Nothing has changed."""


class StaleAnswer(IllegalAnswer):
    """The answer was meant for an earlier question."""


class FileError(UserError):
    """A file cannot be read or written; the message names it."""


class TooNew(FileError):
    """A file was written by a later release."""
