"""The one grammar of a statement, over plain lines."""
