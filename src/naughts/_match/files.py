"""One saved game on disk, which two programs may want at once."""

import os
import secrets
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from copy import copy
from pathlib import Path
from typing import TypeVar

from naughts._match import Match, saved_form

Result = TypeVar("Result")

MAX_BYTES = 1_000_000  # Thirty times what a full 64x64 grid takes.
_LOCK_SECONDS = 2  # It is held for well under a millisecond.
_PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.4  # Seconds between tries of a refused file.


class SaveFile:
    """A file that is replaced only while it holds what this last read or wrote.

    So it never costs anyone a file of another kind, or another game's moves.
    """

    def __init__(self, name: str | Path) -> None:
        self.path = Path(os.path.realpath(os.path.expanduser(name)))
        self.held: Match | None = None  # As it was then.
        self._expected: set[bytes] = set()

    @property
    def exists(self) -> bool:
        return os.path.exists(self.path)

    def read(self) -> Match:
        """Raises a ValueError that names the file and the cause."""
        try:
            content = self.content()
            match = saved_form.from_bytes(content)
        except OSError as error:
            raise ValueError(f"{self.path} cannot be read: {error.strerror}") from None
        except ValueError as error:
            raise ValueError(f"{self.path} {error}") from None
        self._expected, self.held = {content}, copy(match)
        return match

    def write(self, match: Match, *, must_exist: bool = False) -> None:
        content = saved_form.as_bytes(match)
        if match.is_over and self._expected == {content} and self.exists:
            return  # To look at a finished game does not make it the latest.
        replace(self.path, content, lambda: self._claimed(content, must_exist))
        self._expected, self.held = {content}, copy(match)

    def replaceable_content(self) -> bytes:
        if (content := self.content()) not in self._expected:
            raise OSError(0, "something else has written to it")
        if not os.access(self.path, os.W_OK):
            raise OSError(0, "it is read-only")  # Replacing it would not notice.
        return content

    @contextmanager
    def _claimed(self, content: bytes, must_exist: bool) -> Iterator[None]:
        """No other game can write between this look and the end of the block."""
        from filelock import FileLock, Timeout  # It is slow to load.

        lock = self.path.with_name(".naughts.lock")
        try:
            with FileLock(lock, timeout=_LOCK_SECONDS):
                try:
                    if must_exist or self.exists:
                        self.replaceable_content()
                    self._expected.add(content)  # After Ctrl-C, it may hold either.
                    yield
                finally:
                    # filelock notices this, and then those who wait make a new file.
                    with suppress(OSError):  # Windows refuses, and filelock does it.
                        lock.unlink()
        except Timeout:
            raise OSError(0, f"another program holds {lock.name}") from None

    def content(self) -> bytes:
        if not self.path.is_file() and self.exists:  # A pipe would keep us waiting.
            raise OSError(0, "it is not a regular file")
        with self.path.open("rb") as file:
            if len(content := file.read(MAX_BYTES + 1)) > MAX_BYTES:
                raise OSError(0, f"it is too large, at over {MAX_BYTES:,} bytes")
        return content


def replace(
    path: Path,
    content: bytes,
    guard: Callable[[], AbstractContextManager[None]] = nullcontext,
) -> None:
    """After any crash, the file holds either all of this or what it held before."""

    def swap() -> None:
        with guard():
            with suppress(FileNotFoundError):
                shutil.copymode(path, draft)
            draft.replace(path)

    draft = path.with_name(f".naughts-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            _send_to_disk(file.fileno())
        patiently(swap)
    finally:
        with suppress(OSError):  # It has been renamed, or the error above matters more.
            draft.unlink()


def patiently(action: Callable[[], Result]) -> Result:
    """Windows refuses a file while a virus scanner or an indexer has it open."""
    for pause in _PAUSES:
        with suppress(PermissionError):
            return action()
        time.sleep(pause)
    return action()


def _send_to_disk(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, that gets only as far as the disk's cache.
        import fcntl

        with suppress(OSError):  # Some network drives cannot.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
