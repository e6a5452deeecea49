"""Prints a problem, or lists the problems."""
