"""Marks, and reports for people and for programs."""
