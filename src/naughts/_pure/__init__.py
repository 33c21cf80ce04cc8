"""Pure-Python mirrors of the kernels in pyx/. Like them, they trust their callers.

Each folder is the twin of an extension, and its __init__.py lists what both offer.
"""

from naughts._pure import assignment, core, engine, exact, simulation, solver
