"""Moved to harness.inputs.rules.constraints."""

from harness.inputs.rules.constraints import read_constraints

__all__ = ["read_constraints"]
