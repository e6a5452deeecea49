"""Moved to harness.inputs.shrinking.shrinker."""

from harness.inputs.shrinking.shrinker import shrink_input

__all__ = ["shrink_input"]
