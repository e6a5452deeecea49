"""--watch: judges again after every save."""

import os
import signal
import sys
import threading
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from harness.cli.outputs import Outputs
from harness.cli.streams import print_error
from harness.errors import InputError
from harness.files.repository_settings import places_of_settings
from harness.files.watcher import Watcher
from harness.languages.dependencies import Dependencies
from harness.languages.finder import folders_below
from harness.languages.table import is_source
from harness.model.case import Case
from harness.problem import Problem
from harness.repository.git import work_tree_of
from harness.repository.scan import Scan, is_searched_folder
from harness.runs import Run
from harness.sources.folders.test_files import is_test_file, test_folders_of


class _Saved(BaseException):
    """A file changed during a run, whose results are therefore of no more use."""


class Watch:
    def __init__(self, args: Namespace, solutions: Sequence[Path]) -> None:
        self._files: set[Path] = set()
        self._suffixes: set[str] = set()  # any file with one of these may be in use
        self._settings_files: set[Path] = set()
        self._searched: set[Path] = set()  # the folders in which a new file may matter
        self._problem: Problem | None = None
        self._failed: set[str] = set()
        self._solutions = [path for path in solutions if not path.is_dir()]
        self._folders = [path for path in solutions if path.is_dir()]
        self._is_broken = False
        self._is_judging = False
        self._is_interrupted = False
        self._was_saved = threading.Event()
        self._watcher = Watcher(self._on_change)
        signal.signal(signal.SIGUSR1, self._abandon_run)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
            signal.signal(signal.SIGINT, self._interrupt)
        self.follow_files([*solutions, *map(Path, args.cases)])

    def forever(self, outputs: Outputs, judge: Callable[[], Sequence[Run]]) -> NoReturn:
        while True:
            self._was_saved.clear()
            outputs.screen.clear()
            runs = self._judge_once(judge)
            if self._is_interrupted or any(run.interrupted for run in runs):
                raise KeyboardInterrupt
            results = [result for run in runs for result in run.results]
            self._failed -= {result.case.id for result in results}
            self._failed |= {result.case.id for result in results if not result.passed}
            if not self._was_saved.is_set():
                outputs.screen.line("Watching for changes. Ctrl-C stops.", "dim")
            sys.stdout.flush()
            self._was_saved.wait()

    def follow(self, problem: Problem) -> None:
        self._problem = problem
        self.follow_files(problem.cases.files())
        self._follow_files_used_by(filter(is_source, problem.cases.files()))

    def failures_first(self, cases: Sequence[Case]) -> list[Case]:
        return sorted(cases, key=lambda case: case.id not in self._failed)

    def _judge_once(self, judge: Callable[[], Sequence[Run]]) -> Sequence[Run]:
        self._is_broken = False
        scan = Scan(self._folders)
        self._watch(scan.folders)
        self._follow_files_used_by([*self._solutions, *(file.path for file in scan.files)])
        self._watch(folder for path in self._solutions for folder in test_folders_of(path))
        try:
            try:
                self._is_judging = True
                return judge()
            finally:
                self._is_judging = False
        except _Saved:
            return []
        except InputError as error:  # a file in mid-edit; the next save may mend it
            self._is_broken = True
            self.follow_files([Path(error.path)] if error.path else [])
            print_error(str(error))
            return []

    def follow_files(self, files: Sequence[Path]) -> None:
        real = list(map(Path.resolve, files))
        self._files.update(real)
        self._watch([*(file.parent for file in real), *filter(Path.is_dir, real)])

    def _follow_files_used_by(self, programs: Iterable[Path]) -> None:
        dependencies = Dependencies()
        files: set[str] = set()
        tops: set[str] = set()
        homes: set[Path] = set()
        for program in programs:
            uses = dependencies.of(program)
            files |= uses.files
            homes.add(program.parent)
            self._suffixes |= uses.suffixes
            if uses.suffixes:  # its files may be anywhere in the checkout
                home = os.path.dirname(os.path.realpath(program))
                tops |= {home, work_tree_of(home) or os.path.dirname(home)}
        self._watch(Path(folder) for top in tops for folder in folders_below(top))
        settings = {place for home in homes for place in places_of_settings(home)}
        self._follow_settings(settings)
        self._files.update(Path(os.path.realpath(file)) for file in files - settings)
        self._watch(file.parent for file in self._files)

    def _follow_settings(self, places: set[str]) -> None:
        """A new cpjudge.yaml is noticed only within the checkout: / is too much to watch."""
        top = os.path.join(work_tree_of(os.getcwd()) or os.getcwd(), "")
        self._settings_files.update(Path(place).resolve() for place in places)
        near = [Path(each) for each in places if each.startswith(top) or os.path.exists(each)]
        self._watcher.watch(place.resolve().parent for place in near)

    def _watch(self, folders: Iterable[Path]) -> None:
        real = set(map(Path.resolve, set(folders)))
        self._searched |= real
        self._watcher.watch(real)

    def _on_change(self, paths: set[Path]) -> None:
        files = self._files | self._settings_files
        if self._problem:
            with suppress(OSError):  # it may have gained a case
                files.update(map(Path.resolve, self._problem.cases.files()))
        if paths & files or any(map(self._may_matter, paths)):
            self._was_saved.set()
            signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGUSR1)

    def _may_matter(self, path: Path) -> bool:
        """Whether a file that is not yet known may be a new test, header or program."""
        if self._searched.isdisjoint((path, path.parent)):
            return False
        try:
            if path.is_dir():
                return is_searched_folder(path.name) or path.name == ".cph"
            if is_test_file(path):
                return True
            if path.name.startswith("."):
                return False
            wants_programs = self._is_broken or self._folders  # a missing checker may come
            return path.suffix in self._suffixes or bool(wants_programs and is_source(path))
        except (InputError, OSError):  # it is gone again
            return False

    def _interrupt(self, *details: object) -> NoReturn:
        """Handles Ctrl-C. It is noted, as a run that is being abandoned may swallow it."""
        self._is_interrupted, self._is_judging = True, False
        raise KeyboardInterrupt

    def _abandon_run(self, *details: object) -> None:
        """Handles the signal by which a save interrupts a case in mid-run."""
        if self._is_judging and self._was_saved.is_set():
            self._is_judging = False
            raise _Saved
