"""Subtasks: which cases a tree of groups needs, and the score that their results earn."""
