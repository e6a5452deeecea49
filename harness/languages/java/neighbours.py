"""Finds the files beside a Java program whose classes it uses, such as Kattio.java."""

import re
from collections.abc import Iterator
from pathlib import Path

from harness.languages.source import Source, read_whole_source


def files_named_by(source: Source) -> Iterator[Path]:
    """Yields the file that each class would have, if the source uses but does not declare it."""
    imported = re.findall(r"\bimport\s[\w\s.]*\.(\w+)\s*;", source.code)
    names = set(re.findall(r"(?<![\w.$])[A-Z]\w{0,200}", source.code))
    for name in sorted(names - _declared_in(source) - set(imported)):
        yield source.path.with_name(f"{name}.java")


def with_neighbours(sources: list[Source]) -> list[Source]:
    """Adds the neighbours that the sources use, and those that they use in turn.

    A file with a main method is another solution, whose name may be that of a mere variable.
    """
    found = list(sources)
    seen = {source.path for source in sources}
    for source in found:  # it grows meanwhile
        for path in files_named_by(source):
            if path not in seen and path.is_file():
                seen.add(path)
                neighbour = read_whole_source(path)
                if path.stem in _declared_in(neighbour) and not _has_main(neighbour):
                    found.append(neighbour)
    return found


def _declared_in(source: Source) -> set[str]:
    return set(re.findall(r"\b(?:class|interface|enum|record)\s+(\w+)", source.code))


def _has_main(source: Source) -> bool:
    return bool(re.search(r"\bvoid\s+main\s*\(", source.code))
