"""The state folder, which keeps every game. docs/saves.md describes its files.

A file's name says whether its game is finished, so that few need to be read.
"""

import hashlib
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import platformdirs

from naughts._match.files import SaveFile, patiently, replace

_GAME = re.compile(r"(?:game|finished)(?:-([0-9a-f]{8}))?\.json")
_LINK = re.compile(r"link-[0-9a-f]{16}\.txt")
_NAME = re.compile(r"(?:game-|finished-)?([0-9a-f]{8})(?:\.json)?")


class Kept(NamedTuple):
    written: float
    path: str
    name: str  # What `find` takes.
    is_known_finished: bool = False


def state_folder() -> Path:
    try:
        return Path(os.path.realpath(platformdirs.user_state_dir("naughts", False)))
    except RuntimeError:
        raise OSError(0, "there is no home folder") from None


def put(name: str, content: bytes) -> None:
    (folder := state_folder()).mkdir(parents=True, exist_ok=True)
    replace(folder / name, content)


def kept_games() -> list[Kept]:
    """The latest first. Raises a ValueError if the folder cannot be read."""
    games = {}
    try:
        with suppress(FileNotFoundError), os.scandir(state_folder()) as entries:
            for entry in entries:
                with suppress(FileNotFoundError):  # It has been moved or deleted.
                    if game := _kept(entry):
                        games[game.path] = game
    except OSError as error:
        where = error.filename or "the state folder"
        raise ValueError(f"{where} cannot be read: {error.strerror}") from None
    return sorted(games.values(), reverse=True)


def latest_unfinished(games: list[Kept]) -> Kept | None:
    """Raises a ValueError rather than pass over a game that it cannot read."""
    unknown = (game for game in games if not game.is_known_finished)
    return next((game for game in unknown if not find(game.path).read().is_over), None)


def find(name: str) -> SaveFile:
    """A file, or else the kept game of that name, which may since have finished."""
    file = SaveFile(name)
    given = _NAME.fullmatch(file.path.name.lower())
    if given and not file.exists and (name == file.path.name or is_autosave(file)):
        with suppress(OSError):
            return next(map(SaveFile, filter(Path.exists, _paths(given[1]))), file)
    return file


def is_autosave(file: SaveFile) -> bool:
    return bool(autosave_name(file)) and file.path.parent == state_folder()


def autosave_name(file: SaveFile) -> str | None:
    found = _GAME.fullmatch(file.path.name)
    return found and found[1]


def new_autosave() -> SaveFile:
    state_folder().mkdir(parents=True, exist_ok=True)
    while any(map(os.path.exists, paths := _paths(secrets.token_hex(4)))):
        pass
    return SaveFile(paths[0])


def mark_finished(autosave: SaveFile) -> None:
    finished = _paths(autosave_name(autosave))[1]
    autosave.path = patiently(lambda: autosave.path.replace(finished))


def take_in(file: SaveFile) -> SaveFile:
    """Copy the game that a user's file holds, with its date."""
    assert file.held
    content, status = file.replaceable_content(), file.path.stat()
    try:
        replace((copy := new_autosave()).path, content)
        os.utime(copy.path, ns=(status.st_atime_ns, status.st_mtime_ns))
        if file.held.result != "-":
            mark_finished(copy)
    except OSError as error:
        cause = f"the state folder cannot keep the game in it: {error.strerror}"
        raise OSError(0, cause) from None
    file.held = None
    return copy


def link(file: SaveFile) -> None:
    """List a user's file by its path, which cannot fall behind as a copy could."""
    name = f"link-{hashlib.sha256(bytes(file.path)).hexdigest()[:16]}.txt"
    with suppress(OSError):  # It is only a convenience.
        if not (state_folder() / name).exists():
            put(name, bytes(file.path))


def _paths(name: str | None) -> list[Path]:
    return [state_folder() / f"{kind}-{name}.json" for kind in ("game", "finished")]


def _kept(entry: os.DirEntry[str]) -> Kept | None:
    if _LINK.fullmatch(entry.name):
        path = os.fsdecode(Path(entry).read_bytes())
    elif not (game := _GAME.fullmatch(entry.name)):
        return None
    elif game[1] and not entry.is_symlink():
        is_finished = entry.name.startswith("finished")
        return Kept(entry.stat().st_mtime, entry.path, game[1], is_finished)
    else:  # Version 0.6 made symbolic links, and one finished.json.
        path = os.path.realpath(entry)
    with suppress(OSError, ValueError):  # Its disk may be away for now.
        return Kept(os.stat(path).st_mtime, path, path)
    return None
