"""Moved to harness.inputs.generation.scaling."""

from harness.inputs.generation.scaling import Scale

__all__ = ["Scale"]
