"""Imports TopCoder's statements and tests.

`documents` turns a source into plain lines, which `grammar` reads. `system_tests` reads tests that
come apart from a statement, and `store` joins the result to what is on disk.
"""
