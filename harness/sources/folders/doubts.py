"""Says what was left out of a folder's problem, or guessed, and what would settle it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from shlex import quote

from harness.files.problem_keys import PROBLEM_FILE
from harness.languages.table import is_source
from harness.model.case import Case
from harness.model.formatting import plural, some_of
from harness.sources.folders import helpers, layouts
from harness.sources.folders.layouts import Pair, TestFolder
from harness.sources.folders.settings import Settings

OTHER_PROBLEMS = "some tests seem to be for other problems"
SAVED_FIRST = "the tests that are saved for a file come first"


def left_out(pairs: Sequence[Pair], reason: str, folder: Path) -> Iterator[str]:
    if pairs:
        ids = some_of([pair.id for pair in pairs])
        yield f"{reason}, so these are not judged without -p {quote(str(folder))}: {ids}"


def unanswered(cases: Sequence[Case]) -> Iterator[str]:
    if cases:
        names = some_of([str(case.input.path or case.id) for case in cases])
        yield f"{plural(len(cases), 'input')} not judged, for lack of an answer: {names}"


def dialogues(pairs: Sequence[Pair]) -> Iterator[str]:
    if pairs:
        ids = some_of([pair.id for pair in pairs])
        yield f"these samples are dialogues to read, and are not judged: {ids}"


def files_that_look_like_tests(tests: TestFolder) -> Iterator[str]:
    """Names all that is in no pair, and the tests in folders that are not searched."""
    unpaired = list(tests.unpaired)
    for pair in tests.scratch_pairs:
        yield own_output(pair, is_judged=False)
        unpaired = [file for file in unpaired if file not in (pair.input, pair.answer)]
    for folder, names in tests.unsearched_folders():
        if "src" in names or any(is_source(folder / name) for name in names):
            continue  # they are the tests of the programs there
        pairs = layouts.pairs_at(folder)
        if pairs and all(pair.answer for pair in pairs):
            yield f"the tests in {folder} are not judged without --cases {quote(str(folder))}"
        else:
            unpaired += (folder / name for name in sorted(names) if layouts.may_hold_data(name))
    if unpaired:
        reason = "for lack of a pair such as NAME.in and NAME.out"
        listed = some_of(list(map(str, unpaired)))
        yield f"{plural(len(unpaired), 'file')} not judged, {reason}: {listed}"


def own_output(pair: Pair, is_judged: bool) -> str:
    """Warns of an answer that a run by hand writes over."""
    doubt = f"{pair.answer} may be a program's own output"
    if is_judged:
        return f"{doubt}; to make it the answer for sure, rename it to {pair.input.stem}.ans"
    return f"{doubt}, so {pair.input} is not judged without --cases {quote(str(pair.input))}"


def guessed_files(settings: Settings, folder: Path) -> str:
    input, output, _ = settings.files
    setting = f"files: {{input: {input}, output: {output}}}"
    return (
        f"the input is also given as {input}, as the program names that file; if its judge does "
        f"so, put in {folder / PROBLEM_FILE}: {setting}"
    )


def unused_programs(programs: Iterable[Path], settings: Settings, folder: Path) -> Iterator[str]:
    """Names a checker or an interactor that lies in the folder, and that nothing asks for."""
    for program in programs:
        role = helpers.judging_role(program)
        if role and not getattr(settings, role):
            setting = f"{role}: {os.path.relpath(program, folder)}"
            yield (
                f"{program} is not used without --{role} {quote(str(program))}; to use it always, "
                f"put in {folder / PROBLEM_FILE}: {setting}"
            )
