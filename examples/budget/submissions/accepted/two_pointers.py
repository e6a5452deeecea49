"""For each end, moves the start on until the stretch is affordable. O(n)."""

_, budget = map(int, input().split())
prices = list(map(int, input().split()))
stretches = cost = start = 0
for end, price in enumerate(prices):
    cost += price
    while cost > budget:
        cost -= prices[start]
        start += 1
    stretches += end - start + 1
print(stretches)
