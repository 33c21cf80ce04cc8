"""The bit-sliced kernel and its mirror. test_simulation.py checks their odds."""

import random
from collections import Counter
from itertools import islice

import pytest

import reference
from helpers import random_position, twin_of
from naughts._backend import kernels
from naughts._pure.core import sfc64, sliced
from naughts._pure.simulation import bisection as mirror


def play(position, games, block_size=10**6, first_block=0):
    rules = position, "bisection", (0, 0), 2**64 - 1
    return kernels.simulation.play_blocks(*rules, first_block, block_size, games)


@pytest.mark.compiled
def test_backends_and_instruction_sets_agree_on_any_position(everywhere, reached):
    for _ in range(150):
        rows, cols = random.randint(3, 9), random.randint(3, 9)
        k = random.randint(3, max(rows, cols))
        position = random_position(rows, cols, k, random.randrange(rows * cols))
        games, block_size = random.randint(1, 1500), random.randint(400, 1500)
        pure, *compiled = everywhere(play, position, games, block_size, 2**63)
        assert all(wins == pure for wins in compiled), position
        reached(0 < sum(pure) < games)


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("shape", "moves", "games"),
    [
        ((6, 6, 4), 0, 20_000), ((15, 15, 5), 1, 2_000), ((3, 64, 7), 9, 600),
        ((64, 3, 3), 0, 600), ((20, 20, 10), 0, 600), ((64, 64, 5), 0, 70),
    ],
    ids=str,
)  # fmt: skip
def test_they_agree_on_large_grids(everywhere, shape, moves, games):
    pure, *compiled = everywhere(play, random_position(*shape, moves), games)
    assert sum(pure)
    assert all(wins == pure for wins in compiled)


def test_each_game_adds_to_the_one_before(backend):
    """So any number of games is played exactly, wherever a batch ends."""
    position = random_position(5, 5, 3, moves=0)  # It cannot be drawn.
    counts = range(1, 1100) if backend == "cython" else range(1, 130)
    before = [0] * 26
    for games in counts:
        wins = play(position, games)
        added = sorted(a - b for a, b in zip(wins, before, strict=True))
        assert added == [0] * 25 + [1]
        before = wins


def test_blocks_differ_and_add_up(backend):
    position = random_position(6, 6, 4, moves=3)
    blocks = [play(position, 700, 700, block) for block in range(3)]
    assert len(set(map(tuple, blocks))) == 3
    assert play(position, 2100, 700) == [sum(won) for won in zip(*blocks, strict=True)]


@pytest.mark.parametrize(
    ("shape", "moves"), [((3, 3, 3), 2), ((4, 7, 4), 3), ((7, 3, 5), 0)], ids=str
)
def test_the_mirror_finds_the_ends_of_real_games(monkeypatch, shape, moves):
    """Put each game's cells in the order that its rounds imply, and play it naively."""

    def begin_and_record(side, dealt, playing):
        begin(side, dealt, playing)
        batch.append((playing, dealt, []))
        side.rounds = batch[-1][2]

    def redraw_and_record(side, flips):
        redraw(side, flips)
        side.rounds.append(side._marked)

    batch, begin, redraw = [], mirror._Side.begin, mirror._Side.redraw
    monkeypatch.setattr(mirror._Side, "begin", begin_and_record)
    monkeypatch.setattr(mirror._Side, "redraw", redraw_and_record)
    monkeypatch.setattr(kernels, "simulation", twin_of("simulation", "python"))
    start = random_position(*shape, moves)
    found, cells, wins = play(start, 200), start.open_slots(), Counter()

    def cells_in_order(game, dealt, rounds):
        own = [i for i, bits in enumerate(dealt) if bits >> game & 1]
        own.sort(key=lambda i: [not marked[i] >> game & 1 for marked in rounds])
        return (cells[i] for i in own)

    playing = batch[0][0]
    assert (len(batch), playing.bit_count()) == (2, 200)
    for game in (game for game in range(playing.bit_length()) if playing >> game & 1):
        turns = [cells_in_order(game, dealt, rounds) for _, dealt, rounds in batch]
        marks, move = start.marks, 0
        while (result := reference.winner(marks, *shape)) == "-":
            marks, move = reference.children(marks)[next(turns[move % 2])], move + 1
        wins[move] += result != "D"
    assert found == [wins[move] for move in range(len(cells) + 1)]


def test_each_group_has_its_own_sfc64():
    """The known words are from NumPy's SFC64, with its state set to these seeds."""
    groups = range(5, 10)
    words = [
        [bits >> 64 * i & 2**64 - 1 for i in range(len(groups))]
        for bits in islice(sfc64.draws(2**64 - 1, 3, groups), 100)
    ]
    assert (words[0][0], words[99][3]) == (0x5AF8294579BD0B39, 0x9B1B562985B82D7D)
    assert len({word for row in words for word in row}) == 500


@pytest.mark.parametrize("count", [1, 2, 3, 8, 37])
def test_sliced_counting(count):
    bits, half = [random.getrandbits(500) for _ in range(count)], (count + 1) // 2
    digits = sliced.add_up(bits)
    unequal, above = sliced.compare(digits, half, 2**500 - 1)
    for game in range(500):
        total = sum(cell >> game & 1 for cell in bits)
        assert sum((d >> game & 1) << place for place, d in enumerate(digits)) == total
        assert (unequal >> game & 1, above >> game & 1) == (total != half, total > half)
