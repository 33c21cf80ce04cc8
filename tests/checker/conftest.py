from threading import Event

import pytest

from naughts._checker.program import Program
from naughts._checker.source import read


@pytest.fixture
def problems():
    """Call it with a check that runs code, and some code, for what it finds."""
    return lambda check, code: check(Program(read(code.encode()), Event()))[0]
