"""A bundle of C or C++ means to the preprocessor what the solution did, and needs no other file."""

import shutil
import subprocess
from pathlib import Path

import pytest

from harness.bundling.bundler import bundles_of
from harness.files.repository_settings import settings_for
from harness.model.program import BuildOptions
from helpers import require, write

ONCE = "#pragma once\nint once;\n"
GUARDED = "// A comment first.\n#ifndef G\n#define G\nint guarded;\n#endif // G\n"
PROGRAMS = {
    "quotes and brackets": '#include "once.h"\n#include <guarded.h>\n#include <once.h>\n#include "lib/guarded.h"\n',
    "comments": '/*\n#include "once.h"\n*/\n// \\\n#include "once.h"\nint a;\n/* a\n */ # /**/ include "guarded.h" /* b\n*/\n',
    "strings": 'auto r = R"x(\n#include "once.h"\n)"\n# 1 "a" 1\n)x";\nauto s = "/*"; char c = \'"\'; int n = 1\'0; /*\n#include "once.h"\n*/\n#include "guarded.h"\n',
    "continued lines": '#inc\\\nlude \\\n  "once.h"\n#define A \\\n#include "guarded.h"\n',
    "first under an #if not taken": '#if 0\ndon\'t\n#include "once.h"\n#endif\nint a;\n#include "once.h"\n',
    "meant to be read twice": '#define X a\n#include "twice.h"\n#undef X\n#define X b\n#include "twice.h"\n',
    "a guard that is undefined": '#include "guarded.h"\n#undef G\n#include "guarded.h"\n',
    "computed": '#define S(x) #x\n#include S(once.h)\n#define H <once.h>\n#include H\n#define C <stddef.h>\n#include C\n',
    "a cycle": '#include "ping.h"\n#include "pong.h"\n',
    "no last newline": '#include "ragged.h"\nint a;\n#include "once.h"',
    "renumbered": '#line 100\n#if 1\n#include "once.h"\n#endif\n',
    "ac-library": "#if __has_include(<atcoder/all>)\n#include <atcoder/all>\n#endif\n",
    "two headers with one guard": '#include "guarded.h"\n#include "rival.h"\n#include "once.h"\n',
    "itself by name": '#if !__INCLUDE_LEVEL__\n#include "a.cpp"\nint a;\n#else\n#include "guarded.h"\n#endif\n',
    "itself": '#if !__INCLUDE_LEVEL__\n#include __FILE__\n#include "once.h"\nint a;\n#else\n#include "once.h"\n#include "guarded.h"\n#endif\n',
}  # fmt: skip


@pytest.fixture(autouse=True)
def library():
    require("g++")
    write("cpjudge.yaml", "include: [lib]")
    write("lib/once.h", ONCE)
    write("lib/guarded.h", GUARDED)
    write("lib/rival.h", '#ifndef G\n#define G\n#include "once.h"\n#endif\n')
    write("lib/twice.h", "int X;\n")
    write("lib/ping.h", '#ifndef PING\n#define PING\n#include "pong.h"\nint ping;\n#endif\n')
    write("lib/pong.h", '#pragma once\n#include "ping.h"\nint pong;\n')
    Path("lib/ragged.h").write_bytes(b"\xef\xbb\xbfint ragged;\r\n// caf\xe9 \\\r\n")
    write("ac-library/atcoder/all", '#include "atcoder/modint.hpp"\n')
    write("ac-library/atcoder/modint.hpp", "int modint;\n")


def bundled(text, name="a.cpp"):
    path = write(name, text)
    return list(bundles_of(path, None, BuildOptions(settings=settings_for(path))))


def tokens(path, *flags, compiler="g++"):
    return subprocess.check_output([compiler, "-E", "-P", "-w", *flags, path]).split()


def tokens_alone(bundle, *flags, compiler="g++"):
    path = write("alone/a.cpp", "").absolute()
    path.write_bytes(bundle.data)
    return tokens(path, *flags, compiler=compiler)


@pytest.mark.parametrize("compiler", ["g++", pytest.param("clang++", marks=pytest.mark.slow)])
@pytest.mark.parametrize("text", PROGRAMS.values(), ids=PROGRAMS)
def test_the_bundle_preprocesses_as_the_solution_does(text, compiler, monkeypatch):
    require(compiler)
    monkeypatch.setenv("CXX", compiler)
    (bundle,) = bundled(text)
    before = tokens("a.cpp", "-Ilib", "-Iac-library", compiler=compiler)
    assert tokens_alone(bundle, compiler=compiler) == before
    assert bundle.data.count(b"int once;") <= 1 + ("__FILE__" in text)
    assert bundle.data.count(b"int ping;") <= 1


def test_a_copy_of_a_header_that_gcc_takes_for_it_is_not_carried_again():
    shutil.copy2("lib/once.h", "lib/copy.h")
    (bundle,) = bundled('#include "once.h"\n#include "copy.h"\n')
    assert tokens_alone(bundle) == tokens("a.cpp", "-Ilib")


def test_system_headers_stay():
    write("lib/bits/stdc++.h", "int my_copy;\n")
    text = '#include <stddef.h>\n#include "limits.h"\n#include <bits/stdc++.h>\n'
    assert bundled(text)[0].data == text.encode()


def test_a_header_of_the_local_build_is_left_out_and_need_not_exist():
    text = '#ifdef LOCAL\n#include "once.h"\n#endif\n#ifndef ONLINE_JUDGE\n#include "no.h"\n#endif\nint main() {}\n'
    assert bundled(text)[0].data == text.encode()


def test_a_header_that_another_machine_would_read_is_carried():
    text = '#ifdef _WIN32\n#define W\n#endif\n#ifdef W\n#include "once.h"\n#else\n#include "guarded.h"\n#endif\n#include "guarded.h"\n'
    (bundle,) = bundled(text)
    assert tokens_alone(bundle) == [b"int", b"guarded;"]
    assert tokens_alone(bundle, "-D_WIN32") == [b"int", b"once;", b"int", b"guarded;"]


def test_a_header_behind_has_include_is_first_left_out_and_then_carried():
    lean, full = bundled('#if __has_include("once.h")\n#include "once.h"\n#endif\n')
    assert b"int once" not in lean.data and "once.h" in lean.notes[0]
    assert tokens_alone(full) == [b"int", b"once;"]


def test_c_is_bundled_too():
    (bundle,) = bundled('#ifndef __cplusplus\n#include "lib/once.h"\n#endif\n', "a.c")
    assert b"int once;" in bundle.data
