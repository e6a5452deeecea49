"""Turns what other sites and tools write into problems and cases."""
