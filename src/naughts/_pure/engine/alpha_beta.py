"""The engine's search: alpha-beta, which looks deepest along forcing lines.

A score is for the side to move. A depth is in eighths of a move, so that a move which
leaves few replies can cost less than a whole one. A move that is unlikely to be best
has a further cut in depth: a late move reduction. The numbers were tuned in matches.
"""

from collections import Counter
from typing import NamedTuple

from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import FORKS, PRESSES, THREATENS, WINS
from naughts._pure.engine.threat_search import vcf

WIN = 30_000  # Less the moves that it takes.
SURE = 29_000  # A score beyond this is a win or a loss that the search has seen.
MOVE = 8
_MAX_PLY = 64
_MAX_VCF = 12
_MAX_ESTIMATE = 20_000
_TEMPO = 115  # What it is worth to have the move.
_AT_LEAST, _AT_MOST = 1, 2


class _Entry(NamedTuple):
    hash: int
    score: int  # With a win's moves counted from this position.
    bounds: int
    depth: int
    move: int | None


class Search:
    def __init__(self, grid: Grid, slots: int) -> None:
        self._grid, self._slots = grid, slots
        self._table: dict[int, _Entry] = {}
        self._killers: dict[int, int] = {}  # The move that last refuted, at each ply.
        self._history: Counter[tuple[int, int]] = Counter()  # By side and cell.

    def improve(self, moves: list[int]) -> None:
        """Iterative deepening: search ever deeper, and keep the best move in front."""
        for depth in range(0, (_MAX_PLY - 1) * MOVE, MOVE):
            alpha = self._try(moves[0], depth, 0, -WIN, WIN, True)
            for tried in range(1, len(moves)):
                move, cut = moves[tried], _log2(tried + 1) // 4
                if self._try(move, depth, cut, alpha, alpha + 1, False) > alpha:
                    moves.insert(0, moves.pop(tried))  # Now, in case time runs out.
                    alpha = max(alpha, self._try(move, depth, 0, alpha, WIN, True))
            if abs(alpha) > SURE:
                return

    def _try(
        self, move: int, depth: int, cut: int, alpha: int, beta: int, is_first: bool
    ) -> int:
        """Principal variation search: a later move must pass cheaper tests first."""
        with self._grid.trying(move):
            if not is_first:
                score = -self._score(depth - cut, -alpha - 1, -alpha)
                if score > alpha and cut and depth > 0:
                    score = -self._score(depth, -alpha - 1, -alpha)
                if not alpha < score < beta:
                    return score
            return -self._score(depth, -beta, -alpha)

    def _score(self, depth: int, alpha: int, beta: int) -> int:
        grid = self._grid
        ply = len(grid.moves)
        if grid.mine(WINS):
            return WIN - ply - 1
        if len(grid.theirs(WINS)) > 1:
            return ply + 2 - WIN
        if not grid.open_count:
            return 0
        estimate = grid.score[grid.mover] + _TEMPO
        estimate = max(-_MAX_ESTIMATE, min(estimate, _MAX_ESTIMATE))
        if ply >= _MAX_PLY:
            return estimate
        if grid.theirs(WINS):
            return self._try(min(grid.theirs(WINS)), depth, 0, alpha, beta, True)
        if grid.mine(FORKS):
            return WIN - ply - 3
        if alpha >= WIN - ply - 5:  # Mate distance pruning: nothing here is quicker.
            return alpha

        pressed = bool(grid.theirs(FORKS))  # Too unsettled to stop at.
        if depth <= (-6 if pressed else 0):  # Quiescence.
            moves = 0 if estimate >= beta else vcf(grid, _MAX_VCF)
            return WIN - ply - moves if moves else estimate
        entry = self._table.get(grid.hash % self._slots)
        favourite = None
        if entry and entry.hash == grid.hash:
            score, favourite = _sooner(entry.score, -ply), entry.move
            is_deep_enough = entry.depth >= depth or _is_proved(score, entry.bounds)
            if is_deep_enough and _settles(score, entry.bounds, alpha, beta):
                return score
        is_test = beta == alpha + 1 and abs(beta) < SURE
        if is_test and not pressed and estimate - 40 - 7 * depth >= beta:
            return estimate  # Futility pruning: it is too far ahead to fall back.
        if favourite is None and depth >= MOVE:  # The order of moves will be poor.
            depth -= 6

        score, move = self._best(depth, alpha, beta, favourite)
        bounds = (score > alpha) * _AT_LEAST | (score < beta) * _AT_MOST
        entry = _Entry(grid.hash, _sooner(score, ply), bounds, depth, move)
        self._table[grid.hash % self._slots] = entry
        return score

    def _best(
        self, depth: int, alpha: int, beta: int, favourite: int | None
    ) -> tuple[int, int | None]:
        grid = self._grid
        pressed = bool(grid.theirs(FORKS))
        moves = self._in_order(grid.sensible_moves(), favourite)
        if not moves:
            return len(grid.moves) + 4 - WIN if pressed else 0, None
        best = -WIN
        for tried, move in enumerate(moves):
            threatens = move in grid.mine(THREATENS)
            delays = pressed and move not in grid.theirs(THREATENS)
            if best > -SURE:  # Only a side that is not yet lost may overlook a move.
                if not pressed and tried >= 2 + 3 * depth // MOVE:
                    break
                if delays and move not in grid.mine(PRESSES):
                    continue
            if pressed:
                cost, cut = MOVE if delays else 4, 3
            else:
                cost = 6 if threatens else MOVE
                cut = _log2(tried + 1) * (1 + _log2(depth // MOVE + 1) // 8) // 16
            score = self._try(move, depth - cost, cut, alpha, beta, not tried)
            best = max(best, score)
            if score > alpha:
                alpha, favourite = score, move
            if score >= beta:
                self._learn(move, moves[:tried], depth)
                break
        return best, favourite

    def _in_order(self, moves: set[int], favourite: int | None) -> list[int]:
        grid = self._grid
        killer = self._killers.get(len(grid.moves))

        def merit(move: int) -> tuple[bool, int, int]:
            promise = grid.promise(move) + (3 * self._history[grid.mover, move] >> 4)
            promise += 180 * (move == killer)
            if len(grid.moves) > 1 and grid.direction(move, grid.moves[-2]) is not None:
                promise += 110  # It builds on the side's last move.
            return move == favourite, promise, grid.luck(move)

        return sorted(moves, key=merit, reverse=True)

    def _learn(self, refutation: int, failures: list[int], depth: int) -> None:
        """Move each one's history part of the way to the most, or to the least."""
        self._killers[len(self._grid.moves)] = refutation
        share = min(max(depth, 1), 64)
        for move in (refutation, *failures):
            key = self._grid.mover, move
            goal = 1024 if move == refutation else -1024
            self._history[key] += (goal - self._history[key]) * share >> 8


def _sooner(score: int, moves: int) -> int:
    """The score, if its win or loss came this many moves sooner."""
    return score + moves * ((score > SURE) - (score < -SURE))


def _settles(score: int, bounds: int, alpha: int, beta: int) -> bool:
    """Whether it is exact, or a bound that is outside the window anyway."""
    if bounds == _AT_LEAST:
        return score >= beta
    return score <= alpha if bounds == _AT_MOST else True


def _is_proved(score: int, bounds: int) -> bool:
    """Whether a deeper search would find the same win or loss."""
    return abs(score) > SURE and bool(bounds & (_AT_LEAST if score > 0 else _AT_MOST))


def _log2(number: int) -> int:
    """In sixteenths, and straight between powers of two."""
    whole = number.bit_length() - 1
    return 16 * whole + (16 * number >> whole) - 16
