"""Makes a failing input as small as it can be."""
