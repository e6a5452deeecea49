"""Moved to harness.inputs.generation.dice."""

from harness.inputs.generation.dice import FULL_SIZE

__all__ = ["FULL_SIZE"]
