"""A folder with a program's tests, as people and their tools leave them."""
