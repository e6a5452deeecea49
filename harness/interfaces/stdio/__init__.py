"""Solutions that are programs: they read standard input and write standard output."""
