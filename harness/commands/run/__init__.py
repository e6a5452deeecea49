"""Judges one solution, or many."""
