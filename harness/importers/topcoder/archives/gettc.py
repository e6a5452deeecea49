"""Moved to harness.importers.topcoder.system_tests."""

from harness.importers.topcoder.system_tests import (
    is_gettc_folder,
    read_folder,
    read_tests_alone,
    statement_file,
)

__all__ = ["is_gettc_folder", "read_folder", "read_tests_alone", "statement_file"]
