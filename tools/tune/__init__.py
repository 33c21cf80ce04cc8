"""Rebuilds the engine's parameters from nothing."""
