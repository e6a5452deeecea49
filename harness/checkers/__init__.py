"""Checkers. Each takes a case and a solution's answer, and says why that is wrong, if it is."""
