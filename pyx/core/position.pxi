# A grid that knows its result.

from naughts._arguments import checked_move

cdef tuple NUMBERS = tuple(range(MAX_CELLS))  # So that open_slots allocates none.


cdef inline int run_from(const char *mark, int step, int room) noexcept:
    """How many equal marks follow this one, in a direction with that much room."""
    cdef int length = 0
    while length < room and mark[(length + 1) * step] == mark[0]:
        length += 1
    return length


cdef inline bint has_run(
    const char *mark, int step, int behind, int ahead, int k
) noexcept:
    return (
        behind + 1 + ahead >= k
        and run_from(mark, -step, behind) + 1 + run_from(mark, step, ahead) >= k
    )


cdef inline bint is_in_line(Position position, int cell) noexcept:
    cdef const char *mark = position.cells + cell
    cdef int cols = position.cols, k = position.k
    cdef int up = cell // cols, down = position.rows - 1 - up
    cdef int left = cell % cols, right = cols - 1 - left
    return (
        has_run(mark, 1, left, right, k)
        or has_run(mark, cols, up, down, k)
        or has_run(mark, cols + 1, min(up, left), min(down, right), k)
        or has_run(mark, cols - 1, min(up, right), min(down, left), k)
    )


cdef inline int most_marks(Position position) noexcept:
    """Those of the side that has more. Until there are k, no line need be sought."""
    cdef int taken = position.rows * position.cols - position.open_count
    return (taken + abs(position.lead)) // 2


cdef str result_of(Position position):
    cdef int cell
    cdef char mark
    cdef bint has_enough = most_marks(position) >= position.k
    for mark in b"XO":
        for cell in range(position.rows * position.cols if has_enough else 0):
            if position.cells[cell] == mark and is_in_line(position, cell):
                return "X" if mark == b"X" else "O"
    return "-" if position.open_count else "D"


cdef inline int fill(
    Position position, const char *marks, int rows, int cols, int k
) except -1:
    cdef size_t size = rows * cols
    position.cells = position.small
    if size > sizeof(position.small):
        position.cells = <char *>PyMem_Malloc(size)
        if not position.cells:
            raise MemoryError
    memcpy(position.cells, marks, size)
    position.rows, position.cols, position.k = rows, cols, k
    return 0


cdef str text_of(Position position):
    with cython.critical_section(position):
        if position.text is None:
            size = position.rows * position.cols
            position.text = position.cells[:size].decode("ascii")
        return position.text


cdef inline Position blank_like(Position position):
    """Of the same class, but without a call to its __new__ or __init__."""
    return <Position>(<PyTypeObject *>Position).tp_new(
        <type>Py_TYPE(position), <PyObject *>(), NULL
    )


@cython.no_gc
cdef class Position:
    def __init__(self, str marks, int rows, int cols, int k):
        cdef char mark
        fill(self, marks.encode(), rows, cols, k)
        self.text, self.open_count, self.lead = marks, 0, 0
        for mark in self.cells[:rows * cols]:
            self.open_count += mark == b"-"
            self.lead += (mark == b"X") - (mark == b"O")
        self.result = result_of(self)

    def __dealloc__(self):
        if self.cells != self.small:
            PyMem_Free(self.cells)

    @property
    def marks(self):
        return text_of(self)

    @property
    def to_move(self):
        """'X' or 'O': whose turn it is, or would be if the game were not over."""
        return "O" if self.lead > 0 else "X"

    def open_slots(self):
        """Return the empty cells, ascending.

        >>> Position.parse("XOX/-O-/-X-").open_slots()
        [3, 5, 6, 8]
        """
        cdef uint16_t found[MAX_CELLS]
        cdef int i, cell, count = 0
        for cell in range(self.rows * self.cols):  # No branch on a mark, to mispredict.
            found[count] = cell
            count += self.cells[cell] == b"-"
        cdef list slots = PyList_New(count)
        cdef PyObject **numbers = PySequence_Fast_ITEMS(NUMBERS)
        cdef PyObject **items = PySequence_Fast_ITEMS(slots)
        for i in range(count):
            items[i] = numbers[found[i]]
            Py_INCREF(<object>items[i])
        return slots

    def winner(self):
        """Return 'X' or 'O' for a win, 'D' for a draw, or '-' if play goes on.

        >>> Position.parse("XXX/OO-/---").winner()
        'X'
        """
        return self.result

    def play(self, cell):
        """Return the position after the side to move takes this cell.

        >>> print(Position.empty().play(4).play(0))
        O--/-X-/---
        """
        cdef int overflow
        cdef long at = -1
        if PyLong_CheckExact(cell):
            at = PyLong_AsLongAndOverflow(cell, &overflow)
        if not (
            0 <= at < self.rows * self.cols
            and self.result == "-"
            and self.cells[at] == b"-"
        ):
            # Another kind of integer, or a mistake.
            at = checked_move(text_of(self), self.result, cell)
        return self.after(at)

    cdef Position after(self, int cell):
        """The same, for a move that is known to be legal."""
        cdef Position moved = blank_like(self)
        fill(moved, self.cells, self.rows, self.cols, self.k)
        moved.cells[cell] = mover_of(self)
        moved.open_count = self.open_count - 1
        moved.lead = self.lead + (-1 if self.lead > 0 else 1)
        if most_marks(moved) >= moved.k and is_in_line(moved, cell):
            moved.result = "O" if self.lead > 0 else "X"
        else:
            moved.result = "-" if moved.open_count else "D"
        return moved

    def canonical(self):
        """Return the one position that stands for all its rotations and reflections.

        >>> print(Position.parse("---/--O/--X").canonical())
        XO-/---/---
        """
        cdef Symmetry symmetries[8]
        cdef Symmetry way
        cdef char image[MAX_CELLS]
        cdef int row, col, rows = self.rows, cols = self.cols
        cdef Position last = blank_like(self)
        fill(last, self.cells, rows, cols, self.k)
        last.open_count, last.lead = self.open_count, self.lead
        last.result = self.result
        for way in symmetries[1:list_symmetries(symmetries, rows, cols)]:
            for row in range(rows):
                for col in range(cols):
                    image[row * cols + col] = self.cells[source(way, row, col)]
            if memcmp(image, last.cells, rows * cols) > 0:
                memcpy(last.cells, image, rows * cols)
        return last

    def __eq__(self, other):
        if type(other) is not type(self):
            return NotImplemented
        cdef Position twin = <Position>other
        is_same_shape = self.cols == twin.cols and self.k == twin.k
        return is_same_shape and text_of(self) == text_of(twin)

    def __hash__(self):
        return hash(text_of(self))
