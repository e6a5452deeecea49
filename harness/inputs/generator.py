"""Moved to harness.inputs.generation.generator."""

from harness.inputs.generation.dice import FULL_SIZE
from harness.inputs.generation.generator import InputTally, inputs

__all__ = ["FULL_SIZE", "InputTally", "inputs"]
