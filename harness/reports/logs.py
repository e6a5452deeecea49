"""Keeps users' text from steering the terminal or the CI log that it is shown in."""

import os
import re

from harness.model.formatting import printable


def under_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def inert(text: str) -> str:
    """GitHub's runner obeys ::commands:: even when indented, and ##[commands] anywhere."""
    if under_github_actions():
        text = re.sub(r"(?<!\S)::", ": :", text).replace("##[", "## [")
    return printable(text)
