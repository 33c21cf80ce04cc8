"""The introduction, the menu and the score, around one game after another."""

from collections import Counter
from dataclasses import dataclass, field

from naughts._match import HUMAN, Match
from naughts._terminal.console import Screen, ask, say, until_valid
from naughts._terminal.parsing import move_forms, parse_choice, parse_size, tidy
from naughts.game._board import Board, match_of
from naughts.game._player import Player
from naughts.game._state import GameState
from naughts.position import Position
from naughts.strategies import DEFAULT_SECONDS, Engine

__all__: list[str] = []

INTRODUCTION = """\
Take turns to mark the grid. The first to make a line wins.
During a game you can also type undo, hint, help or quit,
or computer to let the computer take over the side to move."""


@dataclass
class Menu:
    players: dict[str, str]  # As a Match has them.
    engine: Engine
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
                self._play(start)

    def _next_start(self) -> Position | None:
        if self.resumed:
            start, self.resumed = self.resumed, None
            return start
        return self.size or until_valid(self._ask_size)

    def _ask_size(self) -> Position | None:
        times = "x" if Screen().options.ascii_only else "×"
        say(f"Sizes are rows {times} columns: 3, 3x3, 6 X 6, 4{times}6 or 15x15 k=5.")
        typed = ask("Grid size (Enter for 3x3): ")
        if tidy(typed) in ("quit", "q"):
            return None
        return parse_size(typed, self.default_k)

    def _play(self, start: Position) -> None:
        board = Board(start)
        match = match_of(board)
        match.players, match.engine = dict(self.players), self.engine
        try:
            say(f"{start.k} in a row wins. Type {move_forms(start)}.")
            result = GameState(Player("X"), Player("O")).game_loop(board)
        finally:  # Also at Ctrl-C and the end of input, so that no game is lost.
            if not match.is_over:
                say("To resume this game, run:")
                say(f"  {self._resume_command(match)}", wrap=False)
        if result != "-":
            self.score[result] += 1
            x_wins, o_wins, draws = (self.score[key] for key in "XOD")
            say(f"Score: X {x_wins}, O {o_wins}, draws {draws}")

    def _resume_command(self, match: Match) -> str:
        command = f"{self.program} --position {match.position} --k {match.position.k}"
        for side, player in match.players.items():
            if player != HUMAN:
                command += f" --{side.lower()} {player}"
        if self.engine.seconds != DEFAULT_SECONDS:
            command += f" --think {self.engine.seconds:g}"
        return command
