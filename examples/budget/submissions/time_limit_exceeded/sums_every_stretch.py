"""Too slow: adds up each stretch anew. O(n^3)."""

count, budget = map(int, input().split())
prices = list(map(int, input().split()))
print(sum(sum(prices[start:end]) <= budget for end in range(count + 1) for start in range(end)))
