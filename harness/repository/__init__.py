"""Judges many solutions, of any problems: finds them, chooses among them, and runs them."""
