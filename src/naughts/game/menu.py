"""The introduction, the menu and the score, around one game after another."""

from collections import Counter

from naughts._match import Match
from naughts._match.plan import Plan
from naughts._quoting import printable
from naughts._terminal import wording
from naughts._terminal.console import WARNING, Screen, ask, say, until_valid
from naughts._terminal.parsing import (
    QUITTING,
    move_forms,
    parse_choice,
    parse_size,
    size_forms,
    tidy,
    usual_size,
)
from naughts._terminal.resuming import resume_command, show_resume_command
from naughts._terminal.reviewing import review
from naughts.game._board import Board, board_of, match_of
from naughts.game._player import Player
from naughts.game._state import GameState
from naughts.position import Position

__all__: list[str] = []

INTRODUCTION = """\
Take turns to mark the grid. The first to make a line wins.
During a game you can also type undo, redo, moves, hint, analyse, review,
resign, help or quit, or computer to let the computer take over the side to move.
For a weaker opponent, add a level from 1 to 10, as in: computer 3
To play with the mouse or the arrow keys, start with --full-screen."""

_LARGE = 7  # With sides this long, three in a row is hardly a game.


class Menu:
    def __init__(self, plan: Plan) -> None:
        self._plan, self._next = plan, plan.first
        self._game = GameState(Player("X"), Player("O"))
        self._board: Board | None = None  # Of the latest game.
        self._score: Counter[str] = Counter()
        self._has_offered_five = False
        plan.saver.warn = lambda message: say(printable(message), WARNING)

    def run(self) -> None:
        say("Noughts and crosses", "bold")
        say(INTRODUCTION)
        if self._plan.is_resumed and (match := self._next_match()):
            say()
            if self._plan.notice:
                say(self._plan.notice, WARNING)
            self._begin(match)
        while True:
            say("\n1. Begin the game\n2. Quit the game")
            if (choice := until_valid(self._ask_choice)) == "quit":
                say("Goodbye!")
                return
            if choice == "undo":
                self._play()
                continue
            say("The game has begun", "bold")
            if match := self._next_match():
                self._begin(match)

    def _ask_choice(self) -> str:
        """Return 'begin' or 'quit', or 'undo' once the last game has gone back."""
        while True:
            word = tidy(typed := ask("Your choice: "))
            if not (self._board and word in ("moves", "review", "undo")):
                return parse_choice(typed)
            match = match_of(self._board)
            result = match.result if match.is_over else "-"
            if word == "moves":
                say(wording.moves(match))
            elif word == "review":
                review(match)
            elif match.undo():
                self._score[result] -= 1
                return word
            else:
                say(wording.nothing_to(word), WARNING)

    def _next_match(self) -> Match | None:
        match, self._next = self._next, None
        if not match and (start := self._plan.size or until_valid(self._ask_size)):
            return self._plan.new_match(start)
        return match

    def _ask_size(self) -> Position | None:
        k, times = self._plan.k, "x" if Screen().options.ascii_only else "×"
        say(f"Sizes are rows {times} columns: {size_forms(k, times)}.")
        typed = ask(f"Grid size (Enter for {usual_size(k)}): ")
        if tidy(typed) in QUITTING:
            return None
        return parse_size(typed, k)

    def _begin(self, given: Match) -> None:
        self._board = board_of(given)
        self._plan.saver.follow(match_of(self._board))
        self._play()

    def _play(self) -> None:
        assert self._board
        match = match_of(self._board)
        try:
            self._explain(match.position)
            result = self._game.game_loop(self._board)
        finally:  # Also at Ctrl-C and the end of input, so that no game is lost.
            if not match.is_over:
                show_resume_command(resume_command(match, self._plan.saver.save()))
        if result != "-":
            self._score[result] += 1
            x_wins, o_wins, draws = (self._score[key] for key in "XOD")
            say(f"Score: X {x_wins}, O {o_wins}, draws {draws}")
            if match.moves:
                say(
                    "Type review to see the mistakes, or undo to go back into the game."
                )

    def _explain(self, grid: Position) -> None:
        say(f"{grid.k} in a row wins. Type {move_forms(grid)}.")
        is_large = min(grid.rows, grid.cols) >= _LARGE
        if grid.k == 3 and is_large and not self._has_offered_five:
            self._has_offered_five = True
            size = f"{grid.rows}x{grid.cols} k=5"
            say(f"For five in a row, give the size as {size}, or start with --k 5.")
