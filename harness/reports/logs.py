"""Keeps users' text from steering the terminal or the CI log that it is shown in."""

import os
import re

from harness.model.formatting import printable


def under_github_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def inert(text: str) -> str:
    """Spells out control characters, and breaks up what GitHub's runner would obey.

    That is a ::command:: even when indented, and a ##[command] anywhere.
    """
    if under_github_actions():
        text = re.sub(r"(?<!\S)::", ": :", text).replace("##[", "## [")
    return printable(text)
