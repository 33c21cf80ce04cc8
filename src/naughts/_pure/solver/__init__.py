"""The search that proves results, on grids of up to 64 cells."""
