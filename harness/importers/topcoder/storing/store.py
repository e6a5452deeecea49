"""Moved to harness.importers.topcoder.store."""

from harness.importers.topcoder.store import Stored, archived_cases, store

__all__ = ["Stored", "archived_cases", "store"]
