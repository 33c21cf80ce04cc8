"""The script that apart.py runs. Its arguments are the game's sys.path."""

import os
import pickle
import sys
import threading


def leave_with_the_game() -> None:
    os.read(0, 1)  # This returns when the pipe closes, even at a SIGKILL.
    os._exit(1)


if __name__ == "__main__":
    sys.path[:] = sys.argv[1:]
    question = pickle.load(sys.stdin.buffer)
    threading.Thread(target=leave_with_the_game, daemon=True).start()
    sys.stdout.buffer.write(pickle.dumps(question()))
    sys.stdout.flush()
    os._exit(0)
