"""Makes legal inputs: drawn from the rules, changed from known ones, or of a requested size."""
