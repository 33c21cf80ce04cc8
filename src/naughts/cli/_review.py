"""`naughts review`: where a game was won and lost."""

from argparse import Namespace
from dataclasses import asdict

from naughts._match import Match
from naughts._quoting import printable
from naughts._shared.limit import Limit
from naughts._terminal.console import complain, say
from naughts._terminal.drawing import show_grid
from naughts._terminal.reviewing import SECONDS_A_MOVE, show_review, turns_of
from naughts._terminal.wording import finished, rules
from naughts.cli._options import GRID_OPTIONS, CommandParser, match_from
from naughts.cli._output import print_json
from naughts.opponent import remarks

FORM = "review [FILE]"
ABOUT = "The mistakes in a saved game, in --moves, or else in the latest game."


def add_to(parser: CommandParser) -> None:
    parser.add_game_and_json()
    parser.add_limit(SECONDS_A_MOVE, "for each move")


def run(options: Namespace) -> None:
    limit = Limit.asked_for(options.think, options.nodes)
    match = _match(options)
    turns = turns_of(match, limit)

    end = match.position
    if options.json:
        found = list(map(asdict, remarks(turns)))
        print_json(end, start=str(match.start), result=match.result, remarks=found)
        return
    state = finished(match.result) if match.is_over else "The game is unfinished"
    say(f"{rules(end)}. {state}.", "bold")
    show_grid(end, match.last_move)
    show_review(turns)


def _match(options: Namespace) -> Match:
    if all(getattr(options, name) is None for name in ("file", *GRID_OPTIONS)):
        from naughts._match.kept import kept_games  # The rest need none of it.

        if not (games := kept_games()):
            raise ValueError("there is no game to review; give a FILE, or --moves")
        options.file = games[0].path
        complain(f"The latest game is {printable(options.file)}", wrap=False)
    match = match_from(options)
    match.stop_looking_back()
    if not match.moves:
        raise ValueError("there are no moves to review; give a saved game, or --moves")
    return match
