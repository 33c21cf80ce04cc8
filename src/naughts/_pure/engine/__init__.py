"""The search that finds a good move, on any grid."""

from naughts._pure.engine.root_search import Searcher, short_games
