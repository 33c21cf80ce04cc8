import math
import time
from itertools import count

import pytest

import reference
from helpers import interrupt, random_position
from naughts import Position, analyse, best_move, evaluate, review, solve
from naughts._shared.limit import Limit
from naughts.opponent import Ranking, new_searcher, searched
from naughts.position import positions_along

compiled = pytest.mark.compiled
GOMOKU = Position.empty(15, k=5)
WON_BY_O = positions_along(GOMOKU, [112, 126, 128, 96, 157, 97, 189])[-1]
LEVEL = positions_along(GOMOKU, [130, 158, 66, 129])[-1]


def end_of(candidate, position):
    assert candidate.line[0] == candidate.move
    return positions_along(position, candidate.line)[-1]


def test_every_move_of_3x3_is_as_brute_force_finds(backend):
    step = 7 if backend == "cython" else 150
    for marks in reference.reachable()[::step]:
        position = Position.parse(marks)
        found = evaluate(position, count=9, seconds=0)
        if position.winner() != "-":
            assert found == []
            continue
        naive = reference.outcomes(marks)
        assert {c.move: (c.winner, c.moves_left) for c in found} == naive
        for candidate in found:
            assert candidate.move in reference.best_moves(marks, naive)
            result, length = naive[candidate.move]
            naive = {cell: o for cell, o in naive.items() if cell != candidate.move}
            assert candidate.chance == {position.to_move: 1, "D": 0.5}.get(result, 0)
            assert end_of(candidate, position).winner() == result
            assert len(candidate.line) == (length or marks.count("-"))


@compiled
@pytest.mark.parametrize("shape", [(5, 5, 4), (6, 6, 4), (4, 8, 4), (7, 7, 5)], ids=str)
def test_the_searchs_proofs_are_the_solvers(reached, shape):
    """The two share no code. The search's length may be too long, but never short."""
    for trial in range(24):
        position = random_position(*shape, shape[0] * shape[1] // 5 + trial % 12)
        exact = analyse(position)
        if any(outcome.moves_left == 1 for outcome in exact.values()):
            continue
        among = [(), position.open_slots()[trial % 3 :: 3]][trial % 2]
        advice = searched(position, Limit(nodes=3000), trial, new_searcher(999), among)
        reached(advice.winner)
        if advice.winner:
            assert advice.winner == exact[advice.move].winner
            assert advice.moves_left >= exact[advice.move].moves_left
        if advice.chance == 0:
            assert {exact[cell].winner for cell in among or exact} == {advice.winner}


@compiled
def test_a_proof_beats_a_longer_search_and_idle_defences(reached):
    for trial in range(40):
        position = random_position(10, 10, 5, moves=8 + trial % 9)
        [best] = evaluate(position, nodes=3000, seed=trial)
        reached(best.winner)
        for is_idle in (False, True) if best.winner else ():
            game, moves = position.play(best.move), 1
            while game.winner() == "-":
                is_free = is_idle and moves < 3 and game.to_move != best.winner
                cell = best_move(game, nodes=30_000, seed=trial)
                game = game.play(game.open_slots()[trial] if is_free else cell)
                moves += 1
            assert game.winner() == best.winner


@compiled
def test_a_long_win_is_proved_with_its_line():
    [best] = evaluate(WON_BY_O, nodes=200_000, seed=1)
    assert (best.winner, best.chance) == ("O", 1)
    assert end_of(best, WON_BY_O).winner() == "O"
    assert 7 < len(best.line) <= best.moves_left
    [reply] = evaluate(WON_BY_O.play(best.move), nodes=200_000, seed=1)
    assert (reply.winner, reply.chance, reply.moves_left % 2) == ("O", 0, 0)


@compiled
def test_a_line_keeps_to_the_length_that_was_proved():
    """Its table forgets, so part of the way along it first finds a slower win."""
    position = positions_along(GOMOKU, [112, 98, 111, 82, 127, 95, 142, 157])[-1]
    [(best, line)] = Ranking(position, Limit(nodes=1000), 1, new_searcher(1)).best(1)
    assert positions_along(position, line)[-1].winner() == best.winner == "X"
    assert len(line) == best.moves_left == 11


@compiled
def test_no_line_is_longer_than_its_proof(reached):
    for trial in range(300):
        position = random_position(9, 9, 5, moves=14 + trial % 20)
        for candidate in evaluate(position, count=2, nodes=300, seed=trial):
            reached((candidate.moves_left or 0) > 6)
            assert len(candidate.line) <= (candidate.moves_left or math.inf)


def test_on_an_empty_grid_every_candidate_has_room(backend):
    for candidate in evaluate(GOMOKU, count=3, nodes=100, seed=1):
        assert set(divmod(candidate.move, 15)) <= set(range(4, 11))


def test_without_a_proof_there_is_only_a_chance(backend):
    found = evaluate(LEVEL, count=3, nodes=30, seed=1)
    assert len({candidate.move for candidate in found}) == 3
    assert [c.chance for c in found] == sorted((c.chance for c in found), reverse=True)
    for candidate in found:
        assert (candidate.winner, candidate.moves_left) == (None, None)
        assert 0.05 < candidate.chance < 0.95
        assert end_of(candidate, LEVEL).marks.count("-") == 225 - 4 - 8


@compiled
@pytest.mark.parametrize(
    "shape",
    [(3, 3, 3), (5, 5, 4), (8, 8, 5), (9, 9, 3), (15, 15, 5), (3, 30, 7)],
    ids=str,
)
def test_best_move_is_the_first_candidate(shape):
    cells = shape[0] * shape[1]
    for moves in (0, 1, 4, 7, cells // 3, cells - 1):
        position = random_position(*shape, moves)
        [best] = evaluate(position, nodes=500, seed=moves)
        assert best.move == best_move(position, nodes=500, seed=moves)
        assert best.move == best_move(position, nodes=500, seed=moves)
        assert 0 <= best.chance <= 1
        found = evaluate(position, count=10**6, nodes=500, seed=moves)
        assert sorted(c.move for c in found) == position.open_slots()
        assert found[0].move == best.move or found[0].chance > best.chance


@compiled
@pytest.mark.parametrize("shape", [(4, 5, 4), (7, 7, 5), (9, 9, 4), (9, 9, 5)], ids=str)
def test_backends_agree(on_both, shape):
    position = random_position(*shape, moves=7)
    pure, native = on_both(lambda: evaluate(position, count=2, nodes=150, seed=1))
    assert pure == native


@compiled
@pytest.mark.parametrize("nodes", [1, 10, 40])
@pytest.mark.parametrize("moves", [0, 1, 2])
@pytest.mark.parametrize("shape", [(3, 4, 3), (5, 5, 4), (9, 9, 5)], ids=str)
def test_backends_agree_from_the_start_on_few_nodes(on_both, shape, moves, nodes):
    """A search that has nodes to spare hides a difference in where it begins."""

    def answers():
        return (
            best_move(position, nodes=nodes, seed=1),
            evaluate(position, count=3, nodes=nodes, seed=2),
            review([position.open_slots()[5]], position, nodes=nodes),
        )

    position = random_position(*shape, moves)
    pure, native = on_both(answers)
    assert pure == native


@compiled
def test_backends_agree_on_a_loss_that_needs_every_defence_tried(on_both):
    position = Position.parse("-----/-X---/--X--/-----/O----/-----", k=4)
    search = lambda: searched(position, Limit(nodes=2000), 1, new_searcher(999))  # noqa: E731
    pure, native = on_both(search)
    assert pure == native
    assert pure.winner == solve(position).winner == "X"


def test_the_mirror_shares_out_a_clock_of_nodes(use_kernels, monkeypatch):
    use_kernels("python")
    monkeypatch.setattr("time.monotonic", clock := count().__next__)
    assert len(evaluate(Position.empty(9, k=5).play(40), count=3, seconds=400)) == 3
    assert 300 < clock() < 420


def test_it_stops_by_the_clock(backend):
    start, cpu = time.perf_counter(), time.thread_time()
    assert len(evaluate(GOMOKU.play(112), count=3, seconds=0.3)) == 3
    assert time.perf_counter() - start > 0.2
    assert time.thread_time() - cpu < 1


def test_ctrl_c():
    interrupt("naughts.evaluate(naughts.Position.empty(30, k=6), count=99, seconds=99)")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"position": None}, TypeError, "must be a Position"),
        ({"count": 0}, ValueError, "count"),
        ({"count": "3"}, TypeError, "count"),
        ({"seconds": math.inf}, ValueError, "seconds"),
        ({"nodes": 0}, ValueError, "nodes"),
        ({"nodes": 1.5}, TypeError, "nodes"),
        ({"seed": "1"}, TypeError, "seed"),
    ],
)
def test_bad_arguments(arguments, error, cause):
    with pytest.raises(error, match=cause):
        evaluate(**{"position": Position.empty()} | arguments)
