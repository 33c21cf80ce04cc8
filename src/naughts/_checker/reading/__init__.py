"""Reading an answer's code, without running it."""
