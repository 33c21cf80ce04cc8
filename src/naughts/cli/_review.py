"""`naughts review`: where a game was won and lost."""

from argparse import Namespace
from dataclasses import asdict

from naughts._checks import printable
from naughts._match import Match
from naughts._terminal import reviewing
from naughts._terminal.console import complain, say
from naughts._terminal.drawing import draw
from naughts._terminal.progress import progress_bar
from naughts._terminal.wording import finished, rules
from naughts.cli._arguments import (
    GRID_OPTIONS,
    add_effort,
    add_game_and_json,
    match_from,
)
from naughts.cli._output import print_json
from naughts.cli._parser import Parser
from naughts.opponent import Effort, judged, remarks

FORM = "review [FILE]"
ABOUT = "The mistakes in a saved game, in --moves, or else in the latest game."


def add_to(parser: Parser) -> None:
    add_game_and_json(parser)
    add_effort(parser, 0.1, "for each move")
    parser.set_defaults(run=run)


def run(parser: Parser, options: Namespace) -> None:
    with parser.checking():
        effort = Effort.asked_for(options.think, options.nodes)
        match = _match(parser, options)
    with progress_bar("Reviewing", len(match.moves)) as show_done:
        turns = judged(match.start, match.moves, effort, show_done)

    end = match.position
    if options.json:
        found = list(map(asdict, remarks(turns)))
        print_json(end, start=str(match.start), result=end.winner(), remarks=found)
        return
    state = finished(end.winner()) if match.is_over else "The game is unfinished"
    say(f"{rules(end)}. {state}.", "bold")
    say(draw(end, match.last_move), wrap=False)
    say("\nX's chance after each move, where a draw is a half", "bold")
    say(reviewing.chart(turns), wrap=False)
    say()
    for line in reviewing.in_words(turns):
        say(line)


def _match(parser: Parser, options: Namespace) -> Match:
    if all(getattr(options, name) is None for name in ("file", *GRID_OPTIONS)):
        from naughts._match.files import latest_game  # The rest need none of it.

        options.file = latest_game()
        if not options.file:
            raise ValueError("there is no game to review; give a FILE, or --moves")
        complain(f"The latest game is {printable(str(options.file))}", wrap=False)
    match = match_from(parser, options)
    match.stop_looking_back()
    if not match.moves:
        raise ValueError("there are no moves to review; give a saved game, or --moves")
    return match
