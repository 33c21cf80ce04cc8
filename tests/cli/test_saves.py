"""--save, --resume and the printed command, through a pipe."""

import json
import os
import re
import subprocess

import pytest

from helpers import CLEAR_SCREEN, ON_WINDOWS, PATIENCE, SCRIPT, needs, python


def naughts(*options, typed="", **settings):
    return python("-m", "naughts", *options, stdin=typed.replace(",", "\n"), **settings)


def in_a_shell(command, typed, cwd="/"):
    """With nothing on the PATH."""
    done = subprocess.run(
        command,
        shell=True,
        input=typed.replace(",", "\n"),
        capture_output=True,
        cwd=cwd,
        env=os.environ | {"PATH": "", "PYTHONIOENCODING": "utf-8"},
        encoding="utf-8",
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def command_in(output):
    return re.search("To resume this game, run.*:\n  (.*)", output)[1]


def test_a_saved_game_goes_on_at_once_with_its_players_and_history(tmp_path):
    name = f"it's {'' if ON_WINDOWS else '$'}(a) [b] & é^.json"  # PowerShell expands $.
    options = "--save", name, "--seed", "2"  # Or medium might take b1.
    done = naughts(
        *options, typed="1,,a1,computer medium,b1,undo", cwd=tmp_path, LC_ALL="C"
    )
    output = in_a_shell(command_in(done.stdout), "redo,moves,undo,undo,moves,c3")
    assert output.index("your move") < output.index("(medium) plays")
    assert "Your choice" not in output
    assert "3. X b1" in output
    assert "No move has been made" in output
    assert os.listdir(tmp_path) == [name]
    assert "1. X c3" in in_a_shell(command_in(output), "moves")


def test_options_override_a_save_and_save_copies_it(tmp_path):
    naughts("--save", first := tmp_path / "a", typed="1,,a1,b2,b1")
    before = first.read_bytes()
    options = "--resume", first, "--save", tmp_path / "b", "--o", "medium"
    assert "(medium) plays c1" in naughts(*options).stdout
    assert first.read_bytes() == before
    assert '"O": "medium"' in (tmp_path / "b").read_text()


def test_a_finished_game_can_be_looked_at(tmp_path):
    naughts("--save", path := tmp_path / "a", typed="1,,1,4,2,5,3")
    before = path.read_bytes()
    output = naughts("--resume", path, typed="moves,1,,5").stdout
    assert output.index("X wins!") < output.index("5. X c1")
    assert path.read_bytes() == before


def test_off_a_terminal_nothing_is_written_unasked(tmp_path, state_folder):
    assert "--position" in command_in(naughts(typed="1,,5", cwd=tmp_path).stdout)
    naughts("--save", "a", typed="1,,5", cwd=tmp_path)
    assert os.listdir(tmp_path) == ["a"]
    assert not state_folder.parent.exists()


@pytest.mark.parametrize("option", ["--save", "--resume"])
@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("An essay", "not a saved game"),
        ('{"format": "naughts game", "version": 2}', "needs a newer naughts"),
        (" " * 2_000_000, "too large"),
    ],
    ids=["other", "newer", "oversized"],
)
def test_a_bad_file_gets_one_line_and_is_left_alone(tmp_path, option, content, cause):
    folders = [] if ON_WINDOWS else ["long" * 60] * 2  # It may allow only 260 letters.
    path = tmp_path.joinpath(*folders, f"{CLEAR_SCREEN}.txt")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content)
    done = naughts(option, path, typed="1,,5")
    assert (done.returncode, done.stdout, path.read_text()) == (2, "", content)
    name = re.escape(os.sep + ascii(path.name)[1:-1])
    assert re.fullmatch(rf".*{name} .*{cause}.*\n", done.stderr)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--resume", "there is no unfinished game"),
        ("--resume missing", "missing cannot be read: No such file"),
        ("--save .", "not a regular file"),
        ("--resume missing --k 4", "--k cannot go with --resume"),
        ("--full-screen", "--full-screen needs a terminal"),
    ],
)
def test_refusals(tmp_path, options, cause):
    done = naughts(*options.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


@needs("named pipes among its files")
@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("--resume", "pipe cannot be read: it is not a regular file"),
        ("check", "pipe: it is not an ordinary file"),
    ],
)
def test_a_pipe_is_not_waited_for(tmp_path, command, cause):
    os.mkfifo(tmp_path / "pipe")
    done = naughts(command, "pipe", cwd=tmp_path)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert cause in done.stderr


def test_if_saving_fails_the_game_says_so_once_and_goes_on(tmp_path):
    done = naughts("--save", tmp_path / "no/folder", typed="1,,5,1,quit,1,,5")
    assert (done.returncode, done.stdout.count("cannot be saved")) == (0, 1)
    assert "--position O--/-X-/---" in command_in(done.stdout)


def test_a_name_with_control_codes_is_not_printed(tmp_path):
    done = naughts("--save", tmp_path / CLEAR_SCREEN, typed="1,,5")
    assert "--position ---/-X-/---" in command_in(done.stdout)


@pytest.mark.parametrize("think", ["1000000", "1e22", "0.00001", "0.123456789", "0"])
def test_the_printed_command_runs_and_drops_nothing(think):
    options = f"--think {think} --seed -5 --o medium --size 3x4 --k 4"
    program = os.path.join(".", SCRIPT.name)
    command = command_in(in_a_shell(f"{program} {options}", "1,a1", SCRIPT.parent))
    given = dict(re.findall(r"(--\w+) (\S+)", command))
    assert float(given["--think"]) == float(think)
    assert (given["--seed"], given["--o"], given["--k"]) == ("-5", "medium", "4")
    assert command_in(in_a_shell(command, "1")) == command


def test_a_replaced_game_is_listed_and_opens_by_its_name(tmp_path):
    assert "No game has been kept" in naughts("games").stdout
    path = tmp_path / "a"
    naughts("--save", path, "--size", "4x5 k=4", "--x", "human", typed="1,a1,b2")
    naughts("--resume", path, "--save", path, typed="c3")  # That replaces nothing.
    told = naughts("--save", path, typed="1,,5").stdout
    (game,) = json.loads(naughts("games", "--json").stdout)["games"]
    assert f"is now kept as {game['name']}" in told
    assert game | {"name": "", "file": "", "time": 0} == {
        "name": "", "file": "", "time": 0, "rows": 4, "cols": 5, "k": 4,
        "players": {"X": "human", "O": "human"}, "moves": 3, "result": "-",
    }  # fmt: skip
    line = rf"4x5 k=4 +human v human +3 +unfinished +{game['name']}\n"
    assert re.search(line, naughts("games").stdout)
    assert "3. X c3" in naughts("--resume", game["name"], typed="moves").stdout


def test_a_damaged_game_is_listed_and_never_passed_over(run, state_folder):
    state_folder.mkdir(parents=True)
    (state_folder / "game-0123abcd.json").write_text("{")
    assert re.search("unreadable +0123abcd", run("games")[1])
    assert "is damaged" in json.loads(run("games --json")[1])["games"][0]["error"]
    assert "game-0123abcd.json is damaged" in run("--resume")[2]


@pytest.mark.parametrize("line", ["--resume", "games", "review"])
def test_a_state_folder_that_cannot_be_read_is_named(run, state_folder, line):
    state_folder.parent.mkdir()
    state_folder.touch()  # Permissions would not stop root.
    status, _, error = run(line)
    assert status == 2
    cause = "" if ON_WINDOWS else "Not a directory"  # Windows has its own words.
    assert f"{state_folder} cannot be read: {cause}" in error
