"""A game in progress. It never prints or asks, so any interface can play it."""

from naughts._match.match import HUMAN, PLAYERS, Match

__all__ = ["HUMAN", "PLAYERS", "Match"]
