"""Moved to harness.inputs.rules.constraint_text."""

from harness.inputs.rules.constraint_text import format_constraints

__all__ = ["format_constraints"]
