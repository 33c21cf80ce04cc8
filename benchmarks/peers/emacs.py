"""The Gomoku player that comes with GNU Emacs. It scores cells, and does not search."""

import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from naughts import Position

# For each line read, of a size and then marks with E for its own: print a row and
# column, from 1. Emacs numbers its own marks 6, and the other side's 1.
_LOOP = """
(progn
  (require 'gomoku)
  (require 'seq)
  (dolist (drawing '(gomoku-init-display gomoku-plot-square))
    (advice-add drawing :override #'ignore))
  (while t
    (let* ((words (split-string (read-string "")))
           (size (string-to-number (car words))))
      (random (cadr words))
      (gomoku-start-game size size)
      (seq-do-indexed
        (lambda (mark cell)
          (unless (eq mark ?-)
            (gomoku-play-move
              (gomoku-xy-to-index (1+ (% cell size)) (1+ (/ cell size)))
              (if (eq mark ?E) 6 1))))
        (cadr words))
      (let ((square (or (gomoku-strongest-square) 0)))
        (princ (format "%d %d\\n"
                       (gomoku-index-to-y square) (gomoku-index-to-x square)))))))
"""


@contextmanager
def player() -> Iterator[Callable[[Position], int]]:
    """Gives a strategy for square grids with k=5."""
    command, pipe = ["emacs", "-Q", "--batch", "--eval", _LOOP], subprocess.PIPE
    with subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, text=True
    ) as emacs:

        def choose(position: Position) -> int:
            marks = position.marks.replace(position.to_move, "E")
            print(position.rows, marks, file=emacs.stdin, flush=True)
            row, col = map(int, emacs.stdout.readline().split())
            if not row:  # It has no preference once no line is possible.
                return position.open_slots()[0]
            return (row - 1) * position.cols + col - 1

        yield choose
