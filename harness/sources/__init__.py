"""Where problems come from: which problem a file solves, its tests, and its filed solutions."""
