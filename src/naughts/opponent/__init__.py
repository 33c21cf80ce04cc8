"""What the engine sees, on any grid and within a limit."""

from naughts.opponent._advice import Advice, advise, searched
from naughts.opponent._candidates import Candidate, Ranking, best_move, evaluate
from naughts.opponent._remarks import (
    Remark,
    Turn,
    judged,
    remarks,
    review,
    turning_point,
)
from naughts.opponent._resources import Searcher, new_searcher, searcher_for

__all__ = ["Candidate", "Remark", "best_move", "evaluate", "review"]
