"""Games from other programs: .psq and SGF."""

import io
import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import python
from naughts import Position
from naughts._match.files import SaveFile
from naughts._match.kept import kept_games
from naughts._terminal.records import read_record
from naughts.cli import _plan
from naughts.position import positions_along

# Column first, on a grid 20 wide and 15 high: c2, t15, d2.
PSQ = "Piskvorky 20x15, 11:11, 0\n3,2,0\n20,15,1250\n4,2,31\n"
SGF = "(;GM[4]FF[4]SZ[20:15];B[cb];W[to];B[db])"
GRID, CELLS = Position.empty(15, 20, k=5), [22, 299, 23]
WON = "(;GM[4]SZ[15]{};B[aa];W[ab];B[ba];W[bb];B[ca];W[cb];B[da];W[db];B[ea]{})"


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def written(content, name="game"):
    file = SaveFile(name)
    file.path.write_bytes(content.encode() if isinstance(content, str) else content)
    return file


@pytest.mark.parametrize(
    "content",
    [
        PSQ,
        PSQ + "pbrain-renju.exe\nSTANDARD21.zip\n-1\n1,Freestyle1\n",
        PSQ.replace("\n", " \r\n\r\n").encode("utf-8-sig"),
        PSQ.replace("\n", "\r").encode("utf-16"),
        PSQ.encode() + "Petr Laštovička\n0\n".encode("cp1250"),
        "Piskvorky 20x15, 11:11, 0\n3,2\n20, 15\n4,2",
        SGF,
        SGF.replace(";", "\r\n; ").encode("utf-16"),
        "Sent from my club\n" + SGF.replace("FF[4]", "RU[Free-style]") + "\nBye",
        "(;GM[4]SZ[20:15]RU[0];B[cb](;W[to](;B[db])(;B[aa]))(;W[ab];B[bb]))",
        SGF.replace("FF[4]", "C[(;B[aa\\]) GM[1\\] { \\\\]GC[\nPiskvorky 9x9\n]"),
        SGF.replace("FF[4]", "PB[é]").encode("latin-1"),
    ],
    ids=range(12),
)
def test_the_grid_and_the_moves(content):
    match, notice = read_record(written(content))
    assert (match.start, match.moves, notice) == (GRID, CELLS, "")
    assert match.position == positions_along(GRID, CELLS)[-1]


def test_set_up_stones_are_the_start():
    text = "(;GM[4]SZ[5]AB[aa:bb][ee]AW[ea][eb:ed];AE[ee]AB[ce]PL[W];W[ae])"
    match, _ = read_record(written(text))
    assert str(match.start) == "XX--O/XX--O/----O/----O/--X--"
    assert match.moves == [20]


def test_sgf_without_a_size_is_15x15():
    match, _ = read_record(written("(;GM[4];B[hh])"))
    assert (match.start, match.moves) == (Position.empty(15, k=5), [112])


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("(;GM[1]SZ[19];B[pd])", "a record of Go, where Gomoku would say GM[4]"),
        ("(;SZ[19];B[pd])", "a record of Go"),
        ("(;GM[11];B[a1])", "a record of Hex"),
        ("(;GM[\x1b[2J])", "a record of another game"),
        ("(;GM[4]AB[aa][bb];W[cc])", "set-up stones: impossible counts of 2 X"),
        ("(;GM[4]AB[aa:ea]AW[ab:eb])", "set-up stones: two winners"),
        ("(;GM[4]AB[aa]AW[bb]PL[W])", "set-up stones: it would be X's turn"),
        (f"(;GM[4]AB{'[aa:oo]' * 226})", "more of them than cells"),
        ("(;GM[4]AB[zz])", "set-up stones: There is no row 26"),
        ("(;GM[4];B[aa];AW[bb];B[cc])", "set-up stones among its moves"),
        ("(;GM[4];W[aa])", "move 1, '(1,1)', cannot be played. It is X's turn"),
        ("(;GM[4];B[hh];W[hh])", "h8 is already taken by X"),
        ("(;GM[4];B[hh];W[])", "a pass is not a cell"),
        ("(;GM[4];B[h8])", "'h8' is not a cell"),
        ("(;GM[4];B[hh];W[ii]", "unexpected end"),
        ("(;GM[4]SZ[big])", "'big' is not the size of a grid"),
        ("(;GM[4]SZ[100])", "the number of rows"),
        (WON.format("", ";W[eb]"), "already over"),
        (WON.format("RU[Standard]", ";W[eb]"), "over. The file's rules are 'Standard'"),
        ("Piskvorky 15x15, 11:11, 0\n16,1,0", "There is no column 16"),
        ("Piskvorky 15x15, 11:11, 0\n0,0,0", "There is no row 0"),
        (PSQ.replace("20,15", "20;15"), "'20;15,1250' is among its moves"),
        (PSQ.replace(",2,", ";2;").replace(",15,", ";15;"), "'3;2;0' is among its"),
        (PSQ + "4,", "'4,' is among its moves"),
        (PSQ + " " * 10**6, "too large"),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_refusal_names_its_cause(run, content, cause):
    written(content)
    status, output, error = run("review game")
    assert (status, output) == (2, "")
    assert cause in error
    assert error.removesuffix("\n").isprintable()


@pytest.mark.parametrize(
    ("content", "notice"),
    [
        (WON.format("RU[Renju]", ""), "rules are 'Renju', but it is judged"),
        (WON.format("RU[4]", ""), "rules are 'Renju'"),
        (WON.format("RU[1]", ""), "rules are 'exactly five'"),
        (PSQ + "A.zip\nB.zip\n-1\n2,Standard1\n", "rules are 'Standard'"),
        (PSQ + "A.zip\r\nB.zip\r\n-1\r\n0,Renju\r\n", "rules are 'Renju'"),
        (SGF + "\n" + WON.format("", ""), "the first of the file's 2 games"),
    ],
    ids=range(6),
)
def test_what_is_not_ours_is_said(run, monkeypatch, content, notice):
    written(content)
    for command in ("review", "best"):
        status, output, error = run(f"{command} game --nodes 10 --json")
        assert (status, json.loads(output)["k"]) == (0, 5)
        assert notice in error
    monkeypatch.setattr(sys, "stdin", io.StringIO())
    assert notice in run("--resume game")[1]


@pytest.mark.parametrize("command", ["odds", "solve", "analyse", "best", "review"])
def test_every_command_reads_one(run, command):
    written(WON.format("", "").replace("SZ[15]", "SZ[5]").replace(";B[ea]", ""))
    status, output, error = run(f"{command} game --json")
    assert (status, error) == (0, "")
    assert json.loads(output)["position"] == "XXXX-/OOOO-/-----/-----/-----"


@pytest.mark.parametrize("content", [PSQ, SGF], ids=["psq", "sgf"])
def test_a_record_is_never_written_over(run, monkeypatch, content):
    file = written(content)
    monkeypatch.setattr(_plan, "is_terminal", lambda _: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("a1\n"))
    status, output, _ = run("--resume game")
    [copy] = kept_games()
    assert (status, SaveFile(copy.path).read().moves) == (0, [*CELLS, 0])
    assert "cannot be saved" not in output
    for options in ("--save game", "--resume game --save game"):
        status, _, error = run(options)
        assert (status, "not a saved game" in error) == (2, True)
    assert file.path.read_bytes() == content.encode()


def test_our_own_save_may_have_any_name_and_any_text(run, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n"))
    run("--moves b2 --save game.sgf")
    fields = json.loads(SaveFile("game.sgf").content()) | {"note": SGF}
    written(json.dumps(fields), "game.sgf")
    assert json.loads(run("solve game.sgf --json")[1])["position"] == "---/-X-/---"


def test_sgf_opens_in_silence_where_nothing_was_compiled(tmp_path):
    written(SGF)
    command = "-W", "error", "-m", "naughts", "best", "game", "--nodes", "1"
    done = python(*command, PYTHONPYCACHEPREFIX=str(tmp_path / "cache"))
    assert (done.returncode, done.stderr) == (0, "")


PARTS = [";B[aa]", ";W[ab]", "AB[ba]", "AW[ca:cb]", "SZ[5]", "RU[\x1b]", *"();[]\\"]


@given(st.lists(st.sampled_from(PARTS), max_size=4))
def test_any_sgf_opens_or_is_refused_in_one_line(reached, parts):
    try:
        match, message = read_record(written(f"(;GM[4]{''.join(parts)})"))
    except ValueError as error:
        match, message = None, str(error)
    reached(bool(match))
    assert message.isprintable()
    assert not match or positions_along(match.start, match.moves)[-1] == match.position
