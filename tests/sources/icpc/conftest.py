from pathlib import Path

import pytest

from helpers import write


@pytest.fixture
def package():
    """Writes pkg/, whose answer is its input, with these further files and lines of problem.yaml."""

    def write_package(settings="", files=None, is_new=False, name="pkg"):
        version = "problem_format_version: 2025-09\n" if is_new else ""
        contents = {"problem.yaml": version + settings}
        for case, number in (("sample/1", 1), ("secret/2", 2), ("secret/large/3", 3)):
            contents |= {f"data/{case}.in": f"{number}\n", f"data/{case}.ans": f"{number}\n"}
        for path, text in (contents | (files or {})).items():
            write(f"{name}/{path}", text)
        return Path(name)

    return write_package
