"""Wrong: counts only the stretches of one shop."""

_, budget = map(int, input().split())
print(sum(int(price) <= budget for price in input().split()))
