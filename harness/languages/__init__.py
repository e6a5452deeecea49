"""Toolchains: each finds its compiler, builds through the cache, and gives a command."""
