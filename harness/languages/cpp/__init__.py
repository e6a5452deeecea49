"""The C++ toolchain."""
