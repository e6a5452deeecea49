"""Everything about a language: its row, its toolchain, its debuggers and its programs' files."""
