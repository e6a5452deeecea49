"""LeetCode solutions are judged as they are typed. Every statement here is our own."""

import re
from pathlib import Path

import pytest

import harness
from harness.errors import PassedOver
from harness.sources.finder import find_problem
from helpers import cpjudge, require, verdicts, write, write_tests


def statement(input, output, prose="Solve it.", constraints=""):
    text = f"1. Task\n{prose}\nExample 1:\nInput: {input}\nOutput: {output}\nConstraints:\n{constraints}"
    return write("statement.txt", text)


def solution(header, *body, name="a.py"):
    lines = "".join(f"        {line}\n" for line in body)
    return write(name, f"class Solution:\n    def f(self, {header}:\n{lines}")


COUNTER = '["Tally","add","total","add","total"]\n[[1],[2],[],[3],[]]', "[null,null,3,null,6]"
TALLY = """
class Tally:
    def __init__(self, start: int):
        self.all = [start]
    def add(self, n: int) -> None:
        self.all.append(n)
    def total(self) -> int:
        return sum(self.all)
"""
SHAPES = {
    "implicit imports": ("s = \"aab\"", "2", "s: str) -> int", "return SortedList(Counter(s).values())[-1]"),
    "list": ("head = [1,2]", "[0,1,2]", "head: ListNode) -> ListNode", "return ListNode(0, head)"),
    "trees": ("root = [1,null,2,3]", "[[],[2,3]]", "root: TreeNode) -> List[TreeNode]", "return [root.left, root.right]"),
    "changed argument": ("a = [2,1]", "[1,2]", "a: List[int]) -> None", "a.sort()"),
    "first k": ("a = [5,6,7]", "2, a = [5,6,_]", "a: List[int]) -> int", "return 2"),
    "node by value": ("root = [1,2,3,4], p = 2", "4", "root: TreeNode, p: TreeNode) -> TreeNode", "return p.left"),
    "cycle": ("head = [1,2], pos = 0", "true", "head: ListNode) -> bool", "return head.next.next is head"),
    "default argument": ("n = 3", "4", "n: int, step=1) -> int", "return n + step"),
    "tolerance": ("n = 3", "0.33333", "n: int) -> float", "return 1 / n"),
}  # fmt: skip


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_is_judged_beside_its_statement_and_once_imported(shape):
    input, output, header, body = SHAPES[shape]
    statement(input, output)
    assert verdicts(harness.run(solution(header, body))) == ["AC"]
    assert verdicts(harness.run(solution(header, "return None", name="b.py"))) == ["WA"]
    Path("statement.txt").rename("README.md")
    assert cpjudge("import", "README.md").returncode == 0
    Path("README.md").unlink()
    assert verdicts(harness.run("a.py", "task")) == ["AC"]


COMPILED = {
    "a.cpp": "class Solution { public: vector<ListNode*> f(TreeNode* root, vector<char>& c) {\nreturn {new ListNode(root->right->val + c.size()), nullptr}; } };",
    "a.java": "class Solution { public List<ListNode> f(TreeNode root, List<Character> c) {\nreturn Arrays.asList(new ListNode(root.right.val + c.size()), null); } }",
}


@pytest.mark.parametrize("name", [pytest.param("a.cpp", marks=pytest.mark.slow), "a.java"])
def test_nodes_and_imports_are_supplied_to_compiled_languages(name):
    require("g++" if name.endswith("cpp") else "javac")
    statement('root = [1,null,2], c = ["x"]', "[[3],[]]")
    assert verdicts(harness.run(write(name, COMPILED[name]))) == ["AC"]


def test_a_folders_statement_is_not_for_another_problems_solution():
    statement("n = 3", "4")
    solution("n: int) -> int", "return n + 1", name="task.py")
    solution("n: int) -> int", "return 1 + n", name="again.py")
    write("broken.py", "class Solution(")
    write("other.py", "class Solution:\n    def g(self, n: int) -> int:\n        return -n")
    assert harness.run("task.py").passed and harness.run("again.py").passed
    with pytest.raises(harness.InputError, match="has no statement"):
        harness.run("other.py")


def test_a_returned_cycle_is_a_wrong_answer():
    statement("head = [1]", "[1]")
    path = solution("head: ListNode) -> ListNode", "head.next = head", "return head")
    (result,) = harness.run(path).results
    assert result.verdict == "WA" and "cycle" in result.reason


def test_a_huge_answer_is_a_wrong_answer():
    statement("root = [1]", "[1]")
    body = "for _ in range(60): root = TreeNode(1, root, root)", "return root"
    (result,) = harness.run(solution("root: TreeNode) -> TreeNode", *body)).results
    assert result.verdict == "WA" and "300,000 nodes" in result.reason


@pytest.mark.parametrize(("prose", "verdict"), [("Return them in any order.", "AC"), ("", "WA")])
def test_order_is_free_only_if_the_statement_says_so(prose, verdict):
    statement("n = 2", "[1,2]", prose)
    assert verdicts(harness.run(solution("n: int) -> List[int]", "return [2, 1]"))) == [verdict]


def test_a_design_class_names_the_first_wrong_call_and_stress_shrinks_its_calls():
    statement(*COUNTER, constraints="0 <= start, n <= 9\nAt most 50 calls will be made.")
    assert harness.run(write("good.py", TALLY)).passed
    write("bad.py", TALLY.replace("sum(self.all)", "sum(self.all[:2])"))
    assert "call 4, total()" in harness.run("bad.py").results[0].reason
    done = cpjudge("stress", "bad.py", "--against", "good.py", "--seed", 1, "--seconds", 60)
    assert done.returncode == 1 and '["Tally", "add", "add", "total"]' in done.stdout


def test_a_call_that_differs_only_in_order_is_told_that_it_may_be_right():
    statement('["Bag","items"]\n[[],[]]', "[null,[1,2]]")
    write("a.py", "class Bag:\n    def items(self) -> List[int]: return [2, 1]\n")
    done = cpjudge("a.py")
    assert done.returncode == 1 and "several answers" in done.stdout


def test_another_kind_of_node_is_refused_by_name():
    statement("root = [1,null,2]", "2")
    with pytest.raises(PassedOver, match="kind of node"):
        harness.run(solution("root: 'Node') -> int", "return 2"))


def test_a_plugins_comment_gives_the_statement_and_its_driver_is_cut():
    write("1.a.py", "# Example 1:\n# Input: n = 2\n# Output: 4\n# @lc code=start\nclass Solution:\n    def f(self, n): return n * n\n# @lc code=end\ninput()\n")  # fmt: skip
    assert verdicts(harness.run("1.a.py")) == ["AC"]


def test_with_no_statement_call_and_add_work():
    solution("n: int) -> int", "return n + 1")
    assert "no statement" in cpjudge("a.py").stderr
    assert harness.call("a.py", 1) == 2
    assert cpjudge("add", "-p", "a.py", "--expected", 3, 2).returncode == 0
    assert verdicts(harness.run("a.py")) == ["AC"]


def test_import_restores_flattened_powers_and_says_so():
    statement("n = 2", "2", constraints="1 <= n <= 105")
    assert "105 as 10^5" in " ".join(cpjudge("import", "statement.txt").stdout.split())
    assert "max: 100000" in Path("cases/task/problem.yaml").read_text()


def test_a_class_that_reads_input_is_judged_on_its_tests():
    statement("n = 2", "9")
    write_tests(("2\n", "4\n"))
    write("a.py", "class Solution:\n    def f(self, n): return n * n\nprint(Solution().f(int(input())))\n")  # fmt: skip
    assert verdicts(harness.run("a.py")) == ["AC"]


def test_the_older_python_skeleton_gives_its_types_in_a_docstring():
    statement("a = [1,2,3]", "[2]")
    body = '"""', ":type a: Optional[TreeNode]", ":rtype: Optional[TreeNode]", '"""'
    assert verdicts(harness.run(solution("a)", *body, "return a.left"))) == ["AC"]


def test_a_row_of_characters_may_be_returned_as_a_string():
    statement("n = 2", '[["a","a"]]')
    path = solution("n: int) -> List[List[str]]", 'return ["a" * n]')
    assert verdicts(harness.run(path)) == ["AC"]


HELPERS = {
    "passed": "static bool less(int a, int b) { return a < b; }\nint f(int a, int b) { sort(v.begin(), v.end(), less); }",
    "unused": "int old(string a, int b) { return 0; }\nint f(int a, int b) { return 0; }",
    "static block": "int g(int a, int b) { return 0; }\n  static { g(1, 2); }\n  int f(int a, int b) { return 0; }",
    "default": "int f(int a, int b, char c = '=') { return 0; }",
    "fast input": "int f(int a, int b) { cin.tie(nullptr); }",
}


@pytest.mark.parametrize("kind", HELPERS)
def test_the_problems_method_is_found_among_helpers(kind):
    statement("a = 1, b = 2", "3")
    path = write("a.cpp", f"class Solution {{ public:\n{HELPERS[kind]} }};")
    assert find_problem(None, Path(path)).title == "1. Task (Solution.f)"


@pytest.mark.parametrize("alias", ["using ll = long long;", "typedef long long ll;", "#define ll long long"])  # fmt: skip
def test_a_type_may_have_an_alias(alias):
    statement("a = [1]", "1")
    code = f"{alias}\nusing Row = vector<ll>;\nclass Solution {{ public: ll f(Row& a) {{}} }};"
    problem = find_problem(None, Path(write("a.cpp", code)))
    assert str(problem.values.signature) == "long f(long[] a)"


def test_a_class_that_a_comment_describes_is_refused_though_no_type_names_it():
    statement("reader = [1,2]", "2")
    write("a.py", "# This is Reader's API interface.\nclass Solution:\n    def f(self, reader): pass\n")  # fmt: skip
    with pytest.raises(PassedOver, match="hidden API"):
        harness.run("a.py")


def test_stress_draws_and_shrinks_an_array_of_trees():
    rules = "1 <= trees.length <= 4\n0 <= Node.val <= 9\nThe number of nodes in each tree is in the range [1, 5]."  # fmt: skip
    statement("trees = [[1,2],[3,null,4]]", "2", constraints=rules)
    header = "trees: List[TreeNode]) -> int"
    solution(header, "return len(trees)", name="good.py")
    solution(header, "return sum(not (t and t.left and t.right) for t in trees)", name="bad.py")
    done = cpjudge("stress", "bad.py", "--against", "good.py", "--seed", 1, "--seconds", 60)
    assert done.returncode == 1 and re.search(r"trees +\[\[\d, \d, \d\]\]", done.stdout)
