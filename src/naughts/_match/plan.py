"""What the options say about the matches to come, in either game."""

from dataclasses import dataclass, field

from naughts._match import Match
from naughts._match.saver import Saver
from naughts.position import Position
from naughts.strategies import Chooser


@dataclass
class Plan:
    players: dict[str, str]
    chooser: Chooser
    saver: Saver
    k: int = 3  # For a size that does not say.
    size: Position | None = None  # The empty grid, if that is not to be asked for.
    first: Match | None = None  # A match that is part played.
    is_resumed: bool = False  # Whether that one came from a file.
    notice: str = ""  # What to say about that.
    given: set[str] = field(default_factory=set)  # Which of --k, --x and --o were.

    def new_match(
        self, start: Position, players: dict[str, str] | None = None
    ) -> Match:
        return Match(start, players=dict(players or self.players), chooser=self.chooser)
