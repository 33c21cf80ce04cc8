# One player's marks on the 3x3 board as nine bits, with cell 0 the lowest.

cdef enum:
    FULL_BOARD = 0b111_111_111


cdef inline bint has_line(unsigned marks) noexcept nogil:
    return (
        (marks & marks >> 1 & marks >> 2 & 0b001_001_001 != 0)
        | (marks & marks >> 3 & marks >> 6 != 0)
        | (marks & 0b100_010_001 == 0b100_010_001)
        | (marks & 0b001_010_100 == 0b001_010_100)
    )
