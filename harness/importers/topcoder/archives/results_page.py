"""Moved to harness.importers.topcoder.system_tests."""

from harness.importers.topcoder.system_tests import is_results_page, read_results_page

__all__ = ["is_results_page", "read_results_page"]
