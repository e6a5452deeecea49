"""Says what was left out of a folder's problem, or guessed, and what would settle it."""

import os
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from harness.files.problem_keys import PROBLEM_FILE
from harness.model.case import Case
from harness.model.formatting import plural, some_of
from harness.sources.folders import helpers, layouts
from harness.sources.folders.layouts import Pair, TestFolder
from harness.sources.folders.settings import Settings

Rerun = Callable[..., str]  # takes flags, and spells the command that judges with them
OTHER_PROBLEMS = "some tests seem to be for other problems"
SAVED_FIRST = "the tests that are saved for a file come first"


def run_command(solution: Path, *flags: str | Path) -> str:
    """Spells a hint as a whole command, since bundle, stress, verify and pytest lack some flags."""
    words = (
        f"./{word}" if isinstance(word, Path) and str(word).startswith("-") else str(word)
        for word in (solution, *flags)
    )
    return shlex.join(["cpjudge", *words])


def left_out(pairs: Sequence[Pair], reason: str, solution: Path, folder: Path) -> Iterator[str]:
    if pairs:
        ids = some_of([pair.id for pair in pairs])
        command = run_command(solution, "-p", folder)
        yield f"{reason}, so these are not judged: {ids}; to judge them, run: {command}"


def unanswered(cases: Sequence[Case]) -> Iterator[str]:
    if cases:
        names = some_of([str(case.input.path or case.id) for case in cases])
        yield f"{plural(len(cases), 'input')} not judged, for lack of an answer: {names}"


def dialogues(pairs: Sequence[Pair]) -> Iterator[str]:
    if pairs:
        ids = some_of([pair.id for pair in pairs])
        yield f"these samples are dialogues to read, and are not judged: {ids}"


def files_that_look_like_tests(tests: TestFolder, rerun: Rerun) -> Iterator[str]:
    """Names the files that are in no pair, and the tests in folders that are not searched."""
    unpaired = list(tests.unpaired)
    for pair in tests.scratch_pairs:
        yield own_output(pair, rerun, is_judged=False)
        unpaired = [file for file in unpaired if file not in (pair.input, pair.answer)]
    for folder, names in tests.unsearched_folders:
        pairs = layouts.pairs_at(folder)
        if pairs and all(pair.answer for pair in pairs):
            command = rerun("--cases", folder)
            yield f"the tests in {folder} are not judged; to judge them, run: {command}"
        else:
            unpaired += (folder / name for name in sorted(names) if layouts.may_hold_data(name))
    if unpaired:
        reason = "for lack of a pair such as NAME.in and NAME.out"
        listed = some_of(list(map(str, unpaired)))
        yield f"{plural(len(unpaired), 'file')} not judged, {reason}: {listed}"


def own_output(pair: Pair, rerun: Rerun, is_judged: bool) -> str:
    """Warns of an answer that a run by hand writes over."""
    doubt = f"{pair.answer} may be a program's own output"
    if is_judged:
        return f"{doubt}; to make it the answer for sure, rename it to {pair.input.stem}.ans"
    command = rerun("--cases", pair.input)
    return f"{doubt}, so {pair.input} is not judged; to judge it, run: {command}"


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
                f"{program} is not used without --{role} {shlex.quote(str(program))}; to use it "
                f"always, put in {folder / PROBLEM_FILE}: {setting}"
            )
