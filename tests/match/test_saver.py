import json
import os

import pytest

from naughts import Position
from naughts._match import Match, files
from naughts._match.files import SaveFile, latest_game, latest_unfinished
from naughts._match.saver import Saver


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


def test_every_change_is_saved_and_a_finished_game_is_kept_for_review(state_folder):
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
    assert [*state_folder.iterdir()] == [latest_game()]
    match.undo()
    assert latest_unfinished().read().result == "X"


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


def test_old_saves_and_drafts_go_but_other_files_stay(state_folder):
    state_folder.mkdir(parents=True)
    for name in ("mine.json", ".naughts-0.tmp"):
        (state_folder / name).touch()
    for cell in range(25):
        age(state_folder)
        begin(cell, start=Position.empty(5))
    (state_folder / "mine.json").unlink()
    assert moves_in(*state_folder.iterdir()) == [[cell] for cell in range(15, 25)]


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


def test_ctrl_c_just_after_a_write_is_no_conflict(tmp_path, monkeypatch):
    def replace_and_stop(*arguments):
        replace(*arguments)
        raise KeyboardInterrupt

    replace, path = files._replace, tmp_path / "game.json"
    match, saver = begin(0, saver=saving_in(path, warn=pytest.fail))
    with monkeypatch.context() as patch:
        patch.setattr(files, "_replace", replace_and_stop)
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
    assert latest_unfinished() is None


def test_a_link_and_the_files_permissions_survive(tmp_path):
    begin(0, saver=saving_in(path := tmp_path / "game.json"))
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    begin(1, saver=saving_in(link))
    assert link.is_symlink()
    assert (path.stat().st_mode & 0o777, moves_in(path)) == (0o640, [[1]])
