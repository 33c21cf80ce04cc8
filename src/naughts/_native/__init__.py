"""Where setup.py puts the extensions that it builds from pyx/, and their loading."""

from importlib import import_module
from importlib.util import find_spec
from inspect import ismodule
from typing import Literal, get_args

from naughts import _pure

VectorPath = Literal["baseline", "avx2", "avx512"]
PATHS: tuple[VectorPath, ...] = get_args(VectorPath)
KERNELS = [
    name
    for name, value in vars(_pure).items()
    if ismodule(value) and not hasattr(value, "__path__")  # Not the folders.
]
# The instruction sets in pyx/simd/sets that are more than the baseline.
_PATH_OF: dict[str, VectorPath] = {
    "avx2": "avx2",
    "avx512": "avx512",
    "avx512vbmi": "avx512",
}


def is_built() -> bool:
    return any(find_spec(f"{__name__}.{name}") for name in KERNELS)


def load(most: str) -> VectorPath:
    """Import every kernel, and use the CPU's best instruction set up to this path."""
    for name in KERNELS:
        import_module(f"{__name__}.{name}")
    vectors = import_module(f"{__name__}.vectors")
    paths = {name: _PATH_OF.get(name, "baseline") for name in vectors.runnable()}
    best = next(name for name in paths if PATHS.index(paths[name]) <= PATHS.index(most))
    vectors.use(best)
    return paths[best]
