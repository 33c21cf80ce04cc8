"""The introduction, the menu and the score, around one game after another."""

from collections import Counter
from dataclasses import dataclass, field

from naughts.game._board import Board
from naughts.game._machines import Brain
from naughts.game._parsing import move_forms, parse_choice, parse_size, tidy
from naughts.game._player import Player
from naughts.game._state import GameState
from naughts.game._terminal import ask, has_unicode, say, until_valid
from naughts.position import Position

INTRODUCTION = """\
Take turns to mark the grid. The first to make a line wins.
During a game you can also type undo, hint, help or quit,
or computer to let the computer take over the side to move."""


@dataclass
class Menu:
    players: tuple[Player, Player]
    brain: Brain
    program: str  # What to type to start the game.
    size: Position | None = None  # Answers the size question for every game.
    resumed: Position | None = None  # Where the first game starts.
    default_k: int = 3
    score: Counter[str] = field(default_factory=Counter)

    def run(self) -> None:
        say("Noughts and crosses", "bold")
        say(INTRODUCTION)
        while True:
            say("\n1. Begin the game\n2. Quit the game")
            if until_valid(lambda: parse_choice(ask("Your choice: "))) == "quit":
                say("Goodbye!")
                return
            say("The game has begun", "bold")
            if start := self._next_start():
                self._play(Board(start))

    def _next_start(self) -> Position | None:
        if self.resumed:
            start, self.resumed = self.resumed, None
            return start
        return self.size or until_valid(self._ask_size)

    def _ask_size(self) -> Position | None:
        times = "×" if has_unicode() else "x"
        say(f"Sizes are rows {times} columns: 3, 3x3, 6 X 6, 4{times}6 or 15x15 k=5.")
        typed = ask("Grid size (Enter for 3x3): ")
        if tidy(typed) in ("quit", "q"):
            return None
        return parse_size(typed, self.default_k)

    def _play(self, board: Board) -> None:
        game = GameState(*self.players)
        game._brain = self.brain
        try:
            say(f"{board._grid.k} in a row wins. Type {move_forms(board._grid)}.")
            result = game.game_loop(board)
        finally:  # Also at Ctrl-C and the end of input, so that no game is lost.
            if not Board.check_board(board):
                say(f"To resume this game, run:\n  {self._resume_command(game, board)}")
        if result != "-":
            self.score[result] += 1
            x_wins, o_wins, draws = (self.score[key] for key in "XOD")
            say(f"Score: X {x_wins}, O {o_wins}, draws {draws}")

    def _resume_command(self, game: GameState, board: Board) -> str:
        command = f"{self.program} --position {board._grid} --k {board._grid.k}"
        for side, player in game._players.items():
            if player._kind != "human":
                command += f" --{side.lower()} {player._kind}"
        if self.brain.seconds != Brain.seconds:
            command += f" --think {self.brain.seconds:g}"
        return command
