import random
import re
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from unittest.mock import Mock, patch

import pytest

import naughts
import reference
from helpers import PATIENCE, interrupt, python
from naughts import hw5
from naughts._pure.assignment import random_play as mirror
from naughts._pure.assignment.in_bulk import wins_from

MOVE_ORDERS = 362_880


@pytest.fixture(params=[hw5, mirror, pytest.param(naughts, marks=pytest.mark.compiled)])
def library(request):
    """The two functions: as written to be read, as mirrored and as compiled."""
    return request.param


def report(x_wins, o_wins, draws):
    return f"X wins: {x_wins}\nO wins: {o_wins}\nDraws: {draws}\n"


def report_of(numbers):
    games = reference.classic_games()
    results = Counter(games[number][0] for number in numbers)
    return report(results["X"], results["O"], results["D"])


def test_the_reference_gives_the_known_counts():
    assert report_of(range(MOVE_ORDERS)) == report(212_256, 104_544, 46_080)


@pytest.mark.parametrize(
    ("module", "step"),
    [(mirror, 1), (hw5, 37), pytest.param(hw5, 1, marks=pytest.mark.slow)],
)
def test_every_move_order_in_python(monkeypatch, module, step):
    numbers = iter(range(0, MOVE_ORDERS, step))
    monkeypatch.setattr(random, "randrange", lambda stop: next(numbers))
    for result, _ in reference.classic_games()[::step]:
        assert module.tic_tac_toe() == result


def test_the_quick_loop_leaves_the_counts_and_the_state_that_hw5_does(capsys):
    for n in [*range(60), 3999, 4000, 4001, 12_000]:
        seen = []
        for library in (hw5, mirror):
            random.seed(n)
            library.play_games(n)
            seen.append((capsys.readouterr().out, random.getstate()))
        assert seen[0] == seen[1]


def untempered(word):
    """The state word from which MT19937 puts out this one."""
    word ^= word >> 18
    word ^= word << 15 & 0xEFC60000
    state = word
    for _ in range(4):
        state = word ^ (state << 7 & 0x9D2C5680)
    return state ^ state >> 11 ^ state >> 22


def queue_up(outputs):
    """Make up to 624 words the next that `random` puts out."""
    padding = 624 - len(outputs)
    random.setstate((3, (*[1] * padding, *map(untempered, outputs), padding), None))


@cache
def numbers_by_ending():
    numbers = defaultdict(list)
    for number, ending in enumerate(reference.classic_games()):
        numbers[ending].append(number)
    return numbers


def test_every_move_order_through_each_kernel(simd, capsys):
    for (result, _), numbers in numbers_by_ending().items():
        for start in range(0, len(numbers), 624):
            batch = numbers[start : start + 624]
            queue_up([number << 13 for number in batch])
            state = random.getstate()
            assert {naughts.tic_tac_toe() for _ in batch} == {result}
            random.setstate(state)
            naughts.play_games(len(batch))
            assert capsys.readouterr().out == report_of(batch)


def as_bytes(outputs):
    return b"".join(output.to_bytes(4, "little") for output in outputs)


def test_every_move_order_in_bulk():
    for (result, length), numbers in numbers_by_ending().items():
        wins = [0] * 10
        wins[0 if result == "D" else length] = len(numbers)
        outputs = (number << 13 | random.getrandbits(13) for number in numbers)
        assert wins_from(as_bytes(outputs)) == wins


def test_every_rejected_draw_in_bulk():
    """Between them are games that X wins on move 5, which they must not disturb."""
    rejected = range(MOVE_ORDERS, 2**19)
    outputs = (n << 13 | 0x1FFF for draw in rejected for n in (draw, 522))
    assert wins_from(as_bytes(outputs)) == [0] * 5 + [len(rejected)] + [0] * 4


@pytest.mark.slow
def test_every_draw_is_kept_or_rejected_as_randrange_would(simd, capsys):
    outputs = [draw << 13 | random.getrandbits(13) for draw in range(2**19)]
    outputs += range(MOVE_ORDERS - 2 << 13, MOVE_ORDERS + 2 << 13)  # All at the edge.
    random.shuffle(outputs)
    for start in range(0, len(outputs), 624):
        queue_up(batch := outputs[start : start + 624])
        kept = [output >> 13 for output in batch if output >> 13 < MOVE_ORDERS]
        naughts.play_games(len(kept))
        assert capsys.readouterr().out == report_of(kept)


@pytest.mark.parametrize(
    ("seed", "counts"),
    [(0, (5844, 2855, 1301)), (1, (5833, 2907, 1260)), (2026, (5762, 2970, 1268))],
)
def test_the_stream_is_a_promise(library, capsys, seed, counts):
    random.seed(seed)
    assert library.play_games(n=10_000) is None
    assert capsys.readouterr().out == report(*counts)


def test_single_games_follow_the_stream(library):
    twin = random.Random(0)
    for _ in range(2000):
        result, _ = reference.classic_games()[twin.randrange(MOVE_ORDERS)]
        assert library.tic_tac_toe() == result
    assert random.getstate() == twin.getstate()


def test_every_small_count_leaves_the_mirrors_state(simd, capsys):
    random.gauss(0, 1)  # Leaves a spare value in the state, which must survive.
    for n in [*range(500), 767, 768, 3071, 3072, 3073, 6144, 6145, 20_000]:
        before, seen = random.getstate(), []
        for library in (mirror, naughts):
            random.setstate(before)
            library.play_games(n)
            seen.append((capsys.readouterr().out, random.getstate()))
        assert seen[0] == seen[1]


def test_a_run_of_several_chunks_is_the_sum_of_its_parts(simd, capsys):
    naughts.play_games(9_000_000)
    whole, state = capsys.readouterr().out, random.getstate()
    random.seed(0)
    for _ in range(9):
        naughts.play_games(1_000_000)
    assert report(*totals(capsys.readouterr().out)) == whole
    assert random.getstate() == state


def totals(output):
    counts = [int(count) for count in re.findall(r"\d+", output)]
    return [sum(counts[result::3]) for result in range(3)]


@pytest.mark.compiled
@pytest.mark.slow
def test_counts_beyond_32_bits(capsys):
    games = 7_400_000_000
    naughts.play_games(games)
    counts = totals(capsys.readouterr().out)
    assert sum(counts) == games
    assert counts[0] > 2**32
    assert counts[0] / games == pytest.approx(737 / 1260, abs=3e-5)


def test_threads_never_play_the_same_games(library, capsys):
    def play(games):
        together.wait(PATIENCE)
        library.play_games(games)

    games = {hw5: 2000, mirror: 200_000, naughts: 10_000_000}[library]
    together = threading.Barrier(3)
    library.play_games(3 * games)
    alone, state = totals(capsys.readouterr().out), random.getstate()
    random.seed(0)
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(play, [games] * 3))
    assert totals(capsys.readouterr().out) == alone
    assert random.getstate() == state


@pytest.mark.compiled
def test_short_runs_and_single_games_on_many_threads_lose_no_draw(monkeypatch):
    def play(thread):
        together.wait(PATIENCE)
        for _ in range(3000):
            if thread:
                naughts.play_games(100)
            else:
                naughts.tic_tac_toe()

    monkeypatch.setattr("sys.stdout", None)
    together = threading.Barrier(4)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(play, range(4)))
    state = random.getstate()
    random.seed(0)
    naughts.play_games(3000 * 301)
    assert random.getstate() == state


@pytest.mark.compiled
def test_other_threads_run_and_their_draws_are_not_replayed(switch_interval, capsys):
    def play_until_the_other_has_drawn():
        while draws < 20 and time.monotonic() < deadline:
            naughts.play_games(1_000_000)

    switch_interval(10 * PATIENCE)  # So only the kernel can give up the GIL.
    draws, deadline = 0, time.monotonic() + PATIENCE
    player = threading.Thread(target=play_until_the_other_has_drawn)
    player.start()
    while player.is_alive():
        random.randrange(MOVE_ORDERS)  # Takes from the stream just what a game does.
        draws += 1
        player.join(0.001)
    assert draws >= 20

    games, state = sum(totals(capsys.readouterr().out)), random.getstate()
    random.seed(0)
    naughts.play_games(games + draws)
    assert random.getstate() == state


class Backwards(random.Random):
    def randrange(self, stop):
        return stop - 1 - super().randrange(stop)


class OwnBits(random.Random):
    def getrandbits(self, bits):
        return super().getrandbits(bits) // 2


@pytest.mark.compiled
@pytest.mark.parametrize(
    ("target", "make"),
    [
        ("random.randrange", lambda: lambda stop: 522),
        ("random.randrange", lambda: Mock(side_effect=range(0, MOVE_ORDERS, 83))),
        ("random.randrange", lambda: random.Random(5).randrange),
        ("random.randrange", lambda: Backwards(5).randrange),
        ("random.randrange", lambda: OwnBits(5).randrange),
        ("random.Random.getrandbits", lambda: lambda self, bits: 522),
        ("random.getrandbits", lambda: lambda bits: 522),
    ],
)
def test_the_backends_follow_a_patched_random_alike(capsys, target, make):
    seen = []  # The games are enough for the mirror to play in bulk, if it may.
    for library in (hw5, mirror, naughts):
        random.seed(0)
        with patch(target, make()):
            results = [library.tic_tac_toe() for _ in range(100)]
            library.play_games(4000)
        seen.append((results, capsys.readouterr().out, random.getstate()))
    assert seen[0] == seen[1] == seen[2]


@pytest.mark.compiled
@pytest.mark.parametrize(
    "prelude",
    [
        "import naughts",
        "import naughts; importlib.reload(random)",
        "with patch('random.randrange'), patch('random.getrandbits'): import naughts",
    ],
)
def test_the_kernels_play_on_todays_random_without_the_mirror(prelude):
    script = (
        f"import importlib, random\nfrom unittest.mock import patch\n{prelude}\n"
        "from naughts._pure.assignment import random_play as mirror\n"
        "del mirror.tic_tac_toe, mirror.play_games\n"
        "random.seed(1); naughts.play_games(10_000)\n"
        "print(naughts.tic_tac_toe(), random.getrandbits(32))"
    )
    assert python("-c", script).stdout == report(5833, 2907, 1260) + "D 3600951791\n"


def test_ctrl_c():
    interrupt("naughts.play_games(10**30)")


def test_zero_and_integer_likes(library, capsys):
    class Zero:
        def __index__(self):
            return 0

    library.play_games(0)
    library.play_games(Zero())
    assert capsys.readouterr().out == 2 * report(0, 0, 0)


@pytest.mark.parametrize(
    ("n", "error", "message"),
    [
        (-1, ValueError, "negative"),
        (-(10**30), ValueError, "negative"),
        (1e3, TypeError, "not float"),
        ("3", TypeError, "not str"),
        (None, TypeError, "not NoneType"),
    ],
)
def test_bad_counts(library, capsys, n, error, message):
    with pytest.raises(error, match=message):
        library.play_games(n)
    assert capsys.readouterr().out == ""
