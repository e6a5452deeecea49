"""Calls the method of a C++ solution."""
