"""The rotations and reflections that keep a grid's shape."""

from functools import lru_cache
from itertools import product


@lru_cache
def images_of(rows: int, cols: int) -> list[list[int]]:
    """Each one as the list of the cells' images. The first changes nothing."""
    images = []
    downs, acrosses = ((range(n), range(n)[::-1]) for n in (rows, cols))
    for down, across in product(downs, acrosses):
        images.append([row * cols + col for row in down for col in across])
        if rows == cols:
            images.append([row * cols + col for col in across for row in down])
    return images


def moved(marks: str, image: list[int]) -> str:
    return "".join(map(marks.__getitem__, image))


def symmetries_of(marks: str, rows: int, cols: int) -> list[list[int]]:
    """The others that leave these marks as they are."""
    images = images_of(rows, cols)[1:]
    return [image for image in images if moved(marks, image) == marks]
