"""A class with a method: problem.yaml, and cases in YAML files beside it."""
