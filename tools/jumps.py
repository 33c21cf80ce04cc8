"""Write the table that lets play_games jump ahead in `random`: python -m tools.jumps

MT19937 is linear over GF(2), so its state J words ahead is the XOR of the states that
lie i words ahead, for each term x**i of x**J modulo its characteristic polynomial
(Haramoto and others, 2008). A polynomial here is an integer with a bit for each term.
"""

from pathlib import Path

TABLE = Path(__file__).parents[1] / "src/naughts/_shared/jumps.bin"
WORDS, FAR_WORD, TWIST = 624, 397, 0x9908B0DF
DOUBLINGS = range(12, 17)  # The jumps are of WORDS << 12, WORDS << 13, ...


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


def table() -> bytes:
    divisor, jumps = modulus(), [1 << WORDS]
    for _ in range(max(DOUBLINGS)):
        square = int(f"{jumps[-1]:b}", 4)  # Over GF(2), that doubles each exponent.
        while (excess := square.bit_length() - divisor.bit_length()) >= 0:
            square ^= divisor << excess
        jumps.append(square)
    return b"".join(jumps[i].to_bytes(4 * WORDS, "little") for i in DOUBLINGS)


if __name__ == "__main__":
    TABLE.write_bytes(table())
