"""Random games that are written down, each found from a whole order of the cells."""

from collections.abc import Iterator
from itertools import count, islice

from naughts._pure.core import sfc64
from naughts._pure.core.layout import sides_of, windows_of
from naughts._pure.core.position import Position
from naughts._shared.blocks import Record, write_game


def play_block(
    position: Position, key: int, block: int, games: int, record: Record
) -> list[int]:
    cells, sides = position.open_slots(), sides_of(position)
    windows = [windows_of(position, mark) for mark in sides]
    wins = [0] * (len(cells) + 1)
    for game, order in enumerate(islice(_orders(cells, key, block), games)):
        end = min(_first_line(windows[side], order, side) for side in (0, 1))
        winner = sides[end % 2] if end < len(cells) else "D"
        if winner != "D":
            wins[end + 1] += 1
        write_game(record, game, order[: end + 1], winner)
    return wins


def _orders(cells: list[int], key: int, block: int) -> Iterator[list[int]]:
    """Eight games share a generator: each has 15 bits of every other word."""
    for group in count():
        words = list(
            islice(sfc64.draws(key, block, range(group, group + 1)), 2 * len(cells))
        )
        for game in range(8):
            order: list[int] = []
            for bound, cell in enumerate(cells, 1):
                bits = words[2 * bound - 2 + game % 2] >> 16 * (game // 2) & 0x7FFF
                place, fraction = divmod(bits * bound, 0x8000)
                if fraction < 0x8000 % bound:  # These few would bias Lemire's draw.
                    break
                order.insert(place, cell)
            else:
                yield order


def _first_line(windows: list[list[int]], order: list[int], side: int) -> int:
    """The least, over windows, of the greatest turn. The other side's never come."""
    never = len(order)
    turns = {cell: t if t % 2 == side else never for t, cell in enumerate(order)}
    return min((max(map(turns.__getitem__, w)) for w in windows), default=never)
