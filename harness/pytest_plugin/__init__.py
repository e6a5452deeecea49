"""`pytest --cpjudge solution.py` makes each case a test.

Every pytest run loads this file, so it only declares the flags until one is given.
"""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    add = parser.getgroup("cpjudge").addoption
    help = "judge this solution or folder, with a test for each case; more may follow"
    add("--cpjudge", action="append", default=[], metavar="PATH", help=help)
    add("--cpjudge-problem", metavar="PROBLEM", help="a problem's folder or class name")
    help = "judge this file instead of the problem's own; may be repeated"
    add("--cpjudge-cases", action="append", default=[], metavar="FILE", help=help)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("cpjudge"):
        from harness.pytest_plugin.plugin import Plugin

        config.pluginmanager.register(Plugin(config), "cpjudge-cases")
