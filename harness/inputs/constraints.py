"""Moved to harness.inputs.rules.table."""

from harness.inputs.rules.table import Constraint

__all__ = ["Constraint"]
