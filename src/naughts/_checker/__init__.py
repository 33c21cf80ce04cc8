"""Holding a student's hw5.py to the assignment."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from threading import Event

from naughts._checker.boards import check_open_slots, check_winner
from naughts._checker.comments import missing_comments
from naughts._checker.findings import Check, Outcome, Problem, Report
from naughts._checker.printing import check_play_games
from naughts._checker.program import NotLoadedError, Program
from naughts._checker.rates import check_tic_tac_toe
from naughts._checker.rules import broken_rules
from naughts._checker.source import Source
from naughts._checker.wizards import check_wizards
from naughts.simulation import usable_cores

CHECKS_PER_FILE = 8
_NOT_LOADED = "this needs code that did not load"


def check_files(
    files: Sequence[tuple[str, Source]], progress: Callable[[int], None]
) -> list[Report]:
    """Check several at once, and tell `progress` how many checks are done."""

    def report(file: str, source: Source) -> Report:
        checks = []
        for check in _checks(source, Program(source, cancelled)):
            checks.append(check)
            progress(next(done))
        return Report(file, all(c.status == "passed" for c in checks), tuple(checks))

    cancelled, done = Event(), count(1)
    pool = ThreadPoolExecutor(usable_cores())
    try:
        futures = [pool.submit(report, *pair) for pair in files]
        return [future.result() for future in futures]
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _checks(source: Source, program: Program) -> Iterator[Check]:
    def by_running(name: str, check: Callable[[Program], Outcome]) -> Check:
        try:
            return _verdict(name, *check(program))
        except NotLoadedError:
            return Check(name, "skipped", _NOT_LOADED)

    def by_reading(name: str, problems: Iterable[Problem], note: str) -> Check:
        check = _verdict(name, problems, note)
        is_unsure = source.fault and not check.problems
        return Check(name, "skipped", _NOT_LOADED) if is_unsure else check

    yield _verdict("loading", program.faults, "Python reads and runs the file")
    yield by_running("wizards", check_wizards)
    yield by_running("open_slots", check_open_slots)
    yield by_running("winner", check_winner)
    yield (game := by_running("tic_tac_toe", check_tic_tac_toe))
    works = game.status == "passed"
    yield by_running("play_games", partial(check_play_games, tic_tac_toe_works=works))
    yield by_reading("rules", broken_rules(source), "none is broken")
    yield by_reading("comments", missing_comments(source), "every function has one")


def _verdict(name: str, problems: Iterable[Problem], note: str) -> Check:
    found = tuple(problems)
    return Check(name, "failed", None, found) if found else Check(name, "passed", note)
