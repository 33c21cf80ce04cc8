# Every line that a side has, or can still make.


def find_lines(Position position not None, str mark, bint possible):
    cdef Ray rays[MAX_RAYS]
    cdef Ray ray
    cdef char owner, wanted = ord(mark)
    cdef int i, run, k = position.k
    lines = []
    for ray in rays[:list_rays(rays, position.rows, position.cols)]:
        run = 0
        for i in range(ray.length):
            owner = position.cells[ray.first + i * ray.step]
            run = run + 1 if owner == wanted or possible and owner == b"-" else 0
            if run >= k:
                lines.append((ray.first + (i - k + 1) * ray.step, ray.step))
    return lines
