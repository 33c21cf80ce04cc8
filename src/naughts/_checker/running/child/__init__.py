"""The process that runs a student's code. It imports nothing else from naughts."""

FILENAME = "<student>"
MOST_GAMES = 10_000  # In one request. It is the assignment's own figure.
STUCK, SLOW = 101, 102  # Its exit statuses, if one step or all take too long.
