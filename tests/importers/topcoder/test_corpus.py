"""Real TopCoder material, which is not ours to ship. CPJUDGE_CORPUS names its folder."""

import os
import shutil
from pathlib import Path

import pytest

from harness.model.case import Tolerance
from harness.sources.classes.case_file import read_cases
from harness.sources.classes.problem_file import read_problem
from helpers import CASES, cpjudge

CORPUS = Path(os.environ.get("CPJUDGE_CORPUS", "")).absolute()
pytestmark = pytest.mark.skipif(not os.environ.get("CPJUDGE_CORPUS"), reason="no CPJUDGE_CORPUS")
USUAL = Tolerance()


def imported(name, *arguments):
    done = cpjudge("import", *arguments)
    assert done.returncode == 0, done.stdout + done.stderr
    return contents(Path("cases", name))


def contents(folder):
    problem = read_problem(folder)
    cases = read_cases(folder / "archived.yaml", problem.signature)
    return problem, [(case.name, case.args, case.expected) for case in cases]


@pytest.mark.parametrize(
    ("source", "method", "count", "tolerance"),
    [
        ("statements/ABBA.browser-text.txt", "canObtain", 5, USUAL),
        ("statements/AlienAndGame.fileedit-text.txt", "getNumber", 5, USUAL),
        ("statements/Apothecary.arena-html.html", "balance", 4, USUAL),
        ("statements/BearNSWE.arena-text.txt", "totalDistance", 5, Tolerance(0, 1e-6)),
        ("statements/BearNSWE.greed-html.html", "totalDistance", 5, Tolerance(0, 1e-6)),
        ("statements/FallingSand.gettc-markdown.md", "simulate", 6, USUAL),
        ("statements/IndicatorMotion.community-html-tidied.html", "getMotion", 4, USUAL),
        ("statements/MakingPotions.greed-html-python.html", "getCost", 8, USUAL),
        ("statements/PageNumbers.community-html.html", "getCounts", 5, USUAL),
        ("statements/ThreeCardsDraw.archive-text.txt", "totalChance", 6, USUAL),
        ("system-tests/BearPaints", "maxArea", 133, USUAL),
        ("system-tests/FallingSand", "simulate", 50, USUAL),
        ("system-tests/RandomPancakeStackDiv2", "expectedDeliciousness", 60, Tolerance(1e-6, 1e-6)),
    ],
)
def test_each_source_imports_whole(source, method, count, tolerance):
    problem, cases = imported(Path(source).name.split(".")[0], CORPUS / source)
    assert (problem.signature.method, problem.tolerance) == (method, tolerance)
    assert [name for name, _, _ in cases] == [str(number) for number in range(count)]
    assert problem.constraints


def test_a_results_page_joins_its_statement():
    statement = CORPUS / "statements/PageNumbers.community-html.html"
    page = CORPUS / "system-tests/PageNumbers.results.html"
    _, cases = imported("PageNumbers", statement, page, "-p", "PageNumbers")
    assert sorted(int(name) for name, _, _ in cases) == list(range(118))


@pytest.fixture
def card_draw_game():
    source = CORPUS.parent / "sources/card-draw-game.txt"
    return source if source.exists() else pytest.skip("no statement of CardDrawGame")


def test_card_draw_game_gives_our_cases_and_constraints(card_draw_game):
    problem, cases = imported("CardDrawGame", card_draw_game)
    ours, our_cases = contents(CASES / "CardDrawGame")
    assert (cases, problem.constraints) == (our_cases, ours.constraints)
    assert (problem.signature, problem.limits) == (ours.signature, ours.limits)


def test_card_draw_game_changes_nothing_in_our_problem(card_draw_game):
    folder = shutil.copytree(CASES / "CardDrawGame", Path("cases/CardDrawGame"))
    before = {path: path.read_bytes() for path in folder.glob("*.*")}
    imported("CardDrawGame", card_draw_game)
    assert {path: path.read_bytes() for path in folder.glob("*.*")} == before
