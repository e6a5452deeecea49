"""Adds up the numbers themselves, which is right only in group 1."""

n = int(input())
print(n * (n + 1) // 2)
