"""Solutions that are a class with one method, as on TopCoder."""
