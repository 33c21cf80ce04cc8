"""`naughts best`: the engine's candidates."""

from argparse import Namespace
from dataclasses import asdict

from naughts._terminal.console import say
from naughts._terminal.drawing import draw
from naughts._terminal.progress import spinner
from naughts._terminal.tables import columns
from naughts._terminal.wording import percent, proof, short_name, summary
from naughts.cli._arguments import (
    add_effort,
    add_game_and_json,
    position_from,
    whole_number,
)
from naughts.cli._output import print_json, show_finished
from naughts.cli._parser import Parser
from naughts.opponent import Candidate, evaluate
from naughts.position import Position

FORM, ABOUT = "best [FILE]", "The engine's best moves, with their chances and proofs."
_LINE_SHOWN = 9  # Moves.


def add_to(parser: Parser) -> None:
    add_game_and_json(parser)
    parser.add_argument(
        "--count",
        type=whole_number,
        default=5,
        metavar="N",
        help="how many moves to show (default 5)",
    )
    add_effort(parser, 1, "in all")
    parser.add_argument(
        "--seed", type=whole_number, metavar="N", help="decides among equal moves"
    )
    parser.set_defaults(run=run)


def run(parser: Parser, options: Namespace) -> None:
    position = position_from(parser, options)
    with parser.checking(), spinner("Thinking"):
        found = evaluate(
            position,
            count=options.count,
            seconds=options.think,
            nodes=options.nodes,
            seed=options.seed,
        )

    if options.json:
        candidates = list(map(asdict, found))
        print_json(position, to_move=position.to_move, candidates=candidates)
        return
    say(summary(position), "bold")
    if not found:
        show_finished(position)
        return
    say(draw(position.play(found[0].move), found[0].move), wrap=False)
    heads = "move", "chance", "proof", "expected play"
    say(columns([heads, *(_row(candidate, position) for candidate in found)]))
    say(f"\nA chance is {position.to_move}'s expected score, where a draw is a half.")
    if any(candidate.moves_left for candidate in found):
        say("A proof counts that move and both sides'.")


def _row(candidate: Candidate, position: Position) -> tuple[str, ...]:
    line = [short_name(cell, position) for cell in candidate.line]
    shown = " ".join(line[:_LINE_SHOWN]) + " ..." * (len(line) > _LINE_SHOWN)
    return (
        line[0],
        percent(candidate.chance),
        proof(candidate, position) or "none",
        shown,
    )
