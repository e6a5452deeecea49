from helpers import cpjudge, identity_cases, write, write_problem


def shown(*arguments, **options):
    done = cpjudge("show", *arguments, **options)
    assert done.returncode == 0, done.stderr
    return " ".join(done.stdout.split())


def test_with_no_name_it_lists_the_problems_and_runs_none_of_their_code():
    write(write_problem() / "problem.py", "raise SystemExit")
    text = shown()
    assert "| P | cases/P |" in text and "CardDrawGame" in text and "4 problems" in text


def test_a_shipped_problem_shows_its_readme_and_its_published_cases():
    text = shown("CardDrawGame")
    assert "2 s | 256 MB" in text and "A shuffled deck has count[i] cards" in text
    assert "archived/3 target 6 count [1, 1, 3] expected 0.7000000000000001" in text
    assert "published/last-example" in text and "edge/" not in text
    assert text.endswith("It has 207 more cases.")


def test_a_problem_without_a_statement_still_shows_its_first_cases():
    write_problem(cases=identity_cases(5, 6, 7, 8))
    text = shown("-p", "P")
    assert "no statement" in text and "main/2 n 7 expected 7 It has 1 more case." in text


def test_a_problem_may_have_no_cases_yet_but_not_a_broken_file_of_them():
    cases = write_problem(cases="- args: [1]") / "main.yaml"
    assert "main.yaml:1: this case has no expected value" in cpjudge("show", "P").stderr
    cases.unlink()
    assert "No examples" in shown("P")


def test_examples_that_the_statement_lists_are_not_repeated():
    write(write_problem() / "statement.md", "Echo.\n\n### Example 0\n\n```\nn: 1\n```\n")
    assert shown("P").endswith("Echo. Example 0 n: 1")


def test_a_statement_is_text_and_cannot_steer_the_terminal():
    write(write_problem() / "statement.md", "[red]a<b c>d[/red] \x1b[2J caf\xe9\n\n<div>e</div>")
    assert "[red]a<b c>d[/red] \\x1b[2J caf\\xe9 <div>e</div>" in shown("P", env={"LC_ALL": "C"})


def test_a_package_shows_its_english_statement_and_its_samples_alone():
    write("echo/problem.yaml", "name: Echo")
    write("echo/problem_statement/problem.de.tex", "Wiederhole.")
    write("echo/problem_statement/problem.en.tex", "% unseen\n\\section*{Input}\nOne $n$.")
    for name, text in {"sample/1": "12", "secret/1": "34"}.items():
        write(f"echo/data/{name}.in", text)
        write(f"echo/data/{name}.ans", text)
    text = shown("echo")
    assert "Input One $n$. sample/1 input 12 expected 12" in text
    assert "unseen" not in text and "34" not in text


def test_an_unknown_problem_is_an_error():
    done = cpjudge("show", "CardDrawGme")
    assert (done.returncode, "did you mean CardDrawGame" in done.stderr) == (2, True)


def test_the_notes_on_the_solution_in_a_readme_are_left_out():
    assert "knapsack" not in shown("CardDrawGame")
    write(write_problem() / "README.md", "# Solution count\n\nEcho.\n\n## My solution\n\nSpoiler.")
    text = shown("P")
    assert "Echo." in text and "Spoiler" not in text and "cases/P/README.md" in text
