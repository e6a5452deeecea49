"""Kotlin and C#, whose programs use files that no import names."""

import os
from pathlib import Path

import pytest
from snippets import judged, output_of

from harness.errors import MissingToolchain
from harness.languages.dependencies import Dependencies
from harness.languages.table import LANGUAGES
from helpers import write, write_tests

slow = pytest.mark.slow


@pytest.fixture(autouse=True)
def one_test():
    write_tests(("21\n", "42\n"))


def helpers_of(main):
    return sorted(map(os.path.relpath, Dependencies().named_by(Path(main))))


def test_a_kotlin_program_gets_the_nearest_files_that_declare_what_it_lacks():
    write("build.gradle.kts", "")
    write("src/a/Main.kt", "import lib.*\nfun own() {}\nfun main() { own(); ints().twice; near() }")
    write("src/a/Near.kt", "fun near() {}")
    write("src/a/Own.kt", "fun own() {}")
    write("src/a/Other.kt", "fun ints() {}\nfun main() {}")
    write("src/b/Near.kt", "fun near() {}")
    write("src/lib/Io.kt", "package lib\ninline fun ints() = Reader()")
    write("src/lib/Reader.kt", "package lib\nclass Reader")
    write("src/lib/Twice.kt", "package lib\nval Reader.twice: Int get() = 2")
    expected = ["src/a/Near.kt", "src/lib/Io.kt", "src/lib/Reader.kt", "src/lib/Twice.kt"]
    assert helpers_of("src/a/Main.kt") == expected


def test_a_csharp_program_gets_its_projects_usings_parts_and_extensions():
    write("All.csproj", "")
    write("a/a.cs", "partial class P { static void Main() => 1.Show(); }")
    write("a/Part.cs", "partial class P { }")
    write("Lib/Text.cs", "static class Text { public static void Show<T>(this T n) { } }")
    write("Lib/Unused.cs", "class Unused { }")
    write("Usings.cs", "global using System.Text;")
    write("obj/Generated.cs", "global using System.Net;")
    assert helpers_of("a/a.cs") == ["Lib/Text.cs", "Usings.cs", "a/Part.cs"]


@pytest.mark.parametrize(
    ("text", "has_main"),
    [
        ("using System;\nvar n = 1;", True),
        ("for (;;)\n{\n}", True),
        ("class A {\n  static async Task<int> Main() { }\n}", True),
        ("using X = A.B;\nnamespace L;\npublic record P(int X);\nclass A {\n  int n;\n}", False),
    ],
)
def test_top_level_statements_are_a_way_in(text, has_main):
    assert LANGUAGES["csharp"].has_main(text) == has_main


@slow
def test_a_kotlin_program_may_have_any_name_a_package_and_a_helper():
    write("Io.kt", "package abc.a\nfun int() = readln().toInt()")
    source = "package abc.a\n\nfun main() {\n    println(2 / (int() - 21))\n}"
    (result,) = judged("A. Sum.kt", source).results
    assert "by zero" in result.reason and "A. Sum.kt:4 in main" in result.reply.trace


@slow
def test_a_csharp_program_is_built_again_when_its_helper_changes():
    main = Path("A, B; C.cs")
    main.write_text('using Lib;\nConsole.Write($"é{Box.N / 2.0}");', encoding="utf-16")
    for number in (1, 3):
        write(
            "lib/Box.cs", f"namespace Lib;\nstatic class Box {{ public const int N = {number}; }}"
        )
        assert output_of(main) == f"é{number / 2}"


@slow
def test_a_csharp_crash_shows_its_cause_and_its_line():
    source = (
        'class P {\n  static int[] a = new int[-int.Parse("1")];\n  static int Main() => a[0];\n}'
    )
    (result,) = judged("a.cs", source).results
    assert "OverflowException" in result.reason and "a.cs:2" in result.reply.trace


@slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("my a.kt", "import java.util.Nothing\nfun main() {}"),
        ("my a.cs", "using System.Colections;\nNothing n;"),
    ],
)
def test_a_compile_error_names_the_users_file(name, source):
    assert judged(name, source).compile_error.startswith(name)


@slow
@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("a.kt", "import kotlinx.collections.immutable.*\nfun main() {}"),
        ("a.cs", "using Kzrnm.Competitive.IO;\nnew ConsoleReader();"),
        ("a.cs", "new AtCoder.Dsu(1);"),
    ],
)
def test_a_library_that_is_not_to_be_had_is_no_verdict(name, source):
    with pytest.raises(MissingToolchain, match="libraries"):
        judged(name, source)
