"""For each request it loads the file afresh, and calls one function many times.

Each top-level statement and each call is a step, and has an answer in JSON. Each
takes a line, and `null` follows the last.
"""

import ast
import codeop
import json
import os
import random
import sys
from collections.abc import Callable
from functools import partial
from threading import Semaphore, Thread
from time import process_time
from typing import Any

from . import FILENAME, MOST_GAMES
from .limits import limit
from .sandbox import confine
from .stand_ins import stand_in
from .steps import Steps
from .watching import Watcher

_seed = random.Random.seed


def seed_all(seed: int) -> None:
    """Even a generator that asks the system for its seed, so that runs agree."""
    seeds = random.Random(f"seeds {seed}")

    def seeded(self: random.Random, a: Any = None, version: int = 2) -> None:
        _seed(self, seeds.getrandbits(64) if a is None else a, version)

    shared = random.seed.__self__  # type: ignore[attr-defined]
    random.Random.seed = seeded  # type: ignore[method-assign]
    vars(random).update(seed=shared.seed, SystemRandom=random.Random)
    random.seed(seed)


def counted(play: Callable[..., Any], steps: Steps) -> Callable[..., Any]:
    """A tic_tac_toe whose results are noted."""
    depth = 0

    def counting(*arguments: object, **keywords: object) -> Any:
        nonlocal depth
        depth += 1
        try:
            result = play(*arguments, **keywords)
        finally:
            depth -= 1
        if not depth:  # A game may recurse.
            letter = result if result in ("X", "O", "D") else "?"
            games = steps.notes["games"] = steps.notes.get("games", "") + letter
            steps.taken += len(games) <= MOST_GAMES  # Each has a whole step's time.
        return result

    return counting


def guarded(judge: Callable[..., Any], steps: Steps, board: list[str]) -> Any:
    """A call of open_slots or winner, with a note if it changes the board."""
    value = judge(given := board[:])
    if given != board:
        steps.notes["left"] = repr(given[: 2 * len(board)])
    return value


def serve(request: dict[str, Any], steps: Steps) -> None:
    sys.stdin = sys.stdout = steps
    steps.began = process_time()
    steps.answer("")  # This shows that Python has started.
    seed_all(request.get("seed", 0))
    compiler = codeop.Compile()  # It remembers a `from __future__`.
    names: dict[str, Any] = {"__name__": "hw5", "__file__": "hw5.py"}

    def load(statement: ast.stmt) -> None:
        module: Any = ast.Module([statement], [])
        exec(compiler(module, FILENAME, "exec"), names)

    statements = ast.parse(request["text"]).body
    for index in request["statements"]:
        steps.take(load, [statements[index]], is_vital=True)

    spelling, name = request["spelling"], request.get("function")
    for other in request["stand_ins"]:
        names[spelling[other]] = stand_in(other, names.get(spelling[other]))
    game = spelling["tic_tac_toe"]
    if name == "play_games" and game in names:
        names[game] = counted(names[game], steps)
    for right, spelt in spelling.items():  # Its callers may spell it either way.
        if spelt in names:
            names.setdefault(right, names[spelt])

    function: Any = names.get(spelling.get(name))
    if request["calls"] and not callable(function):
        steps.stop("missing")
    if name in ("open_slots", "winner"):
        function = partial(guarded, function, steps)
    if request.get("watch"):
        judges = {spelling["winner"], spelling["open_slots"]}
        function = partial(Watcher(judges, steps.notes).play, function)
    for arguments in request["calls"]:
        steps.take(function, arguments)
    steps.answer(None)


def listen(pipe: int, asked: Semaphore) -> None:
    """A byte says that there is a request. The pipe closes even at a SIGKILL."""
    while os.read(pipe, 1):
        asked.release()
    os._exit(1)


def main(requests: str, answers: str, output: str, *limits: str) -> None:
    del sys.path[:2]  # The working folder, and the one that this was found in.
    # Windows could not load a library, such as NumPy, while a thread waits on stdin.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    with open(requests, "rb") as unread, open(answers, "a", newline="") as written:
        steps, asked = Steps(written, int(output)), Semaphore(0)
        confine(partial(steps.stop, "refused"))
        Thread(target=listen, args=[pipe, asked], daemon=True).start()
        limit(steps, *map(int, limits))
        while asked.acquire():
            serve(json.load(unread), steps)


main(*sys.argv[1:])
