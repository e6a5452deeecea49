"""The bundle command."""
