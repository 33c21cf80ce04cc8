"""What the engine sees, on any grid and within a limit."""

from naughts.opponent._advice import (
    ALWAYS_SOLVED,
    Advice,
    Effort,
    Searcher,
    advise,
    new_searcher,
    searched,
)
from naughts.opponent._candidates import Candidate, Ranking, best_move, evaluate
from naughts.opponent._remarks import (
    Remark,
    Turn,
    judged,
    remarks,
    review,
    turning_point,
)

__all__ = ["Candidate", "Remark", "best_move", "evaluate", "review"]
