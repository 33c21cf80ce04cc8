import pytest

from naughts._checker.answers.submissions import Submission
from naughts._checker.checking import check_all
from naughts._checker.reading.source import read
from naughts._checker.reporting.marks import read_rubric
from naughts._checker.running.process import Child
from naughts._checker.running.program import Program


@pytest.fixture
def load():
    """Call it with some code, for a Program."""
    with Child() as child:
        yield lambda code: Program(read(code.encode()), child)


@pytest.fixture
def problems(load):
    """Call it with a check that runs code, and some code, for what it finds."""
    return lambda check, code: check(load(code)).problems


@pytest.fixture
def report():
    """Call it with some code, for its Report."""

    def report(code):
        submission = Submission("Al", "hw5.py", read(code.encode()))
        return check_all([submission], read_rubric(), set(), lambda _: None)[0]

    return report
