"""What was pickled with any release, on either backend, opens on both."""

import io
import pickle
from dataclasses import asdict
from fractions import Fraction
from pathlib import Path

import pytest

from helpers import python
from naughts import (
    BackendInfo,
    Boards,
    Odds,
    Outcome,
    Position,
    Rate,
    Solution,
    analyse,
    compare,
    evaluate,
    review,
    sample_games,
    simulate,
    solutions,
)
from naughts.game import Board, GameState, InvalidInputError, Player

STORED = sorted(Path(__file__).with_name("stored").glob("*.pickle"))
POSITION = Position.parse("XO--/-X--/----", k=4)


def load(name):
    (path,) = (path for path in STORED if path.stem == name)
    return pickle.loads(path.read_bytes())


@pytest.mark.parametrize("protocol", [0, 5])
def test_the_first_pickles_open_whole(monkeypatch, capsys, protocol):
    """In the stored game, X took cell 0 and O was handed to the computer."""
    stored = load(f"9522743-protocol-{protocol}")
    assert stored["position"] == POSITION
    assert asdict(stored["tally"]).items() >= {
        "x_wins": 585, "o_wins": 283, "draws": 132, "seed": 1,
        "lengths": {5: 99, 6: 97, 7: 263, 8: 186, 9: 355},
        "games": 1000, "x_rate": 0.585, "o_rate": 0.283, "draw_rate": 0.132,
    }.items()  # fmt: skip
    assert stored["tally"].x_low == stored["tally"].x_rate.low > 0.55
    rate = stored["rate"]
    assert {rate} == {Rate(0.5, 0.25, 0.75)}
    assert (1 - rate, rate * rate, rate < 1, float(rate)) == (0.5, 0.25, True, 0.5)
    assert stored["odds"] == Odds(*map(Fraction, ["737/1260", "121/420", "8/63"]))
    assert stored["solution"] == Solution("X", 2)
    assert stored["info"] == BackendInfo(
        "python", None, "NAUGHTS_BACKEND=python was set"
    )
    assert repr(stored["error"]) == repr(InvalidInputError("why"))
    assert (type(stored["player"]), stored["player"].symbol) == (Player, "O")

    lines = iter(["2", "undo", "undo", "quit"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    assert str(stored["board"].position) == "X--/-O-/---"
    assert stored["game"].game_loop(stored["board"]) == "-"
    assert "Player O (computer) plays c1" in capsys.readouterr().out
    assert stored["board"].position == Position.empty()


def test_the_later_pickles_open_whole(monkeypatch):
    """The same game, but with X at 8 and the computer's reply undone."""
    stored = load("c3e5200-protocol-5")
    assert stored["outcome"] == Outcome("X", 3)
    stored["player"].update_board(marks := list("XX--O----"))  # It is `medium`.
    assert "".join(marks) == "XXO-O----"

    lines = iter(["redo", "quit", "5"])
    monkeypatch.setattr("builtins.input", lambda _: next(lines))
    stored["game"].game_loop(stored["board"])
    assert str(stored["board"].position) == "X--/-O-/-OX"
    assert stored["game"].turn(["-"] * 9) == list("----X----")


@pytest.mark.parametrize("backend", ["python", ""])
def test_pickles_cross_between_backends_and_need_no_imports(backend):
    script = (
        "import pickle, sys\n"
        "for path in sys.argv[1:]: pickle.loads(open(path, 'rb').read())\n"
        "position = pickle.loads(sys.stdin.buffer.read())\n"
        "print(pickle.dumps(position.play(2)).hex())"
    )
    sent = pickle.dumps(POSITION)
    done = python("-c", script, *STORED, stdin=sent, NAUGHTS_BACKEND=backend)
    assert pickle.loads(bytes.fromhex(done.stdout)) == POSITION.play(2)
    assert len(STORED) >= 2


def test_new_pickles_name_nothing_that_may_move():
    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            names.add(f"{module}.{name}")
            return super().find_class(module, name)

    game, names = GameState(Player("X"), Player("O", "hard")), set()
    things = POSITION, simulate(9), Board(POSITION), game, InvalidInputError()
    things += sample_games(2), analyse(), solutions([])
    things += evaluate(POSITION), review([4]), Boards(1), compare("easy", "easy")
    Recorder(io.BytesIO(pickle.dumps(things))).load()
    assert {name for name in names if name.startswith("naughts")} == {
        "naughts.position.Position",
        "naughts.tally.Tally",
        "naughts.tally.Rate",
        "naughts.tally.Comparison",
        "naughts.tally.Elo",
        "naughts.arrays.Boards",
        "naughts.arrays.Games",
        "naughts.arrays.Solutions",
        "naughts.solver.Outcome",
        "naughts.opponent.Candidate",
        "naughts.opponent.Remark",
        "naughts.game.InvalidInputError",
        "naughts.game._board.Board",
        "naughts.game._player.Player",
        "naughts.game._state.GameState",
    }
