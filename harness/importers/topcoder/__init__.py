"""Imports TopCoder's statements and tests.

`sources` tells what each source is. `documents` turns it into plain lines, which `grammar` reads
with the help of `constraints`; `archives` reads tests that come apart from a statement. `storing`
joins the result to what is on disk, and `batch` runs all that for many sources.
"""
