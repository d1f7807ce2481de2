"""The files that each release wrote, which must open in every later one."""

from pathlib import Path

import pytest

FROZEN = Path(__file__).parent


def each(paths):
    paths = sorted(paths)
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[path.relative_to(FROZEN).as_posix() for path in paths])
