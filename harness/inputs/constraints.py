"""Moved to harness.inputs.rules.constraints."""

from harness.inputs.rules.constraints import Constraint

__all__ = ["Constraint"]
