"""Exits with 42 if the input is as the statement describes it."""

import re
import sys

NUMBER = "(?:0|[1-9][0-9]*)"

text = sys.stdin.buffer.read().decode()
assert re.fullmatch(f"{NUMBER} {NUMBER}\n{NUMBER}(?: {NUMBER})*\n", text)
count, budget, *prices = map(int, text.split())
assert 1 <= count == len(prices) <= 10_000
assert budget <= 10**13
assert max(prices) <= 10**9
sys.exit(42)
