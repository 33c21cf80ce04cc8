# A ray is a whole row, column or diagonal. Whatever lists lines starts from here.


cdef enum:
    MAX_RAYS = 6 * 64


cdef struct Ray:
    int first
    int step
    int length


cdef inline int list_rays(Ray *rays, int rows, int cols) noexcept nogil:
    """Write them out, and return how many there are."""
    cdef int row, col, length, count = rows + cols
    for row in range(rows):
        rays[row] = Ray(row * cols, 1, cols)
    for col in range(cols):
        rays[rows + col] = Ray(col, cols, rows)
    for col in range(1 - rows, cols):  # Where a diagonal would cross row 0.
        row = max(-col, 0)
        length = min(rows, cols - col) - row
        rays[count] = Ray(row * cols + col + row, cols + 1, length)
        rays[count + 1] = Ray(row * cols + cols - 1 - (col + row), cols - 1, length)
        count += 2
    return count
