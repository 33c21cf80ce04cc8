"""What a solve does once it counts as long: threads, stints, and a table that fills."""

import random
import threading
from itertools import product

import pytest

from helpers import python, random_position
from naughts import Position, Solution, analyse, solve, solver
from naughts._backend import kernels
from naughts._pure.solver.pairing import Pairing
from naughts._pure.solver.proof_search import ProofSearch, _Known
from naughts._shared.limit import UNLIMITED, Limit

compiled = pytest.mark.compiled
ENDLESS = Position.empty(4, 16, k=4)


@pytest.fixture
def always_long(monkeypatch):
    """Small positions go the way of large ones, on five cores."""
    monkeypatch.setattr(solver, "QUICK", Limit(nodes=1))
    monkeypatch.setattr(solver, "_QUICK_WIN_NODES", [2, 8])
    monkeypatch.setattr(solver, "_STINT_NODES", 2000)
    monkeypatch.setattr(solver, "usable_cores", lambda: 5)


@compiled
def test_the_move_is_right_and_the_same_on_any_threads(always_long):
    results = set()
    for shape, moves, _ in product(
        [(5, 5, 4), (4, 6, 4), (5, 6, 4)], (3, 4, 5), "abcd"
    ):
        position = random_position(*shape, moves)
        (found,) = {solve(position, threads=threads) for threads in (1, 2, 3, None)}
        winners = {cell: outcome.winner for cell, outcome in analyse(position).items()}
        assert found.winner == winners[found.move]
        order = position.to_move + "DXO"
        assert found.winner == min(winners.values(), key=order.index)
        results.add("won" if found.winner == position.to_move else found.winner == "D")
    assert len(results) > 1


@compiled
def test_threads_that_work_together_for_many_stints(always_long):
    position = Position.empty(7, k=5).play(17)
    found = {solve(position, threads=threads) for threads in (1, 2, 5)}
    assert [solution.winner for solution in found] == ["D"]


def test_a_long_solve_takes_the_quickest_win_and_loses_late(backend, monkeypatch):
    monkeypatch.setattr(solver, "QUICK", Limit(nodes=1))
    assert solve(Position.parse("-O--/----/-X--")) == Solution("X", 10)
    lost = Position.parse("----/-X--/----")
    lengths = {cell: outcome.moves_left for cell, outcome in analyse(lost).items()}
    assert min(lengths.values()) < lengths[solve(lost).move] == max(lengths.values())


@compiled
@pytest.mark.parametrize(("threads", "helpers"), [(1, 0), (2, 1), (None, 4), (99, 4)])
def test_threads_are_limited_and_none_is_left(
    always_long, threads_started, threads, helpers
):
    with pytest.raises(TimeoutError):
        solve(ENDLESS, timeout=0.2, threads=threads)
    assert len(threads_started) == helpers
    assert not any(thread.is_alive() for thread in threads_started)


def test_a_quick_solve_starts_no_thread(threads_started):
    assert (solve().winner, threads_started) == ("D", [])


@compiled
def test_it_does_without_threads_that_are_refused(always_long, monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert solve(Position.empty(5, k=4)).winner == "D"


@pytest.mark.parametrize(
    ("threads", "error"), [(0, ValueError), (-1, ValueError), (1.5, TypeError)]
)
def test_bad_threads(threads, error):
    with pytest.raises(error, match="threads"):
        solve(threads=threads)


@compiled
def test_progress_climbs_towards_one(always_long):
    shares = []
    solver.solution_of(Position.empty(7, k=5), None, 1, shares.append)
    assert shares == sorted(shares)
    assert 0 < shares[0] < shares[-1] < 1


@compiled
@pytest.mark.parametrize("shape", [(5, 5, 4), (4, 9, 4), (7, 7, 5), (8, 8, 6)], ids=str)
def test_backends_agree_to_the_node_in_stints(on_both, shape):
    def stints():
        search = kernels.solver.ProofSearch(position, UNLIMITED)
        proof, found = kernels.solver.Proof(position, search), []
        for nodes in (3, 20, 60, 60):
            proof.find_any_win(nodes)
            found.append((proof.winner, proof.move(), search.progress))
        return found

    for moves in (2, 5, 8):
        position = random_position(*shape, moves)
        pure, compiled = on_both(stints)
        assert pure == compiled


def test_a_full_table_changes_no_result(backend):
    side = 5 if backend == "cython" else 4
    for moves in range(6):
        position = random_position(side, 5, 4, moves)
        found = kernels.solver.solve(position, None, Limit(memory=0))
        assert found[0] == solve(position).winner


def test_a_full_table_keeps_what_took_longest():
    search = ProofSearch(Position.empty(), Limit(memory=3000))
    for key, effort in enumerate([9, 1, 1, 7, 2, 1, 8] + [1] * 40):
        search._store(key, _Known(effort=effort))
    assert {0, 3, 6} <= set(search.table)
    assert len(search.table) < 12


@compiled
def test_so_does_the_kernels():
    """Stints would never end if it were wiped whole, since each would start again."""
    position = Position.empty(4, 7, k=4)
    search = kernels.solver.ProofSearch(position, Limit(memory=100_000))
    proof = kernels.solver.Proof(position, search)
    for _ in range(200):
        proof.find_any_win(2000)
    assert proof.winner == "D"


@pytest.mark.parametrize("moves", [False, True])
def test_pairs_that_are_said_to_stop_every_line_do(moves):
    pairing, verdicts = Pairing(), []
    for _ in range(150):
        cells = [random.sample(range(24), random.randint(2, 5)) for _ in range(12)]
        verdicts.append(
            pairing.stops_all([sum(1 << c for c in g) for g in cells], moves)
        )
        mates = pairing.mates
        assert all(mates[mates[cell]] == cell for cell in range(65) if mates[cell] < 65)
        if verdicts[-1]:  # Cell 64 stands for the defender's move.
            assert all({mates[c] for c in gap} & {*gap, *[64] * moves} for gap in cells)
    assert 15 < sum(verdicts) < 135


@compiled
@pytest.mark.slow
def test_memory_is_bounded_once_the_table_is_full():
    script = (
        "import resource, naughts\n"
        "try: naughts.solve(naughts.Position.empty(4, 16, k=4), timeout=45)\n"
        "except TimeoutError: print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)"
    )
    assert int(python("-c", script).stdout) < 500_000
