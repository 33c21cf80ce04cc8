import json
import os
import sys
import threading
from itertools import cycle
from pathlib import Path
from types import SimpleNamespace

import pytest
from filelock import FileLock

from helpers import needs_links
from naughts import Position
from naughts._match import Match, files, kept, saved_form
from naughts._match.files import SaveFile
from naughts._match.kept import kept_games
from naughts._match.saver import Saver

WON = [0, 3, 1, 4, 2]


def begin(*cells, saver=None, start=None):
    saver, match = saver or Saver(autosaves=True), Match(start or Position.empty())
    saver.follow(match)
    play(match, *cells)
    return match, saver


def play(match, *cells):
    for cell in cells:
        match.play(cell, match.position.to_move)


def saving_in(path, **settings):
    file = SaveFile(path)
    if file.exists:
        file.read()
    return Saver(file, file, **settings)


def latest_unfinished():
    game = kept.latest_unfinished(kept_games())
    return game and SaveFile(game.path)


def kept_moves():
    return moves_in(*(Path(game.path) for game in kept_games()))


def resume():
    saver = Saver(file := latest_unfinished(), autosaves=True)
    saver.follow(match := file.read())
    return match, saver


def moves_in(*paths):
    return sorted(json.loads(path.read_text())["moves"] for path in paths)


def age(folder):
    """A clock may be too coarse to tell one write from the next."""
    for path in folder.iterdir():
        os.utime(path, (path.stat().st_mtime - 100,) * 2)


def test_every_change_is_saved_and_a_finished_game_is_kept(state_folder):
    match, _ = begin()
    assert latest_unfinished() is None
    for change in (
        lambda: play(match, 0),
        lambda: play(match, 3, 1, 4),
        match.undo,
        match.redo,
    ):
        change()
        assert latest_unfinished().read().position == match.position
    match.hand_over("easy")
    assert latest_unfinished().read().players["X"] == "easy"
    play(match, 2)
    assert latest_unfinished() is None
    assert moves_in(*state_folder.iterdir()) == [WON]


@pytest.mark.parametrize("own_file", [False, True])
def test_playing_on_after_undo_keeps_the_game_that_ended(tmp_path, own_file):
    in_file = saving_in(tmp_path / "a", autosaves=True)
    match, _ = begin(*WON, saver=in_file if own_file else None)
    match.undo()
    match.redo()
    assert kept_moves() == [WON]
    match.undo()
    assert [SaveFile(game.path).read().result for game in kept_games()] == ["X"]
    play(match, 8, 5)
    histories = [[c for c, _ in SaveFile(g.path).read().history] for g in kept_games()]
    assert sorted(histories) == [WON, [0, 3, 1, 4, 8, 5]]


def test_a_game_keeps_its_name_and_its_date_once_it_has_finished(state_folder):
    match, saver = begin(*WON[:-1])
    ((_, path, name, _),) = kept_games()
    play(match, WON[-1])
    age(state_folder)
    before = kept_games()
    for given in (path, name, name.upper()):
        saver.follow((file := kept.find(given)).read(), file)
        assert file.held.moves == WON
    assert kept_games() == before
    assert not kept.find(f"elsewhere/{name}").exists


def test_the_latest_unfinished_game_is_the_one_resumed(state_folder):
    older, _ = begin(0)
    age(state_folder)
    begin(1)
    age(state_folder)
    begin(0, 3, 1, 4, 2)
    begin()
    assert latest_unfinished().read().moves == [1]
    play(older, 8)
    assert latest_unfinished().read().moves == [0, 8]


def test_one_game_resumed_twice_becomes_two(state_folder):
    begin(0)
    (first, _), (second, _) = resume(), resume()
    for match, cell in ((first, 1), (second, 2), (first, 3), (second, 4)):
        play(match, cell)
    assert moves_in(*state_folder.iterdir()) == [[0, 1, 3], [0, 2, 4]]


def test_a_game_that_was_finished_elsewhere_is_not_overwritten():
    begin(0)
    (first, _), (second, _) = resume(), resume()
    play(first, *WON[1:])
    play(second, 4, 1, 5, 2)
    assert kept_moves() == [WON, [0, 4, 1, 5, 2]]


def test_two_moves_at_one_moment_are_both_kept(monkeypatch):
    """The second game moves just as the first is about to replace the file."""

    def replace_after_the_other(draft, path):
        if not other.ident:
            other.start()
            other.join(0.2)  # With no lock, that is ample for it to finish.
        return replace(draft, path)

    begin(0)
    (first, _), (second, _) = resume(), resume()
    other, replace = threading.Thread(target=play, args=(second, 2)), Path.replace
    monkeypatch.setattr(Path, "replace", replace_after_the_other)
    monkeypatch.setattr(files, "_LOCK_SECONDS", 60)
    play(first, 1)
    other.join()
    assert kept_moves() == [[0, 1], [0, 2]]


def test_a_lock_that_is_never_released_is_no_hang(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_LOCK_SECONDS", 0)
    warnings = []
    with FileLock(tmp_path / ".naughts.lock"):
        begin(0, saver=saving_in(tmp_path / "a", warn=warnings.append))
    assert "another program holds .naughts.lock" in warnings[0]


def test_every_game_is_kept_and_with_no_symbolic_link(state_folder, tmp_path):
    for cell in range(25):
        own = saving_in(tmp_path / str(cell), autosaves=True) if cell % 2 else None
        begin(cell, start=Position.empty(5), saver=own)
    assert kept_moves() == [[cell] for cell in range(25)]
    assert not any(path.is_symlink() for path in state_folder.iterdir())


def test_neither_a_move_nor_resuming_reads_the_finished_games(monkeypatch):
    match, _ = begin(0)
    for _ in range(3):
        begin(*WON)
    read, from_bytes = [], saved_form.from_bytes
    monkeypatch.setattr(
        saved_form, "from_bytes", lambda b: read.append(b) or from_bytes(b)
    )
    assert latest_unfinished()
    monkeypatch.setattr(os, "scandir", pytest.fail)
    play(match, 1)
    assert len(read) == 1


@needs_links
def test_what_version_0_6_left_in_the_state_folder_is_listed(state_folder, tmp_path):
    begin(*WON, saver=saving_in(finished := tmp_path / "finished"))
    begin(8, saver=saving_in(own := tmp_path / "own"))
    state_folder.mkdir(parents=True)
    finished.rename(state_folder / "finished.json")
    (state_folder / "game-0123abcd.json").symlink_to(own)
    (state_folder / "game-0123abce.json").symlink_to(tmp_path / "deleted")
    play(resume()[0], 7)
    assert kept_moves() == [WON, [8, 7]]


@pytest.mark.parametrize("old", [[4, 0], WON])
def test_a_game_that_is_replaced_moves_to_the_state_folder(tmp_path, old):
    begin(*old, saver=saving_in(path := tmp_path / "a"))
    age(tmp_path)
    written, told = path.stat().st_mtime, []
    begin(8, 7, saver=saving_in(path, warn=told.append))
    (game,) = kept_games()
    assert (moves_in(path), kept_moves(), game.written) == ([[8, 7]], [old], written)
    assert game.is_known_finished == (old == WON)
    assert told == [f"The game that was in {path} is now kept as {game.name}."]


def test_a_game_that_cannot_be_moved_is_not_replaced(tmp_path, state_folder):
    begin(4, saver=saving_in(path := tmp_path / "a"))
    state_folder.parent.touch()
    begin(8, saver=saving_in(path, warn=(warnings := []).append))
    assert moves_in(path) == [[4]]
    assert "the state folder cannot keep the game in it" in warnings[0]


def test_resume_finds_a_game_in_the_users_file_and_goes_on_there(tmp_path):
    begin(0, 3, saver=saving_in(path := tmp_path / "game.json", autosaves=True))
    play(resume()[0], 1, 4, 2)
    assert moves_in(path) == [[0, 3, 1, 4, 2]]
    assert latest_unfinished() is None


def test_a_file_that_was_deleted_is_passed_over(tmp_path):
    begin(1)
    begin(0, saver=saving_in(path := tmp_path / "game.json", autosaves=True))
    path.unlink()
    assert latest_unfinished().read().moves == [1]


def test_the_users_file_passes_to_a_new_game_only_when_it_is_done_with(tmp_path):
    saver = saving_in(path := tmp_path / "game.json")
    begin(0, 3, 1, 4, 2, saver=saver)
    begin(saver=saver)
    assert (saver.save(), moves_in(path)) == (None, [[0, 3, 1, 4, 2]])
    begin(8, saver=saver)
    begin(7, saver=saver)
    assert (saver.save(), moves_in(path)) == (None, [[8]])


def test_a_file_that_appears_during_the_game_is_left_alone(tmp_path, state_folder):
    warnings, path = [], tmp_path / "game.json"
    match, _ = begin(0, saver=saving_in(path, autosaves=True, warn=warnings.append))
    path.write_text("An essay")
    play(match, 1, 2)
    assert path.read_text() == "An essay"
    assert len(warnings) == 1
    assert f"{path}: something else has written to it" in warnings[0]
    age(state_folder)
    play(match, 3)
    assert latest_unfinished().read().moves == [0, 1, 2, 3]


def test_a_failed_write_leaves_the_last_save_and_is_tried_again(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    warnings, path = [], tmp_path / "game.json"
    match, saver = begin(0, saver=saving_in(path, warn=warnings.append))
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", fail)
        play(match, 1, 2)
        assert saver.save() is None
    assert moves_in(*tmp_path.iterdir()) == [[0]]
    assert warnings == [f"The game cannot be saved in {path}: No space left on device."]
    assert (saver.save(), moves_in(path)) == (path, [[0, 1, 2]])


@pytest.fixture
def refusals(monkeypatch):
    """Call it with how many times in a row each rename is to be refused."""

    def refuse(times):
        def rename(path, target):
            if next(is_refused):
                raise PermissionError(13, "Access is denied")
            return replace(path, target)

        is_refused = cycle([True] * times + [False])
        monkeypatch.setattr(Path, "replace", rename)

    replace = Path.replace
    monkeypatch.setattr(files, "_PAUSES", [0] * 3)
    return refuse


def test_a_rename_that_is_refused_is_tried_again(refusals, state_folder):
    refusals(3)
    begin(*WON, saver=Saver(autosaves=True, warn=pytest.fail))
    (path,) = state_folder.iterdir()
    assert (path.name[:9], moves_in(path)) == ("finished-", [WON])


def test_but_not_for_ever(refusals, tmp_path):
    warnings, path = [], tmp_path / "game.json"
    match, _ = begin(0, saver=saving_in(path, warn=warnings.append))
    refusals(4)
    play(match, 1)
    assert warnings == [f"The game cannot be saved in {path}: Access is denied."]
    assert moves_in(*tmp_path.iterdir()) == [[0]]


def test_a_file_that_another_program_has_open_for_a_moment(tmp_path, monkeypatch):
    match, _ = begin(0, saver=saving_in(path := tmp_path / "a", warn=pytest.fail))
    with path.open() as scanned:
        monkeypatch.setattr(files.time, "sleep", lambda _: scanned.close())
        play(match, 1)
    assert moves_in(path) == [[0, 1]]


@pytest.mark.parametrize("is_supported", [True, False])
def test_macos_is_asked_to_empty_the_disks_cache(tmp_path, monkeypatch, is_supported):
    def fcntl(descriptor, command):
        asked.append((os.fstat(descriptor).st_size, command))
        if not is_supported:
            raise OSError(45, "Operation not supported")

    asked, module = [], SimpleNamespace(fcntl=fcntl, F_FULLFSYNC=51)
    monkeypatch.setitem(sys.modules, "fcntl", module)
    monkeypatch.setattr(files, "sys", SimpleNamespace(platform="darwin"))
    files.replace(tmp_path / "a", b"game")
    assert (asked, (tmp_path / "a").read_bytes()) == ([(4, 51)], b"game")


def test_ctrl_c_just_after_a_write_is_no_conflict(tmp_path, monkeypatch):
    def replace_and_stop(*arguments):
        replace(*arguments)
        raise KeyboardInterrupt

    replace, path = files.replace, tmp_path / "game.json"
    match, saver = begin(0, saver=saving_in(path, warn=pytest.fail))
    with monkeypatch.context() as patch:
        patch.setattr(files, "replace", replace_and_stop)
        with pytest.raises(KeyboardInterrupt):
            play(match, 1)
    assert saver.save() == path


def test_no_home_folder(monkeypatch):
    def fail(*_):
        raise RuntimeError

    monkeypatch.setattr("platformdirs.user_state_dir", fail)
    warnings = []
    begin(0, 1, saver=Saver(autosaves=True, warn=warnings.append))
    assert len(warnings) == 1
    with pytest.raises(ValueError, match="cannot be read: there is no home folder"):
        kept_games()


@needs_links
def test_a_link_and_the_files_permissions_survive(tmp_path):
    begin(0, saver=saving_in(path := tmp_path / "game.json"))
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    begin(1, saver=saving_in(link))
    assert link.is_symlink()
    assert (path.stat().st_mode & 0o777, moves_in(path)) == (0o640, [[1]])


def test_a_resigned_game_is_finished_and_to_play_on_is_another():
    match, _ = begin(4, 0)
    match.resign("X")
    assert latest_unfinished() is None
    match.undo()
    results = [SaveFile(game.path).read().result for game in kept_games()]
    assert sorted(results) == ["-", "O"]
    assert latest_unfinished().read().moves == [4, 0]
