"""The table of commands, the flags and outputs that they share, and the exit status."""
