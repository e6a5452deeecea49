"""Puts a solution and the files that it uses into one file."""
