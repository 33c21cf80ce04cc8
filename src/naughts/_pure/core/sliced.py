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


def compare(digits: list[int], number: int, everyone: int) -> tuple[int, int]:
    """The games whose number is not this one, and those whose number is above it."""
    unequal = above = 0
    for place, digit in enumerate(digits):
        if number >> place & 1:
            unequal, above = unequal | digit ^ everyone, above & digit
        else:
            unequal, above = unequal | digit, above | digit
    return unequal, above


def count_down(digits: list[int], games: int) -> int:
    """Take one from the number in these games, and return those in which it was 0."""
    for place in range(len(digits)):
        digits[place] ^= games
        games &= digits[place]
    return games


def first_games(games: int, wanted: int) -> int:
    """The lowest `wanted` of these games, or all if they are fewer."""
    while (surplus := games.bit_count() - wanted) > 0:
        games &= (1 << games.bit_length() - surplus) - 1
    return games
