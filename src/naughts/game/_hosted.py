"""What Board, Player and GameState share during a game."""

from dataclasses import dataclass

from naughts._match import Match


@dataclass
class HostedMatch(Match):
    host: object = None  # The GameState that last played it.
    takes_commands: bool = False  # True while that is waiting for a Player.
    command: str | None = None  # What the Player typed in place of a move.

    @property
    def has_stopped(self) -> bool:
        return self.is_over or self.command == "quit"
