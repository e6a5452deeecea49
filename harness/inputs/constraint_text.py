"""Moved to harness.inputs.rules.constraints."""

from harness.inputs.rules.constraints import format_constraints

__all__ = ["format_constraints"]
