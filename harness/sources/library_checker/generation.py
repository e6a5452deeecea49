"""Generates a Library Checker problem's tests, and keeps them in the cache.

They are made in a draft folder, which takes its name only once each file has its stated hash.
"""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from harness.errors import CompileError, InputError
from harness.execution.budget import Budget, current_worker
from harness.execution.pool import Pools, available_cores
from harness.interfaces.stdio.named_files import NamedFiles
from harness.interfaces.stdio.runner import Setup, file_runner
from harness.languages.build import build_command
from harness.languages.builder import lock_of
from harness.languages.cache import Cache, Inputs, key_of
from harness.model.case import Case, Limits
from harness.model.content import Content
from harness.model.formatting import MB
from harness.model.program import BuildOptions, Runner
from harness.model.progress import steps
from harness.model.repository import RepositorySettings, Site
from harness.sources.library_checker.definition import Definition, Generator

MAX_BYTES = 4096 * MB  # of all problems' tests; those that were used longest ago go first
REFERENCE = Path("sol/correct.cpp")
_LIMITS = Limits(seconds=120, memory_bytes=4096 * MB, output_bytes=1024 * MB)


def kept_tests(definition: Definition, cleanup: ExitStack) -> Path | None:
    """Finds the folder of tests, if it is in the cache, and keeps it until `cleanup` closes."""
    return _cache(cleanup).find(_key_of(definition, cleanup))


def tests_of(definition: Definition, jobs: int | None) -> Path:
    """Returns the folder of tests, and generates them first if need be."""
    with ExitStack() as cleanup:
        cache, key = _cache(cleanup), _key_of(definition, cleanup)
        with lock_of(key):
            try:
                if found := cache.find(key):
                    return found
                draft = cache.new_draft(cleanup)
                _Generation(definition, definition.programs(cleanup), draft).run(jobs)
                return cache.publish(key, draft, Inputs())
            except OSError as error:
                advice = "set CPJUDGE_CACHE to another folder"
                cause = f"cannot keep generated tests: {error.strerror}; {advice}"
                raise InputError(cause, cache.folder) from None


def _cache(cleanup: ExitStack) -> Cache:
    return Cache(cleanup, "tests", MAX_BYTES)


def _key_of(definition: Definition, cleanup: ExitStack) -> str:
    """The hashes say all about the tests. Without them, the programs and their inputs do."""
    if definition.digests:
        return key_of(definition.generators, definition.digests)
    by_hand = [path.read_bytes() for path in sorted(definition.folder.glob("gen/*.in"))]
    return key_of(definition.generators, definition.programs(cleanup), by_hand)


class _Generation:
    def __init__(self, definition: Definition, programs: Path, draft: Path) -> None:
        self._definition = definition
        self._programs = programs
        self._draft = draft

    def run(self, jobs: int | None) -> None:
        jobs = 1 if current_worker.get() else jobs or available_cores()  # a worker borrows the rest
        generators = self._definition.generators
        names = [name for generator in generators for name in generator.case_names]
        with steps(f"Generating {self._definition.folder.resolve().name}", 2 * len(names)) as step:
            self._step = step
            tasks = [partial(self._make_inputs, generator) for generator in generators]
            _in_parallel([partial(self._build_early, REFERENCE), *tasks], jobs)
            cases = [Case(name, Content(path=self._draft / f"{name}.in")) for name in names]
            for case, output in self._outputs(REFERENCE, cases, lambda case: Setup(), jobs):
                self._keep(f"{case.name}.out", output, REFERENCE)

    def _build_early(self, program: Path) -> None:
        with ExitStack() as cleanup:
            self._runner_of(program, lambda case: Setup(), cleanup)

    def _make_inputs(self, generator: Generator) -> None:
        program, names = Path("gen", generator.file), generator.case_names
        if program.suffix == ".in":
            for name in names:
                by_hand = Content(path=self._definition.folder / f"gen/{name}.in")
                self._keep(f"{name}.in", Content(by_hand.read()), program.with_stem(name))
            return
        cases = [Case(name, Content()) for name in names]
        outputs = self._outputs(program, cases, lambda case: Setup([str(names.index(case.name))]))
        for case, output in outputs:
            self._keep(f"{case.name}.in", output, program)

    def _outputs(
        self, program: Path, cases: Sequence[Case], setup: Callable[[Case], Setup], jobs: int = 1
    ) -> Iterator[tuple[Case, Content]]:
        with ExitStack() as cleanup:
            runner = self._runner_of(program, setup, cleanup)
            pool = cleanup.enter_context(Pools()).load(runner.program, _LIMITS, jobs)
            for index, execution in pool.execute(map(runner.request, cases), len(cases)):
                case, reply = cases[index], runner.reply(cases[index], execution)
                if execution.exit_status:
                    raise self._fault(f"it failed on {case.name}: {reply.message}", program)
                yield case, reply.answer

    def _runner_of(
        self, program: Path, setup: Callable[[Case], Setup], cleanup: ExitStack
    ) -> Runner:
        # The hashes hold for the build that Library Checker makes, whatever the user's settings.
        own = RepositorySettings(self._programs, Site(macros=()), cxxflags=("-std=c++17",))
        try:
            options = BuildOptions(settings=own)
            command = build_command([self._programs / program], _LIMITS, options, cleanup)
        except CompileError as error:
            raise self._fault(f"it does not compile:\n{error}", program) from None
        except InputError as error:
            raise self._fault(error.cause, program) from None
        return file_runner(command, NamedFiles(), setup)

    def _keep(self, name: str, output: Content, maker: Path) -> None:
        path = self._draft / name
        if output.path:
            shutil.move(output.path, path)
        else:
            path.write_bytes(output.data)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()
        if self._definition.digests and digest != self._definition.digests.get(name):
            raise self._fault(f"it gives another {name} than hash.json states", maker)
        self._step()

    def _fault(self, cause: str, program: Path) -> InputError:
        return InputError(cause, self._definition.folder / program)


def _in_parallel(tasks: Sequence[Callable[[], None]], jobs: int) -> None:
    if jobs == 1:
        for task in tasks:
            task()
        return

    def work(task: Callable[[], None]) -> None:
        if not budget.is_stopped:
            with budget.worker():
                task()

    with Budget(spare_jobs=0) as budget, ThreadPoolExecutor(jobs) as executor:
        try:
            list(executor.map(work, tasks))
        finally:
            budget.stop()
