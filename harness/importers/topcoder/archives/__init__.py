"""Moved to harness.importers.topcoder.system_tests."""
