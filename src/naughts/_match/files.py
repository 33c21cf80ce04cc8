"""Saved games on disk: in a file that the user names, or in the state folder."""

import hashlib
import os
import re
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from naughts._match import Match, saved_form

MOST_KEPT = 10  # In the state folder.
_LAST_FINISHED = "finished.json"
_OWN_NAME = re.compile(r"game-[0-9a-f]{8}\.json")


class SaveFile:
    """A file that is replaced only while it holds what this last read or wrote.

    So it never costs anyone a file of another kind, or another game's moves.
    """

    def __init__(self, name: str | Path) -> None:
        self.path = Path(os.path.realpath(os.path.expanduser(name)))
        self._expected: set[bytes] = set()

    @property
    def exists(self) -> bool:
        return os.path.exists(self.path)

    @property
    def is_autosave(self) -> bool:
        return bool(_OWN_NAME.fullmatch(self.path.name)) and (
            self.path.parent == state_folder()
        )

    def read(self) -> Match:
        """Raises a ValueError that names the file and the cause."""
        try:
            content = self._content()
            self._expected = {content}
            return saved_form.from_bytes(content)
        except OSError as error:
            raise ValueError(f"{self.path} cannot be read: {error.strerror}") from None
        except ValueError as error:
            raise ValueError(f"{self.path} {error}") from None

    def write(self, match: Match) -> None:
        """Put the match in the file, or remove an autosave whose game is over."""
        if self.exists and self._content() not in self._expected:
            raise OSError(0, "something else has written to it")
        if self.exists and not os.access(self.path, os.W_OK):
            raise OSError(0, "it is read-only")  # Replacing it would not notice.
        if self.is_autosave:
            if match.is_over:
                self.path.unlink(missing_ok=True)
                return
            self.path.parent.mkdir(parents=True, exist_ok=True)
        content = saved_form.as_bytes(match)
        self._expected.add(content)  # After Ctrl-C, it may hold the old or the new.
        _replace(self.path, content)
        self._expected = {content}

    def _content(self) -> bytes:
        if self.exists and not self.path.is_file():  # A pipe would keep us waiting.
            raise OSError(0, "it is not a regular file")
        with self.path.open("rb") as file:
            return file.read(saved_form.MAX_BYTES + 1)


def state_folder() -> Path:
    try:
        return Path(os.path.realpath(platformdirs.user_state_dir("naughts", False)))
    except RuntimeError:
        raise OSError(0, "there is no home folder") from None


def new_autosave() -> SaveFile:
    return SaveFile(state_folder() / f"game-{secrets.token_hex(4)}.json")


def latest_unfinished() -> SaveFile | None:
    """Raises a ValueError rather than pass over a game that it cannot read."""
    files = (SaveFile(entry) for entry in _entries() if os.path.exists(entry))
    return next((file for file in files if not file.read().is_over), None)


def latest_game() -> Path | None:
    """Finished or not."""
    with suppress(OSError):
        paths = filter(os.path.exists, [state_folder() / _LAST_FINISHED, *_entries()])
        return max(paths, key=_written, default=None)
    return None


def keep_for_review(match: Match) -> None:
    """A finished game takes the place of the last one."""
    with suppress(OSError):  # A warning would be of a game that nobody can resume.
        state_folder().mkdir(parents=True, exist_ok=True)
        _replace(state_folder() / _LAST_FINISHED, saved_form.as_bytes(match))


def list_in_state_folder(file: SaveFile, is_listed: bool) -> None:
    """Let latest_unfinished find a user's file by a link, which cannot fall behind."""
    name = hashlib.sha256(bytes(file.path)).hexdigest()[:8]
    with suppress(OSError):  # The link is there already, or is only a convenience.
        link = state_folder() / f"game-{name}.json"
        if is_listed:
            link.parent.mkdir(parents=True, exist_ok=True)
            link.symlink_to(file.path)
        elif link.is_symlink():
            link.unlink()


def prune() -> None:
    """Remove the oldest saves, and any draft that a kill left behind."""
    with suppress(OSError):  # Another game may be doing the same.
        for entry in _entries()[MOST_KEPT:]:
            entry.unlink()
        for draft in state_folder().glob(".naughts-*.tmp"):
            if _written(draft) < time.time() - 60:
                draft.unlink()


def _entries() -> list[Path]:
    """Newest first."""
    try:
        found = [p for p in state_folder().iterdir() if _OWN_NAME.fullmatch(p.name)]
    except OSError:
        return []
    return sorted(found, key=_written, reverse=True)


def _written(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return 0


def _replace(path: Path, content: bytes) -> None:
    """After any crash, the file holds either all of this or what it held before."""
    draft = path.with_name(f".naughts-{secrets.token_hex(4)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        with suppress(FileNotFoundError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
