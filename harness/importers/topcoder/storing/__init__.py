"""Joins what was found to what is on disk."""
