"""Refusing a worker that has another version, where a seed may give other games."""

from concurrent.futures import Executor, Future
from pkgutil import resolve_name

from naughts.simulation._threads import Result, awaited

_VERSION = "naughts:__version__"
_FIRST = "0.1.0"  # It makes no check of its own, and at first had no __version__.


def version() -> str:
    return str(resolve_name(_VERSION))


def check_versions(workers: str, callers: str) -> None:
    if workers != callers:
        raise RuntimeError(
            f"a worker has naughts {workers}, but the caller has {callers}; "
            "install one version everywhere"
        )


def check_a_worker(executor: Executor) -> None:
    """Ask through the standard library: another version may not unpickle a task."""
    try:
        workers = awaited(executor.submit(resolve_name, _VERSION))
    except AttributeError:
        workers = _FIRST
    check_versions(workers, version())


def result_of(task: Future[Result]) -> Result:
    try:
        return task.result()
    except TypeError as error:
        if "keyword argument 'callers_version'" in str(error):
            check_versions(_FIRST, version())
        raise
