"""Moved to harness.inputs.rules.constraint_fields."""

from harness.inputs.rules.constraint_fields import read_constraints

__all__ = ["read_constraints"]
