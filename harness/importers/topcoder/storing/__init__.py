"""Moved to harness.importers.topcoder.store."""
