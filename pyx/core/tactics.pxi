# Winning moves and busy cells, on any grid.


def winning_moves(Position position not None, str mark):
    cdef Ray rays[MAX_RAYS]
    cdef Ray ray
    cdef char wanted = ord(mark)
    cdef int i, cell, gap, run, joined  # The run here, and with the last gap filled.
    wins = set()
    for ray in rays[:list_rays(rays, position.rows, position.cols)]:
        gap, run, joined = -1, 0, 0
        for i in range(ray.length):
            cell = ray.first + i * ray.step
            if position.cells[cell] == wanted:
                run, joined = run + 1, joined + (joined > 0)
            elif position.cells[cell] == b"-":
                gap, run, joined = cell, 0, run + 1
            else:
                run = joined = 0
            if joined >= position.k:
                wins.add(gap)
    return sorted(wins)


cdef inline int weight(int marks, int k) noexcept:
    return marks + (1 << 3 * max(5 - (k - marks), 0))


cdef void score_ray(Position position, Ray ray, int *scores) noexcept:
    cdef int weights[64]
    cdef int i, first, mine = 0, theirs = 0, running = 0, k = position.k
    cdef const char *marks = position.cells + ray.first
    cdef char me = mover_of(position), you = ord("X") + ord("O") - me
    for i in range(ray.length):
        mine += marks[i * ray.step] == me
        theirs += marks[i * ray.step] == you
        weights[i], first = 0, i - k + 1
        if first >= 0:
            weights[first] += 0 if theirs else 3 * weight(mine, k)
            weights[first] += 0 if mine else 2 * weight(theirs, k)
            mine -= marks[first * ray.step] == me
            theirs -= marks[first * ray.step] == you
    for i in range(ray.length):
        running += weights[i] - (weights[i - k] if i >= k else 0)
        scores[ray.first + i * ray.step] += running


def busiest_cells(Position position not None):
    cdef Ray rays[MAX_RAYS]
    cdef Ray ray
    cdef int scores[MAX_CELLS]
    cdef int cell, most = 0
    cdef list cells = Position.open_slots(position)
    memset(scores, 0, position.rows * position.cols * sizeof(int))
    for ray in rays[:list_rays(rays, position.rows, position.cols)]:
        score_ray(position, ray, scores)
    for cell in cells:
        most = max(most, scores[cell])
    return [cell for cell in cells if scores[cell] == most]
