"""The table of misbehaviours for the languages that are slow to compile.

Each language has one program, which reads the number of a row and does what that row says.
It should print 1.
"""

from typing import NamedTuple

import pytest

import harness
from helpers import leftovers, require, write

pytestmark = pytest.mark.slow


class Row(NamedTuple):
    name: str
    verdict: str
    kotlin: str
    csharp: str
    cargo: str
    says: tuple[str, str, str] = ("", "", "")  # in the reason


TABLE = [
    Row("endless loop", "TLE", "while (true) {}", "while (true) {}", "loop {}"),
    Row(
        "sleeps past the limit",
        "TLE",
        "Thread.sleep(60000)",
        "Thread.Sleep(60000);",
        "thread::sleep(std::time::Duration::from_secs(60))",
        says=("asleep",) * 3,
    ),
    Row(
        "190 MB in one array",
        "AC",
        "keep.add(ByteArray(190 shl 20) { 1 })",
        "keep.Add(Filled(190 << 20));",
        "keep.push(filled(190 << 20))",
    ),
    Row(
        "190 MB in small arrays, and garbage",
        "AC",
        "repeat(1_000_000) { val b = ByteArray(1000) { 1 }; if (it < 195_000) keep.add(b) else keep[it % 999] = b }",
        "for (int i = 0; i < 1000000; i++) if (i < 195000) keep.Add(Filled(1000)); else keep[i % 999] = Filled(1000);",
        "for i in 0..1000000 { if i < 195000 { keep.push(filled(1000)) } else { keep[i % 999] = filled(1000) } }",
    ),
    Row(
        "200 MB in arrays of just over 1 MB",
        "AC",
        "repeat(200) { keep.add(ByteArray(1_048_600) { 1 }) }",
        "for (int i = 0; i < 200; i++) keep.Add(Filled(1048600));",
        "for _ in 0..200 { keep.push(filled(1048600)) }",
    ),
    Row(
        "a gigabyte of garbage",
        "AC",
        "repeat(100) { keep.clear(); keep.add(ByteArray(10 shl 20) { 1 }) }",
        "for (int i = 0; i < 100; i++) { keep.Clear(); keep.Add(Filled(10 << 20)); }",
        "for _ in 0..100 { keep = vec![filled(10 << 20)] }",
    ),
    Row(
        "really uses too much",
        "MLE",
        "repeat(1_000_000) { keep.add(ByteArray(1000) { 1 }) }",
        "for (int i = 0; i < 1000000; i++) keep.Add(Filled(1000));",
        "for _ in 0..1000000 { keep.push(filled(1000)) }",
    ),
    Row(
        "a little too much, briefly",
        "MLE",
        "keep.add(ByteArray(290 shl 20) { 1 })",
        "Filled(290 << 20);",
        "drop(filled(290 << 20))",
    ),
    Row(
        "one huge allocation",
        "MLE",
        "println(LongArray(2_000_000_000).size)",
        "Console.Write(new long[2000000000].Length);",
        "drop(filled(1 << 55))",
        says=("OutOfMemoryError", "OutOfMemoryException", "memory allocation"),
    ),
    Row("deep recursion", "AC", "deep(1_000_000)", "Deep(1000000);", "{ deep(1000000); }"),
    Row(
        "endless recursion",
        "RE",
        "deep(-1)",
        "Deep(-1);",
        "drop(thread::spawn(|| deep(-1)).join())",  # main's stack would fill the memory limit first
        says=("StackOverflowError", "stack overflowed", "overflowed its stack"),
    ),
    Row(
        "throws",
        "RE",
        'error("no way")',
        'throw new Exception("no way");',
        'panic!("no way")',
        says=("no way",) * 3,
    ),
    Row(
        "its worker thread throws",
        "RE",
        '{ thread { error("no way") }.join(); return }',
        '{ var t = new Thread(() => throw new Exception("no way")); t.Start(); t.Join(); return; }',
        'thread::spawn(|| { panic!("no way"); }).join().unwrap()',
        says=("no way",) * 3,
    ),
    Row(
        "reads past its input",
        "RE",
        "readln()",
        "Console.ReadLine().Trim();",
        "drop(std::io::stdin().lines().next().unwrap())",
        says=("ReadAfterEOF", "NullReference", "None"),
    ),
    Row("debug prints", "WA", "println(2)", "Console.WriteLine(2);", 'println!("2")'),
    Row(
        "debug prints on standard error",
        "AC",
        'System.err.println("x".repeat(200000))',
        "Console.Error.WriteLine(new string('x', 200000));",
        'eprintln!("{}", "x".repeat(200000))',
    ),
    Row(
        "prints without end",
        "OLE",
        '{ val s = "x".repeat(100000); while (true) print(s) }',
        "while (true) Console.OpenStandardOutput().Write(Filled(100000));",
        'loop { print!("{}", "x".repeat(100000)) }',
    ),
    Row("exits with 0", "WA", "exitProcess(0)", "Environment.Exit(0);", "process::exit(0)"),
    Row(
        "exits with 3",
        "RE",
        "exitProcess(3)",
        "Environment.Exit(3);",
        "process::exit(3)",
        says=("status 3",) * 3,
    ),
    Row(
        "leaves a file",
        "AC",
        'java.io.File("note").createNewFile()',
        "Path.GetTempFileName();",
        'std::fs::write("note", "").unwrap()',
    ),
    Row(
        "leaves a child behind",
        "AC",
        'ProcessBuilder("sleep", "60").start()',
        'System.Diagnostics.Process.Start("sleep", "60");',
        'drop(process::Command::new("sleep").arg("60").spawn())',
    ),
]

KOTLIN = """
import kotlin.concurrent.thread
import kotlin.system.exitProcess
val keep = ArrayList<ByteArray>()
fun deep(k: Int): Int = if (k == 0) 0 else deep(k - 1) + 1
fun main() {
    when (readln().toInt()) {
ROWS
    }
    println(if (System.getProperty("ONLINE_JUDGE") != null) 1 else 0)
}
"""
CSHARP = """
var keep = new List<byte[]>();
int Deep(int k) => k == 0 ? 0 : Deep(k - 1) + 1;
byte[] Filled(int size) { var bytes = new byte[size]; Array.Fill(bytes, (byte) 1); return bytes; }
switch (int.Parse(Console.ReadLine())) {
ROWS
}
#if ONLINE_JUDGE
Console.WriteLine(1);
#endif
"""
RUST = """
use std::{hint::black_box, process, thread};
fn deep(k: i32) -> i32 { if k == 0 { 0 } else { black_box(deep(k - 1)) + 1 } }
fn filled(size: usize) -> Vec<u8> { black_box(vec![1; size]) }
fn main() {
    let mut keep: Vec<Vec<u8>> = vec![];
    let line = std::io::stdin().lines().next().unwrap().unwrap();
    match line.parse::<i32>().unwrap() {
ROWS
        _ => ()
    }
    println!("{}", cfg!(ONLINE_JUDGE) as i32);
}
"""
PROGRAMS = {  # the tool, the file, its text, and the form of a row
    "kotlin": ("kotlinc", "a.kt", KOTLIN, "{} -> {}"),
    "csharp": ("dotnet", "a.cs", CSHARP, "case {}: {} break;"),
    "cargo": ("cargo", "a.rs", RUST, "{} => {},"),
}


@pytest.mark.parametrize("language", PROGRAMS)
def test_each_misbehaviour_gets_its_verdict_and_leaves_nothing(language, monkeypatch):
    tool, name, text, form = PROGRAMS[language]
    require(tool)
    monkeypatch.setenv("JAVA_TOOL_OPTIONS", "-Xmx1k")
    write("Cargo.toml", '[package]\nname = "a"\nversion = "0.1.0"\nedition = "2021"')
    branches = (form.format(index, getattr(row, language)) for index, row in enumerate(TABLE))
    solution = write(name, text.replace("ROWS", "\n".join(branches)))
    column = list(PROGRAMS).index(language)

    wrong = {}
    for index, row in enumerate(TABLE):
        write("test/1.in", f"{index}\n")
        write("test/1.out", "1\n")
        run = harness.run(solution, time_limit=1 if row.verdict == "TLE" else 30)
        assert not run.compile_error, run.compile_error
        (result,) = run.results
        if result.verdict != row.verdict or row.says[column] not in result.reason:
            wrong[row.name] = result.verdict, result.reason

    assert wrong == {}
    assert leftovers() == []
