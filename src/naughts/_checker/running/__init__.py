"""Running an answer's code, in a sandboxed process."""
