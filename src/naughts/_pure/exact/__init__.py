"""The exact odds of random play."""

from naughts._pure.exact.odds import count_line_free
