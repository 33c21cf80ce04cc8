"""`naughts solve`: the result of perfect play."""

from argparse import Namespace

from naughts._terminal.console import complain, say
from naughts._terminal.drawing import show_grid
from naughts._terminal.progress import progress_bar
from naughts._terminal.wording import cell_name, perfect_play, summary
from naughts.cli._options import CommandParser, position_from
from naughts.cli._output import print_json, show_finished
from naughts.solver import solution_of

FORM, ABOUT = "solve [FILE]", "The result of perfect play, on a grid of up to 64 cells."
OUT_OF_TIME = 1


def add_to(parser: CommandParser) -> None:
    parser.add_game_and_json()
    parser.add_seconds("--timeout", "give up after this long")
    parser.add_number("--threads", "cores to use (default: all)")


def run(options: Namespace) -> None:
    position = position_from(options)
    try:
        with progress_bar("Searching", 1) as show:
            solution = solution_of(position, options.timeout, options.threads, show)
    except TimeoutError as error:
        complain(f"{options.parser.prog}: {error}")
        raise SystemExit(OUT_OF_TIME) from None

    if options.json:
        print_json(position, winner=solution.winner, move=solution.move)
        return
    say(summary(position), "bold")
    if solution.move is None:
        show_finished(position)
    else:
        show_grid(position.play(solution.move), solution.move)
        say(f"Result: {perfect_play(solution.winner)}")
        say(f"Move: {position.to_move} at {cell_name(solution.move, position)}")
