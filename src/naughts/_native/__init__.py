"""The compiled kernels, built from pyx/."""
