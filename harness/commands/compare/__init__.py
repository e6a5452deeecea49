"""Judges solutions side by side, and measures how they scale."""
