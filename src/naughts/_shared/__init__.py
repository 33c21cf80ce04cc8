"""What the two backends and the library all read. None of it is a kernel."""
