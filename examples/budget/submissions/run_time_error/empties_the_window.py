"""Crashes: looks at the first shop of the window, which is empty after a price over the budget."""

from collections import deque

_, budget = map(int, input().split())
window = deque()
stretches = cost = 0
for end, price in enumerate(map(int, input().split())):
    window.append((end, price))
    cost += price
    while cost > budget:
        cost -= window.popleft()[1]
    stretches += end - window[0][0] + 1
print(stretches)
