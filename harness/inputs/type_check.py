"""Moved to harness.inputs.arguments."""

from harness.inputs.arguments import checked_arguments

__all__ = ["checked_arguments"]
