"""Runs a problem's own code: the hooks of problem.py, and programs that judge."""
