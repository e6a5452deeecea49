"""The former name of `Dependencies`."""

from harness.languages.dependencies import Dependencies


class Includes(Dependencies):
    of = Dependencies.named_by  # type: ignore[assignment]
