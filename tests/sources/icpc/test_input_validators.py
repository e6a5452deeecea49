"""What verify makes of a package's input validators."""

import json

from helpers import cpjudge

AT_MOST = """
    import sys
    text = sys.stdin.buffer.read()
    if b"\\r" in text or int(text) > int(sys.argv[1]):
        print("too large or misspelt")
        sys.exit(43)
    sys.exit(42)
"""
FILES = {  # of two lines of flags, the last holds
    "input_validators/at_most.py": AT_MOST,
    "data/testdata.yaml": "input_validator_flags: 0\ninput_validator_flags: 3",
    "submissions/accepted/a.py": "print(input())",
}


def verified(folder):
    done = cpjudge("verify", folder, "--time-limit", "5s", "--json", "-")
    checks = json.loads(done.stdout)["checks"]
    return done.returncode, {(each["check"], each["status"]): each["detail"] for each in checks}


def test_an_input_that_breaks_its_groups_flags_fails_with_the_validators_message(package):
    files = FILES | {"data/secret/large/testdata.yaml": "input_validator_flags: 2"}
    status, checks = verified(package(files=files))
    assert (status, ("accepted/a.py", "passed") in checks) == (1, True)
    (line,) = checks["inputs", "failed"].splitlines()
    assert line.startswith("secret/large/3: at_most.py") and "too large" in line


def test_each_invalid_input_must_be_rejected_as_it_is_written(package):
    invalid = {
        "data/invalid_input/crlf.in": "1\r\n",
        "data/invalid_input/legal.in": "1\n",
        "data/invalid_input/small/2.in": "2\n",
        "data/invalid_input/small/test_group.yaml": "input_validator_args: [1]",
    }
    status, checks = verified(package(files=FILES | invalid, is_new=True))
    (line,) = checks["invalid inputs", "failed"].splitlines()
    assert (status, line.partition(":")[0]) == (1, "invalid_input/legal")


def test_a_kind_that_cannot_run_is_named_as_skipped(package):
    files = {"input_validators/format.viva": "<n>;", "data/invalid_input/legal.in": "1\n"}
    status, checks = verified(package(files=FILES | files))
    assert (status, "format.viva" in checks["inputs", "skipped"]) == (0, True)
    assert {("inputs", "passed"), ("invalid inputs", "skipped")} <= checks.keys()
