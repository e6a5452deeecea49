"""A LeetCode solution, whose statement lies beside it or in a comment of its own."""
