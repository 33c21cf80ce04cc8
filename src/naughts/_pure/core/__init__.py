"""What the kernels share: the position, lines, bits, random streams and budgets."""
