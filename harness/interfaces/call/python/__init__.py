"""Calls the method of a Python solution."""
