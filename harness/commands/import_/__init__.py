"""Brings in problems and their tests. The name import itself is Python's."""
