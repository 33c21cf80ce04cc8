"""The fitted numbers, which both twins read. See docs/internals/engine.md."""

# For each use, what each shape is worth alone, and its factor in the worth of a pair.
# The uses are those of shapes.Rating, and a row is indexed by shape.
WEIGHTS = (
    (  # to_move
        (0, 0, 1, 2, 2, 6, 7, 19, 76, 61, 95, 0, 0),
        (0, 0, 0, 0, 2, 9, 17, 8, 26, 27, 166, 0, 0),
    ),
    (  # waiting
        (0, 0, 1, 2, 2, 4, 5, 15, 42, 34, 86, 287, 0),
        (0, 0, 0, 0, 4, 9, 11, 12, 34, 25, 105, 85, 0),
    ),
    (  # to_take
        (0, 0, 5, 60, 24, 122, 238, 169, 315, 522, 319, 0, 0),
        (0, 0, 0, 0, 3, 4, 7, 4, 77, 21, 54, 0, 0),
    ),
    (  # to_spoil
        (0, 0, 0, 20, -52, 50, 69, 93, 239, 355, 376, 570, 0),
        (0, 0, 0, 0, 4, 7, 4, 3, 34, 12, 37, 40, 0),
    ),
)
