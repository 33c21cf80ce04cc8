"""Pure-Python mirrors of the kernels in pyx/. Like them, they trust their callers."""
