def main() -> None:
    """The `woth` command."""
