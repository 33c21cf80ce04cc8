# The arrays that a kernel writes into.


cdef inline Record record_in(tuple views, Position position) noexcept:
    cdef Record record
    record.moves, record.winners = NULL, NULL
    if views is not None:
        record.moves = <int16_t *>items_of(views[0])
        record.winners = <uint32_t *>items_of(views[1])
    record.marks[0] = mover_of(position)
    record.marks[1] = ord("X") + ord("O") - mover_of(position)
    return record


cdef inline void end_game(
    Record *record, Py_ssize_t open_count, Py_ssize_t won_on
) noexcept nogil:
    """Write the winner, if a move won, and go on to the next game's row."""
    if won_on:
        record.winners[0] = record.marks[(won_on - 1) % 2]
    record.moves += open_count
    record.winners += 1
