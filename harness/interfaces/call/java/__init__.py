"""Calls the method of a Java solution."""
