"""Writes seeded cases with the reference's answers."""
