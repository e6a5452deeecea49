"""Constraints, generation and shrinking, on typed values of either interface."""
