"""As much of the Gomocup protocol as a match needs, around a player that has none.

python wrapped.py K FOLDER    the best_move of the naughts that is installed there
python wrapped.py 5           Emacs
"""

import sys

k, *folder = sys.argv[1:]
sys.path[:0] = folder

import naughts  # noqa: E402


def serve(choose) -> None:
    for line in sys.stdin:
        name, *words = line.replace(",", " ").split()
        if name in ("START", "RECTSTART"):
            cols, owners = int(words[0]), [0] * int(words[0]) * int(words[-1])
            print("OK", flush=True)
        elif words[:1] == ["timeout_turn"]:
            seconds = int(words[1]) / 1000
        elif name.isdigit():
            owners[int(words[0]) * cols + int(name)] = int(words[1])
        elif name in ("TURN", "DONE"):
            if words:
                owners[int(words[1]) * cols + int(words[0])] = 2
            marks = "-XO" if owners.count(1) == owners.count(2) else "-OX"
            text = "".join(marks[owner] for owner in owners)
            rows = "/".join(text[at : at + cols] for at in range(0, len(text), cols))
            cell = choose(naughts.Position.parse(rows, k=int(k)), seconds)
            owners[cell] = 1
            print(f"{cell % cols},{cell // cols}", flush=True)


if folder:
    assert naughts.__file__.startswith(folder[0])
    assert naughts.backend_info().name == "cython"
    serve(lambda position, seconds: naughts.best_move(position, seconds=seconds))
else:
    import emacs

    assert k == "5"
    with emacs.player() as player:
        player(naughts.Position.empty(15, k=5))  # To start it before the clock does.
        serve(lambda position, _: player(position))
