"""Times cpjudge beside its peers, in turn, and prints the table of docs/performance.md.

usage: bench.py PEERS_VENV [ROUNDS] [WORD...]     with words, only the rows whose work holds one
"""

import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from bench_files import CASE_COUNTS, CASES, FIRST_RELEASE, HEADERS, SOLUTIONS, write_files

FEW, MANY, MOST = CASE_COUNTS
LONG_SECONDS = 60  # a command that takes longer is timed once
ROUND_SECONDS = 0.5  # a command that takes less is repeated within a round
# The command itself would go on to compile the bundle, which oj-bundle does not do.
BUNDLE_ALONE = """
import sys, pathlib, harness.commands.bundle.command
from harness.bundling.bundler import bundles_of
from harness.model.program import BuildOptions
bundles = list(bundles_of(pathlib.Path(sys.argv[1]), None, BuildOptions()))
sys.stdout.buffer.write(bundles[0].data)
"""


class Race(NamedTuple):
    """Two whole commands, and how many times as fast ours must be and should be."""

    work: str
    ours: str
    peer: str
    theirs: str
    must: float | None = None
    goal: float | None = None
    is_cost: bool = False  # the figures say how many times as long ours takes, at most
    before: str = ""  # run before each command, and not timed


def races(peers: Path) -> list[Race]:
    """Every command has two jobs."""
    tools = shlex.quote(str(peers / "bin"))
    cpjudge = shlex.quote(str(Path(sys.executable).with_name("cpjudge")))
    run, calls = f"{cpjudge} -j 2", f"--cases {FEW}.yaml"
    oj = f"{tools}/oj t -t 2 --mle 256"
    # The very interpreter that cpjudge uses, and no shim.
    python = "-c " + shlex.quote(f"{shlex.quote(sys.executable)} main.py")
    oj_python, oj_cpp = f"{oj} -j 2 {python}", f"{oj} -j 2 -c ./main"
    oj_java = f"{oj} -j 2 -c 'java Main'"
    oj_in_each = (
        f"ls -d repository/* | xargs -P 2 -I @ sh -c {shlex.quote(f'cd @ && {oj} {python}')}"
    )
    pytest = f"{tools}/pytest -q -p no:cacheprovider --forked test_empty.py -n 2"
    pypy = " --python pypy3" if shutil.which("pypy3") else ""  # as the peers choose
    own_python = shlex.quote(sys.executable)
    return [
        Race(
            "One sample of a Python program",
            f"{run} sample/main.py",
            '`python -c ""`',
            f"{own_python} -c ''",
            7,
            4,
            is_cost=True,
        ),
        Race(
            "The first `make judge`",
            "make -C clone judge",
            f"{FIRST_RELEASE}'s",
            "make -C first-release judge",
            1.3,
            1,
            is_cost=True,
            before="git -C clone clean -qfdx && git -C first-release clean -qfdx",
        ),
        Race(f"{CASES} Python calls", f"{run} empty.py {calls}", "oj", oj_python, 8, 12),
        Race(f"{CASES} C++ calls, built", f"{run} Empty.cpp {calls}", "oj", oj_cpp, 5, 8),
        Race(f"{CASES} Java calls, built", f"{run} Empty.java {calls}", "oj", oj_java, 5, 10),
        Race(f"{CASES} stdio cases, Python", f"{run} main.py", "oj", oj_python, 7, 10),
        Race(f"{CASES} stdio cases, C++, built", f"{run} main.cpp", "oj", oj_cpp, 5, 8),
        Race(f"{CASES} stdio cases, Java, built", f"{run} Main.java", "oj", oj_java, 2, 3),
        Race(
            f"{SOLUTIONS} Python solutions of 3 cases",
            f"{run} repository",
            "oj in each folder",
            oj_in_each,
            30,
            80,
        ),
        Race(
            "A million doubles, with a tolerance",
            f"{run} doubles/main.py --tolerance 1e-6",
            "oj -e",
            f"cd doubles && {oj} -j 2 -e 1e-6 {python}",
            2,
            5,
        ),
        Race(
            "An edited C++ file",
            f"echo // >> Edited.cpp && {run} Edited.cpp {calls}",
            "g++, then oj",
            f"g++ -std=c++17 -O2 main.cpp -o main && {oj_cpp}",
            3.5,
            5,
        ),
        Race(
            "verify on an ICPC package, built",
            f"{cpjudge} verify budget -j 2{pypy}",
            "BAPCtools",
            f"cd budget && {tools}/bt run -j 2 --no-bar --all",
        ),
        Race(
            "verify on a scoring package, built",
            f"{cpjudge} verify digits -j 2{pypy}",
            "problemtools",
            f"{tools}/verifyproblem digits -j 2 -p data submissions -t 1",
            2,
            4,
        ),
        Race(
            f"bundle without its judging, {HEADERS} headers",
            f"{own_python} -c {shlex.quote(BUNDLE_ALONE)} library/main.cpp",
            "oj-bundle",
            f"{tools}/oj-bundle library/main.cpp",
            2,
            5,
        ),
        Race(f"{CASES} Python calls", f"{run} empty.py {calls}", "pytest-forked", pytest),
    ]


def measure(command: str) -> tuple[float, int]:
    """Seconds by the clock, and the peak bytes of the largest process."""
    needs_shell = "&&" in command or " | " in command  # which would blur the shortest times
    words = ["sh", "-c", command] if needs_shell else shlex.split(command)
    with tempfile.TemporaryFile() as output:
        started = time.perf_counter()
        process = subprocess.Popen(words, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = status
        if status:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read().decode(errors='replace')[-2000:]}")
    return seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def one_round(command: str, before: str) -> list[float]:
    timings: list[float] = []
    while sum(timings) < ROUND_SECONDS:
        if before:
            measure(before)
        timings.append(measure(command)[0])
    return timings


def cell(timings: list[float]) -> str:
    """The median, and half the distance between the quartiles."""
    if len(timings) == 1:
        return f"{timings[0]:.0f} s"
    low, middle, high = quantiles(timings, method="inclusive")
    if middle < 1:
        return f"{middle * 1000:.0f} \xb1 {(high - low) * 500:.0f} ms"
    return f"{middle:.2f} \xb1 {(high - low) / 2:.2f} s"


def row(race: Race, times: dict[str, list[float]]) -> str:
    ours, theirs = times[race.ours], times[race.theirs]
    ratio = median(ours) / median(theirs) if race.is_cost else median(theirs) / median(ours)
    figure = f"{ratio:.1f} times as {'long' if race.is_cost else 'fast'}"

    def outcome(target: float | None) -> str:
        if target is None:
            return ""
        is_met = ratio <= target if race.is_cost else ratio >= target
        return f"{target:g}: {'met' if is_met else 'missed'}"

    cells = race.work, cell(ours), race.peer, cell(theirs), figure
    return " | ".join(["", *cells, outcome(race.must), outcome(race.goal), ""]).strip()


def print_growth(command: str) -> None:
    """Times ten times as many cases, once each."""
    fewer, _ = measure(command.replace(f"{FEW}.yaml", f"{MANY}.yaml"))
    more, memory = measure(command.replace(f"{FEW}.yaml", f"{MOST}.yaml"))
    print(
        f"{MOST:,} cases take {more / fewer:.1f} times as long as {MANY:,}, in {memory >> 20} MB."
    )


def main(peers: Path, rounds: int, words: list[str]) -> None:
    if missing := [tool for tool in ("g++", "javac", "time") if not shutil.which(tool)]:
        sys.exit(f"install {', '.join(missing)} first (oj measures memory with GNU time)")
    chosen = [race for race in races(peers) if not words or any(w in race.work for w in words)]
    times: dict[str, list[float]] = {
        each: [] for race in chosen for each in (race.ours, race.theirs)
    }
    before = {each: race.before for race in chosen for each in (race.ours, race.theirs)}
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        # In another process, as every command that we start would inherit the peak memory.
        with ProcessPoolExecutor(1) as writer:
            writer.submit(write_files, Path(folder)).result()
        shutil.copy("Empty.cpp", "Edited.cpp")
        os.environ |= {"XDG_CACHE_HOME": f"{folder}/cache", "CPJUDGE_CACHE": f"{folder}/cache"}
        for name in ("PYTHONDONTWRITEBYTECODE", "MAKEFLAGS", "ARGS"):  # two are `make bench`'s own
            os.environ.pop(name, None)
        measure("g++ -std=c++17 -O2 main.cpp -o main && javac Main.java")
        edits = [race.ours for race in chosen if "edited" in race.work]
        first_builds = [f"{measure(command)[0]:.1f} s" for command in edits * 2]
        for number in range(rounds + 1):
            print(f"round {number} of {rounds}", file=sys.stderr)
            for command, timings in times.items():
                if timings and timings[0] > LONG_SECONDS:
                    continue
                seconds = one_round(command, before[command])
                if number or seconds[0] > LONG_SECONDS:  # round 0 warms every cache
                    timings += seconds

        print("| Work | cpjudge | Against | Its time | Ratio | Must | Goal |")
        print("|---|--:|---|--:|--:|---|---|")
        print("\n".join(row(race, times) for race in chosen), end="\n\n")
        if not words:
            print_growth(next(race.ours for race in chosen if "calls" in race.work))
    if first_builds:
        print(f"The C++ file's first two builds: {' and '.join(first_builds)}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {rounds} rounds.")


if __name__ == "__main__":
    main(
        Path(sys.argv[1]).absolute(), max(2, int(sys.argv[2])) if sys.argv[2:] else 5, sys.argv[3:]
    )
