"""The solutions that a problem files by verdict, in its solutions/ folder."""

from pathlib import Path

SOLUTIONS_FOLDER = "solutions"
_NOT_MEANT_TO_PASS = ("brute_force", "wrong_answer", "time_limit_exceeded", "run_time_error")


def not_meant_to_pass(problem_folder: Path) -> list[Path]:
    """Lists the folders of solutions that are kept because they fail."""
    solutions = problem_folder / SOLUTIONS_FOLDER
    return [solutions / name for name in _NOT_MEANT_TO_PASS] if solutions.is_dir() else []
