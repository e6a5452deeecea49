"""Moved to harness.inputs.text_format."""
