"""Runs a launch in the foreground: under its language's debugger, a profiler, or alone."""
