"""The process that runs a student's code. It imports nothing else from naughts."""

FILENAME = "<student>"
STUCK, SLOW = 101, 102  # Its exit statuses, if one step or all take too long.
