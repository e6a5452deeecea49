"""Scoring packages. Each case's answer is its input."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

import harness
from helpers import cpjudge, report, write

LEGACY = {
    "problem.yaml": "type: scoring\nlimits: {time_limit: 5}",
    "data/testdata.yaml": "on_reject: continue\nrange: 0 100\ngrader_flags: ignore_sample",
    "data/sample/testdata.yaml": "accept_score: 0",
    "data/secret/testdata.yaml": "grader_flags: first_error accept_if_any_accepted",
    "data/secret/a/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 30",
    "data/secret/b/testdata.yaml": "on_reject: break\ngrader_flags: min\naccept_score: 70",
}
NEW = {
    "problem.yaml": "problem_format_version: 2025-09\ntype: scoring\nlimits: {time_limit: 5}",
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70",
}
OWN_SCORES = "type: scoring\nvalidation: custom score"
A_SUM = {"data/secret/b/test_group.yaml": "max_score: 70\nscore_aggregation: sum"}
either_version = pytest.mark.parametrize("version", [LEGACY, NEW], ids=["legacy", "2025-09"])


def olympiad(files):
    """Writes pkg/. Subtask a has cases 2 and 3; b has a link to 2, and then 4, 5 and 6."""
    for case in "sample/1", "secret/a/2", "secret/a/3", "secret/b/4", "secret/b/5", "secret/b/6":
        for suffix in (".in", ".ans"):
            write(f"pkg/data/{case}{suffix}", case[-1] + "\n")
    for name in ("2.in", "2.ans"):
        Path("pkg/data/secret/b", name).symlink_to(f"../a/{name}")
    for path, text in files.items():
        write(f"pkg/{path}", text)


def wrong_on(*numbers):
    """A solution that also notes each input that it gets."""
    return f"""
        n = int(input())
        with open({str(Path("log").absolute())!r}, "a") as log:
            log.write(str(n))
        print(0 if n in {numbers} else n)
    """


def judged(*numbers, flags=()):
    (run,) = report(write("a.py", wrong_on(*numbers)), "-p", "pkg", *flags)
    return run


def validator(writes, status=42):
    """One that writes these feedback files for the secret cases, whatever the output."""
    return f"""
        import sys
        is_sample = open(sys.argv[1]).read() == "1\\n"
        for name, text in {writes!r}.items():
            with open(sys.argv[3] + name, "w") as file:
                file.write("0" if is_sample else text)
        sys.exit(42 if is_sample else {status})
    """


@either_version
def test_a_subtask_stops_at_its_failure_and_a_shared_case_runs_once(version):
    olympiad(version)
    run = judged(4, flags=["-j", 1])
    assert (run["verdict"], run["score"], run["max_score"]) == ("WA", 30, 100)
    assert run["groups"] == [
        {"id": "sample", "verdict": "AC", "score": 0, "max_score": 0},
        {"id": "secret/a", "verdict": "AC", "score": 30, "max_score": 30},
        {"id": "secret/b", "verdict": "WA", "score": 0, "max_score": 70},
    ]
    assert Path("log").read_text() == "1234"


@pytest.mark.parametrize(("flags", "count"), [("-j 4", 5), ("-v", 7), ("--keep-going", 7)])
def test_the_score_is_the_same_however_much_is_judged(flags, count):
    olympiad(LEGACY | {"data/secret/b/testdata.yaml": "on_reject: break\naccept_score: 10"})
    run = judged(4, flags=flags.split())
    assert (run["score"], len(run["cases"])) == (40, count)
    assert len(set(log := Path("log").read_text())) == len(log)


def test_a_shared_case_is_checked_under_the_flags_of_each_group():
    olympiad(NEW)
    flags = "output_validator_args: [float_absolute_tolerance, 2.5]"
    write("pkg/data/secret/b/test_group.yaml", f"max_score: 70\n{flags}")
    assert judged(2)["score"] == 70
    assert Path("log").read_text().count("2") == 1


@pytest.mark.parametrize("flags", ["-k secret/a", "-x", "--cases pkg/data/secret/a"])
def test_a_run_of_too_few_cases_has_no_score(flags):
    olympiad(LEGACY)
    run = judged(3, flags=flags.split())
    assert (run["score"], run["groups"][-1]["score"]) == (None, None)


def test_a_failed_sample_costs_no_points_but_fails_the_run():
    olympiad(LEGACY)
    done = cpjudge(write("a.py", wrong_on(1)), "-p", "pkg")
    assert (done.returncode, "score 100/100" in done.stdout) == (1, True)


def test_a_case_of_your_own_is_judged_and_earns_nothing():
    olympiad(LEGACY | {"data/secret/mine/7.in": "7", "data/secret/mine/7.ans": "7"})
    run = judged()
    assert (run["score"], run["cases"][-1]["id"]) == (100, "secret/mine/7")


def test_a_group_is_not_run_after_one_that_it_requires_has_failed():
    olympiad(NEW | {"data/secret/b/test_group.yaml": "max_score: 70\nrequire_pass: secret/a"})
    assert judged(3, flags=["-j", 1])["score"] == 0
    assert Path("log").read_text() == "123"
    assert judged(3, flags=["--keep-going"])["score"] == 0


def test_a_sum_shares_its_points_among_the_cases():
    olympiad(NEW | A_SUM)
    assert judged(4)["score"] == 30 + 70 * 3 / 4


@pytest.mark.parametrize("kind", ["scoring", "[scoring, interactive]"])
@pytest.mark.parametrize(("name", "score"), [("score.txt", 1.5), ("score_multiplier.txt", 25)])
def test_a_validator_gives_points_or_a_share(kind, name, score):
    files = {
        "problem.yaml": f"problem_format_version: 2025-09\ntype: {kind}",
        "data/secret/a/test_group.yaml": "max_score: 30\nscore_aggregation: sum",
        "output_validator/v.py": validator({name: "0.25"}),
    }
    olympiad(NEW | A_SUM | files)
    run = harness.run(write("a.py", "pass"), "pkg")
    assert (run.verdict, run.scorecard.total.score) == ("AC", score)


def test_a_custom_grader_gets_the_validators_scores():
    grader = """
        import sys
        print("debugging", file=sys.stderr)
        print("AC", float(sys.argv[1]) * sum(float(line.split()[1]) for line in sys.stdin))
    """
    files = {
        "problem.yaml": OWN_SCORES,
        "output_validators/v.py": validator({"score.txt": "2.5"}),
        "graders/g.py": grader,
        "data/secret/b/testdata.yaml": "grading: custom\ngrader_flags: 3",
    }
    olympiad(LEGACY | files)
    assert judged()["score"] == 2.5 + 3 * 4 * 2.5


@pytest.mark.parametrize(
    ("says", "status", "verdict", "score"),
    [("partially correct (50)", 50, "AC", 50), ("points 4", 7, "AC", 8), ("points 0", 7, "WA", 0)],
)
def test_testlibs_partial_credit_counts_where_there_are_scores(says, status, verdict, score):
    olympiad(LEGACY)
    checker = write("check.py", f"import sys\nprint({says!r})\nsys.exit({status})")
    run = judged(flags=["--checker", checker])
    assert (run["verdict"], run["score"]) == (verdict, score)


def legacy_validator(*arguments, settings=OWN_SCORES):
    return LEGACY | {"problem.yaml": settings, "output_validators/v.py": validator(*arguments)}


def new_validator(*arguments):
    files = {"data/secret/a/test_group.yaml": "max_score: 30\nscore_aggregation: min"}
    return NEW | files | {"output_validator/v.py": validator(*arguments)}


def custom_grading(source):
    return LEGACY | {"data/sample/testdata.yaml": "grading: custom", "graders/g.py": source}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "cause"),
    [
        (LEGACY | {"data/sample/testdata.yaml": "range: 0 0"}, "sample scores 1, outside"),
        (
            LEGACY | {"data/testdata.yaml": "on_reject: break\nrange: 100"},
            "testdata.yaml:2: range must be two",
        ),
        (LEGACY | {"data/testdata.yaml": "on_reject: stop"}, "break or continue"),
        (LEGACY | {"data/testdata.yaml": "max_score: 5"}, "max_score has no meaning"),
        (LEGACY | {"data/testdata.yaml": "grading: custom"}, "one program in graders/"),
        (custom_grading("print('AC')"), "not a verdict and a score"),
        (custom_grading("1 / 0"), "ZeroDivisionError"),
        (legacy_validator({}), "no score.txt"),
        (legacy_validator({"score.txt": "many"}), "not a number"),
        (new_validator({"score.txt": "1"}, 43), "an answer that it rejects"),
        (
            legacy_validator({"score.txt": "1"}, settings="type: scoring\nvalidation: custom"),
            "needs validation: custom score",
        ),
        (NEW | {"data/secret/a/test_group.yaml": "score_aggregation: sum"}, "needs a max_score"),
        (NEW | {"data/secret/a/test_group.yaml": "max_score: 31"}, "secret scores 101"),
        (
            NEW | {"data/secret/a/test_group.yaml": "max_score: 30\nrequire_pass: secret/b"},
            "an earlier pass-fail group",
        ),
        (NEW | {"data/secret/7.in": "", "data/secret/7.ans": ""}, "secret has groups"),
        (new_validator({"score.txt": "31"}), "not from 0 to 30"),
        (new_validator({"score.txt": "1"}), "in a pass-fail group"),
        (new_validator({"score_multiplier.txt": "1.5"}), "not from 0 to 1"),
        (new_validator({"score.txt": "1", "score_multiplier.txt": "1"}), "wrote both"),
    ],
)
def test_a_fault_in_scoring_is_the_packages(files, cause):
    olympiad(files)
    with pytest.raises(harness.InputError) as caught:
        harness.run(write("a.py", wrong_on()), "pkg")
    assert cause in str(caught.value)


def test_a_legacy_validators_score_for_a_wrong_answer_is_ignored():
    olympiad(legacy_validator({"score.txt": "5"}, 43))
    run = judged()
    assert (run["verdict"], run["score"]) == ("WA", 0)


def test_every_report_has_the_score():
    olympiad(LEGACY)
    solution = write("pkg/mine/a.py", wrong_on(5))
    done = cpjudge(solution, "--junit", "r.xml", "--markdown", "r.md")
    for text in (done.stdout, Path("r.md").read_text()):
        row = next(line for line in text.splitlines() if line.startswith("| b "))
        cells = row.replace("|", " ").split()
        assert (cells[1:4], cells[-1], "30/100" in text) == (["WA", "0/70", "2/4"], "5", True)
    found = {e.get("name"): e.get("value") for e in ElementTree.parse("r.xml").iter("property")}
    assert (found["score"], found["max_score secret/b"]) == ("30", "70")
    assert "30/100" in cpjudge("pkg/mine", "--markdown", "all.md").stdout
    assert "30/100" in Path("all.md").read_text()


def test_compare_puts_the_best_score_first():
    olympiad(LEGACY)
    solutions = write("low.py", wrong_on(4)), write("high.py", wrong_on(3))
    done = cpjudge("compare", *solutions, "-p", "pkg", "--repeat", 2)
    rows = [line.split() for line in done.stdout.splitlines()]
    assert rows.index(["high.py", "0", "0", "70"]) + 1 == rows.index(["low.py", "0", "30", "0"])
    assert ["high.py", "WA", "70/100"] in [row[:3] for row in rows]


def test_long_names_of_subtasks_stay_whole_in_80_columns():
    names = ["01-small-numbers", "02-medium-numbers", "03-no-further-limits", "04-even-numbers"]
    write("pkg/problem.yaml", NEW["problem.yaml"])
    for number, name in enumerate(names, 1):
        write(f"pkg/data/secret/{name}/test_group.yaml", "max_score: 25")
        for suffix in (".in", ".ans"):
            write(f"pkg/data/secret/{name}/a-case-with-a-rather-long-name{suffix}", f"{number}\n")
    first, second = write("first_attempt.py", wrong_on(2)), write("b.py", wrong_on())
    for command in (["run", first], ["compare", first, second]):
        lines = cpjudge(*command, "-p", "pkg", env={"COLUMNS": "80"}).stdout.splitlines()
        table = [line for line in lines if line.startswith(("| ", "Points"))]
        assert max(map(len, table)) <= 80
        assert all(name in " ".join(table) for name in names)


def checks():
    done = cpjudge("verify", "pkg", "--json", "-")
    return {each["check"]: each["status"] for each in json.loads(done.stdout)["checks"]}


@either_version
def test_a_partial_solution_must_get_some_points_and_not_all(version):
    solutions = {"some": wrong_on(4), "all": wrong_on(), "none": wrong_on(2)}
    olympiad(version | {f"submissions/partially_accepted/{k}.py": v for k, v in solutions.items()})
    assert checks() == {
        "partially_accepted/some.py": "passed",
        "partially_accepted/all.py": "failed",
        "partially_accepted/none.py": "failed",
    }


def test_a_failed_check_offers_to_rerun_the_case_that_it_names():
    olympiad(LEGACY | {"submissions/accepted/a.py": wrong_on(3, 5)})
    said = cpjudge("verify", "pkg").stdout
    assert "WA on secret/a/3" in said
    assert "-k secret/a/3 " in said


def test_stated_scores_and_verdicts_are_checked_past_a_groups_first_failure():
    stated = {
        "{score: 30}": "passed",
        "{score: [31, 100]}": "failed",
        "{secret/a: {score: [20, 40]}, secret/b: {score: 0}}": "passed",
        "{secret/b: {score: 70}}": "failed",
        "{secret/c: {score: 0}}": "failed",
        "{secret/b/6: {required: [WA]}}": "passed",
    }
    rules = "".join(f"other/{place}.py: {rule}\n" for place, rule in enumerate(stated))
    solutions = {f"submissions/other/{place}.py": wrong_on(4, 6) for place in range(len(stated))}
    olympiad(NEW | solutions | {"submissions/submissions.yaml": rules})
    assert list(checks().values()) == list(stated.values())
