"""Reads the format and the rules of a program's input from its statement."""
