"""Record the transcripts again: `python -m tests.playthroughs [PREFIX...]`. Read the diff before committing it."""

import sys
import tempfile
from pathlib import Path

from tests.playthroughs.catalogue import FOLDER, PLAYTHROUGHS
from tests.playthroughs.driver import transcript

if __name__ == "__main__":
    names = [name for name in PLAYTHROUGHS if name.startswith(tuple(sys.argv[1:]) or "")]
    if not names:
        sys.exit(f"No such playthrough. There are: {', '.join(PLAYTHROUGHS)}")
    for name in names:
        with tempfile.TemporaryDirectory() as home:
            text = transcript(PLAYTHROUGHS[name], Path(home)).encode()
        path = FOLDER / f"{name}.txt"
        if not path.exists() or path.read_bytes() != text:
            path.write_bytes(text)
            print(f"Recorded {name}")
