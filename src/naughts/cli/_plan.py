"""From the game's options, and any saved game, to a plan for playing."""

import sys
from argparse import Namespace

from naughts._arguments import integer_between
from naughts._match import Match
from naughts._match.files import SaveFile
from naughts._match.kept import find, kept_games, latest_unfinished
from naughts._match.plan import Plan
from naughts._match.saver import Saver
from naughts._terminal.console import is_terminal
from naughts._terminal.game_list import when
from naughts._terminal.records import read_record
from naughts.cli._options import LATEST, match_from, refuse_a_grid
from naughts.cli._parser import program
from naughts.position import MAX_SIDE, MIN_SIDE, Position, emptied
from naughts.strategies import Chooser


def plan_from(options: Namespace) -> Plan:
    saver = Saver(autosaves=is_terminal(sys.stdin))
    if options.resume is None:
        plan = _new_plan(options, saver)
    else:
        plan = _resumed_plan(options, saver)
    if options.save is not None:
        saver.file = saver.reusable = SaveFile(options.save)
        if saver.file.exists:
            saver.file.read()  # Only a saved game may be replaced.
    return plan


def _new_plan(options: Namespace, saver: Saver) -> Plan:
    plan = _plan_like(Match(Position.empty()), options, saver)
    is_begun = options.position is not None or options.moves is not None
    if is_begun or options.size is not None:
        given = match_from(options)
        start = given.position
        plan.k = start.k
        if options.size is not None:
            plan.size = emptied(start)
        if is_begun:
            plan.first = plan.new_match(start)
            plan.first.moves = given.moves
    elif options.k is not None:
        plan.k = integer_between(options.k, "k", MIN_SIDE, MAX_SIDE)
    return plan


def _resumed_plan(options: Namespace, saver: Saver) -> Plan:
    refuse_a_grid(options, "--resume")
    name, notice = _latest() if options.resume is LATEST else (options.resume, "")
    record = read_record(file := find(name))
    match, notice = record or (file.read(), notice)
    saver.file = None if record else file  # A record is never written over.
    plan = _plan_like(match, options, saver)
    match.players, match.chooser = dict(plan.players), plan.chooser
    plan.k, plan.first, plan.is_resumed = match.position.k, match, True
    plan.notice = notice
    return plan


def _latest() -> tuple[str, str]:
    """The game to resume, and what to say if it is not the last one played."""
    games, advice = kept_games(), f"; `{program()} games` lists them all"
    if not (game := latest_unfinished(games)):
        raise ValueError("there is no unfinished game to resume" + advice * bool(games))
    notice = f"Your latest game is finished. This one is from {when(game)}{advice}."
    return game.path, "" if game is games[0] else notice


def _plan_like(match: Match, options: Namespace, saver: Saver) -> Plan:
    """With the match's players and chooser, except where the options say otherwise."""
    players = {
        side: getattr(options, side.lower()) or match.players[side] for side in "XO"
    }
    seconds = match.chooser.seconds if options.think is None else options.think
    seed = match.chooser.seed if options.seed is None else options.seed
    given = {name for name in ("k", "x", "o") if getattr(options, name) is not None}
    return Plan(players, Chooser.seeded(seconds, seed), saver, given=given)
