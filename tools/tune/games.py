"""Play the engine against itself, and keep the games for every later fit.

A run that was stopped goes on from where it was, given the same seed.
"""

import json
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.series.openings import random_opening
from naughts import Position
from naughts._pure.engine.shapes import GOMOKU
from naughts._shared.limit import Limit
from naughts._shared.parameters import WIN
from naughts.opponent import new_searcher
from tools.tune.runs import CLONE, all_cores, command_of, natural, parser_for

FOLDER = CLONE / "games"
# Each side and k, with its share of the games.
GRIDS = {(15, 5): 60, (20, 5): 14, (9, 5): 5, (12, 5): 4, (12, 6): 2, (19, 6): 1}
GRIDS |= {(19, 7): 3, (6, 4): 5, (10, 4): 6}
GAMES_A_FILE = 500  # The most that a run loses when it is stopped.
MAX_MOVES = 90  # Games that last longer are mostly drawn, and slowly.
SLIPS = 0.05  # The share of moves that are second best. A search must judge those too.
# With a high k, careful games are nearly all drawn, and teach nothing of a lead. So in
# this share of such games, this share of the moves is wasted on any open cell.
CARELESS_GAMES, WASTED_MOVES = 0.7, 0.4


class Game(NamedTuple):
    """A turn is the move played, the search's choice, and its score if it had one."""

    side: int
    k: int
    opening: str  # The marks that it began with.
    turns: list[tuple[int, int, int | None]]


def play(nodes: int, seed: str) -> Game:
    """It ends as soon as a short win is seen, or when no cell matters."""
    random, limit = Random(seed), Limit(nodes=nodes)
    [(side, k)] = random.choices(list(GRIDS), list(GRIDS.values()))
    position = random_opening(Position.empty(side, k=k), random)
    searcher = new_searcher(8 * nodes)
    is_careless = k > GOMOKU and random.random() < CARELESS_GAMES
    game = Game(side, k, position.marks, [])
    while position.winner() == "-" and len(game.turns) < MAX_MOVES:
        key = random.getrandbits(64)
        best, length, score = searcher.find_move(position, key, limit)
        if best is None:
            break
        if length:
            game.turns.append((best, best, (WIN - length) * (1 if length % 2 else -1)))
            break
        move = best
        if is_careless and random.random() < WASTED_MOVES:
            move = random.choice(position.open_slots())
        elif score is not None and random.random() < SLIPS:
            others = set(position.open_slots()) - {best}
            move, *_ = searcher.find_move(position, key, limit, others)
        game.turns.append((move, best, score))
        position = position.play(move)
    return game


def play_missing(games: int, nodes: int, seed: int, folder: Path) -> None:
    for first in range(0, games, GAMES_A_FILE):
        last = min(first + GAMES_A_FILE, games)
        file = folder / f"{seed}-{first:07}.jsonl"
        if not file.exists() or len(read(file)) < last - first:
            seeds = [f"{seed}/{number}" for number in range(first, last)]
            with all_cores() as pool:
                played = list(pool.map(partial(play, nodes), seeds))
            lines = [json.dumps(game, separators=(",", ":")) + "\n" for game in played]
            draft = file.with_suffix(".draft")
            draft.write_text("".join(lines), encoding="utf-8")
            draft.replace(file)
            print(f"{last:,} games", flush=True)


def read(file: Path) -> list[Game]:
    lines = file.read_text(encoding="utf-8").splitlines()
    return [Game(*json.loads(line)) for line in lines]


def main() -> None:
    parser = parser_for("games", __doc__)
    parser.add_argument("--games", type=natural, default=100_000)
    parser.add_argument("--nodes", type=natural, default=1_600, help="for each move")
    parser.add_argument("--folder", type=Path, default=FOLDER)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    command = command_of(parser.prog, options, "seed", "nodes")
    note = options.folder / f"{options.seed}.command"
    if note.exists() and (begun := note.read_text(encoding="utf-8")) != command:
        parser.error(f"choose another seed: that run began at commit {begun}")
    note.write_text(command, encoding="utf-8")
    play_missing(options.games, options.nodes, options.seed, options.folder)


if __name__ == "__main__":
    main()
