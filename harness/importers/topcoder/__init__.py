"""Imports TopCoder's statements and tests.

`documents` turns a source into plain lines, which `grammar` reads with the help of `constraints`.
`archives` reads tests that come apart from a statement, and `storing` joins the result to what is
on disk.
"""
