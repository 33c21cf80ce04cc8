"""Print the backend, then seeded results that pass through every kernel."""

import random

import naughts
from naughts import Position

info = naughts.backend_info()
print(info.name, info.simd, info.reason)

random.seed(1)
naughts.play_games(30_000)
print(naughts.tic_tac_toe(), random.random())
print(naughts.winner("XXOOXXOXO"), naughts.open_slots("XXO-X-XOO"))
print(naughts.wizards(["Al", "Bo", "Hermione", "Ğ"], ["Bo", "Ğ"], ["Bo", "Cy", "Ğ"]))
for side, k, games in ((3, 3, 30_000), (6, 4, 2_000), (20, 9, 50)):
    print(naughts.simulate(games, Position.empty(side, k=k), seed=1).lengths)
print(naughts.exact_odds(Position.empty(3, 5)))
print(naughts.solve(Position.empty(6, k=5)))
print(naughts.best_move(Position.empty(9, k=5).play(40), playouts=200, seed=1))
