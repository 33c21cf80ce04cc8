# open_slots and winner, on bit-boards: a side's marks as nine bits, cell 0 the lowest.


cdef enum:
    FULL_BOARD = 0b111_111_111
    # A whole board is one word: X's bit-board, O's above it, then the bad cells.
    O_SHIFT = 9
    BAD = 1 << 18


cdef inline bint has_line(unsigned marks) noexcept nogil:
    return (
        (marks & marks >> 1 & marks >> 2 & 0b001_001_001 != 0)
        | (marks & marks >> 3 & marks >> 6 != 0)
        | (marks & 0b100_010_001 == 0b100_010_001)
        | (marks & 0b001_010_100 == 0b001_010_100)
    )


cdef inline unsigned mark_bit(Py_UCS4 mark) noexcept:
    return (
        (mark == "X")
        | (mark == "O") << O_SHIFT
        | ((mark != "X") & (mark != "O") & (mark != "-")) * BAD
    )


cdef unsigned read_items(board) except? 0:
    cdef PyObject **items
    cdef unsigned bits = 0
    cdef int cell
    with cython.critical_section(board):
        if len(board) != 9:
            return BAD
        items = PySequence_Fast_ITEMS(board)
        for cell in range(9):
            if not PyUnicode_CheckExact(items[cell]):
                return BAD
            if len(<str>items[cell]) != 1:
                return BAD
            bits |= mark_bit((<str>items[cell])[0]) << cell
    return bits


cdef unsigned read_board(board) except? 0:
    """BAD or more for a subclass or a mistake, which are left to the mirror."""
    cdef unsigned bits = BAD
    cdef int cell
    if type(board) is list or type(board) is tuple:
        bits = read_items(board)
    elif type(board) is str and len(<str>board) == 9:
        bits = 0
        for cell in range(9):
            bits |= mark_bit((<str>board)[cell]) << cell
    return bits


def open_slots(board):
    cdef unsigned bits = read_board(board)
    cdef unsigned taken = bits | bits >> O_SHIFT
    cdef int cell
    if bits >= <unsigned>BAD:
        return hw5.open_slots(board)
    return [cell for cell in range(9) if not taken >> cell & 1]


def winner(board):
    cdef unsigned bits = read_board(board)
    cdef unsigned x = bits & FULL_BOARD, o = bits >> O_SHIFT
    if bits >= <unsigned>BAD:
        return hw5.winner(board)
    if has_line(x):
        return "X"
    if has_line(o):
        return "O"
    return "D" if x | o == FULL_BOARD else "-"
