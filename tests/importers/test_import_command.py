import json
import os
import subprocess
from pathlib import Path

import pytest
import yaml

from harness.files.locks import locked
from helpers import CASES, COMMAND, cpjudge, report, write

ARCHIVE = Path("cases/Words/archived.yaml")
FIRST, SECOND, THIRD = ((["ab", "c"], 1), 12), (([], 2), 0), ((["z"], 3), 7)


def archived(path=ARCHIVE):
    cases = yaml.safe_load(path.read_text())
    return {case["name"]: (tuple(case["args"].values()), case["expected"]) for case in cases}


def files(folder="."):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def succeeds(*arguments, **options):
    done = cpjudge("import", *arguments, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return " ".join(done.stdout.split())


def is_refused(*arguments, **options):
    """Returns the message, having checked that nothing was written."""
    before = files()
    done = cpjudge("import", *arguments, **options)
    assert (done.returncode, files()) == (2, before), done.stdout + done.stderr
    return done.stderr


@pytest.fixture
def imported(sample):
    succeeds(write("words.html", sample().arena_html()))


def test_an_imported_problem_can_be_judged_at_once(imported):
    body = "return 12 * len(words) // 2 if isinstance(words, tuple) else -1"
    write("solution.py", f"class Words:\n    def count(self, words, k):\n        {body}\n")
    [run] = report()
    assert (run["verdict"], [c["id"] for c in run["cases"]]) == ("AC", ["archived/0", "archived/1"])


def test_standard_input_is_a_source_and_into_names_the_folder(sample):
    output = succeeds("-", "--into", "my/archive", input=sample().browser_text())
    assert archived(Path("my/archive/Words/archived.yaml")) == {0: FIRST, 1: SECOND}
    assert "cpjudge new my/archive/Words" in output


def test_importing_twice_changes_nothing(imported):
    before = files()
    assert "2 cases, already there" in succeeds("words.html")
    assert files() == before


def test_edits_and_comments_survive_more_cases(imported, sample):
    problem = Path("cases/Words/problem.yaml")
    problem.write_text(problem.read_text().replace("2s", "5s") + "# slow machine\n")
    edited = problem.read_text()
    mine = "# mine\n" + ARCHIVE.read_text() + "- {name: own, args: [[], 9], expected: 0}  # too\n"
    ARCHIVE.write_text(mine)
    succeeds(write("more.txt", sample(examples=[FIRST, SECOND, THIRD]).archive_text()))
    assert problem.read_text() == edited
    assert ARCHIVE.read_text().startswith(mine + "- name: 2\n")


@pytest.mark.parametrize(
    ("examples", "message"),
    [
        ([FIRST, (([], 2), 5), THIRD], "archived.yaml:4: conflict: case 1 expects 0 here, but 5"),
        ([FIRST, THIRD], "archived.yaml:4: conflict: case 1 has other arguments"),
    ],
)
def test_a_conflict_is_reported_and_nothing_is_written(imported, sample, examples, message):
    assert message in is_refused(write("other.txt", sample(examples=examples).arena_text()))


def test_another_signature_is_a_conflict(imported, sample):
    other = sample("long count(String[] words, int k)")
    assert "problem.yaml: conflict" in is_refused(write("other.txt", other.arena_text()))


def test_an_example_takes_the_judges_number_and_keeps_its_comment(imported, sample):
    ARCHIVE.write_text(ARCHIVE.read_text().replace("name: 1", "name: 1  # the empty one"))
    page = write("results.html", sample(examples=[FIRST, THIRD, SECOND]).results_page())
    assert "case 1 is now 2" in succeeds(page, "-p", "Words")
    assert archived() == {0: FIRST, 1: THIRD, 2: SECOND}
    assert "name: 2  # the empty one" in ARCHIVE.read_text()
    before = files()
    succeeds("words.html", page, "-p", "Words")
    assert files() == before


def test_tests_without_a_signature_need_a_problem(imported, sample):
    tests = write("tests.txt", sample(examples=[FIRST, SECOND, THIRD]).bare_list())
    assert "name their problem with -p" in is_refused(tests)
    succeeds(tests, "-p", "cases/Words")
    assert archived() == {0: FIRST, 1: SECOND, 2: THIRD}


def test_a_numbered_list_keeps_its_numbers(imported):
    succeeds("-", "-p", "Words", input='7)\n{"z"}\n3\nReturns: 7\n')
    assert archived() == {0: FIRST, 1: SECOND, 7: THIRD}


@pytest.mark.parametrize("lost", ["Returns: 7\n", "Returns: 0\n", "3\nReturns: 7\n", "{}\n"])
def test_a_bare_list_that_has_lost_lines_is_refused(imported, sample, lost):
    text = sample(examples=[FIRST, SECOND, THIRD]).bare_list().replace(lost, "")
    assert "standard input:" in is_refused("-", "-p", "Words", input=text)


def test_a_cut_off_results_page_is_refused(imported, sample):
    page = write("results.html", sample().results_page().replace("</TABLE>", ""))
    assert "the table is cut off" in is_refused(page, "-p", "Words")


@pytest.mark.parametrize("escaped", [True, False])
def test_the_examples_show_whether_system_tests_are_escaped(sample, escaped):
    tests = [((["a\\\\b"], 1), 1), ((["\\\\", "  "], 2), 2)]
    write("words.txt", sample(examples=tests[:1]).arena_text())
    write("results.html", sample(examples=tests).results_page(escaped=escaped))
    assert "warning" not in succeeds("results.html", "words.txt", "-p", "Words")
    assert archived() == dict(enumerate(tests))


def test_a_shipped_problem_is_copied_and_not_written_to():
    shipped = files(CASES / "CardDrawGame")
    succeeds("-", "-p", "CardDrawGame", input="7)\n0\n{3}\nReturns: 1.0\n")
    assert len(archived(Path("cases/CardDrawGame/archived.yaml"))) == 8
    assert files(CASES / "CardDrawGame") == shipped


def test_a_gettc_folder_gives_its_system_tests(sample):
    tests = [FIRST, (([",", "a\\", "]"], 4), 1), SECOND]
    succeeds(sample().gettc_folder(tests))
    assert archived() == dict(enumerate(tests))


def test_a_gettc_folder_with_a_gap_or_a_cut_file_is_refused(sample):
    folder = sample().gettc_folder([FIRST, SECOND, THIRD])
    write(folder / "data/sys/2.in", '["z"')
    assert "data/sys/2.in:1: test 2: expected a comma or ]" in is_refused(folder)
    (folder / "data/sys/1.out").unlink()
    assert "data/sys/1.out: this file is missing" in is_refused(folder)


def test_gettcs_loss_of_braces_gets_a_warning(sample):
    problem = sample(examples=[((["[]"], 1), 1)], story="A word may hold '{' and '}'.")
    assert "gettc writes { and } as [ and ]" in succeeds(problem.gettc_folder(problem.examples))


def test_many_sources_carry_on_past_a_bad_one_and_end_with_a_table(sample):
    write("saved/a.txt", sample(name="Broken").fileedit_text().replace("12", "twelve"))
    write("saved/deeper/b.html", sample().greed_html())
    write("saved/solution.py", '"""Adds.\n\nReturns: the sum\n"""\n')
    done = cpjudge("import", "saved", "absent.txt", env={"COLUMNS": "200"})
    rows = [[cell.strip() for cell in line.split("|")[1:3]] for line in done.stdout.split("\n")]
    assert done.returncode == 2
    assert ["saved/deeper/b.html", "Words: 2 cases imported"] in rows
    assert "not imported: line 14: example 0: expected int" in done.stdout
    assert ["absent.txt", "not imported: cannot read it: No such file or directory"] in rows
    assert "Skipped 1 file with no statement or tests: saved/solution.py" in done.stdout
    assert done.stdout.endswith("Imported 1 of 3 sources.\n")
    assert os.listdir("cases") == ["Words"]


@pytest.mark.parametrize("name", ["../Out", "/tmp/Out", "..", "A/B", "A" * 280])
def test_a_class_name_cannot_lead_outside_the_target(sample, name):
    assert "cpjudge: " in is_refused(write("bad.txt", sample(name=name).arena_text()))


def test_a_link_cannot_lead_outside_the_target(sample):
    Path("cases").mkdir()
    Path("outside").mkdir()
    Path("cases/Words").symlink_to("../outside")
    assert "leads out of cases" in is_refused(write("words.txt", sample().arena_text()))


@pytest.mark.parametrize(
    ("data", "message"), [(b"", "it is empty"), (b"\x89PNG\0\xff", "holds no TopCoder statement")]
)
def test_a_file_that_is_no_source_is_named_as_such(data, message):
    Path("file").write_bytes(data)
    [line] = is_refused("file").splitlines()
    assert message in line


def test_a_whole_statement_without_examples_imports_and_takes_tests_later(sample):
    text = sample().arena_text().partition("Examples")[0]
    assert "cut off" in is_refused(write("old.txt", text))
    output = succeeds(write("old.txt", text + "This problem statement is the exclusive ...\n"))
    assert "Words: no cases" in output
    assert "no list of examples" in output
    succeeds("-", "-p", "Words", input=sample().bare_list())
    assert archived() == {0: FIRST, 1: SECOND}


def test_gettcs_demo_files_stand_in_for_examples_that_its_markdown_lost(sample):
    folder = sample().gettc_folder([FIRST, SECOND])
    write(folder / "prob/Words.md", sample().gettc_markdown().replace("[],<br />2", ""))
    assert "example 2" in is_refused(folder)
    (folder / "data/sys").rename(folder / "data/demo")
    succeeds(folder)
    assert archived() == {0: FIRST, 1: SECOND}


def test_stress_keeps_to_the_imported_rules(sample):
    rules = (
        "a will contain between 2 and 9 elements, inclusive.",
        "s will contain between 4 and 20 characters, inclusive.",
        "a and s will have the same length.",
        "Each element of a will be between 5 and 13, inclusive.",
        "The elements of a will be distinct.",
        "Each character in s will be '-', 'a' or 'z'.",
    )
    problem = sample("int f(int[] a, String s)", [(([5, 6, 7, 8], "a-za"), 1)], constraints=rules)
    succeeds(write("words.txt", problem.arena_text()))
    legal = "4 <= len(a) == len(set(a)) == len(s) <= 9 and set(a) <= set(range(5, 14)) and set(s) <= set('-az')"
    write("solution.py", f"class Words:\n    def f(self, a, s):\n        return int({legal})\n")
    write("brute.py", "class Words:\n    def f(self, a, s):\n        return 1\n")
    done = cpjudge("stress", "--against", "brute.py", "--seed", "1", "--seconds", "0.5")
    assert done.returncode == 0, done.stdout + done.stderr


def test_imports_at_the_same_time_lose_no_case(sample):
    for number in range(4):  # each would create the problem, and then adds a case of its own
        write(f"{number}/a.txt", sample().arena_text())
        write(f"{number}/b.txt", f"{number + 2})\n{{}}\n{number + 10}\nReturns: 0\n")
    imports = [subprocess.Popen([*COMMAND, "import", folder, "-p", "Words"]) for folder in "0123"]
    assert [each.wait() for each in imports] == [0, 0, 0, 0]
    assert sorted(archived()) == [0, 1, 2, 3, 4, 5]
    assert os.listdir("cases") == ["Words"]


def test_an_import_waits_for_whoever_is_changing_the_problem(imported):
    write("more.txt", '7)\n{"z"}\n3\nReturns: 7\n')
    with locked(ARCHIVE):
        before = ARCHIVE.read_text()
        other = subprocess.Popen([*COMMAND, "import", "more.txt", "-p", "Words"])
        with pytest.raises(subprocess.TimeoutExpired):
            other.wait(1.5)
        ARCHIVE.write_text(before + "- {name: 9, args: [[], 9], expected: 0}\n")
    assert other.wait() == 0
    assert [case["name"] for case in yaml.safe_load(ARCHIVE.read_text())] == [0, 1, 9, 7]


def test_the_statement_is_kept_and_an_edit_to_it_is_never_overwritten(imported):
    statement = Path("cases/Words/statement.md")
    assert "Count the words." in statement.read_text()
    statement.write_text("Mine.")
    succeeds("words.html")
    assert statement.read_text() == "Mine."


def test_a_wrong_answer_repeats_that_several_are_right_until_there_is_a_checker(sample):
    succeeds(write("words.txt", sample(story="Return any such number.").arena_text()))
    write("solution.py", "class Words:\n    def count(self, words, k):\n        return 12\n")
    assert "several answers" in " ".join(cpjudge().stdout.split())
    write("cases/Words/problem.py", "def check(args, expected, actual): return False")
    assert "several answers" not in " ".join(cpjudge().stdout.split())


def test_the_judges_tests_may_hold_the_published_example_under_any_number():
    succeeds("-", "-p", "CardDrawGame", input="42)\n5\n{1,2,1,1,1}\nReturns: 0.6333333333333331\n")
    assert archived(Path("cases/CardDrawGame/archived.yaml"))[42][0] == (5, [1, 2, 1, 1, 1])
    assert Path("cases/CardDrawGame/published.yaml").exists()


def test_a_shipped_problem_is_copied_beside_the_users_own_cases_for_it():
    mine = write("cases/CardDrawGame/mine.yaml", "- {args: [0, [4]], expected: 1}")
    assert "conflict" in is_refused("-", "-p", "CardDrawGame", input="0)\n0\n{3}\nReturns: 1.0\n")
    succeeds("-", "-p", "CardDrawGame", input="7)\n0\n{3}\nReturns: 1.0\n")
    assert len(archived(Path("cases/CardDrawGame/archived.yaml"))) == 8
    assert mine.read_text() == "- {args: [0, [4]], expected: 1}"


TASK = {"name": "A. Echo", "timeLimit": 1000, "tests": [{"input": "1\n", "output": "1\n"}]}


def test_a_saved_task_is_a_source_too(sample):
    write("saved/task.json", json.dumps(TASK))
    write("saved/broken.json", json.dumps(TASK)[:-1])
    write("saved/package.json", '{"tests": "none"}')
    write("saved/words.txt", sample().arena_text())
    done = cpjudge("import", "saved", "--into", "all", "--lang", "cpp")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (2, "Imported 2 of 3 sources.")
    assert [path.read_text() for path in Path("all").rglob("*.in")] == ["1\n"]
    assert len(list(Path("all").rglob("solution.cpp"))) == 1
    assert "leave out -p" in is_refused("-", "-p", "Words", input=json.dumps(TASK))


def test_an_address_is_refused_with_what_to_do():
    done = cpjudge("import", "https://example.invalid/problem")
    assert (done.returncode, "save the page" in done.stderr) == (2, True)
