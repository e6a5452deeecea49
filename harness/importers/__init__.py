"""Turns what other sites and tools write into problems and cases.

`sources` tells what each source is and has it read, and `batch` stores many in turn.
"""
