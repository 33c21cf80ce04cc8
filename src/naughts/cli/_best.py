"""`naughts best`: the engine's candidates."""

from argparse import Namespace
from dataclasses import asdict

from naughts._terminal.candidates import FEW, show_candidates, worth_listing
from naughts._terminal.console import say
from naughts._terminal.drawing import show_grid
from naughts._terminal.progress import spinner
from naughts._terminal.wording import summary
from naughts.cli._options import CommandParser, position_from
from naughts.cli._output import print_json, show_finished
from naughts.opponent import evaluate

FORM, ABOUT = "best [FILE]", "The engine's best moves, with their chances and proofs."


def add_to(parser: CommandParser) -> None:
    parser.add_game_and_json()
    parser.add_number("--count", "the most moves to show", FEW)
    parser.add_limit(1, "in all")
    parser.add_number("--seed", "decides among equal moves")


def run(options: Namespace) -> None:
    position = position_from(options)
    with spinner("Thinking"):
        found = evaluate(
            position,
            count=options.count,
            seconds=options.think,
            nodes=options.nodes,
            seed=options.seed,
        )
        found = worth_listing(found, position)

    if options.json:
        candidates = list(map(asdict, found))
        print_json(position, to_move=position.to_move, candidates=candidates)
        return
    say(summary(position), "bold")
    if not found:
        show_finished(position)
        return
    show_grid(position.play(found[0].move), found[0].move)
    show_candidates(found, position)
