# Games between two functions from a Position to a cell.

from naughts._shared.stopping import current_stop, heed_stop


cdef inline long open_cell(Position position, answer, checked_cell) except -1:
    cdef int overflow
    cdef long cell = -1
    if PyLong_CheckExact(answer):
        cell = PyLong_AsLongAndOverflow(answer, &overflow)
    if 0 <= cell < position.rows * position.cols and position.cells[cell] == b"-":
        return cell
    return checked_cell(answer, position)


def play_in_turn(
    Position start not None,
    tuple choosers not None,
    checked_cell,
    Py_ssize_t games,
    tuple record=None,
):
    cdef list wins = [0] * (start.open_count + 1)
    cdef Record written = record_in(record, start)
    cdef Position position
    cdef Py_ssize_t move, won_on
    cdef long cell
    cdef bint can_be_stopped = current_stop.get() is not None
    for _ in range(games):
        position, move = start, 0
        while position.result == "-":
            if can_be_stopped:
                heed_stop()
            cell = open_cell(position, choosers[move % 2](position), checked_cell)
            position = position.after(cell)
            if written.moves:
                written.moves[move] = cell
            move += 1
        won_on = 0 if position.result == "D" else move
        wins[won_on] += won_on != 0
        if written.moves:
            end_game(&written, start.open_count, won_on)
    return wins
