"""cpjudge: a local judge for competitive programming.

The names in __all__ are the public library; every submodule is internal.
"""

__version__ = "0.1.0"
__all__ = [
    "CaseResult",
    "InputError",
    "JudgeError",
    "Run",
    "SolutionError",
    "Verdict",
    "call",
    "run",
]

# Servers and pytest import this package too, so the library loads only on first use.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from harness.api import (
        CaseResult,
        InputError,
        JudgeError,
        Run,
        SolutionError,
        Verdict,
        call,
        run,
    )
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module 'harness' has no attribute {name!r}")
        from harness import api

        return getattr(api, name)
