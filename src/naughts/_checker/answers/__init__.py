"""Finding whose answers there are."""
