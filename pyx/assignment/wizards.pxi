# wizards, as a merge on integer prefixes of the names.
#
# The merge runs no Python code, so nothing can change a list under it.

from contextlib import suppress

# Whatever a subclass says, its plain text. Anything but a string is a TypeError.
cdef object text_of = str.__str__


cdef extern from "Python.h":
    const bint FREE_THREADED "CYTHON_COMPILING_IN_CPYTHON_FREETHREADING"

    ctypedef struct PyASCIIObject:
        pass

    # Declared on bare pointers, so that Cython leaves reference counts alone.
    bint PyUnicode_CheckExact(PyObject *name)
    bint PyUnicode_IS_COMPACT(PyObject *name)
    bint PyUnicode_IS_COMPACT_ASCII(PyObject *name)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject *name)
    Py_UCS4 PyUnicode_READ_CHAR(PyObject *name, Py_ssize_t index)
    int PyUnicode_Compare(PyObject *left, PyObject *right)


cdef enum:
    CHUNK = 512  # Names read at a time: few enough to stay in the cache.
    AHEAD = 24  # Names between a prefetch and its use.


cdef struct Reader:
    PyObject **names
    Py_ssize_t length
    Py_ssize_t start  # The chunk is names[start:start + size].
    Py_ssize_t size
    Py_ssize_t at  # The merge's place in the chunk.
    uint64_t prefixes[CHUNK]
    bint mergeable  # Everything so far is a plain str, in Python's order.


cdef inline uint64_t word_before(PyObject *name, Py_ssize_t end) noexcept:
    """Eight characters of an ASCII name. Where it has too few, its header serves."""
    cdef const uint8_t *b = <uint8_t *>name + sizeof(PyASCIIObject) + end - 8
    # Compilers make this one load and a byte swap.
    return (
        <uint64_t>b[0] << 56 | <uint64_t>b[1] << 48
        | <uint64_t>b[2] << 40 | <uint64_t>b[3] << 32
        | <uint64_t>b[4] << 24 | <uint64_t>b[5] << 16
        | <uint64_t>b[6] << 8 | <uint64_t>b[7]
    )


cdef inline uint64_t prefix_of(PyObject *name) noexcept:
    """The first eight characters as an integer that never contradicts str's order."""
    cdef Py_ssize_t i, size = min(PyUnicode_GET_LENGTH(name), 8)
    cdef uint64_t character, prefix = 0
    if PyUnicode_IS_COMPACT_ASCII(name) and size:
        return word_before(name, size) << 8 * (8 - size)
    for i in range(size):
        character = PyUnicode_READ_CHAR(name, i)
        if character > 255:
            return prefix | ~0ULL >> 8 * i
        prefix |= character << 56 - 8 * i
    return prefix


cdef inline bint same(PyObject *left, PyObject *right) noexcept:
    """Their prefixes must be equal."""
    cdef Py_ssize_t length = PyUnicode_GET_LENGTH(left)
    if length != PyUnicode_GET_LENGTH(right):
        return False
    if PyUnicode_IS_COMPACT_ASCII(left) and PyUnicode_IS_COMPACT_ASCII(right):
        if length <= 16 and word_before(left, length) == word_before(right, length):
            return True
    return PyUnicode_Compare(left, right) == 0


cdef bint refill(Reader *reader) noexcept:
    """Read the next chunk, checking each name. Return whether the merge can go on."""
    cdef uint64_t prefix, last = reader.prefixes[reader.size - 1] if reader.size else 0
    cdef Py_ssize_t i, start = reader.start + reader.size
    cdef Py_ssize_t remaining = reader.length - start
    cdef Py_ssize_t size = min(remaining, <Py_ssize_t>CHUNK)
    cdef PyObject **names
    if not (size and reader.mergeable):
        return False
    names = reader.names + start
    reader.mergeable = False
    for i in range(size):
        if i + AHEAD < remaining:
            prefetch(names[i + AHEAD])
            prefetch(<char *>names[i + AHEAD] + 56)
        if not (PyUnicode_CheckExact(names[i]) and PyUnicode_IS_COMPACT(names[i])):
            return False
        prefix = prefix_of(names[i])
        if RARELY(prefix <= last) and start + i:
            if prefix < last or PyUnicode_Compare(names[i - 1], names[i]) > 0:
                return False
        reader.prefixes[i] = last = prefix
    reader.start, reader.size, reader.at = start, size, 0
    reader.mergeable = True
    return True


cdef int begin(Reader *reader, names) except -1:
    reader.names = PySequence_Fast_ITEMS(names)
    reader.length = len(names)
    reader.start = reader.size = reader.at = 0
    reader.mergeable = True
    return 0


cdef inline bint has_more(Reader *reader) noexcept:
    return reader.at < reader.size or refill(reader)


cdef inline bint rest_is_mergeable(Reader *reader) noexcept:
    while refill(reader):
        pass
    return reader.mergeable


cdef inline bint align(Reader *a, Reader *b, Reader *c) noexcept:
    """Advance until the three prefixes agree (true) or a chunk ends (false)."""
    cdef Py_ssize_t i = a.at, j = b.at, k = c.at
    cdef uint64_t x, y, z
    cdef bint agree = False
    while i < a.size and j < b.size and k < c.size:
        x, y, z = a.prefixes[i], b.prefixes[j], c.prefixes[k]
        if (x ^ y) | (x ^ z) == 0:
            agree = True
            break
        # Arithmetic, because which list lags is too random to predict.
        i += (x < y) | (x < z)
        j += (y < x) | (y < z)
        k += (z < x) | (z < y)
    a.at, b.at, c.at = i, j, k
    return agree


cdef list merge(grades, life, sleep):
    """The common names, or None unless all three hold plain strings in order."""
    cdef list common = []  # Made first: an allocation may run a finalizer.
    cdef Reader a, b, c
    cdef PyObject **name
    cdef PyObject *social
    cdef PyObject *rested
    cdef uint64_t last_prefix = 0
    cdef PyObject *last = NULL
    begin(&a, grades)
    begin(&b, life)
    begin(&c, sleep)
    while has_more(&a) and has_more(&b) and has_more(&c):
        if not align(&a, &b, &c):
            continue
        name = a.names + a.start + a.at
        social = b.names[b.start + b.at]
        rested = c.names[c.start + c.at]
        if same(name[0], social) and same(name[0], rested):
            if not (last and a.prefixes[a.at] == last_prefix and same(name[0], last)):
                common.append(<object>name[0])
                last, last_prefix = name[0], a.prefixes[a.at]
            a.at, b.at, c.at = a.at + 1, b.at + 1, c.at + 1
        elif PyUnicode_Compare(social, name[0]) < 0:
            b.at += 1
        elif PyUnicode_Compare(rested, name[0]) < 0:
            c.at += 1
        else:
            a.at += 1
    if rest_is_mergeable(&a) and rest_is_mergeable(&b) and rest_is_mergeable(&c):
        return common
    return None


cdef list intersect(grades, life, sleep):
    """For lists out of order, where hashing beats sorting them for the merge."""
    cdef list common = []
    cdef set wanted = set(map(text_of, life))
    # A list, since intersection_update may stop before it has seen a mistake.
    wanted.intersection_update(list(map(text_of, sleep)))
    for name in grades:
        text = text_of(name)
        if text in wanted:
            wanted.remove(text)
            common.append(name)
    return common


cdef inline bint is_plain_sequence(names) noexcept:
    return type(names) is list or type(names) is tuple


def wizards(grades, life, sleep):
    cdef list common = None
    if (
        is_plain_sequence(grades)
        and is_plain_sequence(life)
        and is_plain_sequence(sleep)
    ):
        if FREE_THREADED:  # No GIL keeps other threads off the lists.
            grades, life, sleep = tuple(grades), tuple(life), tuple(sleep)
        common = merge(grades, life, sleep)
    if common is not None:
        return common
    if all([isinstance(names, (list, tuple)) for names in (grades, life, sleep)]):
        with suppress(TypeError):
            return intersect(list(grades), list(life), list(sleep))
    return hw5.wizards(grades, life, sleep)  # It names the mistake.
