"""Write the table that lets play_games jump ahead in `random`: python -m tools.jumps

MT19937 is linear over GF(2), so its state J words ahead is the XOR of the states that
lie i words ahead, for each term x**i of x**J modulo its characteristic polynomial
(Haramoto and others, 2008). A polynomial here is an integer with a bit for each term.
"""

from itertools import pairwise
from pathlib import Path

TABLE = Path(__file__).parents[1] / "src/naughts/_shared/jumps.bin"
WORDS, FAR_WORD, TWIST = 624, 397, 0x9908B0DF
DOUBLINGS = range(12, 18)  # The jumps are of WORDS << 12, WORDS << 13, ...


def modulus() -> int:
    """x times the characteristic polynomial.

    With that factor no jump has a term 1, so none reads the state's first word, whose
    low 31 bits need not follow the recurrence.
    """
    polynomial = 1
    for bit in range(32):
        polynomial = polynomial << WORDS ^ polynomial << FAR_WORD
        polynomial = (polynomial >> (bit < 31)) ^ (TWIST >> bit & 1)
    return polynomial << 1


def terms_of(polynomial: int) -> list[int]:
    return [i for i, bit in enumerate(f"{polynomial:b}"[::-1]) if bit == "1"]


def gaps_in(polynomial: int) -> bytes:
    """A byte for each term: how far it lies beyond the one before. None is 0."""
    return bytes(b - a for a, b in pairwise([0, *terms_of(polynomial)]))


def table() -> bytes:
    divisor, jumps = modulus(), [1 << WORDS]
    for _ in range(max(DOUBLINGS)):
        square = int(f"{jumps[-1]:b}", 4)  # Over GF(2), that doubles each exponent.
        while (excess := square.bit_length() - divisor.bit_length()) >= 0:
            square ^= divisor << excess
        jumps.append(square)
    return b"\0".join(gaps_in(jumps[i]) for i in DOUBLINGS)


if __name__ == "__main__":
    TABLE.write_bytes(table())
