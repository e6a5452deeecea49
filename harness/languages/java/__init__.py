"""The Java toolchain."""
