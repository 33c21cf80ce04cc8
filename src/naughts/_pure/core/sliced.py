"""Arithmetic on a batch of games at once.

An integer with one bit for each game is a yes or no for each. A number for each game
is a list of those: its binary digits, lowest first.
"""


def add_up(bits: list[int]) -> list[int]:
    """How many of these are set, in each game."""
    digits = []
    while bits:
        total, carries = bits[-1] if len(bits) % 2 else 0, []
        for a, b in zip(bits[::2], bits[1::2], strict=False):
            differ = a ^ b
            carries.append(a & b | differ & total)
            total ^= differ
        digits.append(total)
        bits = carries
    return digits


def count_down(digits: list[int], games: int) -> int:
    """Take one from the number in these games, and return those in which it was 0."""
    for place in range(len(digits)):
        digits[place] ^= games
        games &= digits[place]
    return games
