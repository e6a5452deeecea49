"""Runs one case in the foreground."""
