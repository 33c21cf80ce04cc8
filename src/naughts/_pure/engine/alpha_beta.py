"""The engine's search: alpha-beta, which looks deepest along the likeliest lines.

A score is for the side to move. A depth is in parts of a move, so that a move which
leaves few replies can cost less than a whole one. parameters.py has the units.

A score beyond SURE is a proof, so every defence must have been tried. A side that loses
with every move that it tries, but has others untried, scores exactly -SURE.
"""

from collections import Counter
from collections.abc import Iterator

from naughts._pure.engine.network import Network, log2
from naughts._pure.engine.patterns import Grid
from naughts._pure.engine.shapes import FORKS, PROMISES, THREATENS, WINS
from naughts._pure.engine.table import AT_LEAST, AT_MOST, MOVE, Table, is_proved, sooner
from naughts._pure.engine.threat_search import SHORT, vcf
from naughts._shared.parameters import SURE, WIN, Margins

_MAX_PLY = 64
_HASTENING = 6  # Deeper searches that look for a quicker win. More seldom find one.
_MAX_HISTORY = 1024
_MAX_SHARE = _MAX_HISTORY // 4  # Of a history, that one result may decide.
_RATIO = 64  # What a margin that is a ratio is out of.


class Search:
    """`move` and `score` are always the best so far, in case the budget runs out.

    The first move is one of `among`, unless that is empty.
    """

    move: int
    score: int

    def __init__(
        self,
        grid: Grid,
        network: Network,
        margins: Margins,
        table: Table,
        among: set[int],
    ) -> None:
        self._grid, self._network, self._among = grid, network, among
        self._margins, self._table = margins, table
        self._killers: dict[int, int] = {}  # The move that last refuted, at each ply.
        self._history: Counter[tuple[int, int, bool]] = Counter()

    def recall(self, cells: set[int]) -> None:
        """Take the table's move if it is one of these, and any proof that it wins."""
        if (entry := self._table.find(self._grid.hash)) and entry.move in cells:
            self.move = entry.move
            if entry.score > 0 and is_proved(entry.score, entry.bounds):
                self.score = entry.score

    def deepen(self, hidden: list[int]) -> None:
        """Iterative deepening: each search finds the order of moves for the next."""
        margins = self._margins
        for plies in range(1, _MAX_PLY):
            if abs(self.score) > SURE:
                break
            width = margins.aspiration if plies >= margins.aspiration_start else 2 * WIN
            self.score = self._aspire(plies * MOVE, width, hidden)
            self.keep_root(AT_LEAST | AT_MOST, plies * MOVE)
        for more in range(_HASTENING):
            if SURE < self.score < WIN - 2 * SHORT - 1:
                self._best((plies + more) * MOVE, self.score, WIN, self.move, hidden)
                self.keep_root(AT_LEAST, plies * MOVE)

    def keep_root(self, bounds: int, depth: int) -> None:
        """For a search of the position before this one, as in a review."""
        if not self._among:
            self._table.keep(self._grid.hash, self.score, bounds, depth, self.move)

    def _aspire(self, depth: int, width: int, hidden: list[int]) -> int:
        """Aspiration windows: expect about the last score, and widen after a miss."""
        alpha, beta = max(self.score - width, -WIN), min(self.score + width, WIN)
        while True:
            score, _ = self._best(depth, alpha, beta, self.move, hidden)
            width = min(width * self._margins.aspiration_factor, 2 * WIN)
            if score <= alpha:
                alpha = max(score - width, -WIN)
            elif score >= beta:
                beta = min(score + width, WIN)
            else:
                return score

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
        grid, margins = self._grid, self._margins
        ply = len(grid.moves)
        # 1. The rules.
        if grid.mine(WINS):
            return WIN - ply - 1
        if len(grid.theirs(WINS)) > 1:
            return ply + 2 - WIN
        if not grid.open_count:
            return 0
        if ply >= _MAX_PLY:
            return self._network.estimate(self._network.hidden(grid))

        # 2. Forced moves: a block costs no depth, and a fork wins.
        if grid.theirs(WINS):
            return self._try(min(grid.theirs(WINS)), depth, 0, alpha, beta, True)
        if grid.mine(FORKS):
            return WIN - ply - 3

        # 3. Mate distance pruning: no win from here is quicker than one already seen.
        if alpha >= WIN - ply - 5:
            return alpha

        # 4. The transposition table.
        favourite = None
        if entry := self._table.find(grid.hash):
            score, favourite = sooner(entry.score, -ply), entry.move
            is_proof = is_proved(score, entry.bounds)
            if is_proof and alpha < SURE and beta > -SURE:  # Any length will do.
                return score
            is_deep_enough = entry.depth >= depth or is_proof
            if is_deep_enough and _settles(score, entry.bounds, alpha, beta):
                return score

        # 5. Quiescence, by VCF: the network is not taught to see a win by threats.
        hidden = self._network.hidden(grid)
        estimate = self._network.estimate(hidden)
        if estimate < beta and (moves := vcf(grid, self._table)) > 0:
            return WIN - ply - moves
        if depth <= 0:
            return estimate

        # 6. Futility pruning: it is too far ahead to fall back.
        is_test = beta == alpha + 1 and abs(beta) < SURE
        futility = _grown(margins.futility, margins.futility_growth, depth)
        if is_test and not grid.is_pressed and estimate - futility >= beta:
            return estimate

        # 7. Internal iterative reduction: a first visit is a quick one.
        if favourite is None and depth >= MOVE:
            depth -= margins.no_favourite_cut

        # 8. The moves.
        score, move = self._best(depth, alpha, beta, favourite, hidden)
        bounds = (score > alpha) * AT_LEAST | (score < beta) * AT_MOST
        self._table.keep(grid.hash, sooner(score, ply), bounds, depth, move)
        return score

    def _best(
        self,
        depth: int,
        alpha: int,
        beta: int,
        favourite: int | None,
        hidden: list[int],
    ) -> tuple[int, int | None]:
        grid, margins = self._grid, self._margins
        limit = _grown(margins.late_limit, margins.late_limit_growth, depth)
        doublings = log2(max(depth, 0) // MOVE + 1)
        slope = _grown(margins.late_cut, margins.late_cut_growth, doublings)
        share = margins.expected_doubt if beta > alpha + 1 else _RATIO
        best, needs_proof = -WIN, alpha < -SURE
        tried: list[int] = []
        for move, whole_doubt in self._in_order(favourite, hidden, needs_proof):
            doubt = max(whole_doubt, 0) * share // _RATIO
            # Late move pruning, which only a side that is not yet lost may risk.
            if best > -SURE and doubt > limit:
                break
            # Late move reductions.
            left, cut = depth - self._cost(move), slope * doubt // _RATIO
            score = self._try(move, left, cut, alpha, beta, not tried)
            best = max(best, score)
            if score > alpha:
                alpha, favourite = score, move
                if not grid.moves:  # Until all moves are tried, a loss proves nothing.
                    self.move = move
                    self.score = score if score >= -SURE else self.score
            if score >= beta:
                self._learn(move, tried, depth)
                return best, favourite
            tried.append(move)
        if not tried:
            return len(grid.moves) + 4 - WIN if grid.is_pressed else 0, favourite
        if best >= -SURE or grid.is_pressed or (self._among and not grid.moves):
            return best, favourite
        return self._confirm_loss(best, depth) if needs_proof else -SURE, favourite

    def _in_order(
        self, favourite: int | None, hidden: list[int], needs_proof: bool
    ) -> Iterator[tuple[int, int]]:
        """Moves and their doubts. If the table's refutes, the rest are never rated."""
        if favourite is not None:
            yield favourite, 0
        grid = self._grid
        if not grid.moves:
            cells = self._among or grid.sensible_moves()
        elif grid.is_pressed or needs_proof:
            cells = grid.sensible_moves()
        else:  # The other half of the sensible moves is seldom best.
            cells = grid.either(PROMISES) or grid.sensible_moves()
        surprises = self._network.surprises(grid, hidden, cells) if cells else {}
        doubts = {m: surprises[m] - self._bonus(m) for m in cells if m != favourite}
        for move in sorted(doubts, key=lambda m: (doubts[m], -grid.luck(m))):
            yield move, doubts[move]

    def _confirm_loss(self, score: int, depth: int) -> int:
        """Try the cells that do not matter yet: one may stand in the way later."""
        for cell in self._grid.idle_cells():
            score = max(score, self._try(cell, depth, 0, -SURE - 1, -SURE, True))
            if score >= -SURE:
                return -SURE
        return score

    def _cost(self, move: int) -> int:
        """Fractional extensions: a forcing move costs less."""
        grid, margins = self._grid, self._margins
        if grid.is_pressed:
            defends = move in grid.theirs(THREATENS)
            return margins.defence_cost if defends else margins.delay_cost
        threatens = move in grid.mine(THREATENS)
        return margins.threat_cost if threatens else margins.quiet_cost

    def _bonus(self, move: int) -> int:
        """The killer and history heuristics: what refuted elsewhere may do so here."""
        grid, margins = self._grid, self._margins
        is_killer = move == self._killers.get(len(grid.moves))
        history = self._history[move, grid.mover, grid.is_pressed]
        bonus = margins.history_bonus * history // _MAX_HISTORY
        return bonus + margins.killer_bonus * is_killer

    def _learn(self, refutation: int, failures: list[int], depth: int) -> None:
        """Move each one's history part of the way to the most, or to the least."""
        self._killers[len(self._grid.moves)] = refutation
        share = min(self._margins.history_rate * max(depth, 1) // MOVE, _MAX_SHARE)
        for move in (refutation, *failures):
            key = move, self._grid.mover, self._grid.is_pressed
            goal = _MAX_HISTORY if move == refutation else -_MAX_HISTORY
            self._history[key] += (goal - self._history[key]) * share // _MAX_HISTORY


def _grown(margin: int, growth: int, depth: int) -> int:
    return margin + growth * max(depth, 0) // MOVE


def _settles(score: int, bounds: int, alpha: int, beta: int) -> bool:
    """Whether it is exact, or a bound that is outside the window anyway."""
    if bounds == AT_LEAST:
        return score >= beta
    return score <= alpha if bounds == AT_MOST else True
