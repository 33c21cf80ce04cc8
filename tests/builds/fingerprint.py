"""Check a build against known results that pass through every kernel.

It prints the backend, and fails with a list of whatever differs. It needs only the
installed package, so it also serves as the wheel test and runs under emulation.
"""

import contextlib
import functools
import io
import random
import sys
import zlib
from array import array
from fractions import Fraction

import naughts
from naughts import Odds, Position, Solution
from naughts._backend import kernels
from naughts._shared import cores
from naughts.simulation import for_recording


def seeded_play(games):
    random.seed(1)
    with contextlib.redirect_stdout(io.StringIO()) as output:
        naughts.play_games(games)
    return output.getvalue(), naughts.tic_tac_toe(), random.getrandbits(32)


def seeded_simulation(side, k, games, **strategies):
    """The three counts, and a checksum of the games' lengths."""
    tally = naughts.simulate(games, Position.empty(side, k=k), seed=1, **strategies)
    lengths = repr(sorted(tally.lengths.items())).encode()
    return tally.x_wins, tally.o_wins, tally.draws, zlib.crc32(lengths)


def seeded_record(side, k, games, x, o):
    """A checksum of every move and winner, as sample_games would have them."""
    moves, winners = array("h", [-1] * games * side**2), array("I", [ord("D")] * games)
    play = for_recording(Position.empty(side, k=k), x, o, key=1)
    wins = play(0, games, (memoryview(moves), memoryview(winners)))
    return zlib.crc32(repr((wins, list(moves), list(winners))).encode())


def judged(*boards):
    marks = array("b", ["O-X".index(mark) - 1 for mark in "".join(boards)])
    winners = array("I", [0] * len(boards))
    kernels.simulation.find_winners(
        Position.empty(), memoryview(marks), memoryview(winners)
    )
    return "".join(map(chr, winners))


def from_many_boards():
    """A checksum of what the array functions would give, with no NumPy."""
    grid, marks = Position.empty(5, k=4), array("b", [0] * 25 + [1, -1, 1] + [0] * 22)
    moves, counts, found = array("h", [0, 0]), array("q", [0] * 6), []
    boards, winners = memoryview(marks), array("I", [ord("?")] * 2)
    for method, skills, games in [
        ("windows", (2, 1), 9),
        ("lockstep", (2, 1), 600),
        ("bisection", (0, 0), 600),
    ]:
        counts[:] = array("q", [0] * 6)
        rules = method, skills, 1, 0, games
        kernels.simulation.play_from_each(grid, boards, *rules, memoryview(counts))
        found += counts
    kernels.simulation.choose_all(grid, boards, 2, 1, memoryview(moves))
    kernels.simulation.make_moves(boards, memoryview(moves), 1)
    found += [
        *moves,
        kernels.simulation.find_unreachable(grid, boards, memoryview(winners)),
    ]
    return zlib.crc32(repr(found).encode())


def stepped():
    """One board wins and restarts, and another goes on. The mirror would need NumPy."""
    view, out = [1, 1, 0, -1, -1, 0, 0, 0, 0], [array(t, [0, 0]) for t in "fBI"]
    start = array("b", view + [-m for m in view]), bytes(m == 0 for m in view)
    views, legal = array("b", [-m for m in start[0]] * 2), bytearray(start[1] * 2)
    moves = array("q", [2, 8])
    kernels.simulation.step_boards(Position.empty(), start, views, legal, moves, out)
    return [*out[0], *out[1]], views[:18] == start[0], list(views[18:27]), sum(legal)


def checks():
    """Each name, its result, and the known one. The mirrors gave the seeded ones."""
    yield "winner", naughts.winner("XXOOXXOXO"), "X"
    yield "open_slots", naughts.open_slots("XXO-X-XOO"), [3, 5]
    names = ["Al", "Bo", "Hermione", "Ğ"], ["Bo", "Ğ"], ["Bo", "Cy", "Ğ"]
    yield "wizards", naughts.wizards(*names), ["Bo", "Ğ"]
    position = Position.parse(["XO ", " X ", "O  "]).play(8)
    yield "Position", (position.winner(), position.open_slots()), ("X", [2, 3, 5, 7])
    report = "X wins: 5833\nO wins: 2907\nDraws: 1260\n"
    yield "play_games", seeded_play(10_000), (report, "D", 3600951791)
    if info.name == "cython":  # The mirror never jumps, and would take seconds.
        cores.usable_cores = lambda: 2
        report = "X wins: 19628944\nO wins: 9665206\nDraws: 4260282\n"
        yield "play_games on threads", seeded_play(2**25), (report, "X", 1289054515)
        yield (
            "Boards",
            stepped(),
            ([1, 0, 1, 0], True, [-1, -1, 0, 1, 1, 0, 0, 0, -1], 9),
        )
    yield (
        "simulate 3x3",
        seeded_simulation(3, 3, 30_000),
        (17566, 8712, 3722, 386625929),
    )
    yield "simulate 6x6", seeded_simulation(6, 4, 2_000), (1035, 947, 18, 3783475606)
    yield "simulate 17x17", seeded_simulation(17, 7, 700), (365, 333, 2, 1404484930)
    yield "simulate 20x20", seeded_simulation(20, 9, 50), (13, 25, 12, 2298287936)
    gomoku = seeded_simulation(15, 5, 100, x="medium", o="medium")
    yield "gomoku", gomoku, (55, 45, 0, 2225740410)
    yield "lockstep", seeded_record(5, 4, 600, "medium", "easy"), 651150852
    yield "windows", seeded_record(12, 5, 50, "easy", "medium"), 4208371284
    yield "shuffle", seeded_record(9, 5, 90, "random", "random"), 1575872543
    yield "random moves", seeded_record(12, 5, 50, "random", "random"), 3588210497
    yield "hard", seeded_record(3, 3, 9, "easy", "hard"), 2086181035
    yield "rollouts", from_many_boards(), 3472171867
    yield "canonical", str(Position.parse("---/--O/--X").canonical()), "XO-/---/---"
    yield (
        "turns",
        seeded_record(3, 3, 50, "easy", lambda p: p.open_slots()[0]),
        1075179806,
    )
    boards = "XXOOXXOXO", "XXO-O-OX-", "OXOXXOXOX", "---XO----"
    yield "winners", judged(*boards * 150), "XOD-" * 150
    odds = Odds(*map(Fraction, ["3705763/6306300", "2591717/6306300", "1/715"]))
    yield "exact_odds", naughts.exact_odds(Position.empty(4)), odds
    yield "solve 4x4", naughts.solve(Position.empty(4)).winner, "X"
    yield (
        "solve 6x6",
        naughts.solve(Position.empty(6, k=5)),
        Solution(winner="D", move=14),
    )
    outcomes = naughts.analyse(Position.parse("-O--/----/-X--"))
    yield "analyse", (outcomes[10].moves_left, outcomes[0].moves_left), (3, 6)
    # These, and no others in the tests or the docs, change when the engine does.
    game = [40]
    for seed in range(6):
        position = functools.reduce(Position.play, game, Position.empty(9, k=5))
        game.append(naughts.best_move(position, nodes=500, seed=seed))
    yield "best_move", game, [40, 31, 48, 32, 30, 39, 50]
    found = naughts.evaluate(position, count=2, nodes=100, seed=1)
    yield "evaluate", [(c.move, c.chance) for c in found], [(47, 0.509), (50, 0.509)]
    moves = [naughts.choose_move(position, level, seed=level) for level in (1, 3, 5)]
    yield "levels", moves, [41, 47, 41]


info = naughts.backend_info()
sys.stdout.reconfigure(errors="backslashreplace")  # The reason may quote any path.
print(info.name, info.simd, info.reason)
if wrong := [
    f"{n}: {got!a}, not {known!a}" for n, got, known in checks() if got != known
]:
    sys.exit("\n".join(wrong))
