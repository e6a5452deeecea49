"""Library Checker's problems, and the test files of libraries that name their problem."""
