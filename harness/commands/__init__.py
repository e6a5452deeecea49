"""A folder or a module for each command. Only cli/ imports them, and only the one asked for."""
