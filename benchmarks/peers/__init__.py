"""What else a Python user can install to do the same jobs."""
